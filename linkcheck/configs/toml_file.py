"""TOML as plain values. tomllib reads them, and tree-sitter says where the strings are written."""

import re
import tomllib
from collections import Counter
from typing import TYPE_CHECKING, Any

from linkcheck.configs.values import Placed, shallow, table
from linkcheck.model.errors import UnreadableError

if TYPE_CHECKING:
    from tree_sitter import Node

_ENDLESS_KEY = re.compile(r"""(?m)^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){100}""")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises UnreadableError."""
    if _ENDLESS_KEY.search(text):  # tomllib would take quadratic time over it.
        raise UnreadableError("it is nested too deeply")
    try:
        return table(shallow(tomllib.loads(text)))
    except ValueError as error:
        raise UnreadableError(f"it is not valid TOML: {str(error).partition(';')[0]}") from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None


def parse_placed_toml(text: str, path: str) -> dict[str, Any]:
    """Like parse_toml, but slower, and strings know their place."""
    import tree_sitter_toml
    from tree_sitter import Language, Parser

    values = parse_toml(text)
    # In UTF-16, an offset in bytes is twice that in characters, once those that take four bytes are narrowed.
    narrow = text if text.isascii() else "".join(each if each <= "\uffff" else "\ufffd" for each in text)
    root = Parser(Language(tree_sitter_toml.language())).parse(narrow.encode("utf-16-le"), encoding="utf16").root_node
    if not root.has_error:
        _Placer(text, path).place_table(root, values)
    return values


class _Placer:
    def __init__(self, text: str, path: str) -> None:
        self._text, self._path = text, path
        self._opened: Counter[int] = Counter()  # How many of its [[tables]] each array has had so far.

    def place_table(self, node: "Node", values: dict[str, Any]) -> None:
        for child in node.named_children:
            if child.type not in ("pair", "table", "table_array_element"):
                continue
            *above, last = self._keys(child.named_children[0])
            holder = values
            for key in above:
                holder = self._current(holder[key])
            if child.type == "pair":
                holder[last] = self._placed(child.named_children[1], holder[last])
                continue
            if child.type == "table_array_element":
                self._opened[id(holder[last])] += 1
            self.place_table(child, self._current(holder[last]))

    def _current(self, value: Any) -> Any:
        return value[self._opened[id(value)] - 1] if isinstance(value, list) else value

    def _placed(self, node: "Node", value: Any) -> Any:
        if isinstance(value, str):
            start, end = node.start_byte // 2 + 1, node.end_byte // 2 - 1
            # A value with escapes, or on several lines, cannot be edited in place, so its span is empty.
            return Placed.at(value, self._path, (start, end if self._text[start:end] == value else start))
        if isinstance(value, list):
            return list(map(self._placed, (each for each in node.named_children if each.type != "comment"), value))
        if isinstance(value, dict):
            self.place_table(node, value)
        return value

    def _keys(self, node: "Node") -> list[str]:
        keys, nested = [], tomllib.loads(self._text[node.start_byte // 2 : node.end_byte // 2] + "=0")
        while nested:
            ((key, nested),) = nested.items()
            keys.append(key)
        return keys
