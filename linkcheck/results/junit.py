"""The report as JUnit XML: a test case for each finding, and a failure for each new error."""

from lxml import etree

from linkcheck.model.reasons import Severity
from linkcheck.model.report import Finding, Occurrence, Report
from linkcheck.model.wording import count
from linkcheck.results.entries import advice_on, lasting, text_beside, totals
from linkcheck.results.escaping import printable

_PLACES_SHOWN = 20


def as_junit(report: Report) -> str:
    root = etree.Element("testsuites")
    suite = etree.SubElement(root, "testsuite", name="linkcheck", time=str(report.summary.seconds))
    run = etree.SubElement(suite, "testcase", classname="linkcheck", name="the run is complete")
    if report.stopped:
        etree.SubElement(run, "error", type=report.stopped.reason, message=printable(report.stopped.message))
    etree.SubElement(run, "system-out").text = totals(report)
    for finding in report.findings:
        _add_case(suite, finding)
    counted = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    for attribute, path in counted.items():
        suite.set(attribute, str(len(suite.findall(path))))
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="unicode", pretty_print=True)


def _add_case(suite: etree._Element, finding: Finding) -> None:
    case = etree.SubElement(suite, "testcase", classname=f"linkcheck.{finding.reason}", name=printable(finding.url))
    message = printable(finding.message)
    if finding.severity is Severity.ERROR and finding.is_new:
        outcome = etree.SubElement(case, "failure", type=finding.reason, message=message)
    else:
        outcome = etree.SubElement(
            case, "skipped", message=f"{finding.severity if finding.is_new else 'old'}: {message}"
        )
    if source := next((place.source for place in finding.occurrences if place.source), None):
        case.set("file", printable(source.path))
        if source.line:
            case.set("line", str(source.line))
    # GitLab shows the text and not the message, so the text says it all.
    shown = finding.occurrences[:_PLACES_SHOWN]
    lines = [f"{finding.url}: {finding.message}{lasting(finding.history)}", *map(_place, shown)]
    if more := finding.occurrence_count - len(shown):
        lines.append(f"and {count(more, 'more link')}")
    outcome.text = "\n".join(map(printable, lines))


def _place(place: Occurrence) -> str:
    suggestion = advice_on(place)
    text = f' "{shown}"' if (shown := text_beside(place)) else ""
    return f"{place.where}: {place.href}{text}{suggestion}"
