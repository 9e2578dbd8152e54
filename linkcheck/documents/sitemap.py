"""The addresses in a sitemap.xml or a sitemap index, gzipped or not."""

import gzip
import io
import zlib
from typing import cast

from lxml import etree

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.model.errors import UnreadableError
from linkcheck.model.limits import MAX_SITEMAP_ADDRESSES, MAX_SITEMAP_BYTES
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind

_ROLES = {"urlset": Role.PAGE, "sitemapindex": Role.SITEMAP}


class Sitemap(Format):
    name = "sitemap"
    kind = Kind.LIST

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        return Document().with_links(_links_in(body))


FORMAT = Sitemap()


def _links_in(body: bytes) -> list[Link]:
    xml = _inflated(body) if body.startswith(b"\x1f\x8b") else body
    if len(xml) > MAX_SITEMAP_BYTES:
        raise UnreadableError(f"The sitemap is past the limit of {MAX_SITEMAP_BYTES >> 20} MiB.")
    try:
        root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"The sitemap is not well-formed XML: {error.msg}.") from None
    if (role := _ROLES.get(root.tag.rpartition("}")[2])) is None:
        raise UnreadableError("This is not a sitemap: it begins with neither <urlset> nor <sitemapindex>.")
    locations = root.findall("*/{*}loc")
    if len(locations) > MAX_SITEMAP_ADDRESSES:
        raise UnreadableError(f"The sitemap is past the limit of {MAX_SITEMAP_ADDRESSES:,} addresses.")
    if any(child.tag is etree.Entity for each in locations for child in each):
        raise UnreadableError("The sitemap uses entities of its own, which are not expanded.")
    return [Link((each.text or "").strip(), role, line=cast(int, each.sourceline)) for each in locations]


def _inflated(body: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SITEMAP_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError(f"The sitemap's gzip is damaged: {error}.") from None
