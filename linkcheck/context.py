"""What the command and the Action know about a run beyond its settings."""

from dataclasses import dataclass, field
from pathlib import Path

from linkcheck.stopping import Stopper


@dataclass
class Progress:
    """Counts that the crawl keeps current, for a display to read whenever it likes."""

    pages: int = 0
    links: int = 0
    answered: int = 0
    queued: int = 0
    failed: int = 0


@dataclass(frozen=True)
class Context:
    from_file: frozenset[str] = frozenset()  # The settings that a config file chose. They are trusted less.
    gateway: str | None = None  # Where to look for a "localhost" that is not this container's.
    repository_urls: tuple[str, ...] = ()  # Links under these are looked up in the checkout.
    outline: bool = False  # Keep the titles and digests that a map needs.
    outputs: tuple[Path, ...] = ()  # The files that are to be written afterwards.
    stopper: Stopper = field(default_factory=Stopper)
    progress: Progress = field(default_factory=Progress)
