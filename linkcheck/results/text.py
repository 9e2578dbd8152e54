"""The report for a terminal or a log."""

from collections.abc import Iterator

from linkcheck.model.reasons import Severity
from linkcheck.model.report import Report
from linkcheck.model.wording import count
from linkcheck.results.entries import (
    ReportEntry,
    as_an_editor_knows_it,
    entries_of,
    lasting,
    left_by_a_rate_limit,
    redirects_to_add,
    remarks,
    text_beside,
    totals,
    where_to_look,
)
from linkcheck.results.escaping import LONGEST_MESSAGE, brief, printable

_BOLD, _DIM, _GREEN = "1", "2", "32"
_COLOURS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.NOTICE: "1;36"}
_NOTICES_SHOWN = 10
_SHORT = 30


class Paint:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def __call__(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text


def as_text(report: Report, *, colour: bool = False, every_place: bool = False) -> str:
    paint, entries = Paint(colour), entries_of(report, every_place=every_place)
    notices = [each for each in entries if each.severity is Severity.NOTICE]
    shown = entries[: len(entries) - len(notices)] + notices[: None if every_place else _NOTICES_SHOWN]
    lines = [line for entry in shown for line in (*_lines(entry, paint), "")]
    if unchecked := left_by_a_rate_limit(report):
        lines[:0] = [paint(f"{unchecked}.", _COLOURS[Severity.WARNING]), ""]
    if len(shown) < len(entries):
        lines += [paint(f"{count(len(entries) - len(shown), 'more notice')} in --format json", _DIM), ""]
    lines += [printable(f"hint: {hint}") for hint in report.hints]
    if report.stopped:
        lines.append(f"{paint('Incomplete:', _COLOURS[Severity.ERROR])} {printable(report.stopped.message)}")
    style = _GREEN if report.complete and not entries else _BOLD
    lines.append(paint(f"{totals(report)} ({report.summary.seconds:.1f} s).", style))
    lines += [paint(printable(remark), _DIM) for remark in remarks(report)]
    return "\n".join(lines) + "\n"


def _lines(entry: ReportEntry, paint: Paint) -> Iterator[str]:
    severity, subject = paint(entry.severity, _COLOURS[entry.severity]), paint(brief(entry.subject), _BOLD)
    yield f"{severity} {subject} {paint(f'[{entry.reason}]', _DIM)}"
    yield f"  {brief(entry.message, LONGEST_MESSAGE)}{lasting(entry.history)}"
    for place in entry.places:
        suggestion = ""
        if place.suggestion:
            change = brief(_change(place.href, place.suggestion))
            suggestion = (
                f"  Write {paint(change, _GREEN)}" if place.certain else f"  Did you mean {paint(change, _BOLD)}?"
            )
        link = f"{paint(brief(where_to_look(place)), _DIM)}  {brief(place.href)}"
        if known_as := as_an_editor_knows_it(place):
            yield f"  {brief(known_as)}  {link}{suggestion}"
        else:
            yield f"  {link}" + (paint(f'  "{brief(text)}"', _DIM) if (text := text_beside(place)) else "") + suggestion
    if entry.more:
        yield paint(f"  and {count(entry.more, 'more link')}", _DIM)
    for path, lines in redirects_to_add(entry).items():
        yield f"  Add to {brief(path)}:"
        yield from (printable(line) for line in lines)  # Not indented, so that they can be pasted.


def _change(href: str, suggestion: str) -> str:
    """Leave out a long address whose fragment alone changes."""
    address = href.partition("#")[0]
    return (
        "…" + suggestion[len(address) :]
        if len(address) > _SHORT and suggestion.startswith(f"{address}#")
        else suggestion
    )
