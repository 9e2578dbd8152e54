"""JSON as plain values. The reader of scripts is slower, but takes comments and knows where the strings are written."""

import json
from typing import Any

from linkcheck.configs.values import shallow
from linkcheck.model.errors import UnreadableError


def parse_json(text: str) -> tuple[Any, int]:
    """Return the value that a text begins with, and its end. Raises UnreadableError."""
    try:
        value, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is not valid JSON at line {getattr(error, 'lineno', 1)}") from None
    return shallow(value), end
