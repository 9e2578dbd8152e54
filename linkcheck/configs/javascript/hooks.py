"""The points at which a function hooks into what it is given. None means that they cannot all be seen."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from linkcheck.configs.javascript.syntax import SyntaxTree, name_in, parts
from linkcheck.model.errors import UnreadableError

if TYPE_CHECKING:
    from tree_sitter import Node


class FunctionCode:
    def __init__(self, text: str) -> None:
        self._nodes: list[Node] = []
        for script in (f"({text})", f"({{{text}}})"):  # The second is for a method.
            with suppress(UnreadableError):
                self._source = SyntaxTree("function.ts", script)
                self._nodes = list(_walk(self._source.root))
                break

    def members_used(self, *, calls_are_followed: bool = False) -> list[str] | None:
        """Return what it takes from its first argument, such as "renderer.rules.fence"."""
        function = next((each for each in self._nodes if each.child_by_field_name("body")), None)
        if function is None:
            return None
        first = next(iter(parts(function.child_by_field_name("parameters"))), function.child_by_field_name("parameter"))
        if first is None:
            return []
        first = first.child_by_field_name("pattern") or first
        if first.type == "object_pattern":
            return [self._source.text(name_in(each)) for each in parts(first)]
        uses = (each for each in self._uses_of(first) if each != first)
        members = [self._member_at(each) for each in uses if not (calls_are_followed and _is_a_first_argument(each))]
        return members if all(members) else None

    def nodes_visited(self) -> list[str] | None:
        """Return the types in each visit(tree, type, ...), if the function does nothing else with that tree."""
        calls = (each for each in self._nodes if each.type == "call_expression" and parts(each)[0].text == b"visit")
        visits = [parts(each.child_by_field_name("arguments")) for each in calls]
        if not visits or any(len(each) < 3 for each in visits) or len(self._uses_of(visits[0][0])) != len(visits) + 1:
            return None
        types = [kind for _, test, *_ in visits for kind in (parts(test) if test.type == "array" else [test])]
        are_literal = all(each.type == "string" for each in types)
        return [self._source.text(each)[1:-1] for each in types] if are_literal else None

    def _uses_of(self, name: "Node") -> "list[Node]":
        return [each for each in self._nodes if each.type.endswith("identifier") and each.text == name.text]

    def _member_at(self, node: "Node") -> str:
        while node.parent and node.parent.type == "member_expression":
            node = node.parent
        return self._source.text(node).partition(".")[2]


def _is_a_first_argument(node: "Node") -> bool:
    return bool(node.parent and node.parent.type == "arguments" and parts(node.parent)[0] == node)


def _walk(root: "Node") -> "Iterator[Node]":
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)
