"""The addresses in a style sheet."""

import re
from collections.abc import Iterator
from typing import Any

from linkcheck.documents.document import Document
from linkcheck.errors import UnreadableError
from linkcheck.model import Role

MAY_HOLD_LINKS = re.compile(r"url\(|@import|image-set\(", re.IGNORECASE)
_FUNCTIONS_OF_ADDRESSES = {"url", "image-set", "-webkit-image-set"}
_BEFORE_ADDRESS = re.compile(r"""(?:url\(\s*)?["']?""", re.IGNORECASE)


def parse_css(text: str) -> Document:
    document = Document()
    for href, start in addresses_in_css(text):
        document.add(href, Role.ASSET, start)
    return document


def addresses_in_css(text: str) -> list[tuple[str, int]]:
    """Return each address with its offset."""
    if not MAY_HOLD_LINKS.search(text):
        return []
    import tinycss2

    try:
        tokens = list(_address_tokens(tinycss2.parse_component_value_list(text, skip_comments=True)))
    except RecursionError:
        raise UnreadableError("Its CSS is nested too deeply to read: about 1,000 levels.") from None
    line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|[\n\f]", text))]
    found = []
    for token in tokens:
        # url(#id) names an element of whichever page uses the style.
        if token.value and not token.value.startswith("#"):
            opening = _BEFORE_ADDRESS.match(text, line_starts[token.source_line - 1] + token.source_column - 1)
            assert opening
            found.append((token.value, opening.end()))
    return found


def _address_tokens(tokens: list[Any], strings_count: bool = False) -> Iterator[Any]:
    rule = None  # The at-rule whose first value comes next.
    for token in tokens:
        if token.type == "at-keyword":
            rule = token.lower_value
        elif token.type == "whitespace" or (rule == "namespace" and token != ";"):
            continue
        else:
            if token.type == "url" or (token.type == "string" and (strings_count or rule == "import")):
                yield token
            elif token.type == "function":
                yield from _address_tokens(token.arguments, token.lower_name in _FUNCTIONS_OF_ADDRESSES)
            elif token.type.endswith("block"):
                yield from _address_tokens(token.content)
            rule = None
