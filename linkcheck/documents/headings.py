"""Where a heading's title is written, so that it can be renamed. Only a parser can say that it is no line of code."""

import re
from typing import NamedTuple
from unicodedata import east_asian_width

from linkcheck.model.links import Span

_LINE = r"(?<![^\r\n])"
_END = r"[ \t]*(?![^\r\n])"
_BREAK = r"(?:\r\n?|\n)"
_RULE = r"[!-/:-@\[-`{-~]{2,}|[=-]"
# After the title there may be an id, as in {#id} or {/* #id */}, and closing marks.
_TITLE = r"(?P<title>\S[^\r\n]{0,500}?)(?:[ \t]+\\?\{[:/* ]*[#.][^{}\r\n]*\})?"
_AFTER_MARKS = re.compile(rf"{_LINE}[ \t>]*(?:#{{1,6}}|={{1,6}})[ \t]+{_TITLE}(?:[ \t]+[#=]+)?{_END}")
_UNDERLINED = re.compile(
    rf"{_LINE}(?:(?P<over>{_RULE}){_END}{_BREAK})?[ \t]*{_TITLE}{_END}{_BREAK}(?P<under>{_RULE}){_END}"
)


class Heading(NamedTuple):
    span: Span  # Of all its lines.
    title: Span
    rules: list[Span]  # Above and below it.

    def renamed(self, text: str, title: str) -> list[tuple[Span, str]]:
        """Return the edits, in their order. In reStructuredText a rule must be as wide as the title."""
        width = sum(2 if east_asian_width(each) in "WF" else 1 for each in title)
        inset = self.title[0] - max(text.rfind(each, 0, self.title[0]) for each in "\r\n") - 1
        rules = [(each, text[each[0]] * max(width + 2 * inset, 3)) for each in self.rules]
        return sorted([(self.title, title), *rules])


def heading_at(text: str, offset: int) -> Heading | None:
    for pattern in (_AFTER_MARKS, _UNDERLINED):
        for found in pattern.finditer(text):
            if found.start() <= offset <= found.end():
                rules = [found.span(name) for name in ("over", "under") if found.groupdict().get(name)]
                return Heading(found.span(), found.span("title"), rules)
    return None
