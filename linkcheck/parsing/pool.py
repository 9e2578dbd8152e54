"""Reading documents: in this process at first, and in worker processes once there is enough to read."""

import asyncio
import logging
from collections.abc import Coroutine

from linkcheck.model.outcomes import Outcome, Reply
from linkcheck.model.reasons import Skip
from linkcheck.model.stopping import Stopper
from linkcheck.parsing.batches import Batches
from linkcheck.parsing.cpus import MAX_WORKERS, usable_cpus
from linkcheck.parsing.forks import can_fork
from linkcheck.parsing.processes import Worker
from linkcheck.parsing.reader import Reader, ReadOptions, Task

ENOUGH_BYTES = 2**20  # Sites smaller than this are read before a new interpreter could start.
_ENOUGH_FILES = 300
_ENOUGH_FOR_A_FORK = 30  # Waiting tasks. A fork starts in milliseconds.
_TOO_MANY_FOR_A_FORK = 20_000  # Each worker would end up with its own copy of the lists of files.
_BATCH = 32
_BATCHES_EACH = 2  # One to work on, and one waiting in the socket.

log = logging.getLogger("linkcheck")


class ReaderPool:
    def __init__(self, options: ReadOptions, files: int, stopper: Stopper) -> None:
        self._options, self.reader, self._stopper = options, Reader(options), stopper
        self._batches: Batches[Task, Outcome] = Batches()
        self._size = min(usable_cpus(), MAX_WORKERS) if options.mounts.are_on_the_disk else 1
        self._may_fork = files < _TOO_MANY_FOR_A_FORK
        self._bytes_read = 0
        self._workers: list[Worker] = []
        self._forks: list[asyncio.Task[None]] = []
        self._inline = asyncio.create_task(self._serve_inline())
        self._tasks = [self._inline]

    def read(self, task: Task) -> "asyncio.Future[Outcome]":
        return self._batches.submit(task)

    def expect_a_site(self) -> None:
        """Fork now, since the first connection starts a thread, and then only a slow start is left."""
        if self._size > 1 and not self._workers and self._may_fork and can_fork():
            self._start_workers(fork=True)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for worker in self._workers:
            worker.stop()

    def _run(self, work: Coroutine[None, None, None]) -> "asyncio.Task[None]":
        self._tasks.append(task := asyncio.create_task(work))
        return task

    async def _serve_inline(self) -> None:
        while True:
            await self._batches.serve_one(self._read_inline, most=1, share=1)
            # A fork is ready at once. Reading on meanwhile would import here what it must import too.
            await (asyncio.wait(self._forks) if self._forks else asyncio.sleep(0))

    async def _read_inline(self, tasks: list[Task]) -> list[Outcome]:
        outcomes: list[Outcome] = [Skip.NOT_REACHED] * len(tasks)
        with self._stopper.breakable():
            outcomes = [self.reader.read(task) for task in tasks]
        self._bytes_read += sum(each.content.size for each in outcomes if isinstance(each, Reply) and each.content)
        # A fork comes after the first document, so that it need not import the parser for itself.
        if self._size > 1 and not self._workers and self._bytes_read:
            is_large = self._bytes_read > ENOUGH_BYTES or len(self._batches) > _ENOUGH_FILES
            fork = (is_large or len(self._batches) > _ENOUGH_FOR_A_FORK) and self._may_fork and can_fork()
            if fork or is_large:
                self._start_workers(fork)
        return outcomes

    def _start_workers(self, fork: bool) -> None:
        try:
            for _ in range(self._size):
                self._workers.append(worker := Worker(self.reader, self._options, fork=fork))
                starting = self._run(self._put_to_work(worker))
                if fork:
                    self._forks.append(starting)
        except OSError as error:
            self._size = max(len(self._workers), 1)
            log.debug("a worker process did not start: %s", error)

    async def _put_to_work(self, worker: Worker) -> None:
        try:
            await worker.connect()
        except OSError as error:
            log.debug("a worker process did not start, so this one goes on reading: %s", error)
            return
        self._inline.cancel()
        for _ in range(_BATCHES_EACH):
            self._run(self._serve(worker))

    async def _serve(self, worker: Worker) -> None:
        while True:
            await self._batches.serve_one(worker.ask, _BATCH, self._size * _BATCHES_EACH)
