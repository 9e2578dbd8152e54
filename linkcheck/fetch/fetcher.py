"""Sending each job to whatever answers it. Nothing is loaded or started until a job needs it."""

from asyncio import Future
from contextlib import AsyncExitStack
from typing import Self

from linkcheck.fetch.session import Fetch, FetchOptions, open_web
from linkcheck.model.outcomes import Job, Outcome
from linkcheck.model.stopping import Stopper
from linkcheck.parsing.pool import ReaderPool
from linkcheck.parsing.reader import Download, Task


class Fetcher:
    def __init__(self, options: FetchOptions, files: int, stopper: Stopper) -> None:
        self._options, self._files, self._stopper = options, files, stopper
        self._resources = AsyncExitStack()
        self._web: Fetch | None = None

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as resources:
            self._pool = ReaderPool(self._options.reading, self._files, self._stopper)
            self.links_of = self._pool.reader.links_of
            resources.push_async_callback(self._pool.close)
            # These two can be refused, which the user should hear of before any work is done.
            if self._options.settings.cluster:
                from linkcheck.fetch.cluster import connect

                self._web = await resources.enter_async_context(connect(self._options))
            elif self._options.settings.render:
                self._web = await open_web(self._options, resources)
            self._resources = resources.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._resources.aclose()

    async def fetch(self, job: Job) -> Outcome | Download:
        if self._web is None:
            if job.own:
                self._pool.expect_a_site()
            self._web = await open_web(self._options, self._resources)
        return await self._web(job)

    def read(self, task: Task) -> "Future[Outcome]":
        return self._pool.read(task)
