"""Where a link leads, as far as the files can tell."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from linkcheck.model.doubts import Doubt, May
from linkcheck.model.reasons import Reason, Skip


class Local(NamedTuple):
    """A path on the disk, which need not exist. A route that no file has lies in its site's content folder."""

    path: str
    fragment: str = ""


class Found(NamedTuple):
    """It leads to what a file becomes. The fragment is judged once that file has been read."""

    path: str
    fragment: str = ""
    folder: str = ""  # What the link names, if that is a folder which shows this file.


class Moved(NamedTuple):
    """It works only through one of the site's own redirects."""

    route: str  # The old one.
    to: Found


class AsWritten(NamedTuple):
    """It is resolved as in any document: it leaves the site, or holds a template's placeholder."""

    href: str


class Remote(NamedTuple):
    """Only the crawl can tell."""

    url: str
    fragment: str = ""


class Works(NamedTuple):
    """It works, and there is no file to read for it."""

    target: str | Local


class Unchecked(NamedTuple):
    target: str | Local
    reason: Skip


class Miss(NamedTuple):
    """It fails, or is in doubt if it has `doubts`."""

    target: str | Local
    message: str | None = None
    reason: Reason = Reason.NOT_FOUND
    doubts: tuple[Doubt, ...] = ()
    route: str | None = None  # The one that the site lacks.
    near: str | None = None  # A name that exists, and is much like the one that is written.

    @property
    def is_certain(self) -> bool:
        return self.reason is Reason.NOT_FOUND and not self.doubts

    def doubted(self, by: str | None, may: May = May.ROUTES) -> "Miss":
        """Add a doubt that holds for this link alone, if there is anything to cast one."""
        return self._replace(doubts=(Doubt(by, may), *self.doubts)) if by else self

    def with_doubts(self, doubts: Iterable[Doubt]) -> "Miss":
        return self._replace(doubts=tuple(dict.fromkeys((*self.doubts, *doubts))))


Decided = Works | Unchecked | Miss  # No request is needed to judge it.
Destination = Found | Moved | AsWritten | Remote | Decided
Address = str | Decided  # What a crawl keeps of a link: the URL to visit, if there is one.


def url_in(address: Address) -> str:
    """A crawl knows even its files by URLs."""
    return address if isinstance(address, str) else cast(str, address.target)


def end_of(destination: Found | Moved) -> Found:
    return destination.to if isinstance(destination, Moved) else destination
