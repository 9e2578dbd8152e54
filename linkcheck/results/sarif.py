"""The report as SARIF 2.1.0, within the limits of GitHub's code scanning."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import quote

from linkcheck.judge.verdicts import TABLE
from linkcheck.model import urls
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.report import Finding, Occurrence, Report, Source
from linkcheck.results.entries import advice_on, lasting, text_beside
from linkcheck.results.escaping import as_json, brief
from linkcheck.results.fingerprints import Fingerprints

MAX_RESULTS = 5000  # Code scanning keeps no more.
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTICE: "note"}


def as_sarif(report: Report) -> str:
    places = sorted(_places(report), key=lambda each: (not each[2].new, each[1].severity.rank, each[0]))
    given = Fingerprints()
    results = [_result(finding, place, given, report) for _, finding, place in islice(places, MAX_RESULTS)]
    notes = [report.stopped.message] if report.stopped else []
    if len(places) > MAX_RESULTS:
        notes.append(f"Only {MAX_RESULTS:,} of {len(places):,} results are listed. The JSON report has the rest.")
    rules = [_rule(reason) for reason in sorted({each["ruleId"] for each in results})]
    invocation = {
        "executionSuccessful": report.complete,
        "toolExecutionNotifications": [{"level": "warning", "message": {"text": note}} for note in notes],
    }
    run = {
        "tool": {"driver": {"name": report.tool.name, "version": report.tool.version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": results,
    }
    return as_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _places(report: Report) -> Iterator[tuple[int, Finding, Occurrence]]:
    """Yield each place with its turn, so that a cut spares the first place of every finding."""
    for finding in report.findings:
        distinct = {each.where: each for each in reversed(finding.occurrences)}
        yield from ((turn, finding, place) for turn, place in enumerate(reversed(distinct.values())))


def _rule(reason: str) -> dict[str, Any]:
    description = {"text": f"Link {TABLE[Reason(reason)].category}: {reason}"}
    return {"id": reason, "shortDescription": description, "fullDescription": description, "help": description}


def _result(finding: Finding, place: Occurrence, given: Fingerprints, report: Report) -> dict[str, Any]:
    source = place.source or Source(path=place.page, line=place.line)
    fingerprint = given.next_for(finding, source)
    fingerprints = {"link/v1": fingerprint}
    # Code scanning reads only this one. upload-sarif adds it for a file of the checkout, and warns if ours differs.
    if place.source is None or source.path.startswith("../"):
        fingerprints["primaryLocationLineHash"] = fingerprint
    region = {"startLine": source.line or 1, "startColumn": source.column, "endColumn": source.end_column}
    location = {
        "artifactLocation": {"uri": _relative_uri(source.path)},
        "region": {name: number for name, number in region.items() if number},
    }
    result = {
        "ruleId": finding.reason,
        "level": _LEVELS[finding.severity],
        "message": {"text": _message(finding, place)},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": fingerprints,
    }
    compared = not place.new or report.summary.old or report.summary.fixed
    return result | {"baselineState": "new" if place.new else "unchanged"} if compared else result


def _message(finding: Finding, place: Occurrence) -> str:
    text = f"{brief(finding.url)}: {brief(finding.message)}{lasting(finding.history)}"
    text += f" Linked from {brief(place.page)}." if urls.is_web(place.page) else ""
    text += f' The link\'s text is "{brief(shown)}".' if (shown := text_beside(place)) else ""
    text += advice_on(place, finding.message)
    return re.sub(r"\\?([\[\]])", r"\\\1", text)  # SARIF's own links use brackets.


def _relative_uri(file: str) -> str:
    """Code scanning refuses a whole upload over one web address, so a page is shown as a file under its host."""
    if urls.is_web(file):
        address = file.partition("://")[2]
        return quote(f"{address}index.html" if address.endswith("/") else address, safe="%/")
    return quote(re.sub(r"^(?:\.\./)+", "", file))
