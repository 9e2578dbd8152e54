"""A page as MkDocs reads it: Python-Markdown, with its extensions for snippets, attributes and headings."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.markdown_events import Heading
from linkcheck.hosts.building.front_matter import read_front_matter
from linkcheck.hosts.building.page_source import PageSource, Piece, holds_a_tag, made_up, outside_code
from linkcheck.hosts.values import Unknown, items, strings, table
from linkcheck.model.reasons import Reason

_SNIPPET = re.compile(
    r"""^(?P<indent>[ \t>]*)-+8<-+(?:[ \t]+(?P<quote>["'])(?P<name>.+?)(?P=quote)"""
    r"|[ \t]*\r?\n(?P<names>(?:(?![ \t>]*-+8<).*\n)+)[ \t>]*-+8<-+)[ \t]*\r?$",
    re.MULTILINE,
)
_SECTION_MARK = r"^.*-+8<-+[ \t]+\[[ \t]*{}[ \t]*:[ \t]*{}[ \t]*\].*\n?"
_INCLUDE = re.compile(
    r"""\{%-?\s*include(?P<markdown>-markdown)?\s+(["'])(?P<name>.+?)\2(?P<options>(?s:.*?))-?%\}"""
    r"|\{!>?\s*(?P<plain>[^!\s]+)[^!\n]*!\}"
)
_JINJA = re.compile(r"\{\{.*?\}\}|\{%(?s:.*?)%\}")
_API_BLOCK = re.compile(r"^[ \t]*(?:#{1,6} *)?::: ?([\w.-]+)", re.MULTILINE)
_RUNS_CODE = re.compile(r"""^[ \t]*(?:```|~~~).*\bexec=""", re.MULTILINE)
_TAB = re.compile(r"""^[ \t]*(?:===[+!]* +"(.+)"|/{3,} *tab *\| *(.+))""", re.MULTILINE)
_ATTRIBUTES = re.compile(r"\s*\{:?\s*[#.\w][^{}]*\}\s*$")
_ID = re.compile(r"""(?:#|\bid=["']?)([^\s"'}]+)""")
_EMOJI_OR_KEYS = re.compile(r":[a-z0-9_+-]+:")
_MADE_BY_THE_THEME = ("__comments", "__toc", "__search", "__drawer")
_DIALECT = Dialect(admonitions=True, loose_headings=True, spaces_in_addresses=True)


class Markdown:
    def __init__(
        self,
        extensions: dict[str, dict[str, Any]] | None,
        plugins: dict[str, dict[str, Any]],
        home: str,
        root: str,
        content: str,
    ) -> None:
        """`extensions` is None if the config is not known."""
        self._extensions, self._plugins = extensions or {}, plugins
        self._has_attributes = extensions is None or not {"attr_list", "extra", "pymdownx.extra"}.isdisjoint(extensions)
        self._is_known = extensions is not None
        self._home, self._root, self._content = home, root, content
        self._moved: set[str] = set()  # The included files whose relative links are rewritten.

    def read(self, source: PageSource) -> Document:
        if "include-markdown" in self._plugins or not {"mdx_include", "markdown_include.include"}.isdisjoint(
            self._extensions
        ):
            source.expand(_INCLUDE, partial(self._include, source), in_code=True)
        if "pymdownx.snippets" in self._extensions:
            source.expand(_SNIPPET, partial(self._snippets, source), in_code=True)
        has_macros = not {"macros", "markdownextradata"}.isdisjoint(self._plugins)
        text = "".join(each.text for each in source.pieces)
        source.more_anchors_from = source.more_anchors_from or self._maker_of_anchors(source, text, has_macros)
        parsed = source.parse(
            _DIALECT._replace(math="pymdownx.arithmatex" in self._extensions), _JINJA if has_macros else None
        )
        if any(map(holds_a_tag, parsed.headings)):
            source.more_anchors_from = "a macro in a heading"
        if not {"mkdocstrings", "autorefs"}.isdisjoint(self._plugins):  # They resolve [text][identifier].
            parsed.document.with_links(
                each for each in parsed.document.links if each.syntax != Reason.UNDEFINED_REFERENCE
            )
        if self._moved:
            parsed.document.with_links(
                each._replace(syntax="moved") if each.path in self._moved and not each.syntax else each
                for each in parsed.document.links
            )
        explicit = parsed.explicit_ids if self._has_attributes else []
        anchors = [*explicit, *self._heading_anchors(parsed.headings, explicit), *self._tab_anchors(text)]
        anchors += [f"{prefix}:{name}" for name in parsed.footnotes for prefix in ("fn", "fnref")]
        return source.document(parsed.document, [*anchors, *_MADE_BY_THE_THEME])

    def _maker_of_anchors(self, source: PageSource, text: str, has_macros: bool) -> str | None:
        if block := next(outside_code(_API_BLOCK, text), None):
            return f"the directive '::: {block[1]}'"
        if has_macros and re.search(r"^[ \t]*(?:\{\{|\{%-?\s*(?:for|include|call)\b)", text, re.MULTILINE):
            return "a macro"
        if "markdown-exec" in self._plugins and _RUNS_CODE.search(text):
            return "markdown-exec"
        if "tags" in self._plugins and re.search(r"\[TAGS\]|<!-- material/tags", text):
            return "the tags plugin"
        if template := read_front_matter(source.text, source.path, ("template",)).get("template"):
            return f"the template {template}"
        return None if self._slugger() else "the function that toc.slugify names"

    def _heading_anchors(self, headings: list[Heading], explicit: list[str]) -> Iterator[str]:
        slug, taken = self._slugger() or _ascii_slug, set(explicit)
        separator = str(table(self._extensions, "toc").get("separator", "-"))
        for heading in headings:
            attributes = _ATTRIBUTES.search(heading.text) if self._has_attributes and "{" in heading.text else None
            if attributes and (named := _ID.search(attributes[0])):
                yield named[1]
                continue
            title = heading.text[: attributes.start()] if attributes else heading.text
            if "pymdownx.emoji" in self._extensions:
                title = _EMOJI_OR_KEYS.sub("", title)
            anchor = slug(title).replace("-", separator) if separator != "-" else slug(title)
            while anchor in taken or not anchor:
                stem, _, number = anchor.rpartition("_")
                anchor = f"{stem}_{int(number) + 1}" if "_" in anchor and number.isdecimal() else f"{anchor}_1"
            taken.add(anchor)
            yield anchor
            if not self._is_known:
                yield unicode_slug(title.lower())

    def _tab_anchors(self, text: str) -> Iterator[str]:
        """Tabs are numbered, or named by their titles, which may follow their heading's anchor."""
        titles = [tab[1] or tab[2] for tab in _TAB.finditer(text)]
        yield from (unicode_slug(title.lower()) for title in titles)
        yield from (
            f"__tabbed_{group + 1}_{tab + 1}"
            for group in range(min(len(titles), 50))
            for tab in range(min(len(titles), 12))
        )

    def _slugger(self) -> Callable[[str], str] | None:
        function = table(self._extensions, "toc").get("slugify")
        if not isinstance(function, Unknown):
            return _ascii_slug
        case = table(function.argument, "kwds").get("case")
        match function.source.rpartition(":")[2]:
            case "pymdownx.slugs.slugify":
                return lambda title: unicode_slug(title.lower() if case else title)
            case "pymdownx.slugs.uslugify" | "pymdownx.slugs.gfm":
                return lambda title: unicode_slug(title.lower())
            case "pymdownx.slugs.uslugify_cased":
                return unicode_slug
            case "markdown.extensions.toc.slugify_unicode":
                return lambda title: re.sub(r"-+", "-", unicode_slug(title.lower()))
            case "markdown.extensions.toc.slugify":
                return _ascii_slug
        return None

    def _snippets(self, source: PageSource, match: re.Match[str], piece: Piece) -> list[Piece]:
        names = [match["name"]] if match["name"] else [each.strip() for each in match["names"].splitlines()]
        written = table(self._extensions, "pymdownx.snippets").get("base_path")
        # The working directory of a build is not known. It is mostly the config's folder, or the repository's root.
        folders = [os.path.join(top, each) for top in (self._home, self._root) for each in strings(written) or ["."]]
        folders += (
            [self._content, self._home, os.path.dirname(source.path)]
            if len(strings(written)) < len(items(written))
            else []
        )
        pieces = []
        for name in (each for each in names if each and not each.startswith(";")):
            file, _, part = name.partition(":")
            whole = next(
                filter(None, (source.read(os.path.normpath(os.path.join(each, file))) for each in folders)), None
            )
            if whole is None:
                source.more_anchors_from = f"the snippet {name}"
                continue
            for line in _part_of(whole, part).lines() if match["indent"] else [_part_of(whole, part)]:
                pieces += [made_up(match["indent"], piece.path), line]
            pieces.append(made_up("\n", piece.path))
        return pieces

    def _include(self, source: PageSource, match: re.Match[str], piece: Piece) -> list[Piece]:
        name, options = match["name"] or match["plain"], match["options"] or ""
        starts = (
            [os.path.dirname(piece.path)] if name.startswith(".") and match["name"] else [self._content, self._home]
        )
        whole = next(filter(None, (source.read(os.path.normpath(os.path.join(each, name))) for each in starts)), None)
        if whole is None:
            source.more_anchors_from = f"the include of {name}"
            return []
        marks = {key: value for key, _, value in re.findall(r"""\b(start|end)\s*=\s*(["'])(.*?)\2""", options)}
        if (start := whole.text.find(marks.get("start", ""))) >= 0:
            whole = whole.cut(start + len(marks.get("start", "")))
        if "end" in marks and (end := whole.text.find(marks["end"])) >= 0:
            whole = whole.cut(0, end)
        if match["markdown"] and not re.search(r"rewrite-relative-urls\s*=\s*false", options):
            self._moved.add(whole.path)
        return [whole]


def unicode_slug(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", unicodedata.normalize("NFC", title).strip()).replace(" ", "-")


def _ascii_slug(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())


def _part_of(whole: Piece, part: str) -> Piece:
    """Cut a snippet to the section that `part` names, or to its lines, as in "4:9"."""
    if numbers := re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", part):
        lines = (
            whole.lines()[max(int(numbers[1] or 1), 1) - 1 : int(numbers[2]) if numbers[2] else None]
            if part
            else [whole]
        )
        return whole._replace(start=lines[0].start if lines else 0, text="".join(each.text for each in lines))
    start, end = (re.search(_SECTION_MARK.format(edge, re.escape(part)), whole.text, re.M) for edge in ("start", "end"))
    return whole.cut(start.end(), end.start() if end else None) if start else whole
