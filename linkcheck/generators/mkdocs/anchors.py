"""The ids that Python-Markdown and its extensions give to the parts of a page."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any

from linkcheck.configs.values import Unknown, table
from linkcheck.documents import slugs
from linkcheck.documents.markdown import Parsed
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.kit.anchors import id_among
from linkcheck.generators.page_source import PageSource, outside_code

_EXTRAS = {"extra", "pymdownx.extra"}
_TAB = re.compile(r"""^[ \t]*(?:===[+!]* +"(.+)"|/{3,} *tab *\| *(.+))""", re.MULTILINE)
_FENCE_ID = re.compile(r"^[ \t>]*(?:```|~~~)[^\n{]*\{(?:[^\n}]*\s)?#([\w.:-]+)", re.MULTILINE)
_BLOCK = re.compile(r"^[ \t]*/{3,} *(?P<name>[\w-]+)(?P<argument>.*)(?P<options>(?:\n {4,}\S.*)*)", re.MULTILINE)
_ID_OF_A_BLOCK = re.compile(r"""\bid *[:=] *["']?([\w.:-]+)""")
_ATTRIBUTES = r"\{:?[ \t]*[#.\w][^{}\n]*\}"
_AT_THE_END = re.compile(rf"(?<!\s)\s++{_ATTRIBUTES}\s*$")
# They count right after an inline element, on a line of their own below a block, and at the end of a cell or a term.
_APPLIED = re.compile(
    rf"(?<=[)\]*_`>~^=+:]){_ATTRIBUTES}|(?<=\S)[ \t\r]*+\n[ \t>]*+{_ATTRIBUTES}(?=[ \t\r]*$)"
    rf"|(?<= ){_ATTRIBUTES}(?= *\||\s*\n *: )",
    re.MULTILINE,
)
_EMOJI = re.compile(r":[a-z0-9_+-]+:")
_LANGUAGE_OF_CODE = re.compile(r"^(?:#!|:::)[\w#.+-]* +")
# What an extension does to a heading's text outside code, as far as that changes its id.
_REPLACEMENTS = {
    "pymdownx.emoji": {_EMOJI.pattern: ""},
    "pymdownx.smartsymbols": {r"\(tm\)": "™", r"\([cr]\)": "©", r"<-->|(?<!-)-->|<--(?!-)": "→", r"\bc/o\b": "℅"},
    "smarty": {"(?<!-)---?(?!-)": "—"},
}


class Anchors:
    def __init__(self, source: PageSource, extensions: dict[str, Any] | None, plugins: dict[str, Any]) -> None:
        """`extensions` is None if the config is not known."""
        self._source, self._extensions, self._is_known = source, extensions or {}, extensions is not None
        self._has_attributes = self._has("attr_list") or "tags" in plugins  # Material's plugin turns it on.

    def of(self, parsed: Parsed, text: str) -> Iterator[str]:
        explicit = list(self._explicit(text))
        yield from (*explicit, *self._of_headings(parsed.headings, explicit), *self._of_tabs(text, parsed.headings))
        if self._has("footnotes"):
            separator = str(table(self._extensions, "footnotes").get("SEPARATOR", ":"))
            yield from (f"{kind}{separator}{each}" for each in parsed.footnotes for kind in ("fn", "fnref"))

    def _has(self, extra: str) -> bool:
        return not self._is_known or not self._extensions.keys().isdisjoint({extra, *_EXTRAS})

    def _explicit(self, text: str) -> Iterator[str]:
        if self._has_attributes and "{" in text:
            lists = (each[0][each[0].index("{") :] for each in outside_code(_APPLIED, text))
            yield from filter(None, map(id_among, lists))
        yield from _FENCE_ID.findall(text)
        if any(each.startswith("pymdownx.blocks") for each in self._extensions):
            for block in outside_code(_BLOCK, text):
                has_a_selector = block["name"] == "html" or block["name"].endswith("caption")
                yield from re.findall(r"#([\w-]+)", block["argument"]) if has_a_selector else ()
                yield from _ID_OF_A_BLOCK.findall(block[0] if has_a_selector else block["options"])

    def _of_headings(self, headings: list[Heading], explicit: list[str]) -> Iterator[str]:
        options = table(self._extensions, "toc")
        if (slug := _slugger(options)) is None:
            self._source.doubt("the function that toc.slugify names")
        named = {each: self._own_id(each) for each in headings}
        taken = {*explicit, *named.values()}
        latest: dict[str, str] = {}  # The count goes on from the last repeat.
        for heading in headings:
            if own_id := named[heading]:
                yield own_id
                continue
            title = self._title(heading)
            first = (slug or _ascii_slug)(title, str(options.get("separator", "-")))
            anchor = latest.get(first, first)
            while anchor in taken or not anchor:
                stem, number = found.groups() if (found := re.fullmatch(r"(.*)_([0-9]{1,9})", anchor)) else (anchor, 0)
                anchor = latest[first] = f"{stem}_{int(number) + 1}"
            taken.add(anchor)
            yield anchor
            if not self._is_known:
                yield unicode_slug(title)

    def _own_id(self, heading: Heading) -> str | None:
        attributes = self._has_attributes and "{" in heading.text and _AT_THE_END.search(heading.text)
        return id_among(attributes[0]) if attributes else None

    def _title(self, heading: Heading) -> str:
        """Return a heading's text as the extensions leave it."""
        title = heading.text
        if self._has_attributes and "{" in title:
            title = _AT_THE_END.sub("", title)
            for each in re.findall(rf"(?<=[)\]*_`>~^=+:]){_ATTRIBUTES}", heading.markup):
                title = title.replace(each, "")
        if "pymdownx.keys" in self._extensions and "++" in title:
            self._source.doubt("the name of a key in a heading" if re.search(r"\+\+\S+\+\+", title) else None)
        code = [each.strip() for each in re.findall(r"`+([^`]*[^`\s][^`]*)`", heading.markup)]
        parts = re.split(f"({'|'.join(map(re.escape, code))})", title) if code else [title]
        for name in _REPLACEMENTS.keys() & self._extensions.keys():
            for pattern, replacement in _REPLACEMENTS[name].items():
                parts[::2] = [re.sub(pattern, replacement, each) for each in parts[::2]]
        if "pymdownx.inlinehilite" in self._extensions:
            parts[1::2] = [_LANGUAGE_OF_CODE.sub("", each) for each in parts[1::2]]
        return "".join(parts)

    def _of_tabs(self, text: str, headings: list[Heading]) -> Iterator[str]:
        """Tabs are numbered, or named by their titles, which may follow their heading's anchor."""
        tabs, options = list(_TAB.finditer(text)), table(self._extensions, "pymdownx.tabbed")
        options = options | table(self._extensions, "pymdownx.blocks.tab")
        if not options.get("slugify"):
            for group in range(min(len(tabs), 50)):
                yield from (f"__tabbed_{group + 1}_{tab + 1}" for tab in range(min(len(tabs) - group, 12)))
            return
        slug = _slugger(options) or unicode_slug
        names, starts = [], [each.start for each in headings]
        for tab in tabs:
            above = bisect_right(starts, tab.start()) if options.get("combine_header_slug") else 0
            titles = [self._title(headings[above - 1])] if above else []
            names.append("-".join(slug(_EMOJI.sub("", each), "-") for each in (*titles, tab[1] or tab[2])))
        yield from slugs.numbered(names, "_")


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
