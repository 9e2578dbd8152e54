"""The plain data that passes between the coordinator and its workers: a Job goes out, an Outcome returns."""

import json
import zlib
from collections.abc import Collection, Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from linkcheck.reasons import Reason, Skip

MAX_PAGE_BYTES = 32 * 2**20
MAX_SITEMAP_BYTES = 50 * 2**20  # This and the next are the sitemap protocol's.
MAX_SITEMAP_ADDRESSES = 50_000
MAX_URL_LENGTH = 8192
MAX_REDIRECTS = 20
MAX_NESTING = 20  # Of style sheets that import style sheets, and of sitemaps that list sitemaps.


class Kind(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"
    CSS = "css"
    SVG = "svg"
    SITEMAP = "sitemap"
    SOURCE = "source"  # Any other file of a repository. Its anchors are its line numbers.
    OTHER = "other"


PAGE_KINDS = frozenset({Kind.HTML, Kind.MARKDOWN})
KINDS_WITH_ANCHORS = PAGE_KINDS | {Kind.SVG, Kind.SOURCE}


class Role(IntEnum):
    """What a link is for."""

    PAGE = 0
    ASSET = 1
    RAW_PAGE = 2  # An HTML link inside Markdown, which site generators do not rewrite.
    SITEMAP = 3
    FORM = 4
    HINT = 5
    IGNORED = 6
    ACTION = 7  # Its element names another method than GET, or asks the user to confirm.


class Want(IntEnum):
    """What a job needs from an address."""

    STATUS = 0
    ANCHORS = 1
    LINKS = 2
    SITEMAP = 3
    TEXT = 4  # The body itself, for robots.txt.
    LIKENESS = 5


class Likeness(NamedTuple):
    """Enough of a page to recognise it at another address."""

    size: int
    digest: str


class Job(NamedTuple):
    """One hop: a request, or a look at the disk."""

    url: str
    want: Want
    own: bool = False
    not_found_page: Likeness | None = None  # What this site serves, with 200, when it has nothing.
    cookies: tuple[tuple[str, str], ...] = ()  # (url, Set-Cookie) pairs that the request must know of.
    fresh: bool = False  # Neither a remembered outcome nor a used connection will do.


class Unfollowed(NamedTuple):
    """Stands in for the address of a link that is settled without a request."""

    url: str
    reason: Skip | Reason


Address = str | Unfollowed


class Hrefs(bytes):
    """A page's addresses as written. Only findings need them, so they are kept compressed."""

    @classmethod
    def pack(cls, hrefs: Sequence[str]) -> Self:
        packer = zlib.compressobj(1, wbits=12, memLevel=4)  # Setting up the usual tables would take longest.
        return cls(packer.compress(json.dumps(hrefs).encode()) + packer.flush())

    def unpack(self) -> list[str]:
        hrefs: list[str] = json.loads(zlib.decompress(self))
        return hrefs


class Links(NamedTuple):
    """A document's links, as columns in document order."""

    addresses: list[Address]
    fragments: list[str]
    roles: bytes
    hrefs: Hrefs
    lines: Sequence[int]  # Empty for a file, which can be read again if a finding needs a position.


class Content(NamedTuple):
    """What is remembered of a body."""

    size: int
    anchors: Collection[str] = ()
    line_count: int = 0
    base: str | None = None
    forward: str | None = None  # Where a meta refresh leads.
    canonical: str | None = None
    scripted: bool = False
    title: str | None = None
    digest: str | None = None


class Reply(NamedTuple):
    """The server, or the disk, answered."""

    status: int | None = None  # None when no server was asked.
    kind: Kind = Kind.OTHER
    location: str | None = None  # Where a redirect leads, or the real name of a file.
    content: Content | None = None
    links: Links | None = None
    retry_after: float | None = None
    cookies: tuple[str, ...] = ()  # Set by a redirect.
    challenged: bool = False
    login: bool = False  # It is a login page.
    soft_404: bool = False
    remembered: bool = False  # From an earlier run.
    text: str = ""

    @property
    def succeeded(self) -> bool:
        return self.location is None and not self.challenged and 200 <= (self.status or 200) < 300

    @property
    def lacks_anchors(self) -> bool:
        """True of a document that may have anchors, and was not read for them."""
        return self.succeeded and not self.soft_404 and self.kind in KINDS_WITH_ANCHORS and self.content is None


class Failure(NamedTuple):
    """There is no answer that can be used."""

    reason: Reason
    message: str
    status: int | None = None
    passing: bool = False  # Another try may go better.
    doubtful: bool = False  # The fault may be on our side, so it proves nothing about the link.


Outcome = Reply | Failure | Skip
