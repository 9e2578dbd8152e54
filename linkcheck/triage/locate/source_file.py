"""A file read again, to turn the spans of its links into lines and columns."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.documents.positions import Lines
from linkcheck.files.tree import Tree, read_whole
from linkcheck.judge.problems import Place, Written
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link
from linkcheck.model.stopping import Stopper
from linkcheck.parsing.forks import map_in_forks
from linkcheck.publishers.publisher import File, Location
from linkcheck.triage.survey import Survey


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
        return Written(self.path, link, line, column, spelling, self.checksum, self.encoding)

    def _position(self, offset: int) -> tuple[int, int]:
        if offset >= self._counted:  # Lines are counted only about as far as they are needed.
            self._counted = 2 * offset + 2
            self._lines = Lines(self.text[: self._counted])
        return self._lines.position(offset)


def by_page(places: Iterable[Place]) -> dict[Location, list[Place]]:
    pages = defaultdict(list)
    for place in places:
        if place.link:
            pages[place.page].append(place)
    return pages


def written_in_page(survey: Survey, page: Location, links: Mapping[int, Link]) -> dict[int, Written | None]:
    """Find links of a checked file, by index. None are found for a web page, or if the file has changed meanwhile."""
    on_disk, content = survey.file_of(page), survey.content_of(page)
    real = survey.workspace.real_path(on_disk.path) if on_disk and links else None
    file = SourceFile.read(survey.tree, real, content.encoding) if real else None
    if file is None or content.checksum != file.checksum:
        return {}
    # A web page's spans were too costly to keep from the start.
    if file.format.is_web_page and all(link.span is None for link in links.values()):
        located = file.format.locate(file.text, {index: link.href for index, link in links.items()})
        links = {
            each: located[each] for each in links if each < len(located) and located[each].href == links[each].href
        }
    files: dict[str | None, SourceFile] = {None: file}
    for path in {link.path for link in links.values() if link.path}:
        included = SourceFile.read(survey.tree, path, content.encoding)
        if included and included.checksum == (content.included or {}).get(path, included.checksum):
            files[path] = included
    return {index: files[link.path].written(link) for index, link in links.items() if link.path in files}


def links_at(survey: Survey, path: str, line: int) -> Iterator[tuple[Location, int, Written]]:
    """Yield each link that is written on one line, with the page that shows it and its index there."""
    workspace, links = survey.workspace, dict[Location, Mapping[int, Link]]()
    for file in workspace.pages_showing([path]):
        links[file] = dict(enumerate(each.link for each in workspace.pages[file]))
    for url, built in survey.crawled.pages.items():
        if survey.name_of(url) == os.path.relpath(path):
            links[url] = built.links()
    for page, on_it in links.items():
        for index, written in written_in_page(survey, page, on_it).items():
            if written and written.line == line and workspace.real_path(written.path) == workspace.real_path(path):
                yield page, index, written


def locate(survey: Survey, places: Iterable[Place], stopper: Stopper) -> None:
    """Give the places in checked files their lines and columns."""
    pages = by_page(places)

    def find(page: Location) -> dict[int, Written | None]:
        links = {each.index: each.link for each in pages[page] if each.link}
        return {} if stopper.is_overdue() else written_in_page(survey, page, links)

    # Only a built page has to be parsed again, which makes a fork worth its start.
    built: list[Location] = [page for page in pages if isinstance(page, str) and survey.mounts.find(page)]
    found = dict(map_in_forks(find, built, stopper, stopper.is_overdue))
    found.update((page, find(page)) for page in pages if isinstance(page, File))
    for page, by_index in found.items():
        for place in pages[page]:
            if written := by_index.get(place.index):
                place.line = written.line if written.link.path is None else None
                place.link, place.written = written.link, place.written or written
