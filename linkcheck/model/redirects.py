"""A redirect that a site should add."""

import json
import posixpath
from typing import NamedTuple

JSON_FRAME = '"redirects": [\n{}\n]'


class Redirect(NamedTuple):
    path: str  # The file to add it to.
    line: str
    frame: str = "{}"  # What stands around such lines in that file, with {} in their place.


def quoted(text: str) -> str:
    """Write a string as JSON, YAML, TOML, JavaScript and Python all read it."""
    return json.dumps(text, ensure_ascii=False)


def route_from(start: str, route: str) -> str:
    """Write a route as a relative address on the page at another."""
    return posixpath.relpath(route, posixpath.dirname(start)) + ("/" if route.endswith("/") else "")


def as_a_json_rule(old: str, new: str) -> str:
    return f'  {{"source": {quoted(old)}, "destination": {quoted(new)}}},'
