"""The values of a config or of front matter. They are parsed and never run."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from linkcheck.model.links import Link, Role, Span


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

    def link(self, syntax: str = "menu", role: Role = Role.PAGE, text: object = None) -> Link:
        return Link(str(self), role, self.span, None, str(text) if isinstance(text, str) else None, syntax, self.path)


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


def tables_within(value: object) -> Iterator[dict[str, Any]]:
    """Yield every table in a value, however deep."""
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_within(each)
