"""A page as MkDocs reads it: Python-Markdown, with its extensions for snippets, attributes and headings."""

import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any

from linkcheck.configs.values import Unknown, holds_unknown, strings, table
from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.kit.anchors import BY_LABEL, footnote_ids, id_among
from linkcheck.generators.kit.includes import between, numbered_lines, section_of
from linkcheck.generators.kit.templates import TAG, without_blocks
from linkcheck.generators.mkdocs.api import ApiBlocks
from linkcheck.generators.page_source import PageSource, Piece, holds_a_tag, made_up
from linkcheck.model.links import Role, Syntax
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
    r"|\{!>?\s*(?P<plain>[^!\s]+)[^!\n]*!\}"
)
_INCLUDERS = ("mdx_include", "markdown_include.include")
_BRING_ATTRIBUTES = {"attr_list", "extra", "pymdownx.extra", "tags"}  # The last is a plugin of Material's.
_RUNS_CODE = re.compile(r"""^[ \t]*(?:```|~~~).*\bexec=""", re.MULTILINE)
_TAB = re.compile(r"""^[ \t]*(?:===[+!]* +"(.+)"|/{3,} *tab *\| *(.+))""", re.MULTILINE)
_FENCE_ID = re.compile(r"^[ \t>]*(?:```|~~~)[^\n{]*\{(?:[^\n}]*\s)?#([\w.:-]+)", re.MULTILINE)
_ATTRIBUTES = re.compile(r"(?<!\s)\s*+\{:?\s*[#.\w][^{}]*\}\s*$")
_EMOJI_OR_KEYS = re.compile(r":[a-z0-9_+-]+:")
_MADE_BY_THE_THEME = ("__comments", "__toc", "__search", "__drawer")
_DIALECT = Dialect(admonitions=True, loose_headings=True, spaces_in_addresses=True, last_definition_counts=True)


class PageReader:
    def __init__(self, source: PageSource, extensions: dict[str, Any] | None, plugins: dict[str, Any]) -> None:
        """`extensions` is None if the config is not known."""
        self._source, self._extensions, self._plugins = source, extensions or {}, plugins
        self._is_known = extensions is not None
        self._has_attributes = extensions is None or not _BRING_ATTRIBUTES.isdisjoint([*extensions, *plugins])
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
        explicit = (parsed.explicit_ids if self._has_attributes else []) + _FENCE_ID.findall(text)
        tabs = self._tab_anchors(text, parsed.headings)
        anchors = [*explicit, *self._heading_anchors(parsed.headings, explicit), *footnote_ids(parsed, BY_LABEL)]
        return source.document(parsed.document, [*anchors, *tabs, *api.anchors(source, text), *_MADE_BY_THE_THEME])

    def _note_makers_of_anchors(self, text: str, has_macros: bool) -> None:
        source = self._source
        if has_macros and re.search(r"^[ \t]*(?:\{\{|\{%-?\s*(?:for|include|call)\b)", text, re.MULTILINE):
            source.uses("the plugin", "macros")
        if "markdown-exec" in self._plugins and _RUNS_CODE.search(text):
            source.uses("the plugin", "markdown-exec")
        if "tags" in self._plugins and re.search(r"\[TAGS\]|<!-- material/tags", text):
            source.uses("the plugin", "tags")
        if template := source.front_matter("template").get("template"):
            source.uses("the template", str(template))
        source.doubt(None if _slugger(table(self._extensions, "toc")) else "the function that toc.slugify names")

    def _heading_anchors(self, headings: list[Heading], explicit: list[str]) -> Iterator[str]:
        slug, taken = _slugger(table(self._extensions, "toc")) or _ascii_slug, set(explicit)
        latest: dict[str, str] = {}  # The count goes on from the last repeat.
        separator = str(table(self._extensions, "toc").get("separator", "-"))
        for heading in headings:
            attributes = _ATTRIBUTES.search(heading.text) if self._has_attributes and "{" in heading.text else None
            if named := attributes and id_among(attributes[0]):
                yield named
                continue
            title = heading.text[: attributes.start()] if attributes else heading.text
            if "pymdownx.emoji" in self._extensions:
                title = _EMOJI_OR_KEYS.sub("", title)
            first = slug(title, separator)
            anchor = latest.get(first, first)
            while anchor in taken or not anchor:
                stem, number = found.groups() if (found := re.fullmatch(r"(.*)_([0-9]{1,9})", anchor)) else (anchor, 0)
                anchor = latest[first] = f"{stem}_{int(number) + 1}"
            taken.add(anchor)
            yield anchor
            if not self._is_known:
                yield unicode_slug(title)

    def _tab_anchors(self, text: str, headings: list[Heading]) -> Iterator[str]:
        """Tabs are numbered, or named by their titles, which may follow their heading's anchor."""
        tabs, options = list(_TAB.finditer(text)), table(self._extensions, "pymdownx.tabbed")
        options = options | table(self._extensions, "pymdownx.blocks.tab")
        slug = _slugger(options) or unicode_slug
        names, starts = [], [each.start for each in headings]
        for tab in tabs:
            above = bisect_right(starts, tab.start()) if options.get("combine_header_slug") else 0
            titles = [_ATTRIBUTES.sub("", headings[above - 1].text)] if above else []
            names.append("-".join(slug(_EMOJI_OR_KEYS.sub("", each), "-") for each in (*titles, tab[1] or tab[2])))
        yield from slugs.numbered(names, "_")
        for group in range(min(len(tabs), 50)):
            yield from (f"__tabbed_{group + 1}_{tab + 1}" for tab in range(min(len(tabs), 12)))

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
            lines = (part.cut(*line.span()) for line in re.finditer(r".*\n|.+", part.text))
            indented = (each for line in lines for each in (made_up(match["indent"], piece.path), line))
            yield from indented if match["indent"] else [part]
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
        return [between(whole, marks.get("start", ""), marks.get("end", ""))]


def _slugger(options: dict[str, Any]) -> Callable[[str, str], str] | None:
    """Return what an extension's slugify does with a title and a separator, or None if that is not known."""
    match options.get("slugify"):
        case Unknown(source, call):
            name = source.rpartition(":")[2]
        case {"object": str(name)} as call:  # As TOML writes it.
            pass
        case _:
            return _ascii_slug
    return {
        "pymdownx.slugs.slugify": _cased_slug if table(call, "kwds").get("case") in (None, "none") else unicode_slug,
        "pymdownx.slugs.uslugify": unicode_slug,
        "pymdownx.slugs.gfm": unicode_slug,
        "pymdownx.slugs.uslugify_cased": _cased_slug,
        "markdown.extensions.toc.slugify_unicode": _toc_slug,
        "markdown.extensions.toc.slugify": _ascii_slug,
    }.get(name)


def unicode_slug(title: str, separator: str = "-") -> str:
    return _cased_slug(title.lower(), separator)


def _cased_slug(title: str, separator: str) -> str:
    return re.sub(r"[^\w\- ]", "", unicodedata.normalize("NFC", title).strip()).replace(" ", separator)


def _toc_slug(title: str, separator: str) -> str:
    return separator.join(re.split(rf"[{re.escape(separator)}\s]+", re.sub(r"[^\w\s-]", "", title).strip().lower()))


def _ascii_slug(title: str, separator: str) -> str:
    return _toc_slug(unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode(), separator)
