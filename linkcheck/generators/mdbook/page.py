"""A chapter as mdBook reads it: its includes, its headings' anchors, and what preprocessors may add."""

import os
import re
from collections.abc import Iterable, Iterator

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import Parsed
from linkcheck.generators.kit.anchors import footnote_ids, id_among, names_an_option, with_smart_dashes
from linkcheck.generators.kit.includes import numbered_lines, section_of
from linkcheck.generators.page_source import PageSource, Piece
from linkcheck.model.links import Role

_INCLUDE = re.compile(
    r"(?<!\\)\{\{\s*#(?:(?P<text>include)|rustdoc_include|playground)\s+(?P<name>[^\s:}]++)(?::(?P<part>[^\s}]*+))?[^{}]*\}\}"
)
_ANCHOR_MARK = re.compile(r"ANCHOR(?P<end>_END)?:\s*(?P<name>[\w-]+)")
_ATTRIBUTES = re.compile(r"\s*\{([^{}<>\\]*)\}\s*$")
_TERM = re.compile(r"^ {0,3}(\S.*)\n(?:[ \t\r]*\n)? {0,3}:[ \t]", re.MULTILINE)
_ADMONITION = re.compile(r"""(?m)^\W*admonish\b(?:.*\b(?:title|id) ?= ?"(.*?)"|[ \t]*(\w*))""")


class PageReader:
    def __init__(self, source: PageSource, preprocessors: list[str], *, includes: bool) -> None:
        self._source, self._preprocessors = source, preprocessors
        if includes:
            source.expand(_INCLUDE, self._include, in_code=True)
        self._text = source.joined

    def read(self, more_anchors: Iterable[str], *, smart_punctuation: bool) -> Document:
        parsed = self._source.parse(Dialect())
        options = slugs.github(each.text for each in parsed.headings if names_an_option(each))
        if smart_punctuation:
            parsed = parsed._replace(headings=list(map(with_smart_dashes, parsed.headings)))
        notes = footnote_ids(parsed, ("{label}", "footnote-{label}", "fr-{label}-1"))
        anchors = [*self._heading_anchors(parsed), *options, *notes, *self._admonition_anchors(), *more_anchors]
        return self._source.document(parsed.document, anchors)

    def _include(self, match: re.Match[str], piece: Piece) -> list[Piece]:
        link, part = piece.link(match.span("name"), Role.ASSET), match["part"] or ":"
        whole = self._source.include(link, [os.path.dirname(piece.path)], keep_front_matter=True)
        if whole is None or not match["text"]:
            return []
        if numbers := re.fullmatch(r"(\d{0,9})(?:(:)(\d{0,9}))?", part):
            return [numbered_lines(whole, numbers[1], numbers[3] if numbers[2] else numbers[1])]
        return list(filter(None, [section_of(whole, part, _ANCHOR_MARK)]))

    def _heading_anchors(self, parsed: Parsed) -> Iterator[str]:
        """The terms of a definition list have anchors as headings do."""
        titles = []
        for heading in parsed.headings:
            # They are read from the markup, where smart punctuation has not changed them.
            attributes = _ATTRIBUTES.search(heading.markup.partition("\n")[0].rstrip("# \r"))
            if named := attributes and id_among(attributes[0]):
                yield named
            else:
                titles.append(_ATTRIBUTES.sub("", heading.text) if attributes else heading.text)
        terms = _TERM.findall(self._text) if re.search(r"\n {0,3}:[ \t]", self._text) else []
        yield from slugs.github(each.strip() for each in (*titles, *terms))

    def _admonition_anchors(self) -> list[str]:
        blocks = _ADMONITION.finditer(self._text) if "admonish" in self._preprocessors else ()
        names = [each[each.lastindex or 0] for each in blocks]
        return names + slugs.numbered(f"admonition-{slugs.github_slug(each)}" for each in names)
