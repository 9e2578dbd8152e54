"""The map as a sitemap.xml, or as an index and its parts when one file may not hold it."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from urllib.parse import quote
from xml.sax.saxutils import escape

from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.limits import MAX_SITEMAP_ADDRESSES, MAX_SITEMAP_BYTES
from linkcheck.results.escaping import printable
from linkcheck.views.site_map import SiteMap

_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Written by linkcheck map. -->\n'
_ROOM_FOR_THE_ROOT = 250


def as_sitemaps(site_map: SiteMap, name: str = "sitemap.xml") -> dict[str, str]:
    """Return each file's text by its name. The first is `name` itself."""
    published = [(node.url, node.noindex) for node in site_map.drawn.values() if node.url]
    if site_map.drawn and not published:
        raise UsageError("a sitemap.xml needs whole URLs. Say where the folder is published with --site-url.")
    comments = list(map(_comment, site_map.caveats))
    entries = [_entry("url", url) for url, noindex in published if not noindex]
    parts = list(_parts(entries, _ROOM_FOR_THE_ROOT + len("".join(comments).encode())))
    if len(parts) == 1:
        return {name: _document("urlset", comments + parts[0])}
    files = {f"{PurePath(name).stem}-{number}.xml": _document("urlset", part) for number, part in enumerate(parts, 1)}
    index = [_entry("sitemap", urls.folder(published[0][0]) + quote(each)) for each in files]
    return {name: _document("sitemapindex", comments + index), **files}


def _entry(tag: str, url: str) -> str:
    parts = urls.split(url)
    valid = parts.origin + quote(parts.path + parts.query, safe="%/:?=&@!$'()*+,;~")
    return f"  <{tag}><loc>{escape(valid)}</loc></{tag}>\n"


def _comment(sentence: str) -> str:
    """XML allows no "--" in a comment, so a flag is named as its key in a config file."""
    return f"  <!-- {re.sub('-{2,}', '', printable(sentence))} -->\n"


def _parts(entries: list[str], reserved: int) -> Iterator[list[str]]:
    part: list[str] = []
    size = reserved
    for entry in entries:
        if len(part) == MAX_SITEMAP_ADDRESSES or size + len(entry) > MAX_SITEMAP_BYTES:
            yield part
            part, size = [], reserved
        part.append(entry)
        size += len(entry)
    yield part


def _document(root: str, entries: list[str]) -> str:
    return f'{_PROLOGUE}<{root} xmlns="{_NAMESPACE}">\n{"".join(entries)}</{root}>\n'
