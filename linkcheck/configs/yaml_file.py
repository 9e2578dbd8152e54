"""YAML as plain values. Strings know their place, and unknown tags are Unknown. Dates and numbers stay strings."""

from typing import Any

import yaml

from linkcheck.configs.values import MAX_DEPTH, Placed, Unknown, items
from linkcheck.model.errors import UnreadableError

_STANDARD_TAG = "tag:yaml.org,2002:"
_MOST_GROWTH = 100  # Aliases can make a small file stand for an enormous value.
_MOST_WEIGHT = 2**25
_WEIGHT_OF_A_VALUE = 50  # Beside its characters.
_CONSTANTS = {"true yes on": True, "false no off": False, "null ~ ": None}
_PLAIN = {
    form(word): value
    for words, value in _CONSTANTS.items()
    for word in words.split(" ")
    for form in (str, str.title, str.upper)
}


def parse_yaml(text: str, path: str, start: int = 0) -> Any:
    """`start` is the offset of `text` in its file. Raises UnreadableError."""
    try:
        reader = _Reader(text, path, start)
        first = next((each for each in reader.events if isinstance(each, yaml.NodeEvent)), None)
        return first and reader.value(first, 0)
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise UnreadableError(f"it is not valid YAML{f' at line {mark.line + 1}' if mark else ''}") from None


class _Reader:
    """PyYAML's own composer recurses in C, where running out of stack would be fatal."""

    def __init__(self, text: str, path: str, start: int) -> None:
        self.events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self._path, self._start = path, start
        self._weight, self._limit = 0, min(_MOST_GROWTH * (len(text) + 10_000), _MOST_WEIGHT)
        self._deepest = 0
        self._anchors: dict[str | None, tuple[Any, int, int]] = {}  # Each value, with its weight and its height.

    def value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise UnreadableError(f"its alias *{event.anchor} names no earlier value")
            value, weight, height = self._anchors[event.anchor]
            self._spend(weight, depth + height)
            return value
        before, deepest, self._deepest = self._weight, self._deepest, depth
        self._spend(_WEIGHT_OF_A_VALUE + len(getattr(event, "value", "")), depth)
        value = self._untagged(event, depth)
        if event.tag not in (None, "!") and ("python/" in event.tag or not event.tag.startswith(_STANDARD_TAG)):
            value = Unknown(event.tag.removeprefix(_STANDARD_TAG), value)
        self._anchors[event.anchor] = value, self._weight - before, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return value

    def _spend(self, weight: int, depth: int) -> None:
        self._weight, self._deepest = self._weight + weight, max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise UnreadableError("it is nested too deeply")
        if self._weight > self._limit:
            raise UnreadableError(f"with its aliases it is past the limit of {self._limit:,} characters")

    def _untagged(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            is_plain = event.implicit[0] and not event.tag
            return _PLAIN[event.value] if is_plain and event.value in _PLAIN else self._written(event)
        values: list[Any] = []
        is_a_table = isinstance(event, yaml.MappingStartEvent)
        while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
            value = self.value(inner, depth + 1)
            is_a_key = is_a_table and len(values) % 2 == 0 and not isinstance(value, str)
            values.append(getattr(inner, "value", "") if is_a_key else value)
        if not is_a_table:
            return values
        own = dict(zip(values[::2], values[1::2], strict=True))
        inherited = (each for each in reversed(items(own.pop("<<", None))) if isinstance(each, dict))
        return {key: value for each in (*inherited, own) for key, value in each.items()}

    def _written(self, event: Any) -> str:
        quote = 1 if event.style in ("'", '"') else 0
        start, end = self._start + event.start_mark.index + quote, self._start + event.end_mark.index - quote
        # A value with escapes or an anchor, or on several lines, cannot be edited in place, so its span is empty.
        return Placed.at(event.value, self._path, (start, end if end - start == len(event.value) else start))
