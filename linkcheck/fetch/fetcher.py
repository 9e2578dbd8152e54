"""Sending each job to whatever answers it. Nothing is loaded or started until a job needs it."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import NamedTuple, Self

from linkcheck.fetch.access import Access
from linkcheck.fetch.pool import ReaderPool
from linkcheck.fetch.reader import Download, Rules
from linkcheck.files.tree import Tree
from linkcheck.model import Job, Outcome
from linkcheck.settings import Settings

Fetch = Callable[[Job], Awaitable[Outcome | Download]]  # A download has yet to be read.


class Orders(NamedTuple):
    """All that it takes to answer web jobs, here or on a cluster."""

    settings: Settings
    access: Access
    rules: Rules
    gateway: str | None = None


class Fetcher:
    def __init__(self, orders: Orders, tree: Tree) -> None:
        self._orders, self._tree = orders, tree
        self._resources = AsyncExitStack()
        self._web: Fetch | None = None

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as resources:
            self._pool = ReaderPool(self._orders.rules, self._tree)
            resources.push_async_callback(self._pool.close)
            # These two can be refused, which the user should hear of before any work is done.
            if self._orders.settings.cluster:
                from linkcheck.fetch.cluster import connect

                self._web = await resources.enter_async_context(connect(self._orders))
            elif self._orders.settings.render:
                self._web = await open_web(self._orders, resources)
            self._resources = resources.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._resources.aclose()

    async def fetch(self, job: Job) -> Outcome | Download:
        if self._orders.rules.mounts.find(job.url):
            return await self._pool.read(job)
        if self._web is None:
            self._web = await open_web(self._orders, self._resources)
        return await self._web(job)

    async def read(self, download: Download) -> Outcome:
        return await self._pool.read(download)


async def open_web(orders: Orders, resources: AsyncExitStack) -> Fetch:
    """Set up the transport, and the browser if there is to be one. `resources` closes them."""
    from linkcheck.fetch.transport import Transport
    from linkcheck.fetch.web import WebFetcher

    transport = Transport(orders.settings, orders.access, orders.gateway)
    resources.push_async_callback(transport.close)
    if not orders.settings.render:
        return WebFetcher(transport).fetch
    from linkcheck.fetch.browser import launch

    browser = await resources.enter_async_context(launch(orders.settings, orders.rules, transport))
    return WebFetcher(transport, browser).fetch
