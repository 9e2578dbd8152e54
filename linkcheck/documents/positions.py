"""From offsets in a text to lines, columns and the exact span of an address."""

import re

from linkcheck.model import MAX_URL_LENGTH

_SEARCH_WINDOW = 2048


class Lines:
    """Lines and columns of a text, counted in characters from 1. Offsets that ascend cost one pass in all."""

    def __init__(self, text: str) -> None:
        self._text = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self._line, self._reached = 1, 0

    def line(self, offset: int) -> int:
        if offset >= self._reached:
            self._line += self._text.count("\n", self._reached, offset)
        else:
            self._line -= self._text.count("\n", offset, self._reached)
        self._reached = offset
        return self._line

    def position(self, offset: int) -> tuple[int, int]:
        return self.line(offset), offset - self._text.rfind("\n", 0, offset)


def span_of(href: str, text: str, start: int) -> tuple[int, int] | None:
    """Find `href` at or soon after `start`, even if it is written with entities or backslash escapes."""
    for spelling in (href.replace("&", "&amp;"), href):
        if text.startswith(spelling, start):
            return start, start + len(spelling)
    if len(href) > MAX_URL_LENGTH:
        return None
    written = re.compile("".join(map(_spellings, href)))
    match = written.search(text, start, start + 10 * len(href) + _SEARCH_WINDOW)
    return match.span() if match else None


def _spellings(character: str) -> str:
    if character.isascii() and character.isalnum():
        return rf"(?:{character}|&#\w+;)"
    literal = r"\r\n?|\n" if character == "\n" else rf"\\?{re.escape(character)}"
    return rf"(?:&#?\w+;|{literal})"
