"""The links and anchors of an HTML page, read from lxml's stream of tags. No tree is built.

The stream carries no positions. When they are wanted, each attribute value that may hold an address is
stamped with its own offset before parsing. The parser then decides which of them are real attributes,
and not text in a comment or a script, and hands their offsets back with their values.
"""

import heapq
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, cast

from lxml import etree

from linkcheck import actions
from linkcheck.documents import attributes as known
from linkcheck.documents.css import addresses_in_css
from linkcheck.documents.document import Document
from linkcheck.model import Role

IGNORE_ATTRIBUTE = "data-linkcheck-ignore"
_MAX_FORWARD_DELAY = 10  # A page that waits longer is there to be read.
_CHUNK = 2**17

_STAMPED_NAMES = {name for names in known.ADDRESS_ATTRIBUTES.values() for name in names} | {"content", "style"}
_NAME_ENDINGS = "|".join(sorted({name[-3:] for name in _STAMPED_NAMES}))
# Each pattern opens with a literal, which lets the search skip ahead instead of trying every character.
_VALUE_START = re.compile(rf"""=(?:(?<=(?i:{_NAME_ENDINGS})=)|(?<=\s=))\s*["']?""", re.ASCII)
_STYLE_START = re.compile(r"<(?i:style)(?=[\s>])[^<>]*>")
_STYLE_ELEMENT = re.compile(rb"<style.*?(?:</style>|\Z)", re.DOTALL)
_CSS_ADDRESS = re.compile(rb"url\(|@import|image-set\(")
_STAMP = re.compile("\x02([0-9]{1,12})\x03")
_TITLE_END = re.compile(r"</title\s*>", re.IGNORECASE)
_ANY_ELEMENT = {"href": Role.PAGE, "src": Role.ASSET}
_TELLING_ELEMENTS = frozenset((*known.ADDRESS_ATTRIBUTES, "meta", "base"))
_RARE_ON_A_LINK = frozenset(("name", "ping", "xlink:href", "onclick", *actions.ATTRIBUTES))
_PAGE = Role.PAGE  # Looking a member up on its enum takes as long as the rest of a link.


def parse_html(text: str, *, locate: bool = False, components: bool = False) -> Document:
    """Read a page. With `components`, as in MDX, `href` and `src` count on elements of any name."""
    lowered = text.encode().lower()
    # Being told of text and end tags doubles the cost of a page, and few pages have a use for them.
    thorough = IGNORE_ATTRIBUTE.encode() in lowered or any(map(_CSS_ADDRESS.search, _STYLE_ELEMENT.findall(lowered)))
    del lowered
    reader, parser = _parser_for(_ThoroughReader if thorough else _TagReader, threading.get_ident())
    document = reader.begin(_ANY_ELEMENT if components else None)
    try:
        for chunk in _stamped(text, styles=thorough) if locate else (text,):
            parser.feed(chunk.encode())
    finally:
        parser.close()
    return document


def title_of(text: str) -> str | None:
    if not (end := _TITLE_END.search(text)):
        return None
    head = etree.fromstring(text[: end.end()].encode(), etree.HTMLParser(encoding="utf-8"))
    titles = head.xpath("//title[not(ancestor::svg)]/text()") if head is not None else None
    return " ".join(str(titles[0]).split()) if isinstance(titles, list) and titles else None


@lru_cache(maxsize=16)
def _parser_for(reader_type: type["_TagReader"], thread: int) -> tuple["_TagReader", etree.HTMLParser]:
    """Making a parser costs as much as reading a small page, so each thread keeps its own."""
    reader = reader_type()
    return reader, etree.HTMLParser(target=cast(Any, reader), encoding="utf-8", huge_tree=True)


def _stamped(text: str, styles: bool) -> Iterator[str]:
    offsets: Iterable[int] = map(re.Match.end, _VALUE_START.finditer(text))
    if styles:
        offsets = heapq.merge(offsets, map(re.Match.end, _STYLE_START.finditer(text)))
    pieces, copied, flushed = [], 0, 0
    for offset in offsets:
        pieces.append(f"{text[copied:offset]}\x02{offset}\x03")
        copied = offset
        if copied - flushed > _CHUNK:
            yield "".join(pieces)
            pieces, flushed = [], copied
    yield "".join(pieces) + text[copied:]


