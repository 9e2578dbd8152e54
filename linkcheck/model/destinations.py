"""Where a link leads, as far as the files can tell."""

from collections.abc import Iterable
from typing import NamedTuple

from linkcheck.model.doubts import Doubt, May
from linkcheck.model.reasons import Reason, Skip


class Found(NamedTuple):
    """It leads to what a file becomes. The fragment is judged once that file has been read."""

    path: str
    fragment: str = ""


class Moved(NamedTuple):
    """It works only through one of the site's own redirects."""

    route: str  # The old one.
    to: Found


class AsWritten(NamedTuple):
    """It is resolved as in any document: it leaves the site, or holds a template's placeholder."""

    href: str


class Works(NamedTuple):
    """It works, and there is no file to read for it."""

    url: str


class Unchecked(NamedTuple):
    url: str
    reason: Skip


class Miss(NamedTuple):
    """It fails, or is in doubt if it has `doubts`."""

    url: str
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
Destination = Found | Moved | AsWritten | Decided
Address = str | Decided  # What a crawl keeps of a link: the URL to visit, if there is one.
