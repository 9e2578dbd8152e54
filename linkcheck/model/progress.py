"""Counts that a run keeps current, for a display to read."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Progress:
    pages: int = 0
    links: int = 0
    answered: int = 0
    queued: int = 0
    failed: int = 0
    show: Callable[[], None] = lambda: None  # The run calls it often. A display decides when to draw.
