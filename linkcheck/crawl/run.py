"""One crawl from start to stop: its parts put together, and everything released however it ends."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import NamedTuple

from linkcheck.crawl.advice import advice_on_a_limit
from linkcheck.crawl.coordinator import Coordinator
from linkcheck.crawl.dispatcher import Dispatcher
from linkcheck.crawl.scope import Scope
from linkcheck.fetch.fetcher import Fetcher
from linkcheck.fetch.session import FetchOptions
from linkcheck.hosts.discovery import Files
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Want
from linkcheck.model.progress import Progress
from linkcheck.model.reasons import StopReason
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stop, Stopper
from linkcheck.store.store import MemoryStore, Store

log = logging.getLogger("linkcheck")


class Crawl(NamedTuple):
    site: Site
    scope: Scope
    stopped: Stop | None
    options: FetchOptions


async def crawl(
    start_urls: list[str],
    files: Files,
    options: FetchOptions,
    store: Store,
    stopper: Stopper,
    progress: Progress,
    *,
    follow_links: bool = True,
) -> Crawl:
    settings = options.settings
    scope = Scope(settings, files, options.reading.filters)
    async with (
        Fetcher(options, len(files.documents)) as fetcher,
        aclosing(Dispatcher(settings, fetcher, files.mounts, store)) as dispatcher,
    ):
        coordinator = Coordinator(settings, options.access, scope, dispatcher, progress)
        work = coordinator.check(start_urls) if follow_links else coordinator.read_only(start_urls)
        cut_short = await _supervise(work, stopper)
    scope.hints += coordinator.hints()
    if coordinator.login_held is not None:
        store.note_the_login(held=coordinator.login_held)
    stopped = cut_short or coordinator.stopped
    if stopped and stopped[0] in (StopReason.MAX_PAGES, StopReason.MAX_TIME):
        stopped = stopped[0], f"{stopped[1]} {advice_on_a_limit(coordinator.site, scope, settings)}"
    return Crawl(coordinator.site, scope, stopped, options)


async def ask(earlier: Crawl, stopper: Stopper, wants: Mapping[str, Want]) -> Site:
    """Make a few more requests once a crawl is over. They discover nothing, and are no part of its site."""
    options = earlier.options._replace(settings=earlier.options.settings.model_copy(update={"render": False}))
    scope = Scope(options.settings, replace(earlier.scope.files, documents=[]), options.reading.filters)
    async with (
        Fetcher(options, 0) as fetcher,
        aclosing(Dispatcher(options.settings, fetcher, scope.mounts, MemoryStore())) as dispatcher,
    ):
        coordinator = Coordinator(options.settings, options.access, scope, dispatcher, Progress())
        await _supervise(coordinator.ask(wants), stopper)
    return coordinator.site


async def _supervise(work: Awaitable[None], stopper: Stopper) -> Stop | None:
    crawling, interruption = asyncio.ensure_future(work), asyncio.ensure_future(stopper.wait())
    try:
        done, _ = await asyncio.wait((crawling, interruption), return_when=asyncio.FIRST_COMPLETED)
    finally:
        crawling.cancel()
        interruption.cancel()
        await asyncio.gather(crawling, interruption, return_exceptions=True)
    if crawling not in done:
        return stopper.stop
    if (error := crawling.exception()) is None:
        return None
    if isinstance(error, UsageError):
        raise error
    log.debug("the crawl failed", exc_info=error)
    return StopReason.INTERNAL_ERROR, f"linkcheck itself failed: {error!r}. Run it with -v for the details."
