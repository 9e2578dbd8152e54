"""How each link on one line was judged: what `linkcheck explain` shows."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from linkcheck.documents.positions import Lines
from linkcheck.judge.problems import Place
from linkcheck.model.anchors import has_anchor
from linkcheck.model.destinations import Miss, Moved
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Skip
from linkcheck.model.wording import WHY_SKIPPED, describe
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.github import GitHub
from linkcheck.publishers.publisher import File, Location, Resolved
from linkcheck.triage.locate.source_file import links_at
from linkcheck.triage.survey import Followed, Survey
from linkcheck.workspace.navigation import Navigator

_ANCHORS_SHOWN = 12
Step = tuple[str, str]  # A label, and what there is to say.


class Explanation(NamedTuple):
    where: str
    href: str
    steps: list[Step]


def explain(survey: Survey, path: str, line: int) -> list[Explanation]:
    """A link in an included file is explained once for each page that shows it."""
    places = {(each.page, each.index): each for each in survey.judgement.places if each.link}
    explanations = []
    for page, index, written in links_at(survey, path, line):
        link = survey.links_on(page)[index]
        resolved = survey.workspace.pages[page][index] if isinstance(page, File) else None
        steps = [*_about_the_page(survey, page, path), *_about_the_target(survey, link, resolved)]
        steps += _about_the_verdict(survey, page, link, resolved, places.get((page, index)))
        explanations.append(Explanation(f"{os.path.relpath(path)}:{line}:{written.column}", link.href, steps))
    return explanations


def _about_the_page(survey: Survey, page: Location, path: str) -> Iterator[Step]:
    publisher = page.publisher if isinstance(page, File) else None
    if isinstance(page, File) and page.path != path:
        yield "Included in", page.name
    if isinstance(page, File) and isinstance(publisher, GeneratedSite):
        yield "Site", f"{publisher.title} in {os.path.relpath(publisher.content)}/"
        if page.path in publisher.model.pages:
            yield "Page's URL", publisher.url_of(publisher.model.pages[page.path].route)
    else:
        yield "Site", "none, so it is read as GitHub shows it" if isinstance(publisher, GitHub) else "a folder of files"


def _about_the_target(survey: Survey, link: Followed, resolved: Resolved | None) -> Iterator[Step]:
    if resolved and isinstance(site := resolved.publisher, GeneratedSite):
        destination, end = resolved.destination, resolved.end
        if isinstance(destination, Moved):
            yield "Redirected from", site.url_of(destination.route)
        route = destination.route if isinstance(destination, Miss) else end and site.model.route_of(end.path)
        if route:
            yield "Link's URL", site.url_of(route) + (f"#{link.anchor}" if link.anchor else "")
    if resolved and isinstance(resolved.destination, Miss):
        yield "Looked for", survey.name_of(resolved.target)
    if link.target is None:
        return
    end_of_it = survey.end_of(link.target)
    if isinstance(link.target, str) and not survey.is_on_disk(link.target):
        for hop in survey.crawled.trail(link.target).hops:
            if (outcome := survey.crawled.outcomes.get(hop)) and not isinstance(outcome, Skip):
                yield "Requested", f"{hop}: {describe(outcome)}"
    elif isinstance(end_of_it, File) or isinstance(survey.crawled.outcomes.get(end_of_it), Reply):
        yield "Reaches", survey.name_of(end_of_it) + _line_reached(survey, end_of_it, link.anchor)
    if link.anchor and (anchors := list(survey.content_of(end_of_it).anchors)):
        more = f" and {len(anchors) - _ANCHORS_SHOWN:,} more" if len(anchors) > _ANCHORS_SHOWN else ""
        yield "Anchors there", ", ".join(anchors[:_ANCHORS_SHOWN]) + more


def _line_reached(survey: Survey, target: Location, anchor: str) -> str:
    on_disk = survey.file_of(target)
    if not (anchor and on_disk and has_anchor(anchor, "", survey.content_of(target))):
        return ""
    navigator = Navigator(survey.workspace)
    if (spot := navigator.spot_of_anchor(on_disk, anchor)) is None:
        return ""
    line = Lines(navigator.text_of(spot.path)).line(spot.span[0])
    return f":{line}" if spot.path == on_disk.path else f", which includes {os.path.relpath(spot.path)}:{line}"


def _about_the_verdict(
    survey: Survey, page: Location, link: Followed, resolved: Resolved | None, place: Place | None
) -> Iterator[Step]:
    if place:
        if makers := [each.by.rstrip(",") for each in place.fault.doubts if each.may]:
            yield "May be made by", "; ".join(makers)
        yield "Verdict", f"{place.severity} [{place.fault.reason}] {place.fault.message}"
        if place.suggestion:
            yield ("Write" if place.suggestion.is_certain else "Did you mean"), place.suggestion.text
        return
    verdict = survey.verdict_on(page, link, resolved)
    if isinstance(verdict, Skip):
        yield "Verdict", f"not checked [{verdict}] It is a URL {WHY_SKIPPED[verdict]}."
    elif verdict and survey.settings.severity.get(verdict.reason) == "ignore":
        yield "Verdict", f"ignored by your severity setting [{verdict.reason}] {verdict.message}"
    else:
        yield "Verdict", "The sources lack it, but the built site has it." if verdict else "It works."
