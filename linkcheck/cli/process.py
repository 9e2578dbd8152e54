"""Being a process: the event loop, signals, the log, and the standard streams."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NoReturn, TypeVar

from linkcheck.cli.progress import show_progress
from linkcheck.context import Context
from linkcheck.redaction import Secrets
from linkcheck.results.escaping import printable
from linkcheck.settings import Settings
from linkcheck.targets import classify

_Result = TypeVar("_Result")


def run_attended(
    work: Callable[[Settings, Context], Coroutine[None, None, _Result]], settings: Settings, context: Context
) -> _Result:
    """Run to the end with progress on stderr. SIGINT and SIGTERM ask the work to stop, and it still reports."""
    if settings.verbose:
        _log_to_stderr(Secrets.of(settings))
    with asyncio.Runner(loop_factory=_loop_for(settings)) as runner:
        loop = runner.get_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, context.interrupted.set)
        live = sys.stderr.isatty() and not settings.verbose and os.environ.get("TERM") != "dumb"
        loop.create_task(show_progress(context.progress, live=live))
        return runner.run(work(settings, context))


def complain(message: str) -> None:
    print(printable(f"linkcheck: {message}"), file=sys.stderr, flush=True)


def write_stdout(content: str | bytes) -> None:
    """Write UTF-8 whatever the locale. A reader that has left, as `head` does, changes no exit code."""
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(content.encode(errors="replace") if isinstance(content, str) else content)
        sys.stdout.buffer.flush()


def exit_with(main: Callable[[], int]) -> NoReturn:
    # A crawl makes millions of objects and no cycles, so collecting them, or freeing them at exit, is waste.
    gc.freeze()
    gc.set_threshold(100_000)
    code = main()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(code)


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
