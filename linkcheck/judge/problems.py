"""Findings in the making. The judge finds them, triage fills them in, and then they are reported."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from linkcheck.judge.verdicts import Fault
from linkcheck.model.links import Link
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.redirects import Redirect
from linkcheck.model.report import History

ICONS = "#<use>"  # After a site's address, this names the one finding for all the icons that its pages lack.


class Written(NamedTuple):
    """An address as it stands in a file."""

    path: str
    link: Link
    line: int
    column: int
    spelling: str  # The text in the link's span.
    checksum: int  # Of the file, to notice if it changes.


class Suggestion(NamedTuple):
    """What to write in place of an address. With the span of a Written, it is an edit."""

    text: str
    is_certain: bool


@dataclass(slots=True)
class Place:
    """One link to a problem. A document that is itself the problem has one place, with no link."""

    page: str
    index: int
    link: Link | None
    address: str
    anchor: str = ""
    line: int | None = None
    written: Written | None = None
    traced: bool = False  # `written` is in a source of the page, not in the page.
    suggestion: Suggestion | None = None
    new: bool = True


@dataclass(slots=True)
class Problem:
    name: str  # The finding's url.
    on_disk: bool
    fault: Fault
    severity: Severity
    redirects: list[str]
    places: list[Place] = field(default_factory=list)
    was_in_doubt: bool = False  # Something beyond the sources has made it certain.
    group: str | None = None
    redirect: Redirect | None = None  # That would mend it.
    history: History | None = None
    count: int = 0  # Of its places, before the list is cut.
    pages: dict[str, tuple[int, bool]] = field(default_factory=dict)  # Likewise on each page, and whether one is new.

    def count_places(self) -> None:
        self.count, new = len(self.places), {place.page for place in self.places if place.new}
        self.pages = {url: (amount, url in new) for url, amount in Counter(each.page for each in self.places).items()}


def severity_of(fault: Fault, overrides: Mapping[Reason, str]) -> Severity | None:
    """Return None for a fault that the user has asked to ignore."""
    level = overrides.get(fault.reason, fault.severity)
    return None if level == "ignore" else Severity(level)
