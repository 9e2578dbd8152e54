"""Sharing a step among forks of this process, which have all that it has learned."""

import io
import os
import pickle
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO, TypeVar

from linkcheck.model.stopping import Stopper
from linkcheck.parsing.cpus import MAX_WORKERS, usable_cpus

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_ENOUGH_FOR_A_FORK = 20


def map_in_forks(
    work: Callable[[_In], _Out], items: Sequence[_In], stopper: Stopper, is_over: Callable[[], object] | None = None
) -> Iterator[tuple[_In, _Out]]:
    """Yield each item with its result, until the run is to stop or else `is_over` says so.

    What a fork fails to do is done here, where an error can be raised.
    """

    def results(share: Sequence[_In]) -> Iterator[_Out]:
        for item in share:
            done = []
            if not (is_over() if is_over else stopper.stop):
                with stopper.breakable():
                    done.append(work(item))
            if not done:
                return
            yield done[0]

    count = max(min(usable_cpus(), MAX_WORKERS, len(items) // _ENOUGH_FOR_A_FORK), 1) if can_fork() else 1
    shares = [items[start::count] for start in range(count)]
    with ExitStack() as forks:
        pipes = [None, *(_start(results(share), forks) for share in shares[1:])]
        for share, pipe in zip(shares, pipes, strict=True):
            yield from zip(share, _results_in(pipe, stopper) or results(share), strict=False)


def can_fork() -> bool:
    """A fork has all that is imported and worked out already. It is safe only while there is one thread."""
    with suppress(OSError):
        return len(os.listdir("/proc/self/task")) == 1
    return False


def stop_process(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def _start(results: Iterator[object], forks: ExitStack) -> BinaryIO | None:
    try:
        reading, writing = os.pipe()
        pipe = forks.enter_context(io.BufferedReader(io.FileIO(reading)))
        with open(writing, "wb") as answers:
            if (pid := os.fork()) == 0:
                try:
                    pipe.close()  # Or it would wait for ever if its parent were killed.
                    answers.write(pickle.dumps(list(results)))
                    answers.flush()
                finally:
                    os._exit(0)
    except OSError:
        return None
    forks.callback(stop_process, pid)
    return pipe


def _results_in(pipe: BinaryIO | None, stopper: Stopper) -> Any:
    with stopper.breakable(), suppress(EOFError, pickle.UnpicklingError):
        return pipe and pickle.load(pipe)
    return None
