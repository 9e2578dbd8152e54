"""The little of Liquid that addresses are written in: literals, the config's values, and four filters."""

import re
from typing import Any

from linkcheck.configs.values import table
from linkcheck.model import urls

FILE_TAG = re.compile(r"""\{%-?\s*(?P<tag>link|post_url)\s+["']?(?P<name>[^{}%"']+?)["']?\s*-?%\}""")
STRING = re.compile(r""""([^"]*)"|'([^']*)'""")


class UnknownValueError(Exception):
    """Only the build knows the value."""


def evaluate(tag: str, preview: dict[str, Any]) -> str:
    """Return what a {{ tag }} prints. The site's own origin is left out of it."""
    if not tag.startswith("{{"):
        raise UnknownValueError
    first, *filters = tag[2:-2].strip("-").split("|")
    value = _operand(first, preview)
    for name, _, argument in (each.strip().partition(":") for each in filters):
        match name.strip():
            case "relative_url" | "absolute_url":
                value = value if urls.is_absolute(value) else f"{preview['baseurl']}/{value.removeprefix('/')}"
            case "prepend":
                value = _operand(argument, preview) + value
            case "append":
                value += _operand(argument, preview)
            case _:
                raise UnknownValueError
    return value


def _operand(written: str, preview: dict[str, Any]) -> str:
    if literal := STRING.fullmatch(written.strip()):
        return literal[literal.lastindex or 0]
    *above, last = written.strip().split(".")
    if isinstance(value := table({"site": preview}, *above).get(last), str):
        return value
    raise UnknownValueError
