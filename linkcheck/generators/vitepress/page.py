"""The links and anchors of a VitePress page."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache, partial

from linkcheck.configs.values import strings
from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.kit.anchors import footnote_ids, id_among, without_accents
from linkcheck.generators.kit.components import Components, imports_in
from linkcheck.generators.kit.includes import numbered_lines, section_of
from linkcheck.generators.page_source import PageSource, Piece, blanked, outside_code
from linkcheck.generators.vitepress.menus import front_matter_entries
from linkcheck.model.links import Role, Syntax

_INCLUDE = re.compile(
    r"<!--\s*@include:\s*+(?P<file>[^#{\n]+?)(?:#(?P<region>\S+?))?(?:\{(?P<first>\d{0,9}),(?P<last>\d{0,9})\})?\s{0,99}+-->"
)
_SNIPPET = re.compile(r"\n[ \t]*<<< +(?P<file>[^#{\[\n]*\.\w+)(?=[#{\s]|$)")
_NOT_SHOWN = re.compile(r"(?m)^ {0,3}<(script|style)\b[^<>]*>(?:(?!^<\1)(?s:.))*?</\1>|\n[ \t]*:::+(?=[ \t\r]*\n)")
_REGION_MARK = re.compile(r"\b(?P<end>end)?region\b(?: (?P<name>\w[\w-]*))?")
_TAG = re.compile(r"<([A-Z]\w*|[a-z]\w*(?:-\w+)+)[\s/>]")
_BOUND_ID = re.compile(r"\s(?:v-bind)?:id=|<!--\s*@content\s*-->")
_TARGET = re.compile(r"[^)\n]*\)\{[^{}\n]*\b(?:target|download)\b")
_EMOJI = re.compile(r":[a-z0-9_+-]+:")
_SEPARATORS = re.compile(r"""[\s~`!@#$%^&*()\-_+=[\]{}|\\;:"'\u201c\u201d\u2018\u2019<>,.?/]+""")
_BUILT_IN = ("Badge", "ClientOnly", "Content", "Teleport", "Transition", "Suspense", "VP")
_THEME_IDS = ("app", "VPContent")


def read_page(source: PageSource, components: Components, left: str, right: str) -> Document:
    """A heading's attributes stand between `left` and `right`."""
    own = source.pieces[0]
    for pattern in (_INCLUDE, _SNIPPET):
        named = (each.span("file") for each in outside_code(pattern, own.text))
        source.links += (own.link(span, Role.ASSET, Syntax.INCLUDE) for span in named)
    source.expand(_INCLUDE, partial(_included, source), in_code=True)
    scripts = (each[0] for piece in source.pieces for each in outside_code(_NOT_SHOWN, piece.text))
    modules = components.everywhere | imports_in("\n".join(scripts))
    source.rewrite(lambda text: blanked(text, map(re.Match.span, outside_code(_NOT_SHOWN, text))))
    front_matter = source.front_matter("layout", "link", "hero")
    source.links += front_matter_entries(front_matter)
    layouts = [each for each in strings(front_matter.get("layout")) if each not in ("doc", "page", "home")]
    text = source.joined
    for tag in dict.fromkeys([*layouts, *(each[1] for each in outside_code(_TAG, text))]):
        name = "".join(word[:1].upper() + word[1:] for word in tag.split("-"))
        if name in modules:
            source.uses("the component", tag, components.effects_of(modules[name], source.path))
        elif not name.startswith(_BUILT_IN):
            source.uses("the component", tag)
    if any(outside_code(_BOUND_ID, text)):
        source.doubt("the page's Vue code")
    parsed = source.parse(Dialect(components=True))
    parsed.document.with_links(
        each._replace(syntax=Syntax.VERBATIM)
        if each.span and not (each.syntax or each.path) and _TARGET.match(source.text, each.span[1])
        else each
        for each in parsed.document.links
    )
    footnotes = footnote_ids(parsed, ("fn{number}", "fnref{number}", "footnote{number}", "footnote-ref{number}"))
    anchors = _anchors(parsed.headings, re.compile(rf"(?<!\\){re.escape(left)}([^{{}}`]+){re.escape(right)}[\s#]*$"))
    return source.document(parsed.document, [*anchors, *parsed.explicit_ids, *footnotes, *_THEME_IDS])


def file_named(name: str, written_in: str, content: str) -> str:
    start, name = (content, name[1:]) if name.startswith("@") else (os.path.dirname(written_in), name)
    return os.path.normpath(f"{start}/{name}")


def _included(source: PageSource, include: re.Match[str], piece: Piece) -> list[Piece] | None:
    path = file_named(include["file"], piece.path, source.sources.content)
    whole = source.read([path], keep_front_matter=include["first"] is not None)
    if whole is None:
        if include.start() not in _includes_outside_code(piece.text):
            return None
        source.doubt(f"the include of {include['file']}")
        source.links.append(piece.link(include.span("file"), Role.ASSET, Syntax.INCLUDE))
        return []
    if include["region"]:  # The name of a heading stands for the whole file, which has at least its section's anchors.
        whole = section_of(whole, include["region"], _REGION_MARK) or whole
    return [whole if include["first"] is None else numbered_lines(whole, include["first"], include["last"])]


@lru_cache(4)
def _includes_outside_code(text: str) -> set[int]:
    return {each.start() for each in outside_code(_INCLUDE, text)}


def _anchors(headings: list[Heading], ending: re.Pattern[str]) -> Iterator[str]:
    names = []
    for heading in headings:
        attributes = ending.search(heading.markup)
        title = ending.sub("", heading.text) if attributes else heading.text
        if named := attributes and id_among(attributes[1]):
            names.append(named)
            continue
        names.append(slug(title))
        # Only some names between colons are emoji, and only some versions spell out an entity.
        if _EMOJI.search(title):
            yield slug(_EMOJI.sub("", title))
        if re.search(r"&#?\w+;", heading.markup):
            yield slug(re.sub(r"<[^<>]*>|\]\([^()]*\)", "", ending.sub("", heading.markup)))
    yield from slugs.numbered(names)


def slug(title: str) -> str:
    plain = re.sub("[\0-\x1f]", "", without_accents(title))
    return re.sub("^(?=[0-9])", "_", _SEPARATORS.sub("-", plain).strip("-")).lower()
