"""The `linkcheck` command as a process. It imports the rest late, so that its set-up holds for the imports too."""

import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn


def run() -> NoReturn:
    exit_with(lambda: main(sys.argv[1:]))


def main(arguments: list[str], gateway: str | None = None) -> int:
    from linkcheck.cli.commands import obey

    return obey(arguments, gateway)


def exit_with(work: Callable[[], int]) -> NoReturn:
    # Imports and crawls make millions of objects and few cycles, so collecting them, or freeing them at exit, is waste.
    gc.set_threshold(200_000)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # The search for them reads every installed package's metadata.
    # A stream that the caller has closed is one whose output is not wanted.
    nowhere = io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors="replace")
    sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    code = work()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(code)
