"""The settings at the top of a page, in YAML, TOML or JSON."""

import re
import tomllib
from collections.abc import Collection
from typing import Any

from linkcheck.hosts.values import table
from linkcheck.model.errors import UnreadableError

_FENCED = re.compile(r"(---|\+\+\+)[ \t]*\r?\n((?s:.*?))^(?:\1|\.\.\.)[ \t]*\r?$", re.MULTILINE)


def front_matter_end(text: str) -> int:
    """Return the offset at which a page's own text begins, which is 0 if it has no front matter."""
    fenced = _FENCED.match(text)
    return fenced.end() if fenced else 0


def read_front_matter(text: str, path: str, keys: Collection[str] = ()) -> dict[str, Any]:
    """Front matter that is malformed is as good as empty. With `keys`, so is any that mentions none of them."""
    fenced = _FENCED.match(text)
    if fenced is None or (keys and not any(key in fenced[2] for key in keys)):
        return {}
    try:
        if fenced[1] == "+++":
            return tomllib.loads(fenced[2])
        from linkcheck.hosts.building.yaml_file import parse_yaml

        return table(parse_yaml(fenced[2], path, fenced.start(2)))
    except (UnreadableError, tomllib.TOMLDecodeError, RecursionError):
        return {}
