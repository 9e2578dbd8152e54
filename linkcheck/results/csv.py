"""The report as CSV for a spreadsheet, with a row for each place."""

import csv
import io
from collections.abc import Iterator

from linkcheck.model import urls
from linkcheck.model.report import Finding, Occurrence, Report
from linkcheck.results.escaping import printable

_COLUMNS = ("severity", "reason", "url", "status", "page", "text", "suggestion")
_MORE_COLUMNS = ("message", "href", "file", "line", "new", "failing_since", "title")
_OPENS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # Excel takes the wide forms too.


def as_csv(report: Report) -> str:
    sheet = io.StringIO()
    sheet.write("\ufeff")  # Without it, Excel does not read the file as UTF-8.
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS + _MORE_COLUMNS)
    writer.writerows(map(_cell, _row(finding, place)) for finding in report.findings for place in _places(finding))
    return sheet.getvalue()


def _places(finding: Finding) -> Iterator[Occurrence]:
    """A page that has several addresses is still edited once, so only its main one, or else its first, has rows."""
    shown: dict[str, str] = {}
    for place in sorted(finding.occurrences, key=lambda each: each.canonical is not None):
        shown.setdefault(_identity(place), place.page)
    return (place for place in finding.occurrences if shown[_identity(place)] == place.page)


def _identity(place: Occurrence) -> str:
    page = place.canonical or place.page
    return urls.identity(page) if urls.is_web(page) else page


def _row(finding: Finding, place: Occurrence) -> tuple[object, ...]:
    file, line = (place.source.path, place.source.line) if place.source else (None, place.line)
    return (
        *(finding.severity, finding.reason, finding.url, finding.status, place.page, place.text, place.suggestion),
        *(finding.message, place.href, file, line, "yes" if place.new else "no"),
        *(finding.history and finding.history.since, place.title),
    )


def _cell(value: object) -> str:
    text = "" if value is None else printable(str(value))
    return f"'{text}" if text.lstrip().startswith(_OPENS_A_FORMULA) else text
