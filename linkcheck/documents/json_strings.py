"""The strings of a JSON text, each with the keys that lead to it and its place in the text."""

import json
import re
from collections.abc import Iterator
from json.decoder import scanstring  # type: ignore[attr-defined]
from typing import NamedTuple

from linkcheck.documents.positions import Escapes
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Span

_STRUCTURE = re.compile(r'["{}\[\],]')
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class JsonString(NamedTuple):
    keys: tuple[str | int, ...]
    value: str
    span: Span  # Without its quotation marks.

    def escapes(self, text: str) -> Escapes:
        return Escapes(self.span[0], ((each.span(), 1) for each in _ESCAPE.finditer(text, *self.span)))


def strings_in(text: str) -> Iterator[JsonString]:
    """Yield the values that are strings. Raises UnreadableError."""
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        hint = " Is a merge conflict left in it?" if "<<<<<<<" in text else ""
        cause = f"It is not valid JSON at line {error.lineno}.{hint}" if text.strip() else "It is empty."
        raise UnreadableError(cause) from None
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
