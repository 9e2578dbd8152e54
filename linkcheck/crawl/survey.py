"""One crawl from start to stop: its parts put together, and everything released however it ends."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass

from linkcheck.context import Context
from linkcheck.crawl.coordinator import Coordinator
from linkcheck.crawl.dispatcher import Dispatcher
from linkcheck.crawl.scope import Scope
from linkcheck.crawl.store import Store
from linkcheck.errors import UsageError
from linkcheck.fetch.access import Access
from linkcheck.fetch.fetcher import Fetcher, Orders
from linkcheck.fetch.reader import Rules
from linkcheck.fetch.resolver import Resolver
from linkcheck.files.discovery import discover
from linkcheck.files.tree import Disk, Tree
from linkcheck.reasons import StopReason
from linkcheck.settings import Settings
from linkcheck.site import Site
from linkcheck.targets import Targets

Errand = Callable[[Coordinator, list[str]], Awaitable[None]]

log = logging.getLogger("linkcheck")


@dataclass
class Survey:
    site: Site
    scope: Scope
    resolver: Resolver
    tree: Tree
    stopped: tuple[StopReason, str] | None


async def survey(
    settings: Settings, targets: Targets, tree: Tree, store: Store, context: Context, errand: Errand = Coordinator.check
) -> Survey:
    files = discover(tree, targets.paths, settings.exclude_path, settings.site_url, context.repository_urls)
    if isinstance(tree, Disk) and not (files.documents or targets.urls):
        hint = "".join(f" {each}" for each in files.hints) or " Name a folder that has some, or a URL."
        raise UsageError(f"no HTML or Markdown to read in {', '.join(targets.names)}.{hint}")
    rules = Rules(files.mounts, tuple(map(re.compile, settings.exclude)), context.outline)
    resolver = Resolver(rules.mounts, rules.excludes)
    scope = Scope(settings, files, resolver)
    typed_urls = [] if context.configured_targets else targets.urls
    orders = Orders(settings, Access(settings, typed_urls), rules, context.gateway)
    async with (
        Fetcher(orders, tree) as fetcher,
        aclosing(Dispatcher(settings, fetcher, files.mounts, store)) as dispatcher,
    ):
        coordinator = Coordinator(settings, scope, dispatcher, context.progress)
        cut_short = await _supervise(errand(coordinator, targets.start_urls), settings.max_time, context)
    return Survey(coordinator.site, scope, resolver, tree, cut_short or coordinator.stopped)


async def _supervise(work: Awaitable[None], max_time: float | None, context: Context) -> tuple[StopReason, str] | None:
    crawl, interruption = asyncio.ensure_future(work), asyncio.ensure_future(context.interrupted.wait())
    try:
        done, _ = await asyncio.wait((crawl, interruption), timeout=max_time, return_when=asyncio.FIRST_COMPLETED)
    finally:
        crawl.cancel()
        interruption.cancel()
        await asyncio.gather(crawl, interruption, return_exceptions=True)
    if crawl not in done:
        if done:
            return StopReason.SIGNAL, "Stopped by a signal."
        return (StopReason.MAX_TIME, f"Stopped at --max-time {max_time:g}. Raise it, or use --store and --resume.")
    if (error := crawl.exception()) is None:
        return None
    if isinstance(error, UsageError):
        raise error
    log.debug("the crawl failed", exc_info=error)
    return StopReason.INTERNAL_ERROR, f"linkcheck itself failed: {error!r}. Run it with -v for the details."
