"""Writing a new address where an old one stands."""

import re
from functools import partial
from itertools import takewhile
from urllib.parse import quote

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.judge.problems import Written


def with_anchor(href: str, anchor: str) -> str:
    address, _, fragment = href.strip().partition("#")
    # Within a template's tag, the fragment ends where the tag's argument does.
    rest = re.search(r"""["'\s].*|$""" if "{" in address else ":~:.*|$", fragment, re.DOTALL)
    return f"{address}#{quote(anchor) if '%' in fragment else anchor.replace(' ', '%20')}{rest[0] if rest else ''}"


def fit_for_file(href: str, written: Written) -> str:
    """Return the text that is to replace an address. What need not change stays as it is written."""
    old, spelling = written.link.href, written.spelling
    write = partial((format_of_file(written.path) or Format()).write, link=written.link, spelling=spelling)
    if spelling == old and "{" in old:
        start = _shared_length(old, href)
        end = len(href) - _shared_length(old[start:][::-1], href[start:][::-1])
        return href[:start] + write(href[start:end]) + href[end:]
    address, _, fragment = old.partition("#")
    kept = spelling[: len(spelling) - len(fragment)]
    if kept.endswith("#") and href.startswith(f"{address}#"):
        return kept + write(href.removeprefix(f"{address}#"))
    return write(href)


def _shared_length(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
