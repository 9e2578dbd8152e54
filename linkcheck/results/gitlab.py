"""The report as GitLab's Code Quality reads it."""

from linkcheck.model.reasons import Severity
from linkcheck.model.report import Report, Source
from linkcheck.results.entries import advice_on
from linkcheck.results.escaping import as_json, brief
from linkcheck.results.fingerprints import Fingerprints

_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor", Severity.NOTICE: "info"}


def as_code_quality(report: Report) -> str:
    """Old findings are listed too. GitLab tells them by their fingerprints, and would take their absence for a fix."""
    items, fingerprints = [], Fingerprints()
    for finding in report.findings:
        for place in {each.where: each for each in finding.occurrences}.values():
            source = place.source or Source(path=place.page, line=place.line)
            advice = advice_on(place, finding.message)
            items.append(
                {
                    "description": f"{brief(finding.url)}: {brief(finding.message)}{advice}",
                    "check_name": finding.reason,
                    "fingerprint": fingerprints.next_for(finding, source),
                    "severity": _SEVERITIES[finding.severity],
                    "location": {"path": source.path, "lines": {"begin": source.line or 1}},
                }
            )
    return as_json(items)
