"""What JavaScript's operators and its commonest library functions make of known values."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from linkcheck.configs.values import MAX_DEPTH, SPREAD, Unknown, items
from linkcheck.model.errors import UnreadableError
from linkcheck.model.patterns import encodable, linear

_MOST_STEPS = 400_000
_MOST_SPREADS = 10
_CHARACTERS_PER_STEP = 100


class Budget:
    """A small script can describe endless work, or an enormous value."""

    def __init__(self) -> None:
        self._steps = self._depth = 0

    @contextmanager
    def step(self) -> Iterator[bool]:
        """Yield whether this step is nested too deeply."""
        self._spend(1)
        self._depth += 1
        try:
            yield self._depth > MAX_DEPTH
        finally:
            self._depth -= 1

    def pay_for(self, value: object) -> None:
        if isinstance(value, str | list | dict):
            self._spend(len(value) // _CHARACTERS_PER_STEP)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise UnreadableError(f"it is past the limit of {_MOST_STEPS:,} steps")


@dataclass(frozen=True)
class Function:
    text: str
    call: Callable[[list[Any]], Any]
    path: str = ""  # The file that has it.


class Watched(dict[str, Any]):
    """A value that notes each function whose first argument it is."""

    def __init__(self, members: dict[str, Any]) -> None:
        super().__init__(members)
        self.given_to: list[Any] = []


class NotKnownError(Exception):
    """An operation met a value that it can make nothing of."""


def truth(value: object) -> bool | None:
    """Return None if it is not known."""
    return None if isinstance(value, Unknown) else isinstance(value, list | dict) or bool(value)


def as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise NotKnownError
    return str(value)


def merge(into: dict[str, Any], value: object) -> None:
    if isinstance(value, dict):
        spreads = (items(into.get(SPREAD)) + items(value.get(SPREAD)))[:_MOST_SPREADS]
        into |= value | ({SPREAD: spreads} if spreads else {})
    elif isinstance(value, Unknown):
        merge(into, {SPREAD: [value]})


def member(owner: object, key: object) -> Any:
    if isinstance(owner, dict) and (as_text(key) in owner or SPREAD not in owner):
        return owner.get(as_text(key))
    if isinstance(owner, list | str) and key == "length":
        return len(_whole(owner))
    if isinstance(owner, list) and isinstance(key, int):
        return _whole(owner[: key + 1])[key] if 0 <= key < len(owner) else None
    if owner is None:
        return None
    raise NotKnownError


def operate(operator: str, left: Any, right: Any) -> Any:
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        raise NotKnownError
    if operator in ("===", "==", "!==", "!="):
        is_equal = left is right if isinstance(left, list | dict) else left == right
        return is_equal != operator.startswith("!")
    if operator in ("+", "-") and isinstance(left, int) and isinstance(right, int) and abs(left) < 2**53:
        return left + right if operator == "+" else left - right
    if operator == "+":
        return as_text(left) + as_text(right)
    raise NotKnownError


def call_method(owner: Any, name: str, arguments: list[Any]) -> Any:
    match owner, name, arguments:
        case str(), "startsWith", [str(part)]:
            return owner.startswith(part)
        case str(), "endsWith", [str(part)]:
            return owner.endswith(part)
        case str() | list(), "includes", [str(part)]:
            return part in _whole(owner)
        case str(), "replace", [str(old), str(new)]:
            return owner.replace(old, new, 1)
        case str(), "replaceAll", [str(old), str(new)]:
            return owner.replace(old, new)
        case str(), "replace" | "replaceAll", [Unknown("RegExp", [str(source), str(flags)]), str(new)]:
            if "$" not in new and (pattern := linear(f"(?i){source}" if "i" in flags else source)):
                return pattern.sub(lambda _: new, encodable(owner), count=0 if "g" in flags else 1)
        case str(), "split", [str(separator)] if separator:
            return owner.split(separator)
        case str(), "toLowerCase", []:
            return owner.lower()
        case str() | list(), "slice", [int(start)]:
            return _whole(owner)[start:]
        case str() | list(), "slice", [int(start), int(end)]:
            return _whole(owner)[start:end]
        case list(), "concat", _:
            return owner + _flat(arguments)
        case list(), "flat", []:
            return _flat(owner)
        case list(), "filter", [Unknown("Boolean")]:
            return [each for each in owner if truth(each) is not False]
        case list(), "filter", [Function(_, call)]:
            verdicts = ((each, truth(call([each, index]))) for index, each in enumerate(owner[:]))
            return [each if keep else Unknown("filter", [each]) for each, keep in verdicts if keep is not False]
        case list(), "map" | "flatMap" | "forEach", [Function(_, call)]:
            results = [call([each, index]) for index, each in enumerate(owner[:])]
            return _flat(results) if name == "flatMap" else results
        case Unknown(library, None), _, _:
            return _call_library(library.removeprefix("node:"), name, arguments)
    raise NotKnownError


def _call_library(library: str, name: str, arguments: list[Any]) -> Any:
    match library, name, arguments:
        case "path", "join", [_, *_]:
            return os.path.normpath("/".join(map(as_text, arguments)))
        case "path", "resolve", [_, *_]:
            return os.path.normpath(os.path.join(*map(as_text, arguments)))
        case "Object", "freeze", [value]:
            return value
        case "Object", "assign", [dict(into), *others]:
            for each in others:
                merge(into, each)
            return into
        case "Object", "keys" | "values" | "entries", [dict(table)] if SPREAD not in table:
            return [[*pair] if name == "entries" else pair[0] if name == "keys" else pair[1] for pair in table.items()]
    raise NotKnownError


def _whole(sequence: Any) -> Any:
    """An Unknown in a list may stand for any number of items."""
    if isinstance(sequence, list) and any(isinstance(each, Unknown) for each in sequence):
        raise NotKnownError
    return sequence


def _flat(values: list[Any]) -> list[Any]:
    if sum(len(each) for each in values if isinstance(each, list)) > _MOST_STEPS:
        raise NotKnownError
    return [each for value in values for each in (value if isinstance(value, list) else [value])]
