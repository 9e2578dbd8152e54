"""Counts that the crawl keeps current, for a display to read whenever it likes."""

from dataclasses import dataclass


@dataclass
class Progress:
    pages: int = 0
    links: int = 0
    answered: int = 0
    queued: int = 0
    failed: int = 0
