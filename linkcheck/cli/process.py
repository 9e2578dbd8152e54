"""Being a process: the event loop, signals, the log, and the standard streams."""

import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeVar

from linkcheck.cli.progress import showing
from linkcheck.model.errors import UsageError
from linkcheck.model.stopping import Stopper
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.results.escaping import printable

_Result = TypeVar("_Result")
_PATIENCE = 0.4  # The seconds that a parser gets to finish once the run is to stop.


def run_with_progress(
    work: Callable[[Settings, Invocation], _Result], settings: Settings, invocation: Invocation
) -> _Result:
    """Run to the end, with progress on stderr."""
    if settings.verbose:
        _log_to_stderr(Secrets.of(settings))
    if settings.max_time:
        signal.setitimer(signal.ITIMER_REAL, settings.max_time + _PATIENCE, _PATIENCE)
    live = sys.stderr.isatty() and not settings.verbose and os.environ.get("TERM") != "dumb"
    with nullcontext() if settings.quiet else showing(invocation.progress, live=live):
        return work(settings, invocation)


@contextmanager
def signals_stop(stopper: Stopper) -> Iterator[None]:
    """Have SIGINT and SIGTERM ask the run to stop, so that it still writes its reports."""

    def interrupt(number: int, frame: object) -> None:
        stopper.interrupt()
        signal.setitimer(signal.ITIMER_REAL, _PATIENCE, _PATIENCE)

    earlier = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
    earlier[signal.SIGALRM] = signal.signal(signal.SIGALRM, lambda number, frame: stopper.break_off())
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        for number, handler in earlier.items():
            signal.signal(number, handler)


def complain(message: str) -> None:
    with suppress(OSError):
        print(printable(f"linkcheck: {message}"), file=sys.stderr, flush=True)


def write_stdout(content: str | bytes) -> None:
    """Write UTF-8 whatever the locale. A reader that has left, as `head` does, changes no exit code."""
    try:
        sys.stdout.buffer.write(content.encode(errors="replace") if isinstance(content, str) else content)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        pass
    except OSError as error:
        raise UsageError(f"cannot write to stdout: {error.strerror}.") from None


class _Formatter(logging.Formatter):
    def __init__(self, secrets: Secrets) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        details = self.formatException(record.exc_info).splitlines() if record.exc_info else []
        return "\n".join(printable(self._secrets.hide(line)) for line in (record.getMessage(), *details))


def _log_to_stderr(secrets: Secrets) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(secrets))
    log = logging.getLogger("linkcheck")
    log.handlers = [handler]
    log.setLevel(logging.DEBUG)
