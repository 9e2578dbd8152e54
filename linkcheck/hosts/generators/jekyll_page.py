"""A page as Jekyll reads it: Liquid first, and then kramdown."""

import os
import re
from collections.abc import Iterator

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect, blank
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_web_page
from linkcheck.documents.markdown import Parsed
from linkcheck.documents.markdown_events import Heading
from linkcheck.hosts.building.html_source import parse_html
from linkcheck.hosts.building.page_source import PageSource, Piece, holds_a_tag, outside_code
from linkcheck.hosts.building.typography import with_smart_dashes
from linkcheck.hosts.generators.jekyll_config import Config
from linkcheck.hosts.generators.jekyll_liquid import FILE_TAG, TAG
from linkcheck.hosts.values import table
from linkcheck.model.paths import join

_BLOCK = re.compile(r"\{%-?\s*(raw|comment|highlight)\b[^%]*%\}(.*?)\{%-?\s*end\1\s*-?%\}", re.DOTALL)
_KRAMDOWN_COMMENT = re.compile(r"\{::comment\}.*?\{:/(?:comment)?\}", re.DOTALL)
_INCLUDE = re.compile(r"\{%-?\s*include(?:_cached|(?P<relative>_relative))?\s+(?P<name>[^\s%]+)(?s:.*?)%\}")
# Left in, such a tag would open a paragraph that swallows the next line.
_TAG_ON_ITS_OWN = re.compile(r"^[ \t]*\{%(?!-?\s*(?:link|post_url)\b)[^%]*%\}[ \t\r]*$", re.MULTILINE)
_MAY_ADD_ANCHORS = re.compile(
    r"""\b(?:id|<a name)=["']?[^"'>\s]*\{[{%]|\{:[^{}]*#[\w-]*\{\{|\{\{[^}]*(?:markdownify|\.content\b)"""
    r"|\{%-?\s*(?!(?:end\w+|if|elsif|else|unless|case|when|for|break|continue|cycle|assign|capture|raw|comment|link"
    r"|post_url|highlight|increment|decrement|seo|avatar|gist|toc|octicon|feed_meta|github_edit_link)\b)\w"
)
_HEADING_ID = re.compile(r"\s\{#([^\s{}]+)\}[\s#]*$")
_ATTRIBUTE_ID = re.compile(r"""\{:(?:[^{}\n]*\s)?(?:#|id=["'])([^\s"'{}]+)[^{}\n]*\}""")
_HEADING_IN_HTML = re.compile(r"^[ \t]*#{1,6}[ \t]+(.*?)[ \t\r#]*$", re.MULTILINE)
# To kramdown, [text][label](remark) is a reference and then words, even if Liquid writes the label's definition.
_REMARK = re.compile(r"(?<=\]\[)([^][\n]+\])\(")
_SETEXT_LINE = re.compile(r"\n[=-]+\s*$")


class PageReader:
    def __init__(self, source: PageSource, config: Config, top: str) -> None:
        self._source, self._includes = source, join(top, config.text("includes_dir", "_includes"))
        self._kramdown = table(config.settings, "kramdown")
        self._is_gfm = str(self._kramdown.get("input", "GFM")).upper() == "GFM"
        self._is_kramdown = config.text("markdown", "kramdown").lower() == "kramdown"

    def read(self, more_anchors: list[str]) -> Document:
        source = self._source
        source.pieces = list(map(_without_blocks, source.pieces))
        source.expand(_INCLUDE, self._include, in_code=False)
        source.hide(_KRAMDOWN_COMMENT)
        if any(next(outside_code(_MAY_ADD_ANCHORS, each.text), None) for each in source.pieces):
            source.more_anchors_from = source.more_anchors_from or "the page's Liquid"
        source.hide(_TAG_ON_ITS_OWN)
        source.pieces = [each._replace(text=_REMARK.sub(r"\1 ", each.text)) for each in source.pieces]
        dialect = Dialect(loose_headings=not self._is_gfm, spaces_in_addresses=self._is_kramdown)
        parsed = parse_html(source, TAG) if is_web_page(source.path) else source.parse(dialect, TAG)
        self._add_lone_file_tags(parsed)
        text = "".join(each.text for each in source.pieces)
        anchors = [*self._heading_anchors(parsed, text), *_ATTRIBUTE_ID.findall(text)]
        if "{:toc}" in text:
            anchors += ["markdown-toc", *(f"markdown-toc-{each}" for each in anchors)]
        notes = [f"{prefix}:{name}" for name in parsed.footnotes for prefix in ("fn", "fnref")]
        return source.document(parsed.document, [*anchors, *notes, *more_anchors])

    def _include(self, tag: re.Match[str], piece: Piece) -> list[Piece]:
        folder = os.path.dirname(self._source.path) if tag["relative"] else self._includes
        if whole := self._source.read(os.path.normpath(join(folder, tag["name"]))):
            return [_without_blocks(whole)]
        self._source.more_anchors_from = f"the include of {tag['name']}"
        return []

    def _add_lone_file_tags(self, parsed: Parsed) -> None:
        """A link tag whose file is missing stops the build, wherever it stands."""
        source = self._source
        in_links = {tag[0] for each in parsed.document.hrefs for tag in FILE_TAG.finditer(each)}
        for piece in source.pieces:
            tags = outside_code(FILE_TAG, piece.text)
            source.links += [piece.link(tag.span(), syntax="lone") for tag in tags if tag[0] not in in_links]

    def _heading_anchors(self, parsed: Parsed, text: str) -> Iterator[str]:
        # kramdown reads Markdown within HTML that asks for it, and right after a closing tag.
        within_html = [Heading(0, 1, each, each) for each in _HEADING_IN_HTML.findall(parsed.html)]
        automatic = []
        for heading in (*parsed.headings, *within_html):
            shown = (with_smart_dashes(heading) if self._is_kramdown else heading).text.strip()
            written = _SETEXT_LINE.sub("", heading.markup).strip()
            if named := _HEADING_ID.search(written):
                yield named[1]
            elif not _ATTRIBUTE_ID.match(text, heading.start + len(heading.markup)):
                automatic.append(slugs.github_slug(shown) if self._is_gfm else _kramdown_slug(written))
                if holds_a_tag(heading) or "{{" in heading.text:
                    self._source.more_anchors_from = "Liquid in a heading"
        if self._kramdown.get("auto_ids") is not False:
            yield from (str(self._kramdown.get("auto_id_prefix") or "") + each for each in slugs.numbered(automatic))


def _without_blocks(piece: Piece) -> Piece:
    """Blank comments and highlighted code, and make the tags in a raw block mean nothing."""

    def shown(block: re.Match[str]) -> str:
        if block[1] != "raw":
            return blank(block[0])
        inner = TAG.sub(lambda tag: "{{" + "?" * (len(tag[0]) - 4) + "}}", block[2])
        return block.string[block.start() : block.start(2)] + inner + block.string[block.end(2) : block.end()]

    return piece._replace(text=_BLOCK.sub(shown, piece.text))


def _kramdown_slug(written: str) -> str:
    from_a_letter = re.sub(r"^[^a-zA-Z]+", "", written.rstrip("# "))
    return re.sub(r"[^a-zA-Z0-9 -]", "", from_a_letter).replace(" ", "-").lower() or "section"
