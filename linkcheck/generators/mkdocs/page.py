"""A page as MkDocs reads it: Python-Markdown, with its extensions that include text."""

import os
import re
from collections.abc import Iterator
from typing import Any

from linkcheck.configs.values import holds_unknown, strings, table
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.generators.kit.includes import between, numbered_lines, section_of
from linkcheck.generators.kit.templates import TAG, without_blocks
from linkcheck.generators.mkdocs.anchors import Anchors
from linkcheck.generators.mkdocs.api import ApiBlocks
from linkcheck.generators.page_source import PageSource, Piece, holds_a_tag, made_up, outside_code
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import path_in

_SNIPPET = re.compile(
    r"""^(?P<indent>[ \t>]*)-+8<-+(?:[ \t]+(?P<quote>["'])(?P<name>.+?)(?P=quote)"""
    r"|[ \t]*\r?\n(?P<names>(?:(?![ \t>]*-+8<).*\n)+)[ \t>]*-+8<-+)[ \t]*\r?$",
    re.MULTILINE,
)
_SNIPPET_NAME = re.compile(r"(?P<file>[^\s>](?:[^:\r\n]|://)*?)(?::(?!//)(?P<part>\S*))?[ \t]*+(?![^\r\n])")
_SECTION_MARK = re.compile(r"8<-+[ \t]+\[[ \t]*(?:start|(?P<end>end))[ \t]*:[ \t]*(?P<name>[^\s\]]+)[ \t]*\]")
_INCLUDE = re.compile(
    r"""\{%-?\s*include(?P<markdown>-markdown)?\s+(["'])(?P<name>.+?)\2(?P<options>(?s:.{0,2000}?))-?%\}"""
    r"|\{!>?\s*(?P<plain>[^!\s\[|]+)[^!\n]*!\}"
)
_INCLUDERS = ("mdx_include", "markdown_include.include")
_RUNS_CODE = re.compile(r"""^[ \t]*(?:```|~~~).*\bexec=""", re.MULTILINE)
_HOLDS_MARKDOWN = re.compile(
    r"""<\w+\s(?:[^<>]{0,500}\s)?markdown(?:=["']?(?:1|block)\b[^<>]*|\s[^<>]*)?>(?=\r?\n\S)"""
)
_WIKI_LINK = re.compile(r"\[\[([\w -]+)\]\]")
# What critic leaves out of the page, in each of its modes.
_CRITICISED = {
    "accept": re.compile(r"(?s)\{--.{0,5000}?--\}|\{>>.{0,5000}?<<\}|\{~~.{0,5000}?~>"),
    "reject": re.compile(r"(?s)\{\+\+.{0,5000}?\+\+\}|\{>>.{0,5000}?<<\}|~>.{0,5000}?~~\}"),
}
_DIALECT = Dialect(admonitions=True, loose_headings=True, spaces_in_addresses=True, last_definition_counts=True)


