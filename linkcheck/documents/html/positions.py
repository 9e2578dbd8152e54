"""Placing the links of an HTML page, from the positions that the parser gives to tags and attributes.

`name` is the attribute that holds the address, or None for an element's text. `part` is the address's span within
that value, if it is not all of it.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from html.entities import html5
from typing import TYPE_CHECKING

from linkcheck.documents.document import Document
from linkcheck.documents.positions import Escapes, Lines
from linkcheck.model.links import MAX_TEXT, Link, Role, Span
from linkcheck.model.packed_links import details_on_the_web

if TYPE_CHECKING:
    from turbohtml import Element

_BEFORE_VALUE = re.compile(r"""[^=]+(?:=[ \t\n\f\r]*(["']?))?""")
_ENTITY_OR_LINE_END = re.compile(r"&#[0-9]+;?|&#[xX][0-9a-fA-F]+;?|&(?P<name>[a-zA-Z0-9]++(?:;|(?!=)))|\r\n")
_LINE_END = re.compile(r"\r\n")


class Spans:
    def __init__(self, text: str, only: Collection[int] | None = None) -> None:
        """Placing a link takes far longer than reading it, so it can be kept to `only` those of some indexes."""
        self._text, self._lines, self._only = text, Lines(text), only
        self.links: list[Link] = []
        self._escapes = lru_cache(1)(self._find_escapes)  # One value may hold many addresses.

    def place(self, href: str, role: Role, element: "Element", name: str | None, part: Span | None = None) -> None:
        is_wanted = self._only is None or len(self.links) in self._only
        span = self._span(element, name, part) if is_wanted else None
        self.links.append(Link(href, role, span, None, _text_of(element)) if span else Link(href, role))

    def hand_to(self, document: Document) -> None:
        document.links = self.links

    def _span(self, element: "Element", name: str | None, part: Span | None) -> Span | None:
        location = element.source_location
        if location is None or (name and name.lower() not in location.attrs):
            return None  # The parser made this element, or moved the attribute here from another.
        # The parser's own offsets count CRLF as one character, so lines and columns are used.
        if name is None:
            start = self._offset(*location.start_tag[3:5])
            end = self._offset(*location.end_tag[0:2]) if location.end_tag else len(self._text)
        else:
            whole = location.attrs[name.lower()]
            start, end = self._offset(*whole[0:2]), self._offset(*whole[3:5])
            opening = _BEFORE_VALUE.match(self._text, start, end)
            assert opening
            start, end = opening.end(), end - len(opening[1] or "")
        if part:
            escapes = self._escapes(start, end, _ENTITY_OR_LINE_END if name else _LINE_END)
            start, end = map(escapes.written_at, part)
        return start, end

    def _offset(self, line: int, characters_before: int) -> int:
        return self._lines.offset(line, characters_before + 1)

    def _find_escapes(self, start: int, end: int, pattern: re.Pattern[str]) -> Escapes:
        return Escapes(
            start, ((each.span(), _decoded_length(each)) for each in pattern.finditer(self._text, start, end))
        )


class LineNumbers:
    def __init__(self, body: bytes) -> None:
        self._written = body.splitlines()
        self._lines: list[int | None] = []
        self._texts: list[str | None] = []

    def place(self, href: str, role: Role, element: "Element", name: str | None, part: Span | None = None) -> None:
        line = element.source_line
        # Asking for an attribute's own position takes ten times as long, so it is done only for a tag that wraps.
        if line and (part or self._ends_inside_a_tag(line)) and (location := element.source_location):
            line = location.attrs.get(name, location.start_tag).start_line if name else location.start_tag.end_line
            if part:
                line += ((element.attr(name) if name else element.text) or "").count("\n", 0, part[0])
        self._lines.append(line)
        self._texts.append(_text_of(element))

    def hand_to(self, document: Document) -> None:
        document.details = details_on_the_web(self._lines, self._texts)

    def _ends_inside_a_tag(self, line: int) -> bool:
        written = self._written[line - 1]
        return written.rfind(b"<") > written.rfind(b">")


def _decoded_length(escape: re.Match[str]) -> int:
    return len(html5.get(escape["name"], escape[0])) if escape.lastgroup == "name" else 1


def _text_of(element: "Element") -> str | None:
    if element.tag != "a":
        return element.attr("alt")
    if not (text := element.text.lstrip()) and (image := element.select_one("img[alt]")):
        text = image.attr("alt") or ""
    return text[:MAX_TEXT]
