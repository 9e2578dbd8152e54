"""The folders that a crawl reads as if they were servers, each mounted at a URL."""

import os
from collections.abc import Iterable

from linkcheck.documents.document import Document
from linkcheck.files.tree import Tree
from linkcheck.model import urls
from linkcheck.model.destinations import Found, Miss, Unchecked
from linkcheck.model.links import Link
from linkcheck.model.outcomes import Failure, Outcome, Reply
from linkcheck.model.paths import escape, join, unescape
from linkcheck.publishers.publisher import FROM_THE_ROOT, Publisher

# A folder that is published nowhere is mounted under this name. It never reaches a resolver or a report.
_PLACEHOLDER_DOMAIN = ".linkcheck.invalid"


class Mount(Publisher):
    def __init__(self, tree: Tree, folder: str, url: str, top: str | None = None) -> None:
        """Links that begin with "/" start at `top`, if not at the URL's root."""
        super().__init__(tree, folder)
        self.url, self.has_real_url = url, not is_placeholder(url)
        self.top = top and self.url_of(join(top, ""))

    @property
    def site_url(self) -> str | None:
        """Where the folder's files will be served as they are, if that is known."""
        return None

    @property
    def has_a_base_path(self) -> bool:
        """True if other sites may be published beside it, on the same origin."""
        return False

    def path_of(self, url: str) -> str:
        return join(self.folder, unescape(urls.without_query(url)[len(self.url) :]))

    def url_of(self, path: str) -> str:
        return self.url + escape(path[len(self.folder) :].lstrip("/"))

    def resolve(self, href: str, base: str) -> str | None:
        """Return the URL that a browser would follow, or None if it cannot parse `href`."""
        if self.top and FROM_THE_ROOT.match(href):
            return urls.resolve("." + href.lstrip(), self.top)
        if href.lstrip().startswith("//") or (urls.is_absolute(href) and not self.has_real_url):
            return urls.resolve_whole(href)
        return urls.resolve(href, base)

    def rewrite(self, document: Document, page: str) -> list[str] | None:
        """Return what each link of a page becomes, or None if all are left as they are written."""
        return None

    def answer(self, url: str) -> Outcome | None:
        """Return the outcome, or None if `url` is a file's own address, so that the file is to be read.

        A file's other addresses, such as "dir/" and "page?v=2", redirect to its own, so it is read once.
        """
        served = self.serve(self.path_of(url))
        if isinstance(served, Found):
            own_address = self.url_of(served.path)
            return None if own_address == url else Reply(location=own_address)
        if isinstance(served, Miss):
            return Failure(served.reason, served.message or "", doubts=served.doubts)
        return served.reason if isinstance(served, Unchecked) else Reply()

    def answers(self, url: str) -> bool:
        return isinstance(self.answer(url), Reply | None)

    def has(self, path: str) -> bool:
        return self.answers(self.url_of(path))

    def other_names(self, path: str) -> list[str]:
        return [self.url_of(path)] if self.has_real_url else []

    def spell_url(self, url: str, like: Link, base: str) -> str:
        href = like.href.strip()
        return urls.in_the_style_of(href, url, base, self.top) + href[len(urls.without_query(href)) :]


class Mounts:
    def __init__(self, mounts: Iterable[Mount] = ()) -> None:
        self.all = sorted(mounts, key=lambda mount: -len(mount.url))
        self._by_origin: dict[str, list[Mount]] = {}
        for mount in self.all:
            self._by_origin.setdefault(urls.origin(mount.url), []).append(mount)
        # A revision is read through one pipe to git, which a crawl's workers cannot share.
        self.are_on_the_disk = all(each.tree.has_untracked_files for each in self.all)

    def find(self, url: str) -> Mount | None:
        for mount in self._by_origin.get(url[: url.find("/", len("https://"))], ()):
            if url.startswith(mount.url) or urls.without_query(url) == mount.url[:-1]:
                return mount
        return None

    def holds(self, url: str) -> bool:
        """Say whether the address names something on disk, even above the root of its mount."""
        return self.find(url) is not None or is_placeholder(url)

    def name(self, url: str) -> str:
        """Return what reports call an address: for a file, its path from the working directory."""
        if mount := self.find(url):
            return mount.name_of(mount.path_of(url))
        return os.path.relpath(unescape(urls.split(url).path)) if is_placeholder(url) else url


def is_placeholder(url: str) -> bool:
    return _PLACEHOLDER_DOMAIN in url and urls.is_web(url) and urls.origin(url).endswith(_PLACEHOLDER_DOMAIN)


def placeholder_url(number: int, folder: str = "/") -> str:
    """Mounting a folder at its own path lets a link that climbs out of it be seen to do so."""
    return f"https://folder{number}{_PLACEHOLDER_DOMAIN}{escape(join(folder, ''))}"