class PageReader:
    def __init__(self, source: PageSource, extensions: dict[str, Any] | None, plugins: dict[str, Any]) -> None:
        """`extensions` is None if the config is not known."""
        self._source, self._extensions, self._plugins = source, extensions or {}, plugins
        self._anchors = Anchors(source, extensions, plugins)
        self._rebased: set[str] = set()  # The included files whose relative links are rewritten.

    def read(self, api: ApiBlocks) -> Document:
        source, has_macros = self._source, not {"macros", "markdownextradata"}.isdisjoint(self._plugins)
        if has_macros:
            source.rewrite(without_blocks)
        if "include-markdown" in self._plugins or not self._extensions.keys().isdisjoint(_INCLUDERS):
            source.expand(_INCLUDE, self._include, in_code=True)
        if "pymdownx.snippets" in self._extensions:
            self._append_snippets()
            source.expand(_SNIPPET, self._snippets, in_code=True)
        source.expand(_HOLDS_MARKDOWN, _with_a_blank_line, in_code=False)
        if left_out := _CRITICISED.get(str(table(self._extensions, "pymdownx.critic").get("mode"))):
            source.hide(left_out)
        self._note_makers_of_anchors(text := source.joined, has_macros)
        dialect = _DIALECT._replace(math="pymdownx.arithmatex" in self._extensions)
        parsed = source.parse(dialect, TAG if has_macros else None)
        if any(map(holds_a_tag, parsed.headings)):
            source.doubt("a macro in a heading")
        resolves_labels = not {"mkdocstrings", "autorefs"}.isdisjoint(self._plugins)  # As in [text][identifier].
        parsed.document.with_links(
            each._replace(is_rebased=True) if each.path in self._rebased and not each.syntax else each
            for each in parsed.document.links
            if not (resolves_labels and each.syntax is Syntax.UNDEFINED_REFERENCE)
        )
        if "wikilinks" in self._extensions:
            source.links += self._wiki_links()
        anchors = [*self._anchors.of(parsed, text), *api.anchors(source, text)]
        return source.document(parsed.document, anchors)

    def _note_makers_of_anchors(self, text: str, has_macros: bool) -> None:
        source = self._source
        if has_macros and re.search(r"^[ \t]*(?:\{\{|\{%-?\s*(?:for|include|call)\b)", text, re.MULTILINE):
            source.uses("the plugin", "macros")
        if "markdown-exec" in self._plugins and _RUNS_CODE.search(text):
            source.uses("the plugin", "markdown-exec")
        lists_tags = source.path == path_in(source.sources.content, str(table(self._plugins, "tags").get("tags_file")))
        if lists_tags or ("tags" in self._plugins and re.search(r"\[TAGS\]|<!-- material/tags", text)):
            source.uses("the plugin", "tags")
        source.uses("the", "theme", ["#__comments"])  # Material's manual has a site give its comments this id.
        if template := source.front_matter("template").get("template"):
            source.uses("the template", str(template))

    def _wiki_links(self) -> Iterator[Link]:
        options = table(self._extensions, "wikilinks")
        start, end = (str(options.get(each, "/")) for each in ("base_url", "end_url"))
        for piece in self._source.pieces:
            for label in outside_code(_WIKI_LINK, piece.text):
                # The address is not written as it is meant, so a fix has no place.
                link = piece.link((label.start(1), label.start(1)), syntax=Syntax.HTML)
                yield link._replace(href=start + re.sub(" +_|_ +| +", "_", label[1].strip()) + end, text=label[1])

    def _snippet_folders(self) -> list[str]:
        sources, written = self._source.sources, table(self._extensions, "pymdownx.snippets").get("base_path")
        # The working directory of a build is not known. It is mostly the config's folder, or the repository's root.
        folders = [path_in(top, each) for top in (sources.home, sources.root) for each in strings(written) or ["."]]
        likely = [sources.content, sources.home, os.path.dirname(self._source.path)]
        return folders + likely if holds_unknown(written) else folders

    def _append_snippets(self) -> None:
        source = self._source
        for name in strings(table(self._extensions, "pymdownx.snippets").get("auto_append")):
            if whole := source.read(path_in(each, name) for each in self._snippet_folders()):
                source.pieces += [made_up("\n\n", source.path), source.pay_for(whole)]

    def _snippets(self, match: re.Match[str], piece: Piece) -> Iterator[Piece]:
        source, folders = self._source, self._snippet_folders()
        for entry in _SNIPPET_NAME.finditer(piece.text, *match.span("name" if match["name"] else "names")):
            if entry[0][0] == ";" or not (whole := source.include(piece.link(entry.span("file"), Role.ASSET), folders)):
                continue
            if numbers := re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", entry["part"] or ""):
                part = numbered_lines(whole, *numbers.groups()) if entry["part"] else whole
            else:
                part = section_of(whole, entry["part"], _SECTION_MARK) or whole
            yield made_up(match["indent"], piece.path)
            yield from _indented(part, match["indent"])
            yield made_up("\n", piece.path)

    def _include(self, match: re.Match[str], piece: Piece) -> list[Piece] | None:
        sources, options = self._source.sources, match["options"] or ""
        bases = [each for name in _INCLUDERS for each in strings(table(self._extensions, name).get("base_path"))]
        if not ("include-markdown" in self._plugins if match["name"] else self._extensions.keys() & _INCLUDERS):
            return None
        is_relative = (match["name"] or "").startswith(".")
        folders = [os.path.dirname(piece.path)] if is_relative else [sources.content, sources.home]
        link = piece.link(match.span("name" if match["name"] else "plain"), Role.ASSET)
        if (whole := self._source.include(link, [*map(sources.path, bases), *folders])) is None:
            return []
        if match["markdown"] and not re.search(r"rewrite-relative-urls\s*=\s*false", options):
            self._rebased.add(whole.path)
        marks = {key: value for key, _, value in re.findall(r"""\b(start|end)\s*=\s*(["'])(.*?)\2""", options)}
        before = piece.text[piece.text.rfind("\n", 0, match.start()) + 1 : match.start()]
        part = between(whole, marks.get("start", ""), marks.get("end", ""))
        return list(_indented(part, "" if before.strip(" \t>") else before))


def _with_a_blank_line(tag: re.Match[str], piece: Piece) -> list[Piece]:
    """Only after one does CommonMark read Markdown within HTML."""
    return [piece.cut(*tag.span()), made_up("\n", piece.path)]


def _indented(part: Piece, indent: str) -> Iterator[Piece]:
    """Put the indentation of an include before each line but the first."""
    for line in re.finditer(r".*\n|.+" if indent else r"(?s).+", part.text):
        if line.start():
            yield made_up(indent, part.path)
        yield part.cut(*line.span())
