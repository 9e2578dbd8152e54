"""Cutting an included file down to the part that is wanted."""

import re
from functools import lru_cache

from linkcheck.generators.page_source import Piece
from linkcheck.model.links import Span


def lines_of(whole: Piece, first: int | None, last: int | None) -> Piece:
    """The numbers are those of a slice."""
    starts = _line_starts(whole.text)
    chosen = range(len(starts) - 1)[first:last]
    return whole.cut(starts[chosen.start], starts[chosen.stop]) if chosen else whole.cut(0, 0)


def numbered_lines(whole: Piece, first: str | None, last: str | None) -> Piece:
    """The numbers are as people write them: they count from 1, and both lines are wanted."""
    return lines_of(whole, max(int(first or 1) - 1, 0), int(last) if last else None)


def between(whole: Piece, after: str, before: str) -> Piece:
    """A mark that is empty, or is not there, cuts nothing."""
    start = found + len(after) if (found := whole.text.find(after)) >= 0 else 0
    end = whole.text.find(before, start) if before else -1
    return whole.cut(start, end if end >= 0 else None)


def section_of(whole: Piece, name: str, marks: re.Pattern[str]) -> Piece | None:
    """Return the lines between two marks. The pattern has the groups `name`, and `end` for a mark that closes."""
    span = _sections(whole.text, marks).get(name)
    return whole.cut(*span) if span else None


@lru_cache(4)  # A page may take a thousand parts of one file.
def _line_starts(text: str) -> list[int]:
    return [0, *(line.end() for line in re.finditer(r".*\n|.+", text))]


@lru_cache(4)
def _sections(text: str, marks: re.Pattern[str]) -> dict[str, Span]:
    opened: dict[str, int] = {}
    closed: dict[str, Span] = {}
    for mark in marks.finditer(text):
        if not mark["end"]:
            opened.setdefault(mark["name"], text.find("\n", mark.end()) + 1 or len(text))
        elif (name := mark["name"] if mark["name"] in opened else next(reversed(opened), "")) in opened:
            closed.setdefault(name, (opened.pop(name), text.rfind("\n", 0, mark.start()) + 1))
    return {name: (start, len(text)) for name, start in opened.items()} | closed
