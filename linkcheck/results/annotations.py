"""The report as workflow commands, which GitHub shows as annotations."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

from linkcheck.model.report import Finding, Occurrence, Report
from linkcheck.model.wording import count
from linkcheck.results.entries import advice_on, lasting, text_beside, where_to_look
from linkcheck.results.escaping import brief, printable

_MOST_OF_A_SEVERITY = 100  # GitHub shows ten. The others reach only the log.
_LONGEST_MESSAGE = 4000


def as_annotations(report: Report, changed: Collection[str] = ()) -> str:
    """The most useful come first: those in `changed` files, then one for each cause before a second for any."""
    lines = [command("error", f"The run is incomplete. {report.stopped.message}")] if report.stopped else []
    turns: Counter[str] = Counter()
    ranked = []
    for finding, place in _distinct_places(report):
        turns[cause := finding.group or finding.url] += 1
        untouched = place.source is None or place.source.path not in changed
        ranked.append(((finding.severity.rank, untouched, turns[cause], place.source is None), finding, place))
    ranked.sort(key=lambda each: each[0])
    for _, of_a_severity in groupby(ranked, key=lambda each: each[1].severity):
        lines += [_annotation(finding, place) for _, finding, place in list(of_a_severity)[:_MOST_OF_A_SEVERITY]]
    return "".join(lines)


def command(name: str, message: str, **properties: object) -> str:
    listed = ",".join(
        f"{key}={_property(printable(str(value)))}" for key, value in properties.items() if value is not None
    )
    return f"::{name}{' ' if listed else ''}{listed}::{_data(printable(message)[:_LONGEST_MESSAGE])}\n"


def _distinct_places(report: Report) -> Iterator[tuple[Finding, Occurrence]]:
    """Yield each new source position once. All the places of a finding that have no source count as one."""
    seen: set[object] = set()
    for finding in sorted(report.findings, key=lambda each: each.severity.rank):
        for place in finding.occurrences:
            key = place.source if place.source and place.source.line else (finding.url, finding.reason, place.source)
            if place.new and not place.repeated and key not in seen:
                seen.add(key)
                yield finding, place


def _annotation(finding: Finding, place: Occurrence) -> str:
    others = finding.occurrence_count - 1
    message = (
        f"{brief(finding.url)}: {finding.message}{lasting(finding.history)} Linked from {brief(where_to_look(place))}"
    )
    message += f' as "{shown}"' if (shown := text_beside(place)) else ""
    message += f" and {count(others, 'more link')}." if others else "."
    message += advice_on(place, finding.message)
    source = place.source
    position = {"file": source.path, "line": source.line, "col": source.column} if source else {}
    return command(finding.severity, message, **position, title=f"linkcheck: {finding.reason}")


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
