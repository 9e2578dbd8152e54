"""The settings at the top of a page, in YAML or TOML."""

import re
from collections.abc import Collection
from typing import Any

from linkcheck.configs.toml_file import parse_toml
from linkcheck.configs.values import table

# Hugo lets the first setting stand on the line of the fence.
_FENCED = re.compile(r"(---|\+\+\+)[ \t]*(?:\r?\n|(?=\w+ *=))((?s:.*?))^(?:\1|\.\.\.)[ \t]*\r?$", re.MULTILINE)


def front_matter_end(text: str) -> int:
    """Return the offset at which a page's own text begins, which is 0 if it has no front matter."""
    fenced = _FENCED.match(text)
    return fenced.end() if fenced else 0


def read_front_matter(text: str, path: str, keys: Collection[str] = ()) -> dict[str, Any]:
    """With `keys`, front matter that mentions none of them is as good as empty. Raises UnreadableError."""
    fenced = _FENCED.match(text)
    if fenced is None or (keys and not any(key in fenced[2] for key in keys)):
        return {}
    if fenced[1] == "+++":
        return parse_toml("\n" + fenced[2])  # With a line in the place of the fence, an error has the file's line.
    from linkcheck.configs.yaml_file import parse_yaml

    return table(parse_yaml("\n" + fenced[2], path, fenced.start(2) - 1))
