"""The report as CSV for a spreadsheet, with a row for each edit."""

import csv
import io

from linkcheck.model.report import Finding, Occurrence, Report
from linkcheck.results.entries import line_in_a_page
from linkcheck.results.escaping import printable

_COLUMNS = ("severity", "reason", "url", "status", "page", "text", "suggestion")
_MORE_COLUMNS = ("message", "href", "file", "line", "new", "failing_since", "title")
_OPENS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # Excel takes the wide forms too.


def as_csv(report: Report) -> str:
    sheet = io.StringIO()
    sheet.write("\ufeff")  # Without it, Excel does not read the file as UTF-8.
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS + _MORE_COLUMNS)
    for finding in report.findings:
        writer.writerows(map(_cell, _row(finding, place)) for place in finding.occurrences if not place.repeated)
    return sheet.getvalue()


def _row(finding: Finding, place: Occurrence) -> tuple[object, ...]:
    file, line = (place.source.path, place.source.line) if place.source else (None, line_in_a_page(place))
    return (
        *(finding.severity, finding.reason, finding.url, finding.status, place.page, place.text, place.suggestion),
        *(finding.message, place.href, file, line, "yes" if place.new else "no"),
        *(finding.history and finding.history.since, place.title),
    )


def _cell(value: object) -> str:
    text = "" if value is None else printable(str(value))
    return f"'{text}" if text.lstrip().startswith(_OPENS_A_FORMULA) else text
