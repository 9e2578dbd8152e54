"""Ending a run early, on a signal or at --max-time, whichever step it is in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from linkcheck.model.reasons import StopReason

Stop = tuple[StopReason, str]  # The reason, and a sentence for the report.
_GRACE_SECONDS = 1.5  # For giving what was found its lines and suggestions.


class _BrokenOff(BaseException):
    """No handler of errors may take it for its own."""


class Stopper:
    def __init__(self) -> None:
        self._max_time: float | None = None
        self._deadline = self._signalled_at = float("inf")
        self._may_break_off = False

    def start(self, max_time: float | None) -> None:
        self._max_time = max_time
        self._deadline = monotonic() + (max_time or float("inf"))

    def interrupt(self) -> None:
        """Ask the run to stop. A signal handler, or another thread, may call this."""
        self._signalled_at = min(self._signalled_at, monotonic())

    @property
    def stop(self) -> Stop | None:
        """Why the run is to stop, if it is."""
        now = monotonic()
        if self._signalled_at <= now:
            return StopReason.SIGNAL, "Stopped by a signal."
        if self._deadline <= now:
            return StopReason.MAX_TIME, f"Stopped at --max-time {self._max_time:g}."
        return None

    def is_overdue(self) -> bool:
        """Say whether even the finishing touches must now be left out."""
        return monotonic() > min(self._signalled_at, self._deadline) + _GRACE_SECONDS

    @contextmanager
    def breakable(self) -> Iterator[None]:
        """Mark work that never looks at the clock, such as a parser's. `break_off` leaves the block at any point."""
        with suppress(_BrokenOff):
            self._may_break_off = True
            try:
                yield
            finally:
                self._may_break_off = False

    def break_off(self) -> None:
        """This is for the handler of an alarm, since only that can reach into a parser."""
        if self._may_break_off and self.stop:
            self._may_break_off = False
            raise _BrokenOff
