"""What the page says first: how the run ended, and why."""

from typing import Literal, NamedTuple

from linkcheck.model.report import Report
from linkcheck.model.wording import count
from linkcheck.results.entries import totals
from linkcheck.views.nodes import Node
from linkcheck.views.site_map import SiteMap


class Headline(NamedTuple):
    tone: Literal["good", "notice", "warning", "error"]
    word: str
    totals: str
    explanation: str = ""


def check_headline(report: Report, site_map: SiteMap) -> Headline:
    summary, fail_on = report.summary, site_map.fail_on
    if report.stopped:
        explanation = f"{report.stopped.message} Links that the run did not reach may be broken too."
        return Headline("warning", "Incomplete", totals(report), explanation)
    if report.exit_code(fail_on):
        explanation = "" if summary.errors else "With --fail-on warning, a warning fails the run."
        return Headline("error", "Failed", totals(report), explanation)
    if summary.errors:
        return Headline("warning", "Passed", totals(report), "With --fail-on never, errors do not fail the run.")
    explanation = "Warnings fail a run only with --fail-on warning." if summary.warnings else ""
    return Headline("good", "Passed", totals(report), explanation)


def pages_in_the_map(site_map: SiteMap) -> list[Node]:
    """Return those within the depth, and those that no known link leads to."""
    return [*site_map.drawn.values(), *(node for node in site_map.nodes.values() if node.depth is None)]


def comparison(report: Report) -> str:
    if report.compared_with is None:
        return ""
    old = " Findings marked old were there already, and do not fail the run." if report.summary.old else ""
    return f"Compared with {report.compared_with}.{old}"


def map_headline(report: Report, site_map: SiteMap) -> Headline:
    """A map neither passes nor fails, since it checks only a part of the links."""
    pages = count(len(pages_in_the_map(site_map)), "page")
    if site_map.orphans:
        pages += f", including {count(len(site_map.orphans), 'orphan')}"
    if report.stopped:
        return Headline("warning", "Incomplete map", pages, report.stopped.message)
    explanation = "A map does not check links to other sites."
    return Headline("notice", "Partial map" if site_map.left_out else "Site map", pages, explanation)
