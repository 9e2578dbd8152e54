"""The links and anchors of a VitePress page."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect, blank
from linkcheck.documents.document import Document
from linkcheck.documents.markdown_events import Heading
from linkcheck.hosts.building.front_matter import read_front_matter
from linkcheck.hosts.building.mdx_page import Components, imports_in
from linkcheck.hosts.building.page_source import PageSource, Piece, outside_code
from linkcheck.hosts.generators.vitepress_menus import front_matter_entries
from linkcheck.hosts.values import strings
from linkcheck.model.links import Role

INCLUDED = "include"  # The syntax of a file whose text is put in the page.
UNTOUCHED = "with a target"  # That of a Markdown link that some versions leave as it is written.
_INCLUDE = re.compile(
    r"<!--\s*@include:\s*(?P<file>[^#{\n]+?)(?:#(?P<region>\S+?))?(?:\{(?P<first>\d{0,9}),(?P<last>\d{0,9})\})?\s*-->"
)
_SNIPPET = re.compile(r"\n[ \t]*<<< +(?P<file>[^#{\[\n]*\.\w+)(?=[#{\s]|$)")
_NOT_SHOWN = re.compile(r"<(script|style)\b[^>]*>(?s:.*?)</\1>|\n[ \t]*:::+(?=[ \t\r]*\n)")
_TAG = re.compile(r"<([A-Z]\w*|[a-z]\w*(?:-\w+)+)[\s/>]")
_BOUND_ID = re.compile(r"\s(?:v-bind)?:id=|<!--\s*@content\s*-->")
_TARGET = re.compile(r"[^)\n]*\)\{[^{}\n]*\b(?:target|download)\b")
_ID = re.compile(r"""(?:^|\s)(?:#|id=["']?)([^\s"']+)""")
_EMOJI = re.compile(r":[a-z0-9_+-]+:")
_SEPARATORS = re.compile(r"""[\s~`!@#$%^&*()\-_+=[\]{}|\\;:"'\u201c\u201d\u2018\u2019<>,.?/]+""")
_BUILT_IN = ("Badge", "ClientOnly", "Content", "Teleport", "Transition", "Suspense", "VP")
_THEME_IDS = ("app", "VPContent")


def read_page(source: PageSource, content: str, components: Components, left: str, right: str) -> Document:
    """`content` is the source folder. A heading's attributes stand between `left` and `right`."""
    own = source.pieces[0]
    for pattern in (_INCLUDE, _SNIPPET):
        source.links += [own.link(each.span("file"), Role.ASSET, INCLUDED) for each in outside_code(pattern, own.text)]
    source.expand(_INCLUDE, partial(_included, source, content), in_code=True)
    imports: dict[str, str] = {}

    def hidden(match: re.Match[str], piece: Piece) -> list[Piece]:
        imports.update(imports_in(match[0]))
        return [piece.cut(*match.span())._replace(text=blank(match[0]))]

    source.expand(_NOT_SHOWN, hidden, in_code=False)
    front_matter = read_front_matter(source.text, source.path, ("layout", "link", "hero"))
    source.links += front_matter_entries(front_matter)
    layouts = [each for each in strings(front_matter.get("layout")) if each not in ("doc", "page", "home")]
    text = "".join(each.text for each in source.pieces)
    for tag in dict.fromkeys([*layouts, *(each[1] for each in outside_code(_TAG, text))]):
        name = "".join(word[:1].upper() + word[1:] for word in tag.split("-"))
        module = imports.get(name) or components.everywhere.get(name)
        if components.may_emit_ids(module, source.path) if module else not name.startswith(_BUILT_IN):
            source.more_anchors_from = f"the component {tag}"
    if any(outside_code(_BOUND_ID, text)):
        source.more_anchors_from = "the page's Vue code"
    parsed = source.parse(Dialect(components=True))
    parsed.document.with_links(
        each._replace(syntax=UNTOUCHED)
        if each.span and not (each.syntax or each.path) and _TARGET.match(source.text, each.span[1])
        else each
        for each in parsed.document.links
    )
    footnotes = [f"{kind}{number + 1}" for number in range(len(parsed.footnotes)) for kind in ("fn", "fnref")]
    anchors = _anchors(parsed.headings, re.compile(rf"(?<!\\){re.escape(left)}([^{{}}`]+){re.escape(right)}[\s#]*$"))
    return source.document(parsed.document, [*anchors, *parsed.explicit_ids, *footnotes, *_THEME_IDS])


def file_named(name: str, written_in: str, content: str) -> str:
    start, name = (content, name[1:]) if name.startswith("@") else (os.path.dirname(written_in), name)
    return os.path.normpath(f"{start}/{name}")


def _included(source: PageSource, content: str, include: re.Match[str], piece: Piece) -> list[Piece] | None:
    is_part = include["region"] is not None or include["first"] is not None
    whole = source.read(file_named(include["file"], piece.path, content), keep_front_matter=is_part)
    if whole is None:
        if any(each.start() == include.start() for each in outside_code(_INCLUDE, piece.text)):
            source.more_anchors_from = f"the include of {include['file']}"
        return None
    if include["region"]:
        whole = _region(whole, include["region"])
    if include["first"] is None:
        return [whole]
    return whole.lines()[max(int(include["first"] or 1) - 1, 0) : int(include["last"]) if include["last"] else None]


def _region(whole: Piece, name: str) -> Piece:
    """The name of a heading stands for the whole file here, which has at least the anchors of its section."""
    start = re.search(rf"#?\bregion {re.escape(name)}(?![\w-]).*\n", whole.text)
    end = start and re.compile(rf"^.*endregion(?: {re.escape(name)}(?![\w-])|\W*$)", re.M).search(
        whole.text, start.end()
    )
    return whole.cut(start.end(), end.start()) if start and end else whole


def _anchors(headings: list[Heading], ending: re.Pattern[str]) -> Iterator[str]:
    names = []
    for heading in headings:
        attributes = ending.search(heading.markup)
        title = ending.sub("", heading.text) if attributes else heading.text
        if attributes and (named := _ID.search(attributes[1])):
            names.append(named[1])
            continue
        names.append(slug(title))
        # Only some names between colons are emoji, and only some versions spell out an entity.
        if _EMOJI.search(title):
            yield slug(_EMOJI.sub("", title))
        if re.search(r"&#?\w+;", heading.markup):
            yield slug(re.sub(r"<[^<>]*>|\]\([^()]*\)", "", ending.sub("", heading.markup)))
    yield from slugs.numbered(names)


def slug(title: str) -> str:
    plain = re.sub("[\u0300-\u036f\0-\x1f]", "", unicodedata.normalize("NFKD", title))
    return re.sub("^(?=[0-9])", "_", _SEPARATORS.sub("-", plain).strip("-")).lower()
