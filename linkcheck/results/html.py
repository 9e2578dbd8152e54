"""The report and the map as one page that needs nothing else. Its script builds it from the data inside it."""

import base64
import hashlib
from importlib.resources import files
from string import Template
from typing import Literal

from linkcheck.model.report import Report
from linkcheck.results.entries import remarks, totals
from linkcheck.results.escaping import as_json
from linkcheck.views.site_map import SiteMap


def as_html(report: Report, site_map: SiteMap, first_view: Literal["findings", "site"] = "findings") -> str:
    template, style, script = (
        files("linkcheck.results").joinpath("page", name).read_text(encoding="utf-8")
        for name in ("template.html", "style.css", "script.js")
    )
    nodes = [*site_map.drawn.values(), *(node for node in site_map.nodes.values() if node.depth is None)]
    # A menu is repeated on every page, so names are listed once, with the pages first, and referred to by number.
    numbers = {node.page: number for number, node in enumerate(nodes)}

    def numbered(names: list[str]) -> list[int]:
        return [numbers.setdefault(name, len(numbers)) for name in names]

    pages = [
        {
            "title": node.title,
            "parent": numbers[node.parent] if node.parent else None,
            "orphan": node.depth is None,
            "aliases": node.aliases,
            "links": numbered(node.links),
            "assets": numbered(node.assets),
        }
        for node in nodes
    ]
    data = {
        "report": report.model_dump(mode="json", exclude={"skipped"}, exclude_none=True),
        "headline": totals(report),
        "remarks": remarks(report),
        "view": first_view,
        "orphansAreCertain": site_map.orphans is not None,
        "beyond": site_map.beyond,
        "pages": pages,
        "names": list(numbers),
    }
    return Template(template).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        data=as_json(data, indent=None).replace("<", "\\u003c"),
    )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
