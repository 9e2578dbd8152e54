"""The syntax tree of a script, and the places of its strings."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING

from linkcheck.configs.values import Placed
from linkcheck.model.errors import UnreadableError

if TYPE_CHECKING:
    from tree_sitter import Node

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r": ""}


class SyntaxTree:
    def __init__(self, path: str, text: str) -> None:
        """Raises UnreadableError."""
        import tree_sitter_typescript as grammars
        from tree_sitter import Language, Parser

        self.path, self.is_json = path, path.endswith((".json", ".jsonc"))
        # In brackets, JSON is an expression.
        self._bytes = (f"({text}\n)" if self.is_json else text).encode(errors="replace")
        grammar = grammars.language_typescript() if path.endswith("ts") else grammars.language_tsx()
        self.root = Parser(Language(grammar)).parse(self._bytes).root_node
        if self.root.has_error:
            line = self._bytes.count(b"\n", 0, _first_error(self.root).start_byte) + 1
            raise UnreadableError(f"it has a syntax error at line {line}")
        # The parser counts bytes, and a span counts characters.
        runs = list(re.finditer(rb"[\x80-\xbf]+", self._bytes))
        self._run_ends = [run.end() for run in runs]
        self._extra_bytes = list(accumulate((len(run[0]) for run in runs), initial=1 if self.is_json else 0))

    def text(self, node: "Node") -> str:
        return self._bytes[node.start_byte : node.end_byte].decode()

    def characters(self, part: "Node") -> str:
        """Return what a part of a string stands for."""
        written = self.text(part)
        if part.type != "escape_sequence":
            return written
        if written[1] in "ux" and (code := re.fullmatch(r"\{?([0-9a-fA-F]{2,5})\}?", written[2:])):
            return chr(int(code[1], 16))
        return _ESCAPES.get(written[1], written[1])

    def placed(self, value: str, node: "Node") -> Placed:
        """A string that is not written letter for letter cannot be edited in place, so its span is empty."""
        written = self.text(node)
        is_quoted = written.startswith(("'", '"', "`"))
        start = node.start_byte - self._extra_bytes[bisect_right(self._run_ends, node.start_byte)]
        if is_quoted:
            start, written = start + 1, written[1:-1]
        if written == value:
            return Placed.at(value, self.path, (start, start + len(value)))
        whole_pairs = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Placed.at(whole_pairs, self.path, (start, start))


def parts(node: "Node | None") -> "list[Node]":
    return [each for each in node.named_children if each.type != "comment"] if node else []


def name_in(member: "Node") -> "Node":
    """Return what names a member of an object, or of a pattern that takes one apart."""
    return next(filter(None, map(member.child_by_field_name, ("key", "name", "left"))), member)


def _first_error(node: "Node") -> "Node":
    while not node.is_error and (child := next((each for each in node.children if each.has_error), None)):
        node = child
    return node
