"""The data that the page's script shows. script/report.js reads it.

A menu is repeated on every page, so each text from the site is listed once and referred to by its number.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from linkcheck.model.crawled import Numbering
from linkcheck.model.report import Finding, Occurrence, Report, Source
from linkcheck.results.entries import entries_of, lasting, remarks
from linkcheck.views.nodes import Node
from linkcheck.views.site_map import SiteMap

_Record = dict[str, object]


class _Texts(Numbering[str]):
    def number(self, text: str | None) -> int | None:
        return None if text is None else self[text]

    def numbers(self, texts: Iterable[str]) -> list[int]:
        return list(map(self.__getitem__, texts))


def page_data(report: Report, site_map: SiteMap) -> _Record:
    texts = _Texts()
    nodes = [*site_map.drawn.values(), *(node for node in site_map.nodes.values() if node.depth is None)]
    data = {
        "targets": texts.numbers(report.targets),
        "notes": texts.numbers([*remarks(report), *report.hints]),
        "complete": report.complete,
        "causes": list(_causes(report, site_map, texts)),
        "pages": [_page(node, texts) for node in nodes],
        "orphansAreCertain": site_map.orphans is not None,
        "fixed": texts.numbers(report.fixed),
        "skipped": [[texts[each.url], texts[each.reason], each.count, texts[each.page]] for each in report.skipped],
    }
    return data | {"texts": texts.by_number, "punycode": _decoded_labels(texts.by_number)}


def _causes(report: Report, site_map: SiteMap, texts: _Texts) -> Iterator[_Record]:
    """Yield the terminal's entries, each with its findings in full."""
    for new in (True, False):
        for entry in entries_of(report, new=new):
            yield {
                "level": entry.severity if new else "old",
                "reason": texts[entry.reason],
                "subject": texts[entry.subject],
                "message": texts[entry.message],
                "lasting": lasting(entry.history).strip(),
                "findings": [_finding(each, site_map, texts) for each in entry.findings],
            }


def _finding(finding: Finding, site_map: SiteMap, texts: _Texts) -> _Record:
    listed = Counter(place.page for place in finding.occurrences)
    cut = site_map.pages_of_cut_findings.get((finding.url, finding.reason, finding.severity), ())
    pages = sorted(cut, key=lambda each: (not each.new, each.page))
    return {
        "url": texts[finding.url],
        "message": texts[finding.message],
        "redirects": texts.numbers(finding.redirects),
        "lasting": lasting(finding.history).strip(),
        "count": finding.occurrence_count,
        "places": [_place(each, texts) for each in finding.occurrences],
        "unlisted": [
            [texts[page], amount - listed[page], int(new)] for page, amount, new in pages if amount > listed[page]
        ],
    }


def _place(place: Occurrence, texts: _Texts) -> list[int | None]:
    source = place.source or Source(path=place.page, line=place.line)
    text = None if place.text == place.href else place.text
    written = (place.page, source.path, place.href, text, place.suggestion)
    return [*map(texts.number, written), source.line, source.column, int(place.new)]


def _page(node: Node, texts: _Texts) -> _Record:
    return {
        "name": texts[node.page],
        "title": texts.number(node.title),
        "depth": node.depth,
        "parent": texts.number(node.parent),
        "noindex": node.noindex,
        "redirects": texts.numbers(each for each in node.aliases if each not in node.copies),
        "copies": [[texts[name], texts.number(title)] for name, title in node.copies.items()],
        "links": texts.numbers(node.links),
        "assets": texts.numbers(node.assets),
    }


def _decoded_labels(texts: list[str]) -> dict[str, str]:
    """Return the Unicode of each "xn--" label of a host's name. Browsers give scripts no way to work it out."""
    decoded = {}
    for label in set(re.findall(r"\bxn--[a-z0-9-]{1,59}", "\n".join(texts))):
        with suppress(UnicodeError):
            decoded[label] = label.removeprefix("xn--").encode().decode("punycode")
    return decoded
