"""The links and anchors of an HTML page, read from lxml's stream of tags. No tree is built.

The stream carries no positions. When they are wanted, each attribute value that may hold an address is
stamped with its own offset before parsing. The parser then decides which of them are real attributes,
and not text in a comment or a script, and hands their offsets back with their values.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, cast

from lxml import etree

from linkcheck.documents import attributes as known
from linkcheck.documents.css import addresses_in_css
from linkcheck.documents.document import Document
from linkcheck.model import Role

IGNORE_ATTRIBUTE = "data-linkcheck-ignore"
_MAX_FORWARD_DELAY = 10  # A page that waits longer is there to be read.
_CHUNK = 2**18

_STAMPED_NAMES = {name for names in known.ADDRESS_ATTRIBUTES.values() for name in names} | {"content", "style"}
_NAME_ENDINGS = "|".join(sorted({name[-3:] for name in _STAMPED_NAMES}))
# Each pattern opens with a literal, which lets the search skip ahead instead of trying every character.
_VALUE_START = re.compile(rf"""=(?:(?<=(?i:{_NAME_ENDINGS})=)|(?<=\s=))\s*["']?""", re.ASCII)
_STYLE_START = re.compile(r"<(?i:style)(?=[\s>])[^<>]*>")
_STAMP = re.compile("\x02\\d+\x03")
_TITLE_END = re.compile(r"</title\s*>", re.IGNORECASE)
_ANY_ELEMENT = {"href": Role.PAGE, "src": Role.ASSET}


def parse_html(text: str, *, locate: bool = False, components: bool = False) -> Document:
    """Read a page. With `components`, as in MDX, `href` and `src` count on elements of any name."""
    lowered = text.encode().lower()
    # Being told of text and end tags doubles the cost of a page, and few pages have a use for them.
    thorough = IGNORE_ATTRIBUTE.encode() in lowered or (
        b"<style" in lowered and any(word in lowered for word in (b"url(", b"@import", b"image-set("))
    )
    del lowered
    reader = (_ThoroughReader if thorough else _TagReader)(locate, _ANY_ELEMENT if components else None)
    parser = etree.HTMLParser(target=cast(Any, reader), encoding="utf-8", huge_tree=True)
    for chunk in _stamped(text, styles=thorough) if locate else (text,):
        parser.feed(chunk.encode())
    parser.close()
    return reader.document


def title_of(text: str) -> str | None:
    if not (end := _TITLE_END.search(text)):
        return None
    head = etree.fromstring(text[: end.end()].encode(), etree.HTMLParser(encoding="utf-8"))
    titles = head.xpath("//title[not(ancestor::svg)]/text()") if head is not None else None
    return " ".join(str(titles[0]).split()) if isinstance(titles, list) and titles else None


def _stamped(text: str, styles: bool) -> Iterator[str]:
    offsets = [match.end() for match in _VALUE_START.finditer(text)]
    if styles:
        offsets = sorted(offsets + [match.end() for match in _STYLE_START.finditer(text)])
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

    def __init__(self, stamped: bool, other_elements: dict[str, Role] | None) -> None:
        self.document = Document()
        self._stamped = stamped
        self._other_elements = other_elements
        self._ignoring = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if not attributes:
            self.document.scripted |= tag == "script"
            return
        if "id" in attributes:
            self._add_anchor(attributes["id"])
        if "style" in attributes:
            self._add_css(attributes["style"])
        if tag == "a" and "name" in attributes:
            self._add_anchor(attributes["name"])
        if tag in ("link", "meta", "base", "script"):
            self._read_head_element(tag, attributes)
        elif roles := known.ADDRESS_ATTRIBUTES.get(tag, self._other_elements):
            self._add_attributes(attributes, roles)

    def close(self) -> None:
        """lxml requires this of a target."""

    def _read_head_element(self, tag: str, attributes: Mapping[str, str]) -> None:
        document = self.document
        if tag == "link":
            relations = set(attributes.get("rel", "").lower().split())
            role = known.role_of_link_element(relations)
            self._add_attributes(attributes, known.ADDRESS_ATTRIBUTES[tag] | {"href": role})
            if "canonical" in relations and "href" in attributes and document.canonical is None:
                document.canonical = self._unstamp(attributes["href"])[0]
        elif tag == "script":
            document.scripted = True
            self._add_attributes(attributes, known.ADDRESS_ATTRIBUTES[tag])
        elif tag == "base":
            if "href" in attributes and document.base is None:
                document.base = self._unstamp(attributes["href"])[0]
        elif "content" in attributes:
            self._read_meta(attributes)

    def _read_meta(self, attributes: Mapping[str, str]) -> None:
        content, start = self._unstamp(attributes["content"])
        if attributes.get("http-equiv", "").strip().lower() == "refresh":
            if refresh := known.address_in_refresh(content):
                href, offset, delay = refresh
                self._add(href, Role.PAGE, start + offset)
                if delay <= _MAX_FORWARD_DELAY and self.document.forward is None:
                    self.document.forward = href
        elif content and known.is_social_card(attributes):
            self._add(content, Role.ASSET, start)

    def _add_attributes(self, attributes: Mapping[str, str], roles: dict[str, Role]) -> None:
        for name in attributes:
            if name in roles:
                value, start = self._unstamp(attributes[name])
                if name.endswith("srcset"):
                    for href, offset in known.addresses_in_srcset(value):
                        self._add(href, Role.ASSET, start + offset)
                elif value or name == "href":
                    self._add(value, roles[name], start)

    def _add_css(self, stamped_css: str) -> None:
        css, start = self._unstamp(stamped_css)
        for href, offset in addresses_in_css(css):
            self._add(href, Role.ASSET, start + offset)

    def _add_anchor(self, name: str) -> None:
        self.document.anchors.append(self._unstamp(name)[0] if "\x02" in name else name)

    def _add(self, href: str, role: Role, start: int) -> None:
        self.document.add(href, Role.IGNORED if self._ignoring else role, start)

    def _unstamp(self, value: str) -> tuple[str, int]:
        if not self._stamped:
            return value, 0
        start = 0
        if stamp := _STAMP.match(value):
            start, value = int(stamp[0][1:-1]), value[stamp.end() :]
        # A value such as "?src=x" looks like an attribute, and has been stamped inside as well.
        return (_STAMP.sub("", value) if "\x02" in value else value), start


class _ThoroughReader(_TagReader):
    """Also follows text and end tags, for <style> elements and for the reach of IGNORE_ATTRIBUTE."""

    _ignored_depth = 0
    _css: list[str] | None = None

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
