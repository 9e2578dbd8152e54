"""A file read again, to turn the spans of its links into lines and columns."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Self

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.documents.positions import Lines
from linkcheck.files.tree import Tree, read_whole
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.problems import Place, Written
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link
from linkcheck.model.outcomes import Kind
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stopper
from linkcheck.parsing.forks import map_in_forks


class SourceFile:
    def __init__(self, path: str, body: bytes, encoding: str | None = None) -> None:
        self.path, self.body, self.format = path, body, format_of_file(path) or Format()
        self.text, self.encoding = self.format.decode(body, encoding)
        self.checksum = zlib.crc32(body)
        self._lines, self._counted = Lines(""), 0

    @classmethod
    def read(cls, tree: Tree, path: str, encoding: str | None = None) -> Self | None:
        try:
            return cls(path, read_whole(tree, path), encoding)
        except UnreadableError:
            return None

    def written(self, link: Link) -> Written | None:
        if link.span is None:
            return None
        spelling = self.text[slice(*link.span)]
        line, column = self._position(link.span[0] + len(spelling) - len(spelling.lstrip()))
        return Written(self.path, link, line, column, spelling, self.checksum)

    def _position(self, offset: int) -> tuple[int, int]:
        if offset >= self._counted:  # Lines are counted only about as far as they are needed.
            self._counted = 2 * offset + 2
            self._lines = Lines(self.text[: self._counted])
        return self._lines.position(offset)


def by_page(places: Iterable[Place]) -> dict[str, list[Place]]:
    pages = defaultdict(list)
    for place in places:
        if place.link:
            pages[place.page].append(place)
    return pages


def written_in_page(site: Site, mounts: Mounts, url: str, indexes: Collection[int]) -> dict[int, Written | None]:
    """Find links of a checked file. None are found for a web page, or if the file has changed meanwhile."""
    host, page, content = mounts.find(url), site.pages[url], site.content_of(url)
    if not (host and indexes and (file := SourceFile.read(host.tree, host.path_of(url), content.encoding))):
        return {}
    if content.checksum != file.checksum:
        return {}
    links = page.links(indexes)
    # A web page's spans were too costly to keep from the start.
    if page.kind is Kind.PAGE and file.format.is_web_page and all(link.span is None for link in links.values()):
        located = file.format.locate(file.text, {index: link.href for index, link in links.items()})
        links = {
            each: located[each] for each in links if each < len(located) and located[each].href == links[each].href
        }
    files: dict[str | None, SourceFile] = {None: file}
    files |= {
        path: included
        for path in {link.path for link in links.values() if link.path}
        if (included := SourceFile.read(host.tree, path))
        and included.checksum == (content.included or {}).get(path, included.checksum)
    }
    return {index: files[link.path].written(link) for index, link in links.items() if link.path in files}


def locate(site: Site, mounts: Mounts, places: Iterable[Place], stopper: Stopper) -> None:
    """Give the places in checked files their lines and columns."""
    pages = by_page(places)

    def find(url: str) -> dict[int, Written | None]:
        return {} if stopper.is_overdue() else written_in_page(site, mounts, url, [each.index for each in pages[url]])

    on_the_disk = [url for url in pages if mounts.find(url)]
    for url, found in map_in_forks(find, on_the_disk, may_fork=mounts.are_on_the_disk):
        if stopper.is_overdue():
            return
        for place in pages[url]:
            if written := found.get(place.index):
                place.line = written.line if written.link.path is None else None
                place.link, place.written = written.link, place.written or written
