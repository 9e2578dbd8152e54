"""What every Format returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from linkcheck.model.doubts import Doubt
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import AnchorRule


@dataclass(slots=True)
class Document:
    """Links in document order, with the anchors that other links may name."""

    hrefs: list[str] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)  # The same links with their positions, if those were found.
    details: list[Sequence[object]] = field(default_factory=list)  # Or those as columns, which are quicker to make.
    anchors: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    included: dict[str, int] = field(default_factory=dict)  # The checksum of each file that it takes text from.
    rule: AnchorRule = AnchorRule.EXACT
    doubts: tuple[Doubt, ...] = ()
    unreadable: str | None = None
    line_count: int = 0
    encoding: str | None = None
    base: str | None = None
    forward: str | None = None
    canonical: str | None = None
    title: str | None = None
    has_scripts: bool = False
    has_api_viewer: bool = False
    is_unfinished: bool = False
    lacks_content: bool = False
    upgrades_requests: bool = False
    robots: str = ""  # What its meta tags ask of crawlers.

    def with_links(self, links: Iterable[Link]) -> Self:
        self.links = list(links)
        self.hrefs, self.roles = [each.href for each in self.links], [each.role for each in self.links]
        return self
