"""One crawl from start to stop: its parts put together, and everything released however it ends."""

import asyncio
import logging
import os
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
from linkcheck.fetch.resolver import Filters, Resolver
from linkcheck.files.discovery import discover
from linkcheck.files.tree import Disk, Tree, is_inside
from linkcheck.files.writing import refuse_to_overwrite
from linkcheck.reasons import StopReason
from linkcheck.settings import Settings
from linkcheck.site import Site
from linkcheck.stopping import Stop, Stopper
from linkcheck.targets import Targets

Errand = Callable[[Coordinator, list[str]], Awaitable[None]]

log = logging.getLogger("linkcheck")


@dataclass
class Survey:
    site: Site
    scope: Scope
    resolver: Resolver
    tree: Tree
    stopped: Stop | None

    def has_read(self, path: str) -> bool:
        mounts = (mount for mount in self.scope.mounts.all if is_inside(path, mount.folder))
        return any(self.site.content_of(mount.url_of(path)).size for mount in mounts)


async def survey(
    settings: Settings, targets: Targets, tree: Tree, store: Store, context: Context, errand: Errand = Coordinator.check
) -> Survey:
    files = discover(tree, targets.paths, settings.exclude_path, settings.site_url, context.repository_urls)
    for path in context.outputs:
        if (url := files.url_of(os.path.realpath(path))) is not None:
            refuse_to_overwrite(path)
            files.documents.remove(url)  # It is the last run's report.
    if isinstance(tree, Disk) and not (files.documents or targets.urls):
        hint = "".join(f" {each}" for each in files.hints) or " Name a folder that has some, or a URL."
        raise UsageError(f"no HTML or Markdown to read in {', '.join(targets.names)}.{hint}")
    typed_urls = [] if "targets" in context.from_file else targets.urls
    access = Access(settings, typed_urls, [] if "include" in context.from_file else settings.include)
    filters = Filters(tuple(map(re.compile, settings.exclude)), tuple(map(re.compile, settings.include)))
    rules = Rules(files.mounts, filters, access.may_act_on, context.outline)
    resolver = Resolver(rules.mounts, filters)
    scope = Scope(settings, files, resolver)
    orders = Orders(settings, access, rules, context.gateway)
    async with (
        Fetcher(orders, tree) as fetcher,
        aclosing(Dispatcher(settings, fetcher, files.mounts, store)) as dispatcher,
    ):
        coordinator = Coordinator(settings, scope, dispatcher, context.progress)
        cut_short = await _supervise(errand(coordinator, targets.start_urls), context.stopper)
    return Survey(coordinator.site, scope, resolver, tree, cut_short or coordinator.stopped)


async def _supervise(work: Awaitable[None], stopper: Stopper) -> Stop | None:
    crawl, interruption = asyncio.ensure_future(work), asyncio.ensure_future(stopper.wait())
    try:
        done, _ = await asyncio.wait((crawl, interruption), return_when=asyncio.FIRST_COMPLETED)
    finally:
        crawl.cancel()
        interruption.cancel()
        await asyncio.gather(crawl, interruption, return_exceptions=True)
    if crawl not in done:
        return stopper.stop
    if (error := crawl.exception()) is None:
        return None
    if isinstance(error, UsageError):
        raise error
    log.debug("the crawl failed", exc_info=error)
    return StopReason.INTERNAL_ERROR, f"linkcheck itself failed: {error!r}. Run it with -v for the details."
