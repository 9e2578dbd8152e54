"""The seam between a folder and everything else."""

import re
from collections.abc import Mapping
from typing import ClassVar

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.files.tree import Entry, Tree, look_up
from linkcheck.model import urls
from linkcheck.model.destinations import Address
from linkcheck.model.links import Link
from linkcheck.model.outcomes import Failure, Outcome, Reply
from linkcheck.model.paths import escape, join, unescape
from linkcheck.model.reasons import Reason, Skip

# A folder that is published nowhere gets a host under this name. It never reaches a resolver or a report.
PLACEHOLDER_DOMAIN = ".linkcheck.invalid"
_FROM_THE_ROOT = re.compile(r"\s*/(?!/)")


class Host:
    """Answers for a folder as some server would. The folder is mounted at a URL, so links in it resolve as usual."""

    holds_sources: ClassVar[bool] = False  # Its pages are what authors edit, and not what a build has written.
    holds_code: ClassVar[bool] = False  # What looks like a link may be only a part of one.
    previews_own_sites: ClassVar[bool] = False  # Its links to the repository's sites are judged by their sources.

    def __init__(self, tree: Tree, folder: str, url: str, top: str | None = None) -> None:
        """Nothing outside `folder` is read. Links that begin with "/" start at `top`, if not at the URL's root."""
        self.tree, self.folder, self.url = tree, folder, url
        self.top = top and self.url_of(join(top, ""))
        self.content = top or folder  # The main folder of its pages.
        self.has_real_url = not is_placeholder(url)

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

    def format_of(self, path: str) -> Format | None:
        """Return the Format in which a file is read, if it is read at all."""
        return format_of_file(path)

    def read(self, path: str, body: bytes) -> Document:
        document_format = self.format_of(path)
        assert document_format
        return document_format.read(body)

    def resolve(self, href: str, base: str) -> str | None:
        """Return the URL that a browser would follow, or None if it cannot parse `href`."""
        if self.top and _FROM_THE_ROOT.match(href):
            return urls.resolve("." + href.lstrip(), self.top)
        if href.lstrip().startswith("//"):
            return urls.resolve("https:" + href.lstrip())
        return urls.resolve(href, None if urls.is_absolute(href) and not self.has_real_url else base)

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        """Return what each link of a page becomes, or None if all are left as they are written."""
        return None

    def answer(self, url: str) -> Outcome | None:
        """Return the outcome, or None if `url` is a file's own address, so that the file is to be read.

        A file's other addresses, such as "dir/" and "page?v=2", redirect to its own, so it is read once.
        """
        path = self.path_of(url)
        try:
            for candidate in self._files_for(re.sub("//+", "/", path)):
                entry = look_up(self.tree, self.folder, candidate)
                if entry is Entry.OUTSIDE:
                    return Skip.OUTSIDE_ROOT
                if entry is Entry.NOT_CHECKED_OUT:
                    return Reply()
                if entry is Entry.FILE and not candidate.endswith("/"):
                    own_address = self.url_of(candidate)
                    return None if own_address == url else Reply(location=own_address)
            if look_up(self.tree, self.folder, path) is Entry.FOLDER:
                return self._answer_for_a_folder()
        except OSError as error:
            return Failure(Reason.UNREADABLE, f"Its folder cannot be read: {error.strerror}.")
        return Failure(Reason.NOT_FOUND, "No such folder." if path.endswith("/") else "No such file.")

    def has(self, url: str) -> bool:
        return isinstance(self.answer(url), Reply | None)

    def unreadable(self) -> Mapping[str, str]:
        """Say why each of its configs, menus and files of redirects was given up on, by path."""
        return {}

    def is_a_template(self, page: str) -> bool:
        """Say whether a page is a form for people to fill in, so that its links may be placeholders."""
        return False

    def climbs_to_nothing(self, href: str, page: str) -> bool:
        """Say whether a link that leaves this host's folder is likely to be dead."""
        return False

    def is_only_a_partial(self, path: str) -> bool:
        """Say whether nobody reads a file on this host, given that a generator's page includes it."""
        return False

    def other_names(self, url: str) -> list[str]:
        """Return what else --exclude may call an address."""
        return [url] if self.has_real_url else []

    def files_behind(self, url: str) -> list[str]:
        """Return the files that a missing address may have been meant to name, the likeliest first."""
        return [self.path_of(url)]

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        """Return what a link that misses should be by this host's own rules, and whether that is certain."""
        return None

    def spell(self, url: str, like: Link, base: str) -> str | None:
        """Return a link with its path changed so that it leads to `url`, or None if there is no way to write that."""
        href = like.href.strip()
        return urls.in_the_style_of(href, url, base, self.top) + href[len(urls.without_query(href)) :]

    def _files_for(self, path: str) -> list[str]:
        """Return the files that may be served for a path, in the order in which they are tried."""
        raise NotImplementedError

    def _answer_for_a_folder(self) -> Outcome:
        raise NotImplementedError


def is_placeholder(url: str) -> bool:
    return PLACEHOLDER_DOMAIN in url and urls.is_web(url) and urls.origin(url).endswith(PLACEHOLDER_DOMAIN)


def placeholder_url(number: int, folder: str = "/") -> str:
    """Mounting a folder at its own path lets a link that climbs out of it be seen to do so."""
    return f"https://folder{number}{PLACEHOLDER_DOMAIN}{escape(join(folder, ''))}"
