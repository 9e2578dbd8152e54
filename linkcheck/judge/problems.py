"""Findings in the making: first a place for each link that is at fault, and last the problems that they make up."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from linkcheck.judge.verdicts import Fault, Verdict, is_sound
from linkcheck.model.doubts import UNKNOWN_TOOL
from linkcheck.model.links import Link
from linkcheck.model.reasons import Reason, Severity, Skip
from linkcheck.model.redirects import Redirect
from linkcheck.model.report import History
from linkcheck.publishers.publisher import File, Location

ICONS = "#<use>"  # After a site's address, this names the one finding for all the icons that its pages lack.


class Written(NamedTuple):
    """An address as it stands in a file."""

    path: str
    link: Link
    line: int
    column: int
    spelling: str  # The text in the link's span.
    checksum: int  # Of the file, to notice if it changes.
    encoding: str  # In which the span counts.


class Suggestion(NamedTuple):
    """What to write in place of an address. With the span of a Written, it is an edit."""

    text: str
    is_certain: bool
    restores: bool = False  # It leads where the link led before the change, even if its anchor was dead then too.


@dataclass(slots=True)
class Place:
    """One link, and its own fault. A document that is itself at fault has a place with no link."""

    page: Location
    index: int
    link: Link | None
    target: Location
    name: str  # The url of its finding.
    fault: Fault
    severity: Severity
    anchor: str = ""
    end: File | None = None  # The workspace's file that the link leads to in the end.
    line: int | None = None
    written: Written | None = None
    traced: bool = False  # `written` is in a source of the page, not in the page.
    suggestion: Suggestion | None = None
    new: bool = True
    is_repeated: bool = False  # Another place stands for the same edit.
    was_in_doubt: bool = False  # Something beyond the sources has made it certain.
    history: History | None = None
    redirect: Redirect | None = None  # That would mend it.


@dataclass(slots=True)
class Problem:
    """The places that have the same url, reason and severity. The first speaks for all."""

    places: list[Place]
    on_disk: bool
    redirects: list[str]
    group: str | None = None
    near: str | None = None  # An anchor that exists, and is much like the missing one.
    count: int = 0  # Of its places, before the list is cut.
    pages: dict[Location, tuple[int, bool]] = field(default_factory=dict)  # Likewise on each page, and if one is new.

    def __post_init__(self) -> None:
        self.count, new = len(self.places), {place.page for place in self.places if place.new}
        amounts = Counter(each.page for each in self.places)
        self.pages = {page: (amount, page in new) for page, amount in amounts.items()}

    @property
    def name(self) -> str:
        return self.places[0].name

    @property
    def fault(self) -> Fault:
        return self.places[0].fault


@dataclass(slots=True)
class Tally:
    count: int
    first_page: str


class Judgement:
    """The verdicts other than "it works": a place for each fault, and a tally of what was skipped."""

    def __init__(self, overrides: Mapping[Reason, str]) -> None:
        self._overrides = overrides
        self.places: list[Place] = []
        self.skipped: dict[tuple[str, Skip], Tally] = {}

    def add(self, page: Location, index: int, link: Link | None, target: Location, name: str, fault: Fault) -> Place:
        """The place is not kept if the user has asked to ignore its reason."""
        level = self._overrides.get(fault.reason, fault.severity)
        place = Place(page, index, link, target, name, fault, fault.severity if level == "ignore" else Severity(level))
        if level != "ignore":
            self.places.append(place)
        return place

    def skip(self, name: str, reason: Skip, page_name: str) -> None:
        tally = self.skipped.get((name, reason)) or self.skipped.setdefault((name, reason), Tally(0, page_name))
        tally.count += 1
        tally.first_page = min(tally.first_page, page_name)

    def add_document(self, document: Location, name: str, verdict: Verdict) -> None:
        """A document that was to be read, and could not be, is a finding even if nothing links to it."""
        if isinstance(verdict, Skip):
            self.skipped.setdefault((name, verdict), Tally(1, name))
        elif verdict and not is_sound(verdict):
            self.add(document, 0, None, document, name, verdict)

    def add_partly_read(self, document: Location, name: str, why: str) -> None:
        message = f"It could not be read: {why[0].lower()}{why[1:].rstrip('.')}."
        self.add_document(document, name, Fault(Reason.UNREADABLE, message, own=True, doubts=(UNKNOWN_TOOL,)))
