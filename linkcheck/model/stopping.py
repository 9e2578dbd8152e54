"""Ending a run early, on a signal or at --max-time, whichever step it is in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from linkcheck.model.reasons import StopReason

Stop = tuple[StopReason, str]  # The reason, and a sentence for the report.
_GRACE_SECONDS = 1.5  # For giving what was found its lines and suggestions.


class Stopper:
    def __init__(self) -> None:
        self._max_time: float | None = None
        self._deadline = self._signalled_at = float("inf")
        self._wake: Callable[[], object] | None = None

    def start(self, max_time: float | None) -> None:
        self._max_time = max_time
        self._deadline = monotonic() + (max_time or float("inf"))

    def interrupt(self) -> None:
        """Ask the run to stop. A signal handler may call this."""
        self._signalled_at = min(self._signalled_at, monotonic())
        if self._wake:
            self._wake()

    @property
    def stop(self) -> Stop | None:
        """Why the run is to stop, if it is."""
        if self._signalled_at <= (now := monotonic()):
            return StopReason.SIGNAL, "Stopped by a signal."
        if self._deadline <= now:
            return StopReason.MAX_TIME, f"Stopped at --max-time {self._max_time:g}."
        return None

    def is_overdue(self) -> bool:
        """Say whether even the finishing touches must now be left out."""
        return monotonic() > min(self._signalled_at, self._deadline) + _GRACE_SECONDS

    async def wait(self) -> None:
        """Return once the run is to stop."""
        signalled = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, signalled.set)
        try:
            while self.stop is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(signalled.wait(), min(self._deadline - monotonic(), 1))
        finally:
            self._wake = None
