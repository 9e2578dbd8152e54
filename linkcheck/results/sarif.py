"""The report as SARIF 2.1.0, within the limits of GitHub's code scanning."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import quote

from linkcheck.judge.verdicts import TABLE
from linkcheck.model import urls
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.report import Finding, Occurrence, Report
from linkcheck.results.escaping import as_json, brief

MAX_RESULTS = 5000  # Code scanning keeps no more.
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTICE: "note"}


def as_sarif(report: Report) -> str:
    places = sorted(_places(report), key=lambda each: (not each[2].new, each[1].severity.rank, each[0]))
    repeats: Counter[str] = Counter()
    results = [_result(finding, place, repeats, report) for _, finding, place in islice(places, MAX_RESULTS)]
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
    description = {"text": f"Link {TABLE[Reason(reason)].verdict}: {reason}"}
    return {"id": reason, "shortDescription": description, "fullDescription": description, "help": description}


def _result(finding: Finding, place: Occurrence, repeats: Counter[str], report: Report) -> dict[str, Any]:
    source = place.source
    file, line, column = (source.path, source.line, source.column) if source else (place.page, place.line, None)
    # No line number goes into it, so an alert stays the same alert when its link moves down the file.
    repeats[identity := f"{finding.reason}\n{finding.url}\n{file}"] += 1
    text = f"{brief(finding.url)}: {brief(finding.message)}"
    text += f" Write: {brief(place.suggestion)}" if place.suggestion else ""
    location = {
        "artifactLocation": {"uri": quote(file, safe="%/:?=&" if urls.is_web(file) else "/")},
        "region": {"startLine": line or 1} | ({"startColumn": column} if column else {}),
    }
    result = {
        "ruleId": finding.reason,
        "level": _LEVELS[finding.severity],
        "message": {"text": text.replace("[", "\\[").replace("]", "\\]")},  # SARIF's own links use brackets.
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"link/v1": f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}:{repeats[identity]}"},
    }
    compared = not place.new or report.summary.old or report.summary.fixed
    return result | {"baselineState": "new" if place.new else "unchanged"} if compared else result
