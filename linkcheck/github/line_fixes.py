"""A report's suggestions as whole lines, before and after, which is how a review offers them."""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from linkcheck.files.disk import Disk
from linkcheck.github.checkout import Checkout, lines_of
from linkcheck.model.paths import is_inside
from linkcheck.model.report import Finding, Report
from linkcheck.options.secrets import Secrets

_MASKED = "***"


class Replacement(NamedTuple):
    start: int
    end: int
    text: str
    finding: Finding


class LineFix(NamedTuple):
    path: str  # From the repository's root.
    line: int | None  # In the pull request's head, as far as the checkout can tell.
    is_unique: bool  # No other line of the file reads the same.
    before: str
    after: str
    findings: list[Finding]


def line_fixes(report: Report, checkout: Checkout, secrets: Secrets) -> Iterator[LineFix]:
    for path, by_line in sorted(_edits(report).items()):
        lines = lines_of(Disk(), path) if is_inside(path, checkout.root) else []
        for number, edits in sorted(by_line.items()):
            if number > len(lines) or not (edits := _agreeing(edits)):
                continue
            before = after = lines[number - 1]
            for start, end, text, _ in reversed(edits):
                after = after[:start] + text + after[end:]
            if after != before and not secrets.appear_in(after):
                name, at_head = os.path.relpath(path, checkout.root), checkout.line_at_head(path, number)
                findings = list({each.finding.url: each.finding for each in edits}.values())
                yield LineFix(name, at_head, lines.count(before) == 1, before, after, findings)


def _edits(report: Report) -> dict[str, dict[int, list[Replacement]]]:
    """Return the edits by absolute path, and by line on the disk."""
    edits: dict[str, dict[int, list[Replacement]]] = defaultdict(lambda: defaultdict(list))
    for finding in report.findings:
        for place in finding.occurrences:
            source, text = place.source, place.suggestion
            if source and source.line and source.column and source.end_column and text and _MASKED not in text:
                edit = Replacement(source.column - 1, source.end_column - 1, text, finding)
                edits[os.path.abspath(source.path)][source.line].append(edit)
    return edits


def _agreeing(edits: list[Replacement]) -> list[Replacement]:
    """Drop edits that contradict each other, as those of a template's link can that leads elsewhere from each page."""
    distinct = {each[:3]: each for each in edits}.values()

    def is_alone(edit: Replacement) -> bool:
        return all(other is edit or other.end < edit.start or edit.end < other.start for other in distinct)

    return sorted(filter(is_alone, distinct), key=lambda each: each.start)
