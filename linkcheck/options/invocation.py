"""What the command and the Action know about a run beyond its settings."""

from dataclasses import dataclass, field
from pathlib import Path

from linkcheck.model.progress import Progress
from linkcheck.model.stopping import Stopper


@dataclass(frozen=True)
class Invocation:
    from_file: frozenset[str] = frozenset()  # The settings that a config file chose. They are trusted less.
    gateway: str | None = None  # Where to look for a "localhost" that is not this container's.
    repository_urls: tuple[str, ...] = ()  # Links under these are looked up in the checkout.
    repository_url: str | None = None  # Such as https://github.com/owner/name. Unset, the git remote gives it.
    hints: tuple[str, ...] = ()  # What the caller wants the report to say besides.
    for_map: bool = False  # Keep the titles and digests that a map needs.
    for_patch: bool = False  # Return the fixes for the new findings as a patch.
    outputs: tuple[Path, ...] = ()  # The files that are to be written afterwards.
    stopper: Stopper = field(default_factory=Stopper)
    progress: Progress = field(default_factory=Progress)
