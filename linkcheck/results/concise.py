"""One line for each link that is at fault, in the form that compilers use and editors read."""

from linkcheck.model.report import Report, Source
from linkcheck.results.entries import advice_on
from linkcheck.results.escaping import brief, printable


def as_concise(report: Report) -> str:
    lines = set()
    for finding in report.findings:
        for place in (each for each in finding.occurrences if each.new):
            source = place.source or Source(path=place.page, line=place.line)
            said = f"{brief(place.href or finding.url)}: {finding.message}{advice_on(place, finding.message)}"
            lines.add(
                (source.path, source.line or 1, source.column or 1, f"{finding.severity}: {said} [{finding.reason}]")
            )
    return "".join(printable(f"{path}:{line}:{column}: {said}") + "\n" for path, line, column, said in sorted(lines))
