"""Bare addresses in Markdown text, ended where GitHub ends them."""

import re
from collections.abc import Iterator

from linkcheck.model.links import Span

_BARE = re.compile(
    r"(?:(?<![a-zA-Z0-9])(?P<scheme>(?i:https?)://)|(?<![^\s*_~(])(?=www\.))(?P<domain>\w[\w.-]*)[^\s<]*"
)
_TRAILING_PUNCTUATION = "?!.,:*_~'\";"
_TRAILING_ENTITY = re.compile(r"&[a-zA-Z0-9]{1,32};$")


def bare_links(text: str) -> Iterator[tuple[str, Span]]:
    """Yield each address, with the scheme that GitHub gives it, and its span."""
    for match in _BARE.finditer(text):
        address = without_trailing_punctuation(match[0])
        last_labels = "".join(match["domain"].rstrip("._").split(".")[-2:])
        if "_" not in last_labels and address != "www":
            yield address if match["scheme"] else f"http://{address}", (match.start(), match.start() + len(address))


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
