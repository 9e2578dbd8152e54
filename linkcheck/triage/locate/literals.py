"""Addresses that are spelled out in a template, a script or a config, whose language is not known."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from linkcheck.documents.markdown.dialects import blank
from linkcheck.judge.problems import Written
from linkcheck.model import urls
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.triage.locate.source_file import SourceFile

_COMMENT = re.compile(
    r"<!--(?s:.*?)(?:-->|\Z)|\{#\s(?s:.*?)(?:#\}|\Z)|(?<![^\s{])/\*\s(?s:.*?)(?:\*/|\Z)|(?<!\S)(?://|#)[ \t].*"
)
_VALUE = re.compile(
    r"""(?<=(["'`]))[^"'`<>\s][^"'`<>\n]*(?=\1)"""  # All that is between two quotes,
    r"""|(?:(?<=[:-] )|(?<=[=(]))[^"'`<>\s(){},]+(?![^\s>)},])"""  # or a bare value, as in YAML, HTML and CSS.
)
_AFTER_AN_ATTRIBUTE = re.compile(r"""(?:(?:href|src)=["']?|url\(["']?)\Z""", re.IGNORECASE)
_AFTER_A_NAME = re.compile(
    r"""(?:href|src|(?<!base)url|(?<!perma)link|\bto|poster|image|logo|icon)["']?\s*[=:(][\s{"'`]*\Z""", re.IGNORECASE
)
_LOOK_BEHIND = 24
_DELIMITERS = str.maketrans(dict.fromkeys("\"'`<>(){},=", " "))


class Literal(NamedTuple):
    written: Written
    is_an_address: bool  # "/about" may also be a route's pattern or a folder, and "about" may be anything.


class LiteralSearch:
    """Looks for many addresses in one pass over a file."""

    def __init__(self, hrefs: Collection[str]) -> None:
        self._hrefs = {spelling: href for href in hrefs for spelling in (href.replace("&", "&amp;"), href)}
        self._words = {max(_words_of(each), key=len, default="") for each in self._hrefs}

    def find(self, file: SourceFile) -> Iterator[Literal]:
        if self._words.isdisjoint(_words_of(file.text)):  # Most files end here, at a fraction of the cost.
            return
        text = _COMMENT.sub(lambda comment: blank(comment[0]), file.text)
        for value in _VALUE.finditer(text):
            href = self._hrefs.get(value[0])
            if href and (written := file.written(Link(href, Role.RAW_PAGE, value.span(), syntax=Syntax.LITERAL))):
                yield Literal(written, _is_an_address(href, text[max(value.start() - _LOOK_BEHIND, 0) : value.start()]))


def _words_of(text: str) -> list[str]:
    return text.translate(_DELIMITERS).split()


def _is_an_address(href: str, before: str) -> bool:
    introduction = _AFTER_A_NAME if href.startswith("/") else _AFTER_AN_ATTRIBUTE
    return urls.is_absolute(href) or introduction.search(before) is not None
