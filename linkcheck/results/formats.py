"""The formats of each command, by name and by file ending. Each is imported when it is asked for."""

from pathlib import Path
from typing import TYPE_CHECKING

from linkcheck.model.errors import UsageError
from linkcheck.model.report import SCHEMA_VERSION, Report
from linkcheck.results.escaping import as_json, inert_json

if TYPE_CHECKING:
    from linkcheck.views.site_map import SiteMap

REPORT_ENDINGS = {
    ".txt": "text",
    ".json": "json",
    ".md": "markdown",
    ".sarif": "sarif",
    ".xml": "junit",
    ".html": "html",
    ".csv": "csv",
}
MAP_ENDINGS = {".txt": "tree", ".json": "json", ".xml": "xml", ".dot": "dot", ".gv": "dot", ".html": "html"}
LINK_ENDINGS = {".txt": "text", ".json": "json"}


def format_of(path: Path, endings: dict[str, str]) -> str:
    if (ending := path.suffix.lower()) not in endings:
        raise UsageError(f"output: cannot tell the format of {path}. End it in one of {' '.join(endings)}")
    return endings[ending]


def render_report(
    name: str, report: Report, site_map: "SiteMap | None" = None, *, colour: bool = False, every_place: bool = False
) -> str:
    match name:
        case "json":
            return inert_json(report.model_dump_json(indent=2))
        case "concise":
            from linkcheck.results.concise import as_concise

            return as_concise(report)
        case "markdown":
            from linkcheck.results.markdown import as_markdown

            return as_markdown(report)
        case "github":
            from linkcheck.results.annotations import as_annotations

            return as_annotations(report)
        case "sarif":
            from linkcheck.results.sarif import as_sarif

            return as_sarif(report)
        case "gitlab":
            from linkcheck.results.gitlab import as_code_quality

            return as_code_quality(report)
        case "csv":
            from linkcheck.results.csv import as_csv

            return as_csv(report)
        case "junit":
            from linkcheck.results.junit import as_junit

            return as_junit(report)
        case "html":
            from linkcheck.results.html import as_html

            assert site_map
            return as_html(report, site_map)
    from linkcheck.results.text import as_text

    return as_text(report, colour=colour, every_place=every_place)


def render_map(name: str, report: Report, site_map: "SiteMap") -> str:
    match name:
        case "json":
            keys = ("page", "depth", "title", "noindex", "route", "anchors", "aliases", "links", "assets", "broken")
            pages = [{key: getattr(node, key) for key in keys} for node in site_map.drawn.values()]
            whole = {
                "complete": report.complete,
                "stopped": report.stopped.model_dump() if report.stopped else None,
                "left_out": site_map.left_out,
                "beyond": site_map.beyond,
                "pages": pages,
                "orphans": site_map.orphans,
                "maybe_orphans": site_map.maybe_orphans,
            }
            return as_json({"schema_version": SCHEMA_VERSION, **whole})
        case "xml":
            from linkcheck.results.sitemap_xml import as_sitemaps

            first, *parts = as_sitemaps(site_map).values()
            if parts:
                raise UsageError("this sitemap needs several files. Write them with --output sitemap.xml.")
            return first
        case "dot":
            from linkcheck.results.dot import as_dot

            return as_dot(site_map)
        case "html":
            from linkcheck.results.html import as_html

            return as_html(report, site_map, is_map=True)
    from linkcheck.results.tree import as_tree

    return as_tree(site_map)
