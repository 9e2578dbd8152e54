"""A page as Jekyll reads it: Liquid first, and then kramdown."""

import os
import re
from collections.abc import Iterator
from functools import partial

from linkcheck.configs.values import table
from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import Parsed
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.jekyll.config import Config
from linkcheck.generators.jekyll.liquid import FILE_TAG
from linkcheck.generators.kit.anchors import BY_LABEL, footnote_ids, with_smart_dashes
from linkcheck.generators.kit.templates import TAG, without_blocks
from linkcheck.generators.page_source import PageSource, Piece, holds_a_tag, outside_code
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import join

_KRAMDOWN_COMMENT = re.compile(r"\{::comment\}.*?\{:/(?:comment)?\}", re.DOTALL)
_INCLUDE = re.compile(r"\{%-?\s*include(?:_cached|(?P<relative>_relative))?\s+(?P<name>[^\s%]++)(?s:.{0,5000}?)%\}")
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
    def __init__(self, source: PageSource, config: Config) -> None:
        self._source, self._includes = source, join(source.sources.content, config.text("includes_dir", "_includes"))
        self._has_a_theme, self._is_on_github_pages = bool(config.theme), config.is_on_github_pages
        self._kramdown = table(config.settings, "kramdown")
        self._is_gfm = str(self._kramdown.get("input", "GFM")).upper() == "GFM"
        self._is_kramdown = config.text("markdown", "kramdown").lower() == "kramdown"

    def read(self, more_anchors: list[str]) -> Document:
        source = self._source
        source.rewrite(without_blocks)
        source.expand(_INCLUDE, self._include, in_code=False)
        source.hide(_KRAMDOWN_COMMENT)
        if any(next(outside_code(_MAY_ADD_ANCHORS, each.text), None) for each in source.pieces):
            source.doubt("the page's Liquid")
        source.hide(_TAG_ON_ITS_OWN)
        source.rewrite(partial(_REMARK.sub, r"\1 "))
        dialect = Dialect(loose_headings=not self._is_gfm, spaces_in_addresses=self._is_kramdown)
        parsed = source.parse(dialect, TAG)
        self._add_lone_file_tags(parsed)
        parsed.document.with_links(map(self._as_relative_links_sees, parsed.document.links))
        text = source.joined
        anchors = [*self._heading_anchors(parsed, text), *_ATTRIBUTE_ID.findall(text)]
        if "{:toc}" in text:
            anchors += ["markdown-toc", *(f"markdown-toc-{each}" for each in anchors)]
        return source.document(parsed.document, [*anchors, *footnote_ids(parsed, BY_LABEL), *more_anchors])

    def _include(self, tag: re.Match[str], piece: Piece) -> list[Piece]:
        folder = os.path.dirname(self._source.path) if tag["relative"] else self._includes
        may_be_the_themes = self._has_a_theme and not tag["relative"]
        link = piece.link(tag.span("name"), Role.TEMPLATE if may_be_the_themes else Role.ASSET)
        whole = self._source.include(link._replace(href=link.href.lstrip("/")), [folder])
        return [whole._replace(text=without_blocks(whole.text))] if whole else []

    def _as_relative_links_sees(self, link: Link) -> Link:
        """The plugin finds links by a pattern that stays on one line. The older one of GitHub Pages misses more."""
        if link.syntax or link.path or not link.span:
            return link
        text, (start, end) = self._source.text, link.span
        if not text.endswith("](", 0, start):
            return link
        is_wrapped = "[" not in text[text.rfind("\n", 0, start) + 1 : start]
        is_below_the_top = os.path.dirname(self._source.path) != self._source.sources.content
        is_odd = text[end : end + 1] != ")" or "%" in link.href or (link.href.startswith("/") and is_below_the_top)
        return link._replace(syntax=Syntax.VERBATIM) if is_wrapped or (is_odd and self._is_on_github_pages) else link

    def _add_lone_file_tags(self, parsed: Parsed) -> None:
        """A link tag whose file is missing stops the build, wherever it stands."""
        source = self._source
        in_links = {tag[0] for each in parsed.document.hrefs for tag in FILE_TAG.finditer(each)}
        for piece in source.pieces:
            tags = outside_code(FILE_TAG, piece.text)
            source.links += [piece.link(tag.span(), syntax=Syntax.FILE) for tag in tags if tag[0] not in in_links]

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
                    self._source.doubt("Liquid in a heading")
        if self._kramdown.get("auto_ids") is not False:
            yield from (str(self._kramdown.get("auto_id_prefix") or "") + each for each in slugs.numbered(automatic))


def _kramdown_slug(written: str) -> str:
    from_a_letter = re.sub(r"^[^a-zA-Z]+", "", written.rstrip("# "))
    return re.sub(r"[^a-zA-Z0-9 -]", "", from_a_letter).replace(" ", "-").lower() or "section"