class _TagReader:
    """An lxml parser target that is told of start tags only."""

    def begin(self, other_elements: dict[str, Role] | None) -> Document:
        self.document = Document()
        self._other_elements = other_elements
        self._ignoring = False
        return self.document

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        # This runs for every element of the site. Most are a <span> or an <a> with nothing but a class or an href.
        if attributes:
            if "id" in attributes:
                self._add_anchor(attributes["id"])
            if "style" in attributes:
                self._add_css(attributes["style"])
        if tag == "a":
            if "href" in attributes and _RARE_ON_A_LINK.isdisjoint(attributes):
                self._add(attributes["href"], _PAGE)
            else:
                self._read_element(tag, attributes)
        elif tag in _TELLING_ELEMENTS or self._other_elements:
            self._read_element(tag, attributes)

    def close(self) -> None:
        """lxml requires this of a target."""

    def _read_element(self, tag: str, attributes: Mapping[str, str]) -> None:
        document = self.document
        roles = known.ADDRESS_ATTRIBUTES.get(tag) or self._other_elements or {}
        if tag == "a" and (
            any(name in attributes for name in actions.ATTRIBUTES)
            or actions.ASKS_TO_CONFIRM.search(attributes.get("onclick", ""))
        ):
            roles = roles | {"href": Role.ACTION}
        if tag == "a" and "name" in attributes:
            self._add_anchor(attributes["name"])
        elif tag == "script":
            document.scripted = True
        elif tag == "meta" and "content" in attributes:
            self._read_meta(attributes)
        elif tag == "base" and "href" in attributes and document.base is None:
            document.base = _unstamped(attributes["href"])[0]
        elif tag == "link" and "href" in attributes:
            relations = set(attributes.get("rel", "").lower().split())
            roles = roles | {"href": known.role_of_link_element(relations)}
            if "canonical" in relations and document.canonical is None:
                document.canonical = _unstamped(attributes["href"])[0]
        for name in attributes:
            if name in roles:
                self._read_attribute(name, attributes[name], roles[name])

    def _read_attribute(self, name: str, stamped: str, role: Role) -> None:
        value, start = _unstamped(stamped)
        if name.endswith("srcset"):
            for href, offset in known.addresses_in_srcset(value):
                self._add(href, role, start + offset)
        elif value or name == "href":
            self._add(value, role, start)

    def _read_meta(self, attributes: Mapping[str, str]) -> None:
        content, start = _unstamped(attributes["content"])
        if attributes.get("http-equiv", "").strip().lower() == "refresh":
            if refresh := known.address_in_refresh(content):
                href, offset, delay = refresh
                self._add(href, Role.PAGE, start + offset)
                if delay <= _MAX_FORWARD_DELAY and self.document.forward is None:
                    self.document.forward = href
        elif content and known.is_social_card(attributes):
            self._add(content, Role.ASSET, start)

    def _add_css(self, stamped: str) -> None:
        if "(" in stamped or "@" in stamped:
            css, start = _unstamped(stamped)
            for href, offset in addresses_in_css(css):
                self._add(href, Role.ASSET, start + offset)

    def _add_anchor(self, name: str) -> None:
        self.document.anchors.append(_unstamped(name)[0] if "\x02" in name else name)

    def _add(self, href: str, role: Role, start: int = 0) -> None:
        if "\x02" in href:
            href, start = _unstamped(href)
        document = self.document
        document.hrefs.append(href)
        document.roles.append(Role.IGNORED if self._ignoring else role)
        document.starts.append(start)


def _unstamped(value: str) -> tuple[str, int]:
    """Return a value as the page has it, and its offset if it was stamped."""
    start = 0
    if stamp := _STAMP.match(value):
        start, value = int(stamp[1]), value[stamp.end() :]
    # A value such as "?src=x" looks like an attribute, and has been stamped inside as well.
    return (_STAMP.sub("", value) if "\x02" in value else value), start


class _ThoroughReader(_TagReader):
    """Also follows text and end tags, for <style> elements and for the reach of IGNORE_ATTRIBUTE."""

    def begin(self, other_elements: dict[str, Role] | None) -> Document:
        self._ignored_depth = 0
        self._css: list[str] | None = None
        return super().begin(other_elements)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._ignoring or IGNORE_ATTRIBUTE in attributes:
            self._ignored_depth += 1
            self._ignoring = True
        if tag == "style":
            self._css = []
        super().start(tag, attributes)

    def data(self, text: str) -> None:
        if self._css is not None:
            self._css.append(text)

    def end(self, tag: str) -> None:
        if self._css is not None:
            self._add_css("".join(self._css))
            self._css = None
        if self._ignoring:
            self._ignored_depth -= 1
            self._ignoring = self._ignored_depth > 0
