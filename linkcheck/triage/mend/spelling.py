"""Writing a new address where an old one stands."""

import re
from functools import partial
from urllib.parse import quote

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.documents.positions import shared_length
from linkcheck.judge.problems import Written

_MAY_END_A_NAME = re.compile(r"[^\w./@+=~-]")


def with_anchor(href: str, anchor: str) -> str:
    address, _, fragment = href.strip().partition("#")
    # Within a template's tag, the fragment ends where the tag's argument does.
    rest = re.search(r"""["'\s].*|$""" if "{" in address else ":~:.*|$", fragment, re.DOTALL)
    return f"{address}#{quote(anchor) if '%' in fragment else anchor.replace(' ', '%20')}{rest[0] if rest else ''}"


def fit_for_file(href: str, written: Written) -> str | None:
    """Return the text that is to replace an address, if its place can hold it. What need not change stays as it is."""
    old, spelling = written.link.href, written.spelling
    # A name, such as an entry of MkDocs's nav or the argument of a template's tag, is not decoded.
    kept_start = old[: shared_length(old, href)]
    if written.link.syntax.is_a_name or (kept_start.count("{") > kept_start.count("}") and "#" not in kept_start):
        takes_spaces = not is_prose(written.path) or written.path.endswith(".rst")
        is_spelled_out = "{" not in spelling or "{" in old  # An attribute may stand for a part of it.
        return href if is_spelled_out and set(_MAY_END_A_NAME.findall(href)) <= {*old, " " * takes_spaces} else None
    write = partial((format_of_file(written.path) or Format()).write, link=written.link, spelling=spelling)
    if spelling == old and "{" in old:
        start = shared_length(old, href)
        end = len(href) - shared_length(old[start:][::-1], href[start:][::-1])
        return href[:start] + write(href[start:end]) + href[end:]
    address, _, fragment = old.partition("#")
    kept = spelling[: len(spelling) - len(fragment)]
    if kept.endswith("#") and href.startswith(f"{address}#"):
        return kept + write(href.removeprefix(f"{address}#"))
    text = write(href)
    return text if text != spelling else None
