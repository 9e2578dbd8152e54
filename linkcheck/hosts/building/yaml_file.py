"""YAML as plain values. Strings know their place, and unknown tags are Unknown. Dates and numbers stay strings."""

import re
from typing import Any

import yaml

from linkcheck.hosts.values import Placed, Unknown, items
from linkcheck.model.errors import UnreadableError

_STANDARD_TAG = "tag:yaml.org,2002:"
_MOST_NODES = 500_000  # Aliases can make a small file stand for an enormous value.
_MAX_DEPTH = 200  # The parser recurses in C, where running out of stack would be fatal.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def parse_yaml(text: str, path: str, start: int = 0) -> Any:
    """`start` is the offset of `text` in its file. Raises UnreadableError."""
    if re.search(rf"[\[{{]{{{_MAX_DEPTH}}}|(?:[-?] +){{{_MAX_DEPTH}}}", text):
        raise UnreadableError("it is nested too deeply")
    try:
        root = next(iter(yaml.compose_all(text, _LOADER)), None)
        return _Values(path, start).of(root) if root else None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise UnreadableError(f"it is not valid YAML{f' at line {mark.line + 1}' if mark else ''}") from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None


class _Values:
    def __init__(self, path: str, start: int) -> None:
        self._path, self._start, self._nodes = path, start, 0

    def of(self, node: yaml.Node) -> Any:
        self._nodes += 1
        if self._nodes > _MOST_NODES:
            raise UnreadableError(f"it is past the limit of {_MOST_NODES:,} values")
        value = self._untagged(node)
        is_standard = node.tag.startswith(_STANDARD_TAG) and "python/" not in node.tag
        return value if is_standard else Unknown(node.tag.removeprefix(_STANDARD_TAG), value)

    def _untagged(self, node: yaml.Node) -> Any:
        if isinstance(node, yaml.SequenceNode):
            return [self.of(each) for each in node.value]
        if isinstance(node, yaml.MappingNode):
            own = {self._key(key): self.of(value) for key, value in node.value}
            merged = (each for each in reversed(items(own.pop("<<", None))) if isinstance(each, dict))
            return {key: value for each in (*merged, own) for key, value in each.items()}
        if node.tag == f"{_STANDARD_TAG}null":
            return None
        if node.tag == f"{_STANDARD_TAG}bool":
            return node.value.lower() in ("true", "yes", "on")
        return self._written(node)

    def _key(self, node: yaml.Node) -> str:
        return self._written(node) if isinstance(node, yaml.ScalarNode) else ""

    def _written(self, node: Any) -> str:
        quote_mark = 1 if node.style in ("'", '"') else 0
        start, end = self._start + node.start_mark.index + quote_mark, self._start + node.end_mark.index - quote_mark
        # A value with escapes, or on several lines, cannot be edited in place, so its span is empty.
        return Placed.at(node.value, self._path, (start, end if end - start == len(node.value) else start))
