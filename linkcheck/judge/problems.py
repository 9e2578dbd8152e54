"""Findings in the making. The judge opens them, the review fills them in, and then they are reported."""

from dataclasses import dataclass, field
from typing import NamedTuple

from linkcheck.judge.verdicts import Fault
from linkcheck.model import Role
from linkcheck.reasons import Severity


class Written(NamedTuple):
    """An address as it stands in a file."""

    path: str
    href: str
    role: Role
    line: int
    column: int
    span: tuple[int, int] | None  # In characters. None if it is spelled too oddly to be replaced.
    spelling: str
    digest: int  # Of the file, to notice if it changes.


@dataclass(slots=True)
class Place:
    """One link to a problem. A document that is itself the problem has one place, with no index."""

    page: str
    index: int | None
    href: str
    address: str
    anchor: str = ""
    line: int | None = None
    written: Written | None = None
    traced: bool = False  # `written` is in a source of the page, not in the page.
    suggestion: str | None = None
    certain: bool = False
    new: bool = True


@dataclass(slots=True)
class Problem:
    name: str  # The finding's url.
    on_disk: bool
    fault: Fault
    severity: Severity
    redirects: list[str]
    places: list[Place] = field(default_factory=list)
    group: str | None = None
    count: int = 0  # Of its places, before the list is cut.
