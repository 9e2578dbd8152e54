"""Showing on stderr that a run is alive: a bar on a terminal, and now and then a line anywhere else."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TextIO

from linkcheck.model.progress import Progress

_QUIET_START = 1  # A short run needs no display, and need not pay for importing one.
_FRAME = 0.1
_BETWEEN_LINES = 15


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def describe_progress(progress: Progress, seconds: float) -> str:
    found = f"{progress.pages:,} pages, {progress.links:,} links, {progress.queued:,} queued"
    return f"{found}, {progress.failed:,} failed requests, {progress.answered / seconds:,.0f}/s"


@contextmanager
def showing(progress: Progress, *, live: bool) -> Iterator[None]:
    started = monotonic()
    due = started + (_QUIET_START if live else _BETWEEN_LINES)
    draw: Callable[[str], None] | None = None

    def show() -> None:
        nonlocal due, draw
        if monotonic() >= due:
            draw = draw or (_open_a_bar(progress, display) if live else _print_a_line)
            draw(describe_progress(progress, monotonic() - started))
            due = monotonic() + (_FRAME if live else _BETWEEN_LINES)

    with ExitStack() as display:
        progress.show = show
        yield


def _print_a_line(description: str) -> None:
    print(f"linkcheck: {description}", file=sys.stderr, flush=True)


def _open_a_bar(progress: Progress, display: ExitStack) -> Callable[[str], None]:
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bars

    columns = BarColumn(bar_width=16), TextColumn("{task.description}")
    bars = display.enter_context(Bars(*columns, console=Console(stderr=True), transient=True, auto_refresh=False))
    bar = bars.add_task("")

    def draw(description: str) -> None:
        total = progress.answered + progress.queued
        bars.update(bar, description=description, completed=progress.answered, total=total or None, refresh=True)

    return draw
