"""Folders given URLs, so that links in files resolve, and are crawled, as on any other site."""

import os
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes

from linkcheck import urls
from linkcheck.documents.dialects import Dialect
from linkcheck.files.generators import Owner
from linkcheck.files.tree import join

# A folder that is published nowhere gets a host under this name. It never reaches a resolver or a report.
PLACEHOLDER_DOMAIN = ".linkcheck.invalid"


class Mount(NamedTuple):
    url: str  # Ends in a slash.
    folder: str  # Nothing outside it is read.
    as_on_github: bool = False  # Else as on a static host.
    top: str | None = None  # Where links that begin with "/" start, if not at the root of the host.
    owner: Owner | None = None  # The site generator that builds it.

    @property
    def published(self) -> bool:
        return not urls.origin(self.url).endswith(PLACEHOLDER_DOMAIN)

    @property
    def is_published_site(self) -> bool:
        return self.published and not self.as_on_github

    def path_of(self, url: str) -> str:
        return join(self.folder, os.fsdecode(unquote_to_bytes(urls.without_query(url)[len(self.url) :])))

    def url_of(self, path: str) -> str:
        return self.url + escape(path[len(self.folder) :].lstrip("/"))

    def dialect_of(self, url: str) -> Dialect:
        dialect = self.owner.generator.dialect if self.owner else Dialect()
        return dialect._replace(mdx=True) if url.lower().endswith(".mdx") else dialect


class Mounts:
    def __init__(self, mounts: Iterable[Mount] = ()) -> None:
        self.all = sorted(mounts, key=lambda mount: -len(mount.url))
        self._working_directory = os.getcwd()

    def find(self, url: str) -> Mount | None:
        for mount in self.all:
            if url.startswith(mount.url) or urls.without_query(url) == mount.url[:-1]:
                return mount
        return None

    def holds(self, url: str) -> bool:
        """Say whether the address names something on disk, even above the root of its mount."""
        return self.find(url) is not None or _is_placeholder(url)

    def name(self, url: str) -> str:
        """Return what reports call an address: for a file, its path from the working directory."""
        if mount := self.find(url):
            below = unescape(urls.without_query(url)[len(mount.url) :])
            folder = _relative(mount.folder, self._working_directory)
            return (below or "./") if folder == "." else f"{folder}/{below}"
        if _is_placeholder(url):
            return _relative(unescape(urls.split(url).path), self._working_directory)
        return url


def escape(path: str) -> str:
    """Spell a path as a browser does, so that most links name their file's one address directly."""
    return quote(os.fsencode(path), safe="/!$&'()*+,;=:@[]|")


def unescape(path: str) -> str:
    return unquote(path, errors="surrogateescape")


def _is_placeholder(url: str) -> bool:
    return PLACEHOLDER_DOMAIN in url and urls.is_web(url) and urls.origin(url).endswith(PLACEHOLDER_DOMAIN)


@cache
def _relative(path: str, start: str) -> str:
    return os.path.relpath(path, start)
