"""A chapter as mdBook reads it: its includes, its headings' anchors, and what preprocessors may add."""

import os
import re
from collections.abc import Container, Iterable, Iterator

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.kit.anchors import footnote_ids, id_among, names_an_option, with_smart_dashes
from linkcheck.generators.kit.includes import numbered_lines, section_of
from linkcheck.generators.page_source import PageSource, Piece
from linkcheck.model.links import Role

_INCLUDE = re.compile(
    r"(?<!\\)\{\{\s*#(?:(?P<text>include)|rustdoc_include|playground)\s+(?P<name>[^\s:}]++)(?::(?P<part>[^\s}]*+))?[^{}]*\}\}"
)
_ANCHOR_MARK = re.compile(r"ANCHOR(?P<end>_END)?:\s*(?P<name>[\w-]+)")
_ATTRIBUTES = re.compile(r"(?<!\s)\s*+\{([^{}<>\\]*)\}\s*$")
_TERM = re.compile(r"^ {0,3}(\S.*)\n(?:[ \t\r]*\n)? {0,3}:[ \t]", re.MULTILINE)
_ADMONITION = re.compile(r"""(?m)^\W*admonish\b(?:.*\b(?:title|id) ?= ?"(.*?)"|[ \t]*(\w*))""")


def expand_includes(source: PageSource) -> None:
    def included(match: re.Match[str], piece: Piece) -> list[Piece]:
        link, part = piece.link(match.span("name"), Role.ASSET), match["part"] or ":"
        whole = source.include(link, [os.path.dirname(piece.path)], keep_front_matter=True)
        if whole is None or not match["text"]:
            return []
        if numbers := re.fullmatch(r"(\d{0,9})(?:(:)(\d{0,9}))?", part):
            return [numbered_lines(whole, numbers[1], numbers[3] if numbers[2] else numbers[1])]
        return list(filter(None, [section_of(whole, part, _ANCHOR_MARK)]))

    source.expand(_INCLUDE, included, in_code=True)


def read_chapter(source: PageSource, preprocessors: Container[str], moved: list[str], *, is_smart: bool) -> Document:
    """`moved` has the anchors that redirect. `is_smart` tells of its punctuation."""
    text, parsed = source.joined, source.parse(Dialect())
    options = slugs.github(each.text for each in parsed.headings if names_an_option(each))
    headings = map(with_smart_dashes, parsed.headings) if is_smart else parsed.headings
    notes = footnote_ids(parsed, ("{label}", "footnote-{label}", "fr-{label}-1"))
    admonitions = _admonition_anchors(text) if "admonish" in preprocessors else []
    return source.document(parsed.document, [*_heading_anchors(headings, text), *options, *notes, *admonitions, *moved])


def _heading_anchors(headings: Iterable[Heading], text: str) -> Iterator[str]:
    """The terms of a definition list have anchors as headings do."""
    titles = []
    for heading in headings:
        # They are read from the markup, where smart punctuation has not changed them.
        attributes = _ATTRIBUTES.search(heading.markup.partition("\n")[0].rstrip("# \r"))
        if named := attributes and id_among(attributes[0]):
            yield named
        else:
            titles.append(_ATTRIBUTES.sub("", heading.text) if attributes else heading.text)
    terms = _TERM.findall(text) if re.search(r"\n {0,3}:[ \t]", text) else []
    yield from slugs.github(each.strip() for each in (*titles, *terms))


def _admonition_anchors(text: str) -> list[str]:
    names = [each[each.lastindex or 0] for each in _ADMONITION.finditer(text)]
    return names + slugs.numbered(f"admonition-{slugs.github_slug(each)}" for each in names)
