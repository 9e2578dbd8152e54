"""The values of a config or of front matter. They are parsed and never run."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Self

from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Span, Syntax

MAX_DEPTH = 100  # Of a value. What walks one can then recurse.
SPREAD = "..."  # Under this key, a table lists the unknown values that it takes more keys from.


class Unknown(NamedTuple):
    """Stands for a value that only running something would give."""

    source: str  # The tag or the expression, as it is written.
    argument: Any = None


class Placed(str):
    """A string that knows where it is written, so that it can be a link."""

    __slots__ = ("path", "span")
    path: str
    span: Span

    @classmethod
    def at(cls, value: str, path: str, span: Span) -> Self:
        written = cls(value)
        written.path, written.span = path, span
        return written

    def link(self, syntax: Syntax = Syntax.MENU, role: Role = Role.PAGE, text: object = None, base: str = "") -> Link:
        return Link(str(self), role, self.span, None, string(text) or None, syntax, self.path, str(base))


def shallow(value: Any, depth: int = 0) -> Any:
    """Return a value as it is, unless it is nested too deeply to be walked."""
    if depth > MAX_DEPTH:
        raise UnreadableError("it is nested too deeply")
    for each in children(value):
        shallow(each, depth + 1)
    return value


def children(value: object) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def table(value: object, *keys: str) -> dict[str, Any]:
    """Return the table under some keys, or an empty one if there is anything else."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    """Return a list as it is, and a single value as a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def strings(value: object) -> list[str]:
    return [each for each in items(value) if isinstance(each, str)]


def string(value: object, default: str = "") -> str:
    return str(value) if isinstance(value, str) else default


def merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = (key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict))
    return under | over | {key: merged(under[key], over[key]) for key in both}


def holds_unknown(value: object, *, deep: bool = True) -> bool:
    """Unless `deep`, the values of a table do not count."""
    if isinstance(value, dict):
        return SPREAD in value or (deep and holds_unknown(list(value.values())))
    return any(map(holds_unknown, value)) if isinstance(value, list) else isinstance(value, Unknown)


def tables_within(value: object) -> Iterator[dict[str, Any]]:
    """Yield every table in a value, however deep."""
    if isinstance(value, dict):
        yield value
    for each in children(value):
        yield from tables_within(each)
