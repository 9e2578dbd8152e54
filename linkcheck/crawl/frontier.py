"""The jobs that wait for their turn, in one lane for each host. It is unbounded, so adding never blocks."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from linkcheck.crawl.pace import Pace
from linkcheck.model.outcomes import Failure, Job

_MOST_READ_AHEAD = 16


class Attempt(NamedTuple):
    job: Job
    failures: int = 0


@dataclass(slots=True, eq=False)
class Lane:
    limit: int
    delay: float = 0  # Seconds between starts, which are drawn from half to one and a half times this.
    least_delay: float = 0  # From Crawl-delay.
    remote: bool = True  # The disk does not count toward --concurrency.
    pace: Pace | None = None  # It moves the limit.
    waiting: deque[Attempt] = field(default_factory=deque)
    in_flight: int = 0
    unread: int = 0  # Bodies that have arrived, and wait for the parser.
    not_before: float = 0
    paused_until: float = 0  # By the host's own wish.
    has_answered: bool = False
    timeouts: int = 0  # In a row.
    pauses: int = 0  # That the host has asked for in a row, with no answer in between.
    closed: Failure | None = None  # What its remaining jobs get instead of a request.

    @property
    def has_room(self) -> bool:
        # A host that is quicker than the parser must not fill the memory with bodies.
        return self.in_flight < self.limit and self.in_flight + self.unread < self.limit + _MOST_READ_AHEAD

    def pause(self, until: float) -> None:
        self.not_before = max(self.not_before, until)


class Frontier:
    def __init__(self, concurrency: int) -> None:
        self._room = concurrency
        self._busy: deque[Lane] = deque()  # The lanes that have jobs waiting, in the order of their turns.

    def add(self, lane: Lane, attempt: Attempt) -> None:
        if not lane.waiting:
            self._busy.append(lane)
        lane.waiting.append(attempt)

    def take_ready(self, now: float) -> Iterator[tuple[Lane, Attempt]]:
        """Hand out work to the hosts that have room, in turn, so that a slow one cannot park the others."""
        passed = 0
        while passed < len(self._busy) and self._room > 0:
            lane = self._busy[0]
            self._busy.rotate(-1)
            if lane.closed is None and (not lane.has_room or lane.not_before > now):
                passed += 1
                continue
            passed = 0
            attempt = lane.waiting.popleft()
            if not lane.waiting:
                self._busy.pop()
            lane.in_flight += 1
            if lane.remote:
                self._room -= 1
            if lane.delay or lane.least_delay:
                lane.pause(now + max(lane.delay * random.uniform(0.5, 1.5), lane.least_delay))
            yield lane, attempt

    def release(self, lane: Lane) -> None:
        lane.in_flight -= 1
        if lane.remote:
            self._room += 1

    def next_opening(self) -> float | None:
        """Return when the first lane opens that only time holds back."""
        if self._room <= 0:
            return None
        return min((lane.not_before for lane in self._busy if lane.has_room), default=None)
