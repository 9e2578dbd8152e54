"""From offsets in a text to lines, columns and the exact span of an address."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

_LINE_END = re.compile(r"\r\n?|\n")
_SEARCH_WINDOW = 2048


class Lines:
    """Lines and columns of a text, counted in characters from 1."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in _LINE_END.finditer(text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1


def line_numbers(text: str, offsets: Iterable[int]) -> Iterator[int]:
    """Yield the line of each offset. Offsets that ascend cost one pass over the text in all."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    line, reached = 1, 0
    for offset in offsets:
        line += text.count("\n", reached, offset) if offset >= reached else -text.count("\n", offset, reached)
        reached = offset
        yield line


def span_of(href: str, text: str, start: int) -> tuple[int, int] | None:
    """Find `href` at or soon after `start`, even if it is written with entities or backslash escapes."""
    if "&" not in href and text.startswith(href, start):
        return start, start + len(href)
    written = re.compile("".join(map(_spellings, href)))
    match = written.search(text, start, start + 10 * len(href) + _SEARCH_WINDOW)
    return match.span() if match else None


def _spellings(character: str) -> str:
    if character.isascii() and character.isalnum():
        return rf"(?:{character}|&#\w+;)"
    literal = r"\r\n?|\n" if character == "\n" else rf"\\?{re.escape(character)}"
    return rf"(?:&#?\w+;|{literal})"
