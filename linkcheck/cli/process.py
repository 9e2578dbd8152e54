"""Being a process: the event loop, signals, the log, and the standard streams."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from linkcheck.cli.progress import show_progress
from linkcheck.model.errors import UsageError
from linkcheck.model.stopping import Stopper
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import classify
from linkcheck.results.escaping import printable

_Result = TypeVar("_Result")


def run_with_progress(
    work: Callable[[Settings, Invocation], Coroutine[None, None, _Result]], settings: Settings, invocation: Invocation
) -> _Result:
    """Run to the end, with progress on stderr."""
    if settings.verbose:
        _log_to_stderr(Secrets.of(settings))
    with asyncio.Runner(loop_factory=_loop_for(settings)) as runner:
        if not settings.quiet:
            live = sys.stderr.isatty() and not settings.verbose and os.environ.get("TERM") != "dumb"
            runner.get_loop().create_task(show_progress(invocation.progress, live=live))
        return runner.run(work(settings, invocation))


@contextmanager
def signals_stop(stopper: Stopper) -> Iterator[None]:
    """Have SIGINT and SIGTERM ask the run to stop, so that it still writes its reports."""
    # The event loop's own handlers would go unheard while findings are reviewed and written.
    numbers = (signal.SIGINT, signal.SIGTERM)
    earlier = [signal.signal(number, lambda number, frame: stopper.interrupt()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, earlier, strict=True):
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


def _loop_for(settings: Settings) -> Callable[[], asyncio.AbstractEventLoop] | None:
    if not classify(settings.targets).urls or settings.render or settings.cluster:
        return None  # uvloop earns back its import only in a crawl of our own.
    import uvloop

    return uvloop.new_event_loop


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
