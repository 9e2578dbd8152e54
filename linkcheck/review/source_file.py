"""A file read again, this time for the exact positions of its addresses."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Self

from linkcheck.crawl.survey import Survey
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.parsing import kind_of_file, parse
from linkcheck.documents.positions import Lines, span_of
from linkcheck.documents.text import decode
from linkcheck.errors import UnreadableError
from linkcheck.files.tree import Tree, read_whole
from linkcheck.judge.problems import Place, Written
from linkcheck.model import Role
from linkcheck.stopping import Stopper


class SourceFile:
    def __init__(self, path: str, body: bytes, dialect: Dialect) -> None:
        self.path, self.body, self._dialect = path, body, dialect
        self.text, self.encoding = decode(body, kind_of_file(path))

    @classmethod
    def read(cls, tree: Tree, path: str, dialect: Dialect | None = None) -> Self | None:
        try:
            return cls(path, read_whole(tree, path), dialect or Dialect())
        except UnreadableError:
            return None

    @cached_property
    def digest(self) -> int:
        return zlib.crc32(self.body)

    @cached_property
    def document(self) -> Document:
        try:
            return parse(self.text, kind_of_file(self.path), self._dialect, locate=True)
        except UnreadableError:
            return Document()

    def link(self, index: int) -> Written:
        document = self.document
        return self.written(document.hrefs[index], document.starts[index], document.roles[index])

    def written(self, href: str, start: int, role: Role = Role.RAW_PAGE) -> Written:
        bare = href.removeprefix("http://")
        # A bare www.example.com is written without the scheme that it is given.
        span = span_of(
            bare if bare.startswith("www.") and self.text.startswith(bare, start) else href, self.text, start
        )
        line, column = self._lines.position(span[0] + len(href) - len(href.lstrip()) if span else start)
        spelling = self.text[slice(*span)] if span else href
        return Written(self.path, href, role, line, column, span, spelling, self.digest)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)


def by_page(places: Iterable[Place]) -> dict[str, list[Place]]:
    pages = defaultdict(list)
    for place in places:
        if place.index is not None:
            pages[place.page].append(place)
    return pages


def written_in_page(survey: Survey, url: str, indexes: Collection[int]) -> dict[int, Written]:
    """Find links of a checked file. None are found for a web page, or if the file has changed meanwhile."""
    mount, page = survey.scope.mounts.find(url), survey.site.pages[url]
    if not mount or not (file := SourceFile.read(survey.tree, mount.path_of(url), mount.dialect_of(url))):
        return {}
    if file.document.hrefs != page.hrefs.unpack():
        return {}
    return {index: file.link(index) for index in sorted(indexes)}


def locate(survey: Survey, places: Iterable[Place], stopper: Stopper) -> None:
    """Give the places in checked files their lines and columns."""
    for url, in_page in by_page(places).items():
        if stopper.is_overdue():
            return
        found = written_in_page(survey, url, [place.index for place in in_page if place.index is not None])
        for place in in_page:
            if place.index is not None and (written := found.get(place.index)):
                place.line, place.written = written.line, place.written or written
