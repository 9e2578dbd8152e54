"""Showing on stderr that a run is alive: a bar on a terminal, and now and then a line anywhere else."""

import asyncio
import os
import sys
from time import monotonic
from typing import TextIO

from linkcheck.model.progress import Progress

_QUIET_START = 0.5  # A short run needs no display, and need not pay for importing one.
_FRAME = 0.1
_BETWEEN_LINES = 15


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def describe_progress(progress: Progress, seconds: float) -> str:
    counts = (
        f"{progress.pages:,} pages, {progress.links:,} links, {progress.queued:,} queued, {progress.failed:,} errors"
    )
    return f"{counts}, {progress.answered / seconds:,.0f}/s"


async def show_progress(progress: Progress, *, live: bool) -> None:
    """Run until cancelled."""
    started = monotonic()
    while not live:
        await asyncio.sleep(_BETWEEN_LINES)
        print(f"linkcheck: {describe_progress(progress, monotonic() - started)}", file=sys.stderr, flush=True)
    await asyncio.sleep(_QUIET_START)

    from rich import console
    from rich import progress as bars

    columns = bars.BarColumn(bar_width=16), bars.TextColumn("{task.description}")
    with bars.Progress(*columns, console=console.Console(stderr=True), transient=True, auto_refresh=False) as display:
        bar = display.add_task("")
        while True:
            description = describe_progress(progress, monotonic() - started)
            total = progress.answered + progress.queued
            display.update(bar, description=description, completed=progress.answered, total=total or None, refresh=True)
            await asyncio.sleep(_FRAME)
