"""Comments that turn checking off, in the syntax of any format."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import cast

from linkcheck.model.links import Link, Role, Span

_NAME = r"(?:linkcheck|markdown-link-check)-(disable-next-line|disable-line|disable|enable)(?!\w|-\w)"
# A reason may follow the name.
IN_MARKDOWN = re.compile(rf"(?:<!--|\{{/\*)\s*{_NAME}(?s:.){{0,500}}?(?:-->|\*/\}})")
_ANYWHERE = re.compile(rf"{IN_MARKDOWN.pattern}|/\*\s*{_NAME}.{{0,500}}?\*/|(?:\.\.|#|//|%) +{_NAME}.*")
_THIS_LINE = re.compile(r"[^\r\n]*")
_NEXT_LINE = re.compile(r"[^\r\n]*\s*[^\r\n]*")


def with_marks(text: str, links: Iterable[Link], only: re.Pattern[str] = _ANYWHERE) -> list[Link]:
    """Return the links of a text, with those that its comments turn off as ignored."""
    edges = edges_of_disabled(text, only.finditer(text) if "check-disable" in text else (), [])
    return [
        link._replace(role=Role.IGNORED) if edges and not link.path and is_disabled(edges, link) else link
        for link in links
    ]


def edges_of_disabled(text: str, marks: Iterable[re.Match[str]], code: list[Span]) -> list[int]:
    """Return the offsets at which checking is turned off and on again, in turn."""
    edges: list[int] = []
    for mark in marks:
        name = mark[mark.lastindex or 0]
        code_before = bisect_right(code, (mark.start(), len(text)))
        if code_before and mark.start() <= code[code_before - 1][1]:
            continue
        if name == "disable-line" and edges and mark.start() < edges[-1]:
            continue  # Its line is disabled already.
        is_off = len(edges) % 2 == 1
        if name == ("enable" if is_off else "disable"):
            edges.append(max(mark.end(), *edges[-1:], 0))
        elif name.endswith("-line") and not is_off:
            start = text.rfind("\n", 0, mark.start()) + 1 if name == "disable-line" else mark.end()
            line = (_THIS_LINE if name == "disable-line" else _NEXT_LINE).match(text, start)
            edges += [max(offset, *edges[-1:], 0) for offset in cast(re.Match[str], line).span()]
    return edges


def is_disabled(edges: list[int], link: Link, *shown_at: int) -> bool:
    return any(bisect_right(edges, offset) % 2 for offset in (*shown_at, *(link.span or ())[:1]))
