"""Timing commands turn about, with the peak memory of each one's whole process tree."""

import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_LIMIT_SECONDS = 1800


class Contender(NamedTuple):
    command: list[str | Path]
    did_the_work: Callable[[str], bool]  # Judges its stdout. A quick run that checked nothing must not count.


class Figures(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def compare(site: Path, contenders: dict[str, Contender], rounds: int) -> dict[str, Figures]:
    """Return medians. Taking turns spreads the machine's moods over all the contenders."""
    runs = defaultdict(list)
    for _ in range(rounds):
        for name, contender in contenders.items():
            _warm(site)
            runs[name].append(_run(contender))
    return {name: Figures(*map(statistics.median, zip(*figures, strict=True))) for name, figures in runs.items()}


def _warm(site: Path) -> None:
    """Bring the files into the page cache, as a build would. Otherwise whoever goes first pays for the disk."""
    for path in filter(Path.is_file, site.rglob("*")):
        path.read_bytes()


def _run(contender: Contender) -> Figures:
    peaks: dict[int, int] = {}
    ended = threading.Event()
    with tempfile.TemporaryFile("w+") as stdout:
        started = time.perf_counter()
        with subprocess.Popen(contender.command, stdout=stdout, stderr=subprocess.DEVNULL) as process:
            watcher = threading.Thread(target=_watch, args=(process, peaks, ended))
            watcher.start()
            process.wait()
        seconds = time.perf_counter() - started
        ended.set()
        watcher.join()
        stdout.seek(0)
        if not contender.did_the_work(stdout.read()):
            raise SystemExit(f"this run did not do the work: {' '.join(map(str, contender.command))}")
    return Figures(seconds, sum(peaks.values()) / 1024)


def _watch(process: subprocess.Popen[bytes], peaks: dict[int, int], ended: threading.Event) -> None:
    deadline = time.monotonic() + _LIMIT_SECONDS
    while not ended.wait(0.05):
        if time.monotonic() > deadline:
            process.kill()
        family = [process.pid]
        for pid in family:
            with suppress(OSError):
                family += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
                if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
                    peaks[pid] = int(peak[1])
