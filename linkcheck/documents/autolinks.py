"""Bare addresses in Markdown text, ended where GitHub ends them."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5

from linkcheck.model.links import Span

_BARE = re.compile(
    r"(?:(?<![a-zA-Z0-9])(?P<scheme>(?i:https?)://)|(?<![^\s*_~(])(?=www\.))(?P<domain>\w[\w.-]*)[^\s<]*"
)
_TRAILING_PUNCTUATION = "?!.,:*_~'\";"
_TRAILING_ENTITY = re.compile(r"&[a-zA-Z0-9]{1,32};$")
_ENDS_AN_ADDRESS = re.compile(r"&lt;|&nbsp;|\\<")
_ESCAPE = re.compile(r"\\(?P<mark>[!-/:-@\[-`{-~])|&#(?:\d{1,7}|[xX][0-9a-fA-F]{1,6});|&(?P<name>\w+;)")


def bare_links(text: str) -> Iterator[tuple[str, Span]]:
    """Yield each address, with the scheme that GitHub gives it, and its span."""
    for match in _BARE.finditer(text):
        written = without_trailing_punctuation(_ENDS_AN_ADDRESS.split(match[0], 1)[0]).removesuffix("\\")
        address = _ESCAPE.sub(_unescaped, written)
        last_labels = "".join(match["domain"].rstrip("._").split(".")[-2:])
        if "_" not in last_labels and address != "www":
            yield address if match["scheme"] else f"http://{address}", (match.start(), match.start() + len(written))


def _unescaped(escape: re.Match[str]) -> str:
    if escape["name"]:
        return html5.get(escape["name"], escape[0])
    return escape["mark"] or unescape(escape[0])


def without_trailing_punctuation(address: str) -> str:
    end = len(address)
    unmatched = address.count(")") - address.count("(")
    while True:
        last = address[end - 1]
        if last == ";" and (entity := _TRAILING_ENTITY.search(address, max(end - 34, 0), end)):
            end = entity.start()
        elif last in _TRAILING_PUNCTUATION or (last == ")" and unmatched > 0):
            if last == ")":
                unmatched -= 1
            end -= 1
        else:
            return address[:end]
