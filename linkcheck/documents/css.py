"""Style sheets, and the CSS inside HTML."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.positions import Lines
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Span
from linkcheck.model.outcomes import Kind

_MAY_HOLD_LINKS = re.compile(r"url\(|@import|image-set\(", re.IGNORECASE)
_FUNCTIONS_OF_ADDRESSES = {"url", "image-set", "-webkit-image-set"}
_ADDRESS = re.compile(r"""(?is)(?:url\(\s*)?(?:"((?:\\.|[^\\"])*)|'((?:\\.|[^\\'])*)|((?:\\.|[^\\\s)])*))""")


class Css(Format):
    name = "css"
    kind = Kind.PART

    def parse(self, text: str) -> Document:
        return Document().with_links(Link(href, Role.ASSET, span) for href, span in addresses_in_css(text))


FORMAT = Css()


@lru_cache(16)  # The pages of a site repeat their <style> elements.
def addresses_in_css(text: str) -> tuple[tuple[str, Span], ...]:
    return tuple(_addresses(text)) if _MAY_HOLD_LINKS.search(text) else ()


def _addresses(text: str) -> Iterator[tuple[str, Span]]:
    import tinycss2

    try:
        tokens = list(_address_tokens(tinycss2.parse_component_value_list(text, skip_comments=True)))
    except RecursionError:
        raise UnreadableError("Its CSS is nested too deeply to read: about 1,000 levels.") from None
    lines = Lines(re.sub("[\r\f]", "\n", text.replace("\r\n", " \n")))  # To CSS a form feed ends a line.
    for token in tokens:
        # url(#id) names an element of whichever page uses the style.
        if token.value and not token.value.startswith("#"):
            written = _ADDRESS.match(text, lines.offset(token.source_line, token.source_column))
            assert written
            yield token.value, written.span(written.lastindex or 0)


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
