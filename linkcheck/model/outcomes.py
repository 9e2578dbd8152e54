"""The plain data that passes between the coordinator and its workers: a Job goes out, and an Outcome returns."""

from collections.abc import Collection, Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from linkcheck.model.doubts import Doubt
from linkcheck.model.packed_links import Links
from linkcheck.model.reasons import Reason, Skip


class Kind(Enum):
    """What a document is to a crawl, whatever its format."""

    PAGE = auto()  # It has links and anchors, and is counted and drawn.
    PART = auto()  # It has links, which count if a page of the site uses it. A style sheet is one.
    LIST = auto()  # Its addresses are checked, as a sitemap's are.
    ANCHORS = auto()  # Only its anchors matter, as with an SVG image.
    OTHER = auto()

    @property
    def has_anchors(self) -> bool:
        return self in (Kind.PAGE, Kind.ANCHORS)


class AnchorRule(Enum):
    """How a fragment is matched with a document's anchors."""

    EXACT = auto()
    GITHUB = auto()  # In any letter case, and lines count too.
    SVG = auto()
    LINES = auto()  # Only a fragment such as #L10 can miss.


class Want(IntEnum):
    """What a job needs from an address."""

    STATUS = 0
    ANCHORS = 1
    LINKS = 2
    SITEMAP = 3
    TEXT = 4  # The body itself, for robots.txt.
    LIKENESS = 5
    BYTES = 6  # The whole body, as Latin-1 in a reply's `text`.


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
    is_a_target: bool = False  # So it may be a sitemap.
    reads_a_pdf: bool = False
    of_a_list: bool = False  # It is own because a list is checked on its site, which is not crawled.
    awaited: tuple[str, ...] = ()  # The anchors that a rendered page lacked, and gets more time for.


class Content(NamedTuple):
    """What is remembered of a body."""

    size: int
    anchors: Collection[str] = ()
    rule: AnchorRule = AnchorRule.EXACT
    doubts: tuple[Doubt, ...] = ()  # What may add anchors that could not be read.
    unreadable: str | None = None  # A sentence on the part of it that was given up on.
    line_count: int = 0
    checksum: int | None = None  # Of a file, to notice if it changes before it is edited.
    included: Mapping[str, int] | None = None  # Likewise of each file that it includes, by path.
    encoding: str | None = None
    base: str | None = None
    forward: str | None = None  # Where a meta refresh leads.
    canonical: str | None = None  # If that is another address.
    has_scripts: bool = False
    has_api_viewer: bool = False
    is_unfinished: bool = False  # It leaves all or a part of itself to the browser.
    lacks_content: bool = False  # --content matches nothing on it.
    upgrades_requests: bool = False  # Its content security policy turns http: into https:.
    noindex: bool = False  # By a meta tag or X-Robots-Tag, as is the next.
    nofollow: bool = False
    title: str | None = None
    digest: str | None = None


class Reply(NamedTuple):
    """The server, or the disk, answered."""

    status: int | None = None  # None when no server was asked.
    kind: Kind = Kind.OTHER
    format: str | None = None
    location: str | None = None  # Where a redirect leads, or the real name of a file.
    content: Content | None = None
    links: Links | None = None
    retry_after: float | None = None
    cookies: tuple[str, ...] = ()  # Set by a redirect.
    challenged: bool = False
    login: bool = False  # It is a login page.
    robots_tag: str = ""  # The X-Robots-Tag header.
    upgrades_requests: bool = False
    wait: float | None = None  # The seconds until a page of the site began to arrive.
    soft_404: bool = False
    is_shown: bool = False  # Its status is no success, but a browser shows its page as any other.
    is_a_shell: bool = False  # A 404 whose body is only an application, which may well know the route.
    failure: str = ""  # A sentence on how the page failed after its status had been sent.
    remembered: bool = False  # From an earlier run.
    text: str = ""
    is_pdf: bool = False

    @property
    def succeeded(self) -> bool:
        return self.location is None and not self.challenged and (200 <= (self.status or 200) < 300 or self.is_shown)

    @property
    def lacks_anchors(self) -> bool:
        """True of a document that may have anchors, and was not read for them."""
        return self.succeeded and not self.soft_404 and self.kind.has_anchors and self.content is None


class Failure(NamedTuple):
    """There is no answer that can be used."""

    reason: Reason
    message: str
    status: int | None = None
    temporary: bool = False  # Another try may go better.
    doubts: tuple[Doubt, ...] = ()  # Why it may prove nothing about the link.


Outcome = Reply | Failure | Skip


def is_temporary(outcome: Outcome, accepted: Collection[int] = ()) -> bool:
    """Say whether another try may go better."""
    match outcome:
        case Failure(temporary=temporary):
            return temporary
        case Reply(status=int(status), challenged=False) if status not in accepted:
            return status in (408, 429) or 500 <= status < 600
    return False
