"""What the command and the Action know about a run beyond its settings."""

import asyncio
from dataclasses import dataclass, field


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
    configured_targets: bool = False  # A config file chose them, so they get no secrets and no leave.
    gateway: str | None = None  # Where to look for a "localhost" that is not this container's.
    repository_urls: tuple[str, ...] = ()  # Links under these are looked up in the checkout.
    outline: bool = False  # Keep the titles and digests that a map needs.
    interrupted: asyncio.Event = field(default_factory=asyncio.Event)
    progress: Progress = field(default_factory=Progress)
