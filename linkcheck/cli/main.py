"""The `linkcheck` command as a process. It imports the rest late, so that its set-up holds for the imports too."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TextIO


def run() -> NoReturn:
    exit_with(lambda: main(sys.argv[1:]))


def main(arguments: list[str], gateway: str | None = None) -> int:
    from linkcheck.cli.commands import run_command

    return run_command(arguments, gateway)


def exit_with(work: Callable[[], int]) -> NoReturn:
    # Imports and crawls make millions of objects and few cycles, so collecting them, or freeing them at exit, is waste.
    gc.set_threshold(200_000)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # The search for them reads every installed package's metadata.
    sys.stdout, sys.stderr = _reopened(sys.stdout), _reopened(sys.stderr)
    code = work()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(code)


def _reopened(stream: TextIO | None) -> TextIO:
    """Without a buffer, as under PYTHONUNBUFFERED, the rest of a write is lost if anything interrupts it."""
    if stream is None:  # The caller has closed it, so its output is not wanted.
        return open(os.devnull, "w", errors="replace")
    return open(stream.fileno(), "w", buffering=1, encoding=stream.encoding, errors=stream.errors, closefd=False)
