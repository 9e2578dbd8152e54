"""The strings of a JSON text, each with the keys that lead to it and its place in the text."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from json.decoder import scanstring  # type: ignore[attr-defined]
from typing import NamedTuple

from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Span

_STRUCTURE = re.compile(r'["{}\[\],]')
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class JsonString(NamedTuple):
    keys: tuple[str | int, ...]
    value: str
    span: Span  # Without its quotation marks.

    def locator(self, text: str) -> Callable[[int], int]:
        """Return a function from an offset in the value, or its end, to the offset in the JSON text."""
        offsets, longer_by = [], [0]
        for escape in _ESCAPE.finditer(text, *self.span):
            offsets.append(escape.start() - self.span[0] - longer_by[-1])
            longer_by.append(longer_by[-1] + len(escape[0]) - 1)
        return lambda offset: self.span[0] + offset + longer_by[bisect_left(offsets, offset)]


def strings_in(text: str) -> Iterator[JsonString]:
    """Yield the values that are strings. Raises UnreadableError."""
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"It is not valid JSON at line {error.lineno}. Is a merge conflict left in it?") from None
    except RecursionError:
        raise UnreadableError("Its JSON is nested too deeply to read.") from None
    keys: list[str | int] = []
    position, expects_key = 0, False
    while mark := _STRUCTURE.search(text, position):
        position = mark.end()
        if mark[0] == '"':
            value, position = scanstring(text, position)
            if expects_key:
                keys[-1] = value
            else:
                plain = value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
                yield JsonString(tuple(keys), plain, (mark.end(), position - 1))
        elif mark[0] in "{[":
            keys.append("" if mark[0] == "{" else 0)
        elif mark[0] != ",":
            keys.pop()
        elif isinstance(keys[-1], int):
            keys[-1] += 1
        expects_key = mark[0] in "{," and isinstance(keys[-1], str)


def as_json_text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
