"""A chapter as mdBook reads it: its includes, its headings' anchors, and what preprocessors may add."""

import os
import re
from collections.abc import Iterable, Iterator

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import Parsed
from linkcheck.hosts.building.page_source import PageSource, Piece, outside_code
from linkcheck.hosts.building.typography import names_an_option, with_smart_dashes

_INCLUDE = re.compile(r"(?<!\\)\{\{\s*#include\s+(?P<name>[^\s:}]+)(?::(?P<part>[^\s}]*))?[^}]*\}\}")
_ANCHOR_MARK = re.compile(r"ANCHOR(_END)?:\s*([\w-]+)")
_ATTRIBUTES = re.compile(r"\s*\{([^{}<>\\]*)\}\s*$")
_TERM = re.compile(r"^ {0,3}(\S.*)\n(?:[ \t\r]*\n)? {0,3}:[ \t]", re.MULTILINE)
_PLACEHOLDER = re.compile(
    r"(?<!\\)\{\{(?!\s*#(?:include|rustdoc_include|playground|title)\b)|\{%|@@\w|^%%|<!--\s*[\w:-]+\s*-->", re.MULTILINE
)
_WITHOUT_ANCHORS = {
    "alerts", "callouts", "catppuccin", "d2", "embedify", "emojicodes", "environment", "external-links", "footnote",
    "gettext", "graphviz", "guide-helper", "hide", "image-size", "index", "katex", "kroki-preprocessor",
    "last-changed", "linkcheck", "links", "mermaid", "open-on-gh", "pagetoc", "plantuml", "private", "quiz", "svgbob",
    "tabs", "toc", "trpl-figure", "trpl-heading", "trpl-note", "variables", "yml-header",
}  # fmt: skip
# What other preprocessors look for, and the anchor that they make of it.
_ANCHOR_MAKERS = {
    "admonish": (r"""(?m)^\W*admonish\b(?:.*\b(?:title|id) ?= ?"(.*?)"|[ \t]*(\w*))""", "admonition-{slug}"),
    "spec": (r"(?m)^r\[([\w.-]+)\]", "r-{name}"),
    "trpl-listing": (r'<Listing\s[^>]*?\bnumber="(.*?)"', "listing-{name}"),
}


def is_known_preprocessor(name: str) -> bool:
    return name in _WITHOUT_ANCHORS or name in _ANCHOR_MAKERS


class ChapterReader:
    def __init__(self, source: PageSource, preprocessors: list[str], *, includes: bool) -> None:
        self._source, self._preprocessors = source, preprocessors
        if includes:
            source.expand(_INCLUDE, self._include, in_code=False)
        self._text = "".join(each.text for each in source.pieces)

    def read(self, more_anchors: Iterable[str], *, smart_punctuation: bool) -> Document:
        parsed = self._source.parse(Dialect())
        options = slugs.github(each.text for each in parsed.headings if names_an_option(each))
        if smart_punctuation:
            parsed = parsed._replace(headings=list(map(with_smart_dashes, parsed.headings)))
        if name := next(filter(self._may_add_anchors, self._preprocessors), None):
            self._source.more_anchors_from = f"the preprocessor {name}"
        notes = (each for name in parsed.footnotes for each in (name, f"footnote-{name}", f"fr-{name}-1"))
        anchors = [*self._heading_anchors(parsed), *options, *notes, *self._preprocessors_anchors(), *more_anchors]
        return self._source.document(parsed.document, anchors)

    def _include(self, match: re.Match[str], piece: Piece) -> list[Piece]:
        path = os.path.normpath(os.path.join(os.path.dirname(piece.path), match["name"]))
        if whole := self._source.read(path, keep_front_matter=True):
            return _part_of(whole, match["part"]) if match["part"] else [whole]
        self._source.more_anchors_from = f"the include of {match['name']}"
        return []

    def _heading_anchors(self, parsed: Parsed) -> Iterator[str]:
        """The terms of a definition list have anchors as headings do."""
        titles = []
        for heading in parsed.headings:
            # They are read from the markup, where smart punctuation has not changed them.
            attributes = _ATTRIBUTES.search(heading.markup.partition("\n")[0].rstrip("# \r"))
            if attributes and (named := [each[1:] for each in attributes[1].split() if each.startswith("#")]):
                yield named[-1]
            else:
                titles.append(_ATTRIBUTES.sub("", heading.text) if attributes else heading.text)
        terms = _TERM.findall(self._text) if re.search(r"\n {0,3}:[ \t]", self._text) else []
        yield from slugs.github(each.strip() for each in (*titles, *terms))

    def _preprocessors_anchors(self) -> Iterator[str]:
        for pattern, anchor in filter(None, map(_ANCHOR_MAKERS.get, self._preprocessors)):
            names = [match[match.lastindex or 0] for match in re.finditer(pattern, self._text)]
            yield from names
            yield from slugs.numbered(anchor.format(name=each, slug=slugs.github_slug(each)) for each in names)

    def _may_add_anchors(self, preprocessor: str) -> bool:
        """One that is not known is taken to act where a page has a placeholder, or markup that bears its name."""
        if is_known_preprocessor(preprocessor):
            return False
        words = "|".join(map(re.escape, re.split(r"[-_]", preprocessor)))
        named = re.search(rf"(?:```|~~~|<|<!--|[@%$\[]|:::)[ #!]*(?:{words})", self._text, re.IGNORECASE)
        return bool(named or next(outside_code(_PLACEHOLDER, self._text), None))


def _part_of(whole: Piece, part: str) -> list[Piece]:
    """Return the lines that a range such as "2:10" names, or those between the marks of an anchor."""
    if numbers := re.fullmatch(r"(\d{0,9})(?:(:)(\d{0,9}))?", part):
        first = max(int(numbers[1] or 1), 1)
        return whole.lines()[first - 1 : first if not numbers[2] else int(numbers[3]) if numbers[3] else None]
    lines, is_within = [], False
    for line in whole.lines():
        if mark := _ANCHOR_MARK.search(line.text):
            is_within = not mark[1] if mark[2] == part else is_within
        elif is_within:
            lines.append(line)
    return lines
