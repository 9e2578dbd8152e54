"""Fetching, parsing and rendering on a Dask cluster.

Only jobs that already have their turn are sent, so the limits on each host hold across all the workers.
Dask decides where a batch runs, and runs it again elsewhere if its worker dies.
"""

import asyncio
import logging
import pickle
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from linkcheck import __version__
from linkcheck.fetch.session import Fetch, FetchOptions, open_web
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Job, Outcome
from linkcheck.parsing.batches import Batches
from linkcheck.parsing.reader import Download, Reader

try:
    import distributed
except ImportError:
    raise UsageError("--cluster needs Dask. In linkcheck's checkout, run: pip install '.[cluster]'") from None

_CONNECT_SECONDS = 10
_BATCH = 16  # Half of what a site gets at once, so that one batch is worked on while the other travels.
_IDLE_SECONDS = 60  # A coordinator that was killed cannot tell the workers that its run is over.


class _Answered(NamedTuple):
    outcomes: list[Outcome]
    cookies_set: list[tuple[str, str]]  # The coordinator must know them, to hide them.


@asynccontextmanager
async def connect(options: FetchOptions) -> AsyncIterator[Fetch]:
    address = options.settings.cluster
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = await distributed.Client(address, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise UsageError(
            f"--cluster: no Dask scheduler answers at {address}. Start one with 'dask scheduler'."
        ) from None
    cluster = _Cluster(client, options)
    try:
        await cluster.check_workers()
        yield cluster.fetch
    finally:
        await cluster.close()


class _Cluster:
    def __init__(self, client: Any, options: FetchOptions) -> None:
        self._client, self._options, self._run = client, options, uuid.uuid4().hex
        self._by_host: dict[str, Batches[Job, Outcome]] = defaultdict(Batches)
        self._tasks: set[asyncio.Task[None]] = set()
        self._workers = 0
        self._packed = pickle.dumps(options)  # A worker unpacks them once, and not for each batch.

    async def check_workers(self) -> None:
        def installed_version() -> str | None:  # Sent by value, so that it runs where linkcheck is missing.
            try:
                import linkcheck
            except ImportError:
                return None
            return linkcheck.__version__

        address = self._options.settings.cluster
        try:
            await self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise UsageError(
                f"--cluster: the scheduler has no workers. Start some with 'dask worker {address}'."
            ) from None
        versions = await self._client.run(installed_version)
        for worker, version in sorted(versions.items()):
            if version != __version__:
                raise UsageError(_wrong_version(f"the worker at {worker}", version))
        self._workers = len(versions)

    async def fetch(self, job: Job) -> Outcome:
        # A batch is as slow as its slowest job, so hosts do not share one.
        batches = self._by_host[urls.split(job.url).host]
        outcome = batches.submit(job)
        self._start(self._serve(batches))
        return await outcome

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(Exception):  # The run is over. A cluster that has gone away cannot spoil it.
            async with asyncio.timeout(2):
                if self._workers:
                    await self._client.run(_end_run, self._run, on_error="ignore")
        with suppress(Exception):
            await self._client.close(timeout=2)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, batches: Batches[Job, Outcome]) -> None:
        if batches:  # Else the job has gone with an earlier one's batch.
            await batches.serve_one(self._submit, _BATCH, share=1)

    async def _submit(self, jobs: list[Job]) -> list[Outcome]:
        # As one partial, since Dask would look inside plain tuples and lists for tasks of its own.
        batch = partial(_fetch_batch, self._run, __version__, self._packed, jobs)
        answered: _Answered = await self._client.submit(batch, pure=False)
        self._options.settings.cookies_set.extend(answered.cookies_set)
        return answered.outcomes


def _wrong_version(worker: str, version: str | None) -> str:
    has = f"linkcheck {version}" if version else "no linkcheck"
    return f"--cluster: {worker} has {has}, and this is {__version__}. Install the same version everywhere."


class _Session:
    """What a worker keeps from one batch of a run to the next: connections, cookies and the browser."""

    def __init__(self, options: FetchOptions) -> None:
        self.resources = AsyncExitStack()
        self._web = asyncio.ensure_future(open_web(options, self.resources))
        self._reader, self._one_at_a_time = Reader(options.reading), asyncio.Lock()
        self._cookies_set = options.settings.cookies_set
        self.batches = 0
        self.idle: asyncio.TimerHandle | None = None

    async def answer(self, jobs: list[Job]) -> _Answered:
        known = len(self._cookies_set)
        fetched = await asyncio.gather(*map(await self._web, jobs))
        async with self._one_at_a_time:  # In a thread, so that the worker goes on answering its scheduler.
            return _Answered(await asyncio.to_thread(self._read, fetched), self._cookies_set[known:])

    def _read(self, fetched: list[Outcome | Download]) -> list[Outcome]:
        return [self._reader.read(each) if isinstance(each, Download) else each for each in fetched]


_sessions: dict[str, _Session] = {}


async def _fetch_batch(run: str, version: str, options: bytes, jobs: list[Job]) -> _Answered:
    if version != __version__:
        raise UsageError(_wrong_version("a worker that joined later", __version__))
    session = _sessions[run] = _sessions.get(run) or _Session(pickle.loads(options))
    if session.idle:
        session.idle.cancel()
    session.batches += 1
    try:
        return await session.answer(jobs)
    finally:
        session.batches -= 1
        if not session.batches:
            loop = asyncio.get_running_loop()
            session.idle = loop.call_later(_IDLE_SECONDS, lambda: loop.create_task(_end_run(run)))


async def _end_run(run: str) -> None:
    if session := _sessions.pop(run, None):
        await session.resources.aclose()
