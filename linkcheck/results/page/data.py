"""The data that the page's script shows. script/report.js reads it.

A menu is repeated on every page, so each text from the site is listed once and referred to by its number.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from linkcheck.model.crawled import Numbering
from linkcheck.model.report import Finding, Occurrence, Report, Source
from linkcheck.model.wording import WHY_SKIPPED
from linkcheck.results.entries import ReportEntry, entries_of, lasting, line_in_a_page, redirects_to_add, remarks
from linkcheck.results.escaping import printable
from linkcheck.results.page.headline import pages_in_the_map
from linkcheck.views.nodes import Node
from linkcheck.views.site_map import SiteMap

_Record = dict[str, object]


class _Texts(Numbering[str]):
    def number(self, text: str | None) -> int | None:
        return None if text is None else self[text]

    def numbers(self, texts: Iterable[str]) -> list[int]:
        return list(map(self.__getitem__, texts))


def page_data(report: Report, site_map: SiteMap, *, is_map: bool) -> _Record:
    texts, orphans = _Texts(), set(site_map.orphans or ())
    nodes = pages_in_the_map(site_map)
    # A map refuses --fix, so nothing is said about fixing its findings.
    notes = remarks(report.model_copy(update={"findings": []}) if is_map else report)
    data = {
        "targets": texts.numbers(_names_of_targets(report)),
        "notes": texts.numbers([*notes, *report.hints]),
        "isMap": is_map,
        "pageCount": len(nodes) if is_map else report.summary.pages,
        "complete": report.complete,
        "causes": list(_causes(report, site_map, texts)),
        "pages": [_page(node, texts) | {"isOrphan": node.page in orphans} for node in nodes],
        "otherFiles": [] if is_map else texts.numbers(site_map.other_files),
        "fixed": texts.numbers(report.fixed),
        "skipped": [[texts[each.url], texts[each.reason], each.count, texts[each.page]] for each in report.skipped],
        "whySkipped": {each.reason: WHY_SKIPPED.get(each.reason, each.reason) for each in report.skipped},
        "unread": [[texts[each.description], texts.numbers(each.names)] for each in report.unread],
    }
    return data | {"texts": texts.by_number, "punycode": _decoded_labels(texts.by_number)}


def _names_of_targets(report: Report) -> list[str]:
    """A lone dot tells someone who is sent the page nothing, so the URLs of the sites there stand for it."""
    if report.targets == ["."]:
        return list(dict.fromkeys(site.url for site in report.sites if site.url))
    return report.targets


def _causes(report: Report, site_map: SiteMap, texts: _Texts) -> Iterator[_Record]:
    """Yield the terminal's entries, each with its findings in full."""
    for new in (True, False):
        for entry in entries_of(report, new=new):
            yield {
                "level": entry.severity if new else "old",
                "severity": entry.severity,
                "reason": texts[entry.reason],
                "subject": texts[entry.subject],
                "message": texts[entry.message],
                "lasting": lasting(entry.history).strip(),
                "redirectsToAdd": _redirects(entry),
                "findings": [
                    _finding(each, site_map, texts) | {"redirectsToAdd": _redirects(entry._replace(findings=[each]))}
                    for each in entry.findings
                ],
            }


def _redirects(entry: ReportEntry) -> list[tuple[str, str]]:
    """Return each file, with the text to paste into it."""
    return [(path, "\n".join(map(printable, lines))) for path, lines in redirects_to_add(entry).items()]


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
    source = place.source or Source(path=place.page, line=line_in_a_page(place))
    text = None if place.text == place.href else place.text
    written = (place.page, source.path, place.href, text, place.suggestion)
    return [*map(texts.number, written), source.line, source.column, int(place.new), int(place.certain)]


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
