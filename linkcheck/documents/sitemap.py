"""The addresses in a sitemap: XML, an index, RSS, Atom or plain text, gzipped or not."""

import gzip
import io
import re
import zlib
from contextlib import suppress
from typing import cast

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.model.errors import UnreadableError
from linkcheck.model.limits import MAX_SITEMAP_ADDRESSES, MAX_SITEMAP_BYTES
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind
from linkcheck.model.text import decode

_GZIP = b"\x1f\x8b"
_XML_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]")
# By the name of the root element: where the addresses are, and what they are for.
_ENTRIES = {
    "urlset": ("*/{*}loc", Role.PAGE),
    "sitemapindex": ("*/{*}loc", Role.SITEMAP),
    "rss": ("channel/item/link", Role.PAGE),
    "RDF": ("{*}item/{*}link", Role.PAGE),
    "feed": ("{*}entry/{*}link", Role.PAGE),
}


class Sitemap(Format):
    name = "sitemap"
    kind = Kind.LIST

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        body = _inflated(body, MAX_SITEMAP_BYTES + 1)
        if len(body) > MAX_SITEMAP_BYTES:
            raise UnreadableError(f"The sitemap is past the limit of {MAX_SITEMAP_BYTES >> 20} MiB.")
        links = _lines_of(decode(body, charset).text) if _opens_with_an_address(body) else _entries_of(body)
        if len(links) > MAX_SITEMAP_ADDRESSES:
            raise UnreadableError(f"The sitemap is past the limit of {MAX_SITEMAP_ADDRESSES:,} URLs.")
        return Document().with_links(links)


FORMAT = Sitemap()


def is_a_sitemap(body: bytes, *, as_text_too: bool) -> bool:
    with suppress(UnreadableError):
        start = _inflated(body, 4096)[:4096].replace(b"\0", b"")
        is_xml = start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<") and _XML_ROOT.search(start) is not None
        return is_xml or ((as_text_too or body.startswith(_GZIP)) and _opens_with_an_address(start))
    return False


def _opens_with_an_address(body: bytes) -> bool:
    return body[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith((b"http://", b"https://"))


def _lines_of(text: str) -> list[Link]:
    return [Link(line.strip(), line=number) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


def _entries_of(xml: bytes) -> list[Link]:
    from lxml import etree

    try:
        root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"The sitemap is not well-formed XML: {error.msg}.") from None
    if (name := root.tag.rpartition("}")[2]) not in _ENTRIES:
        raise UnreadableError("This is not a sitemap: it is no <urlset>, <sitemapindex>, feed or list of URLs.")
    where, role = _ENTRIES[name]
    entries = [each for each in root.findall(where) if each.get("rel", "alternate") == "alternate"]
    if any(child.tag is etree.Entity for each in entries for child in each):
        raise UnreadableError("The sitemap uses entities of its own, which are not expanded.")
    return [
        Link((each.get("href") or each.text or "").strip(), role, line=cast(int, each.sourceline)) for each in entries
    ]


def _inflated(body: bytes, most: int) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(body)).read(most) if body.startswith(_GZIP) else body
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError(f"The sitemap's gzip is damaged: {error}.") from None
