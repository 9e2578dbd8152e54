"""The seam between a folder and whatever shows it to readers: GitHub, a generator's site or a static server."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.files.tree import Entry, Tree, look_up
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.destinations import (
    AsWritten,
    Decided,
    Destination,
    Found,
    Local,
    Miss,
    Moved,
    Remote,
    Unchecked,
    Works,
    end_of,
)
from linkcheck.model.links import Link, is_a_placeholder
from linkcheck.model.paths import escape, is_inside, join, unescape
from linkcheck.model.reasons import Reason, Skip

_NOWHERE = "https://files.invalid"  # A browser's rules need an origin to resolve a path against.
FROM_THE_ROOT = re.compile(r"\s*/(?!/)")


class Publisher:
    holds_sources: ClassVar[bool] = False  # Its pages are what authors edit, and not what a build has written.
    holds_code: ClassVar[bool] = False  # What looks like a link may be only a part of one.

    def __init__(self, tree: Tree, folder: str) -> None:
        """Nothing outside `folder` is read."""
        self.tree, self.folder = tree, folder
        self.content = folder  # The main folder of its pages.

    def name_of(self, path: str) -> str:
        """Return what reports call a file: its path from the working directory."""
        if not is_inside(path, self.folder):
            return os.path.relpath(path)
        below = path[len(join(self.folder, "")) :]
        return (below or "./") if self._own_name == "." else f"{self._own_name}/{below}"

    def format_of(self, path: str) -> Format | None:
        """Return the Format in which a file is read, if it is read at all."""
        return format_of_file(path)

    def read(self, path: str, body: bytes) -> Document:
        document_format = self.format_of(path)
        assert document_format
        return document_format.read(body)

    def follow(self, link: Link, page: str) -> Destination:
        """Say where a link on the page at that path leads."""
        href = link.href
        if urls.is_absolute(href) or is_a_placeholder(href):
            return AsWritten(href)
        written, _, fragment = href.partition("#")
        if not written:
            return Found(page, fragment)
        if FROM_THE_ROOT.match(href):
            href, page = f".{href.lstrip()}", join(self.folder, "")
        if (url := urls.resolve(href, _NOWHERE + escape(page))) is None or not url.startswith(f"{_NOWHERE}/"):
            return AsWritten(url or href)
        return self.serve(unescape(urls.without_query(url)[len(_NOWHERE) :]), fragment)

    def serve(self, path: str, fragment: str = "") -> Found | Decided:
        """Say what a reader gets who asks for a path."""
        if not is_inside(path, self.folder):
            return Unchecked(Local(path), Skip.OUTSIDE_ROOT)
        try:
            for candidate in self._files_for(re.sub("//+", "/", path) if "//" in path else path):
                entry = look_up(self.tree, self.folder, candidate)
                if entry is Entry.OUTSIDE:
                    return Unchecked(Local(path), Skip.OUTSIDE_ROOT)
                if entry is Entry.NOT_CHECKED_OUT:
                    return Works(Local(path))
                if entry is Entry.FILE and not candidate.endswith("/"):
                    return Found(candidate, fragment, path if candidate.startswith(join(path, "")) else "")
            if look_up(self.tree, self.folder, path) is Entry.FOLDER:
                return self._serve_a_bare_folder(path, fragment)
        except OSError as error:
            return Miss(Local(path), f"Its folder cannot be read: {error.strerror}.", Reason.UNREADABLE)
        return Miss(Local(path), "No such folder." if path.endswith("/") else "No such file.")

    def has(self, path: str) -> bool:
        return isinstance(self.serve(path), Found | Works)

    def unreadable(self) -> Mapping[str, str]:
        """Say why each of its configs, menus and files of redirects was given up on, by path."""
        return {}

    def is_a_template(self, page: str) -> bool:
        """Say whether a page is a form for people to fill in, so that its links may be placeholders."""
        return False

    def is_only_a_partial(self, path: str) -> bool:
        """Say whether nobody reads a file here, given that a generator's page includes it."""
        return False

    def other_names(self, path: str) -> list[str]:
        """Return what else --exclude may call a path."""
        return []

    def files_behind(self, path: str) -> list[str]:
        """Return the files that a missing path may have been meant to name, the likeliest first."""
        return [path]

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        """Return what a link that misses should be by this publisher's own rules, and whether that is certain."""
        return None

    def spell(self, path: str, like: Link, page: str) -> str | None:
        """Return a link with its path changed so that it leads to `path`, or None if there is no way to write that."""
        href, top = like.href.strip(), _NOWHERE + escape(join(self.folder, ""))
        spelled = urls.in_the_style_of(href, _NOWHERE + escape(path), _NOWHERE + escape(page), top)
        return spelled + href[len(urls.without_query(href)) :]

    @cached_property
    def _own_name(self) -> str:
        return os.path.relpath(self.folder)

    def _files_for(self, path: str) -> list[str]:
        """Return the files that may be served for a path, in the order in which they are tried."""
        return [path]

    def _serve_a_bare_folder(self, path: str, fragment: str) -> Decided:
        return Works(Local(path))


class File(NamedTuple):
    """A file as one publisher shows it. Another may give it other anchors, and lead its links elsewhere."""

    publisher: Publisher
    path: str

    @property
    def name(self) -> str:
        return self.publisher.name_of(self.path)


Location = File | str  # A page or a link's target: a file of the workspace, or a URL of the crawl.


class Resolved(NamedTuple):
    """A link, with where it leads and who publishes what is there."""

    link: Link
    publisher: Publisher
    destination: Destination

    @property
    def named(self) -> str | Local:
        """What the link itself names, before any redirect."""
        match self.destination:
            case Found(path, _, folder):
                return Local(folder or path)
            case Moved(route):
                return Local(self.publisher.content + route)
            case Remote(url) | AsWritten(url):
                return url
        return self.destination.target

    @property
    def target(self) -> Location:
        named = self.named
        return File(self.publisher, named.path) if isinstance(named, Local) else named

    @property
    def end(self) -> File | None:
        """The file that a reader gets."""
        destination = self.destination
        return File(self.publisher, end_of(destination).path) if isinstance(destination, Found | Moved) else None

    @property
    def anchor(self) -> str:
        """The anchor that is to be looked for, if there is one."""
        destination = self.destination
        if isinstance(destination, Moved):
            destination = destination.to
        return anchor_in(destination.fragment) if isinstance(destination, Found | Remote) else ""
