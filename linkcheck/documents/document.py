"""What every parser returns."""

from dataclasses import dataclass, field

from linkcheck.model import Role


@dataclass(slots=True)
class Document:
    """Links as columns in document order, with the anchors that other links may name."""

    hrefs: list[str] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # Each address is written at or soon after this offset.
    anchors: list[str] = field(default_factory=list)
    base: str | None = None
    forward: str | None = None
    canonical: str | None = None
    title: str | None = None
    scripted: bool = False

    def add(self, href: str, role: Role, start: int) -> None:
        self.hrefs.append(href)
        self.roles.append(role)
        self.starts.append(start)
