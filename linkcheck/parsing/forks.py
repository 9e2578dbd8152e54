"""Sharing a step among forks of this process, which have all that it has learned."""

import io
import os
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, TypeVar

from linkcheck.model.stopping import Stopper
from linkcheck.parsing.cpus import MAX_WORKERS, usable_cpus

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_ENOUGH_FOR_A_FORK = 20
_MOST_BATCHES = 256  # So that the number of each is one byte.


def map_in_forks(
    work: Callable[[_In], _Out], items: Sequence[_In], stopper: Stopper, is_over: Callable[[], object] | None = None
) -> Iterator[tuple[_In, _Out]]:
    """Yield each item with its result, in no fixed order, until the run is to stop or else `is_over` says so.

    Each process takes the next batch when it is free. What a fork fails to do is done here, where an error can be
    raised.
    """
    count = min(usable_cpus(), MAX_WORKERS, len(items) // _ENOUGH_FOR_A_FORK) if can_fork() else 1
    batch_count = min(len(items), _MOST_BATCHES)

    def results(batches: Iterable[int]) -> Iterator[tuple[int, _Out]]:
        for index in (each for batch in batches for each in range(batch, len(items), batch_count)):
            done = []
            if index not in finished and not (is_over() if is_over else stopper.stop):
                with stopper.breakable():
                    done.append(work(items[index]))
            yield from ((index, each) for each in done)

    finished: set[int] = set()
    with ExitStack() as forks:
        queue = _queue_of(batch_count, forks) if count > 1 else iter(())
        pipes = [_start(results(queue), forks) for _ in range(count - 1)]
        of_the_forks = (each for pipe in pipes for each in _results_in(pipe, stopper) or ())
        for index, result in chain(results(queue), of_the_forks, results(range(batch_count))):
            finished.add(index)
            yield items[index], result


def _queue_of(batch_count: int, forks: ExitStack) -> Iterator[int]:
    """Return the numbers of the batches. They lie in a pipe, so each goes to only one process."""
    try:
        reading, writing = os.pipe()
    except OSError:
        return iter(())
    forks.callback(os.close, reading)
    with open(writing, "wb") as numbers:
        numbers.write(bytes(range(batch_count)))
    return map(ord, iter(partial(os.read, reading, 1), b""))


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
