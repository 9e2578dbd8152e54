"""Sharing a step among forks of this process, which have all that it has learned."""

import io
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO, TypeVar

from linkcheck.parsing.cpus import MAX_WORKERS, usable_cpus
from linkcheck.parsing.processes import can_fork, stop_process

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_ENOUGH_FOR_A_FORK = 50


def map_in_forks(work: Callable[[_In], _Out], items: Sequence[_In], *, may_fork: bool) -> Iterator[tuple[_In, _Out]]:
    """Yield each item with its result. What a fork fails to do is done here, where a bug can be raised."""
    count = max(min(usable_cpus(), MAX_WORKERS, len(items) // _ENOUGH_FOR_A_FORK), 1) if may_fork and can_fork() else 1
    shares = [items[start::count] for start in range(count)]
    with ExitStack() as forks:
        pipes = [None, *(_start(work, share, forks) for share in shares[1:])]
        for share, pipe in zip(shares, pipes, strict=True):
            yield from zip(share, _results_in(pipe) or map(work, share), strict=True)


def _start(work: Callable[[_In], object], share: Sequence[_In], forks: ExitStack) -> BinaryIO | None:
    try:
        reading, writing = os.pipe()
        pipe = forks.enter_context(io.BufferedReader(io.FileIO(reading)))
        with open(writing, "wb") as answers:
            if (pid := os.fork()) == 0:
                try:
                    pipe.close()  # Or it would wait for ever if its parent were killed.
                    answers.write(pickle.dumps(list(map(work, share))))
                    answers.flush()
                finally:
                    os._exit(0)
    except OSError:
        return None
    forks.callback(stop_process, pid)
    return pipe


def _results_in(pipe: BinaryIO | None) -> Any:
    with suppress(EOFError, pickle.UnpicklingError):
        return pipe and pickle.load(pipe)
