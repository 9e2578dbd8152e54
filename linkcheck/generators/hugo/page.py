"""A page as Hugo reads it: shortcodes first, and then Goldmark."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from linkcheck.configs.values import table
from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.documents.markdown import Parsed
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.generators.hugo.config import with_lower_case_keys
from linkcheck.generators.hugo.content import json_front_matter
from linkcheck.generators.hugo.templates import LITERAL_ID, Layouts, address_arguments, computed_ids
from linkcheck.generators.kit.anchors import footnote_ids, id_among, names_an_option, with_smart_dashes, without_accents
from linkcheck.generators.page_source import PageSource, Piece, blanked, holds_a_tag, made_up, outside_code
from linkcheck.model.links import Link, Role, Span, Syntax

SHORTCODE = re.compile(
    r"\{\{(?P<mark>[<%])\s*(?P<closes>/\s*)?(?P<name>\w[\w/.-]*+)(?P<arguments>(?s:.{0,5000}?))[>%]\}\}"
)
REFS = ("ref", "relref")
_COMMENT = re.compile(r"<!--(?s:(?!<!--).)*?-->")
_ARGUMENT = re.compile(r"""(?:([\w-]+)\s*=\s*)?(?:"((?:\\.|[^"\\])*)"|`([^`]*)`|([^\s"`]+))""")
_ANY_TAG = re.compile(r"\{\{[<%](?s:.{0,5000}?)[>%]\}\}")
# Left in, such a tag would open a paragraph that swallows the next line.
_TAG_ON_ITS_OWN = re.compile(
    r"(?<!:\n)^[ \t]*\{\{[<%](?!\s*(?:(?:rel)?ref|param)\b)(?:(?![>%]\}\})(?s:.)){0,5000}[>%]\}\}[ \t\r]*$",
    re.MULTILINE,
)
_ATTRIBUTES = re.compile(r"(?<!\s)\s*+\{\s*(?:[#.]|[\w-]+=)[^{}]*\}[\s#]*$")
_TERM = re.compile(r"^(\S.*)\n\s*:[ \t]", re.MULTILINE)
_RENDERS_MARKDOWN = re.compile(r"markdownify|RenderString|\.Content\b|RenderShortcodes")
_READS_A_FILE = re.compile(r"[rR]eadFile|\.(?:Raw)?Content\b|RenderShortcodes|\.Render\b")
_SHOWS_CODE = re.compile(r"\b[hH]ighlight |<pre\b|<code\b")
_NOT_MARKDOWN_INSIDE = ("comment", "highlight", "katex", "mermaid", "qr")


def arguments_of(shortcode: re.Match[str]) -> dict[str | int, Span]:
    """Return where each argument's value is written, by its name or its position."""
    found = _ARGUMENT.finditer(shortcode.string, *shortcode.span("arguments"))
    return {each[1] or index: each.span(each.lastindex or 0) for index, each in enumerate(found)}


def argument(shortcode: re.Match[str], *names: str | int) -> str:
    spans = arguments_of(shortcode)
    return next((shortcode.string[slice(*spans[name])] for name in names if name in spans), "")


class PageReader:
    def __init__(
        self,
        source: PageSource,
        settings: dict[str, Any],
        templates: Layouts,
        files_named: Callable[[str], list[str]],
    ) -> None:
        """`files_named` gives the files that a shortcode's argument may mean."""
        self._source, self._templates, self._files_named = source, templates, files_named
        self._goldmark = table(settings, "markup", "goldmark")
        self._anchors: list[str] = []

    def read(self, *, is_home: bool) -> Document:
        source = self._source
        matter, json_end = json_front_matter(source.text)
        matter = with_lower_case_keys(matter or source.front_matter())
        source.pieces = [source.pieces[0].cut(json_end)]
        self._read_layout(matter, is_home)
        if self._templates.may_show_a_translation and not re.sub(r"(?s)<!--.*?-->", "", source.joined).strip():
            source.doubt("a layout that fills this empty page with its translation")
        source.pieces = list(map(self._without_code, source.pieces))
        source.expand(SHORTCODE, self._shortcode, in_code=False)
        in_shortcodes = [link for piece in source.pieces for link in self._links_in_shortcodes(piece)]
        source.hide(_TAG_ON_ITS_OWN)
        parsed = source.parse(Dialect(), _ANY_TAG)
        whole_links = {(each.path or source.path, each.span[0]) for each in parsed.document.links if each.span}
        source.links += [each for each in in_shortcodes if each.span and (each.path, each.span[0]) not in whole_links]
        names_blocks = table(self._goldmark, "parser", "attribute").get("block") is True
        named_blocks = parsed.explicit_ids if names_blocks else []
        notes = footnote_ids(parsed, ("fn:{number}", "fnref:{number}"))
        anchors = [*self._heading_anchors(parsed), *named_blocks, *notes, *self._anchors]
        return source.document(parsed.document, anchors)

    def _read_layout(self, matter: dict[str, Any], is_home: bool) -> None:
        templates = self._templates
        self._anchors += templates.layout_ids
        if templates.shows_the_contents:
            self._anchors.append("TableOfContents")
        if templates.gives_titles_anchors:
            self._anchors.append(self._slug(str(matter.get("title", ""))))
        names = [str(matter["layout"]).lower()] if matter.get("layout") else ["home", "index"] if is_home else []
        if names:
            layout = "".join(map(templates.named, names))
            is_the_themes = not layout and templates.absent_themes
            self._source.uses("the layout", names[0], ["anchors"] if is_the_themes else computed_ids(layout))

    def _without_code(self, piece: Piece) -> Piece:
        """Blank what stands between the tags of a shortcode that shows it as code, or not at all."""
        spans, opened = [], {}
        for tag in SHORTCODE.finditer(piece.text):
            if not tag["closes"]:
                opened[tag["name"]] = tag
            elif (opening := opened.pop(tag["name"], None)) and not self._has_markdown_inside(opening):
                spans.append((opening.end(), tag.start()))
        return piece._replace(text=blanked(piece.text, sorted(spans)))

    def _has_markdown_inside(self, opening: re.Match[str]) -> bool:
        template = self._template(opening) or ""
        if opening["name"] in _NOT_MARKDOWN_INSIDE or opening["name"].endswith(".inline"):
            return False
        is_code = argument(opening, "lang") or (_SHOWS_CODE.search(template) and not _RENDERS_MARKDOWN.search(template))
        return opening["mark"] == "%" or not is_code

    def _shortcode(self, tag: re.Match[str], piece: Piece) -> list[Piece] | None:
        """Put in the Markdown file that a shortcode includes, or else note the anchors that it may add."""
        if tag["closes"] or tag["name"] in REFS:
            return None
        template, name = self._template(tag), argument(tag, "file", "path", "page", 0)
        reads_a_file = _READS_A_FILE.search(template) if template else re.search("include|readfile", tag["name"])
        if reads_a_file and (argument(tag, "code") == "true" or re.search(r"\.(?!md|markdown|html)\w+$", name)):
            return None
        if reads_a_file and name and (tag["mark"] == "%" or not template or _RENDERS_MARKDOWN.search(template)):
            if whole := self._source.read(filter(is_prose, paths := self._files_named(name))):
                return [self._without_code(whole), made_up("\n", piece.path)]
            if is_prose(name) and not self._source.sources.first_file(paths):
                start = tag.string.index(name, tag.start("arguments"))
                self._source.links.append(piece.link((start, start + len(name)), Role.ASSET, Syntax.INCLUDE))
        self._anchors += LITERAL_ID.findall(template or "")
        if own_id := argument(tag, "id"):
            self._anchors += [prefix + own_id for prefix in self._templates.id_prefixes]
        if template is None:
            effects = self._templates.effects_of_an_absent(tag["name"])
        else:
            effects = ["anchors"] if reads_a_file or _writes_headings(template) else computed_ids(template)
        self._source.uses("the shortcode", tag["name"], effects)
        return None

    def _template(self, tag: re.Match[str]) -> str | None:
        return self._templates.text(f"shortcodes/{tag['name'].lower()}")

    def _links_in_shortcodes(self, piece: Piece) -> Iterator[Link]:
        shown = blanked(piece.text, map(re.Match.span, outside_code(_COMMENT, piece.text)))
        for tag in outside_code(SHORTCODE, piece.text):
            is_shown = shown[tag.start()] != " "
            # If raw HTML is kept, Hugo runs a ref in a comment too, and stops if the page is missing.
            if not (is_shown or (tag["name"] in REFS and table(self._goldmark, "renderer").get("unsafe"))):
                continue
            if tag["name"] in REFS and not tag["closes"]:
                yield piece.link(tag.span())._replace(is_in_a_comment=not is_shown)
            elif tag["name"] == "figure" and self._template(tag) is None and (span := arguments_of(tag).get("src")):
                yield piece.link(span, Role.ASSET, Syntax.IMAGE)
            elif addresses := address_arguments(self._template(tag) or ""):
                for name, span in arguments_of(tag).items():
                    if (use := addresses.get(name)) and (written := piece.text[slice(*span)]):
                        is_rebased = use.starts_at_the_base and not written.startswith(("/", "#"))
                        role = Role.ASSET if use.is_an_asset else Role.RAW_PAGE
                        syntax = Syntax.TARGET if use.is_a_ref else Syntax.MENU if is_rebased else Syntax.HTML
                        yield piece.link(span, role, syntax)

    def _heading_anchors(self, parsed: Parsed) -> list[str]:
        typographer = table(self._goldmark, "extensions").get("typographer")
        is_smart = typographer is not False and not table(typographer).get("disable")
        self._anchors += [self._slug(each.text) for each in parsed.headings if names_an_option(each)]
        anchors = []
        for heading in map(with_smart_dashes, parsed.headings) if is_smart else parsed.headings:
            # They are read from the markup, where the typographer has not changed them.
            attributes = _ATTRIBUTES.search(heading.markup.strip().rstrip("=-"))
            if named := attributes and id_among(attributes[0]):
                anchors.append(named)
                continue
            anchors.append(self._slug(_ATTRIBUTES.sub("", heading.text) if attributes else heading.text) or "heading")
            if holds_a_tag(heading):
                self._source.doubt("a shortcode in a heading")
        if table(self._goldmark, "parser").get("autodefinitiontermid") is True:
            anchors += (self._slug(term) for piece in self._source.pieces for term in _TERM.findall(piece.text))
        return slugs.numbered(anchors)

    def _slug(self, title: str) -> str:
        parser, title = table(self._goldmark, "parser"), "".join(filter(str.isprintable, title)).strip().lower()
        match parser.get("autoidtype") or parser.get("autoheadingidtype"):
            case "blackfriday":
                return re.sub(r"[\W_]+", "-", title).strip("-")
            case "github-ascii":
                title = without_accents(title, "NFD").encode("ascii", "ignore").decode()
        return re.sub(r"[^\w -]", "", title).replace(" ", "-")


def _writes_headings(template: str) -> bool:
    renders_data = _RENDERS_MARKDOWN.search(template) and re.search(r"\brange\b|\.Data\b|Remote", template)
    return bool(renders_data or re.search(r"""(?m)(?:^[ \t]*|"|\}\})#{1,6} |<script""", template))
