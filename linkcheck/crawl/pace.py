"""How many requests the site gets at once, judged by how long its pages take, in the manner of TCP Vegas.

A server with spare workers answers as quickly under more requests, however far away it is. A server that is full
only queues them, and its visitors wait in that queue too.
"""

from statistics import median

FIRST, MOST = 8, 32
_FEWEST_SAMPLES = 6
_QUICK, _QUEUED = 1.25, 1.6  # Times the wait on an idle server.
_JITTER = 0.02  # Seconds that are our own doing as much as the server's.


class Pace:
    def __init__(self, timeout: float) -> None:
        self.limit = FIRST
        self._timeout = timeout
        self._waits: list[float] = []
        self._since = 0.0  # Requests that started before the last change say nothing about the new limit.
        self._idle: float | None = None  # What a page takes when nothing is queued.
        self._has_queued = False
        self._before_the_cuts: tuple[int, float] | None = None  # The limit and the wait.

    def observe(self, started: float, wait: float, now: float) -> None:
        """Take note of a page that began to arrive `wait` seconds after it was asked for."""
        if started < self._since:
            return
        self._waits.append(wait)
        nears_the_timeout = wait > max(self._timeout / 4, 2 * min(self._waits))
        if nears_the_timeout or len(self._waits) >= max(self.limit, _FEWEST_SAMPLES):
            # Of the first requests, at least the quickest met no queue.
            self._idle = self._idle or min(self._waits)
            self._adjust(wait if nears_the_timeout else median(self._waits), self._idle)
            self._waits, self._since = [], now

    def observe_a_timeout(self, started: float, now: float) -> None:
        if started >= self._since:
            self.limit, self._has_queued = max(self.limit // 2, 1), True
            self._waits, self._since = [], now

    def _adjust(self, wait: float, idle: float) -> None:
        self._idle = min(idle, wait)
        if wait <= _QUEUED * idle + _JITTER:
            self._before_the_cuts = None
            if wait <= _QUICK * idle + _JITTER:
                self.limit = min(self.limit + 1 if self._has_queued else 2 * self.limit, MOST)
            return
        limit, earlier_wait = self._before_the_cuts = self._before_the_cuts or (self.limit, wait)
        if self.limit == 1 or (self.limit <= limit // 4 and wait > 0.7 * earlier_wait):
            # Far fewer requests were no quicker, so these pages are simply slower than the first ones.
            self._idle, self._before_the_cuts, self._has_queued = wait, None, False
        else:
            self.limit, self._has_queued = self.limit // 2, True
