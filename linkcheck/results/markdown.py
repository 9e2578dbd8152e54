"""The report in GitHub's Markdown, for a job summary or a comment."""

from collections.abc import Callable
from urllib.parse import quote

from linkcheck.model import urls
from linkcheck.model.reasons import Severity
from linkcheck.model.report import Occurrence, Report, Source
from linkcheck.model.wording import count
from linkcheck.results.entries import (
    ReportEntry,
    as_an_editor_knows_it,
    entries_of,
    lasting,
    redirects_to_add,
    remarks,
    text_beside,
    totals,
    where_to_look,
)
from linkcheck.results.escaping import LONGEST_MESSAGE, markdown_block, markdown_code, markdown_text, printable

Linker = Callable[[Source], str | None]

_HEADINGS = {Severity.ERROR: "Errors", Severity.WARNING: "Warnings"}
_PLACES_SHOWN = 10
_ROOM_FOR_HEADINGS = 1000
_LONGEST_REMARK = 1000
_MOST_SITES = 20


def as_markdown(
    report: Report, *, link_to: Linker | None = None, footer: str = "", max_bytes: float = float("inf")
) -> str:
    """Entries that do not fit in `max_bytes` are left out, and counted. The totals are always true."""
    mark = "❌" if report.exit_code() else "⚠️" if report.summary.warnings else "✅"
    opening = [f"## {mark} linkcheck: {totals(report)}"]
    if report.stopped:
        opening.append(f"**The run is incomplete.** {markdown_text(report.stopped.message[:2000])}")
    notes = [markdown_text(each[:_LONGEST_REMARK]) for each in remarks(report)]
    notes[: len(report.sites)] = notes[: min(len(report.sites), _MOST_SITES)]
    notes += [markdown_text(hint[:500]) for hint in report.hints[:10]]
    closing = ["### About this run" if notes else "", "\n".join(f"- {each}" for each in notes), footer]
    room = max_bytes - len("\n\n".join(opening + closing).encode()) - _ROOM_FOR_HEADINGS

    new, sections, left_out = entries_of(report, places=_PLACES_SHOWN), [], 0
    by_severity = [(each, [entry for entry in new if entry.severity is each]) for each in Severity]
    for severity, entries in (*by_severity, (None, entries_of(report, new=False))):
        items = []
        for item in (_item(entry, link_to) for entry in entries):
            room -= len(item.encode()) + 1
            if room >= 0:
                items.append(item)
        left_out += len(entries) - len(items)
        if items:
            sections.append(_section(severity, report, "\n".join(items)))
    if left_out:
        sections.append(f"**{left_out:,} more did not fit here.** The JSON report has them all.")
    return "\n\n".join(filter(None, opening + sections + closing)) + "\n"


def _section(severity: Severity | None, report: Report, items: str) -> str:
    if severity in _HEADINGS:
        return f"### {_HEADINGS[severity]}\n\n{items}"
    title = count(report.summary.notices, "notice") if severity else count(report.summary.old, "old finding")
    return f"<details><summary>{title}</summary>\n\n{items}\n\n</details>"


def _item(entry: ReportEntry, link_to: Linker | None) -> str:
    message = markdown_text(entry.message[:LONGEST_MESSAGE]) + lasting(entry.history)
    lines = [f"- {markdown_code(entry.subject)} ({entry.reason}): {message}"]
    for place in entry.places:
        written = markdown_code(place.suggestion) if place.suggestion else ""
        suggestion = written and (f". Write {written} instead." if place.certain else f". Did you mean {written}?")
        link = f"{_where(place, link_to)}: {markdown_code(place.href)}"
        if known_as := as_an_editor_knows_it(place):
            link = f"{markdown_code(known_as)}, {link}"
        elif text := text_beside(place):
            link += f" ({markdown_code(text)})"
        lines.append(f"  - {link}{suggestion}")
    if entry.more:
        lines.append(f"  - and {count(entry.more, 'more link')}")
    for path, pasted in redirects_to_add(entry).items():
        lines += [
            f"  - Add to {markdown_code(path)}:",
            markdown_block("\n".join(map(printable, pasted)), indent="    "),
        ]
    return "\n".join(lines)


def _where(place: Occurrence, link_to: Linker | None) -> str:
    if place.source:
        url = link_to(place.source) if link_to else None
    else:
        url = place.page if urls.is_web(place.page) else None
    label = markdown_code(where_to_look(place))
    return f"[{label}]({quote(url, safe='%/:?=&#+,;@')})" if url else label
