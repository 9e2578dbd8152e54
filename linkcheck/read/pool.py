"""Reading documents: in this process at first, and in worker processes once there is enough to read.

multiprocessing would fork a process that has threads, or import the caller's main module again.
"""

import asyncio
import logging
import pickle
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from linkcheck.files.disk import Disk
from linkcheck.model.outcomes import Outcome, Reply
from linkcheck.read.batches import Batches
from linkcheck.read.cpus import usable_cpus
from linkcheck.read.reader import Reader, ReadOptions, Task
from linkcheck.read.worker import LENGTH

ENOUGH_BYTES = 2**20  # Sites smaller than this are read before a worker could start.
_ENOUGH_FILES = 300
_MAX_WORKERS = 8  # One coordinator cannot keep more busy.
_BATCH = 32
_BATCHES_EACH = 2  # One to work on, and one waiting in the pipe.

log = logging.getLogger("linkcheck")


class ReaderPool:
    def __init__(self, options: ReadOptions) -> None:
        self._options, self._reader = options, Reader(options)
        self._batches: Batches[Task, Outcome] = Batches()
        on_disk = all(isinstance(host.tree, Disk) for host in options.mounts.hosts)
        self._size = min(usable_cpus(), _MAX_WORKERS) if on_disk else 1
        self._bytes_read = 0
        self._workers: list[_Worker] = []
        self._any_ready = False
        self._tasks: list[asyncio.Task[None]] = []
        self._run(self._serve_inline())

    async def read(self, task: Task) -> Outcome:
        return await self._batches.submit(task)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    def _run(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(asyncio.create_task(work))

    async def _serve_inline(self) -> None:
        while not self._any_ready:
            await self._batches.serve_one(self._read_inline, most=1, share=1)
            await asyncio.sleep(0)

    async def _read_inline(self, tasks: list[Task]) -> list[Outcome]:
        enough = self._bytes_read > ENOUGH_BYTES or len(self._batches) > _ENOUGH_FILES
        if enough and self._size > 1 and not self._workers:
            self._workers = [_Worker() for _ in range(self._size)]
            for worker in self._workers:
                self._run(self._start_worker(worker))
        outcomes = [self._reader.read(task) for task in tasks]
        self._bytes_read += sum(each.content.size for each in outcomes if isinstance(each, Reply) and each.content)
        return outcomes

    async def _start_worker(self, worker: "_Worker") -> None:
        try:
            await worker.start(self._options)
        except (OSError, EOFError) as error:
            log.debug("a worker process did not start, so this one goes on reading: %s", error)
            return
        self._any_ready = True
        for _ in range(_BATCHES_EACH):
            self._run(self._serve(worker))

    async def _serve(self, worker: "_Worker") -> None:
        while True:
            await self._batches.serve_one(worker.ask, _BATCH, self._size * _BATCHES_EACH)


class _Worker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()  # It is fair, so each answer goes to whoever asked first.

    async def start(self, options: ReadOptions) -> None:
        # Isolated, and with our own path: the working directory may hold a stranger's modules.
        program = "import sys; sys.path[:] = sys.argv[1:]; from linkcheck.read.worker import serve; serve()"
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-c", program, *sys.path),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=2**20,
            start_new_session=True,  # Ctrl-C is for the coordinator, which still needs to finish its report.
        )
        await self.ask(options)

    async def ask(self, question: object) -> Any:
        assert self._process
        assert self._process.stdin
        assert self._process.stdout
        if self._process.stdin.is_closing():
            raise ChildProcessError("a worker process has died")
        message = pickle.dumps(question, pickle.HIGHEST_PROTOCOL)
        self._process.stdin.writelines((LENGTH.pack(len(message)), message))
        del message
        async with self._turn:
            try:
                (size,) = LENGTH.unpack(await self._process.stdout.readexactly(LENGTH.size))
                answer = pickle.loads(await self._process.stdout.readexactly(size))
            except asyncio.IncompleteReadError:
                raise ChildProcessError("a worker process has died, perhaps for lack of memory") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def stop(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.communicate()
