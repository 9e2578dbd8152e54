"""The links in what the Markdown parser takes for plain text."""

import re
from collections.abc import Iterator

from linkcheck.documents.autolinks import bare_links
from linkcheck.documents.markdown.dialects import Dialect, blank
from linkcheck.documents.markdown.slips import addresses_with_spaces
from linkcheck.model.links import Link, Syntax

_WIKI_LINK = re.compile(r"(?<!['\\])\[\[ *+(?P<first>[^\[\]|]{1,500}?)(?: *\\?\| *(?P<name>[^\[\]]{1,500}?))? *\]\]")
_IMAGE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp)$", re.IGNORECASE)
# The parser sees emphasis in /__main__.html and mathematics in ?$top=1&$skip=2, where GitHub's address goes on.
_REST_OF_AN_ADDRESS = re.compile(r"(?<=[/?&=#.])[_$][^\s<|]{0,2000}")


def links_in_prose(text: str, start: int, end: int, dialect: Dialect) -> Iterator[Link]:
    """Yield the links in one run of text. Their spans count from `start`."""
    written = text[start:end]
    if "](" in written:
        syntax = Syntax.PLAIN if dialect.spaces_in_addresses else Syntax.NOT_A_LINK
        yield from (Link(href, span=span, syntax=syntax) for href, span in addresses_with_spaces(written))
    if dialect.wiki_links and "[[" in written:
        yield from map(_wiki_link, _WIKI_LINK.finditer(written))
        written = _WIKI_LINK.sub(lambda match: blank(match[0]), written)
    if "://" in written or "www." in written:
        if rest := _REST_OF_AN_ADDRESS.match(text, end):
            written += rest[0]
        links = (Link(href, span=span, syntax=Syntax.BARE) for href, span in bare_links(written))
        yield from (each for each in links if each.span and start + each.span[0] < end)


def _wiki_link(match: re.Match[str]) -> Link:
    # An image has its options where a page has its name.
    target = "first" if match["name"] is None or _IMAGE.search(match["first"]) else "name"
    return Link(match[target], span=match.span(target), text=match["first"], syntax=Syntax.WIKI)
