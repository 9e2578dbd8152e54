"""One crawl from start to stop: its parts put together, and everything released however it ends."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import NamedTuple

from linkcheck.crawl.advice import advice_on_a_limit
from linkcheck.crawl.coordinator import Coordinator
from linkcheck.crawl.dispatcher import Dispatcher
from linkcheck.crawl.outside import NO_PAST, OutsideLinks, Past
from linkcheck.crawl.scope import Scope
from linkcheck.fetch.access import Access
from linkcheck.fetch.fetcher import Fetcher
from linkcheck.fetch.session import FetchOptions
from linkcheck.model.crawled import Crawled
from linkcheck.model.errors import UsageError
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Outcome, Want
from linkcheck.model.progress import Progress
from linkcheck.model.reasons import Skip, StopReason
from linkcheck.model.stopping import Stop
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets
from linkcheck.parsing.reader import ReadOptions
from linkcheck.publishers.filters import Filters
from linkcheck.publishers.layout import Layout
from linkcheck.publishers.publisher import Resolved
from linkcheck.store.store import Store

_BETWEEN_LOOKS = 0.1  # Seconds, for the clock and the display of progress.
_Work = Callable[[Coordinator], Awaitable[None]]

log = logging.getLogger("linkcheck")


class Crawl(NamedTuple):
    crawled: Crawled
    scope: Scope
    stopped: Stop | None
    options: FetchOptions


class Crawler:
    """Each method runs an event loop of its own."""

    def __init__(self, targets: Targets, layout: Layout, filters: Filters, settings: Settings, invocation: Invocation):
        self._start_urls, self._layout, self._invocation = targets.start_urls, layout, invocation
        # A config file can come from a stranger, so what it names gets no credentials and lifts no guard.
        typed_urls = [] if "targets" in invocation.from_file else targets.urls
        included = [] if "include" in invocation.from_file else settings.include
        access = Access(settings, typed_urls, included, from_file=invocation.from_file)
        reading = ReadOptions(layout.mounts, filters, access.may_act_on, invocation.for_map, settings.content)
        self._options = FetchOptions(settings, access, reading, invocation.gateway)

    def check(self, remote_links: Iterable[Resolved], store: Store, links_before: Counter[tuple[str, str]]) -> Crawl:
        """Crawl the targets, and ask for where the workspace's links lead. `links_before` are those of --since."""
        may_act_on = self._options.access.may_act_on
        harmless = (
            each for each in remote_links if not (each.link.role is Role.ACTION and may_act_on(str(each.named)))
        )
        handed_over = [(str(each.named), each.anchor) for each in harmless]
        past = Past(links_before, store.rate_limited())
        return self._crawl(lambda coordinator: coordinator.check(self._start_urls, handed_over), store, past)

    def read_only(self) -> Crawl:
        return self._crawl(lambda coordinator: coordinator.read_only(self._start_urls), Store(), NO_PAST)

    def ask(self, wants: Mapping[str, Want], *, even_offline: bool) -> Crawl:
        return self._ask(lambda coordinator: coordinator.ask(wants), even_offline=even_offline)

    def ask_once(self, url: str) -> Outcome:
        return self._ask(lambda coordinator: coordinator.ask_once(url)).crawled.outcomes.get(url, Skip.NOT_REACHED)

    def _ask(self, work: _Work, *, even_offline: bool = False) -> Crawl:
        settings = self._options.settings
        settings = settings.model_copy(update={"render": False, "external": settings.external or even_offline})
        options, layout = self._options._replace(settings=settings), replace(self._layout, documents=[])
        return asyncio.run(self._run(work, layout, options, Store(), NO_PAST, Progress()))

    def _crawl(self, work: _Work, store: Store, past: Past) -> Crawl:
        settings, loop_factory = self._options.settings, None
        if self._start_urls and not (settings.render or settings.cluster):
            import uvloop  # It earns back its import only in a crawl of our own.

            loop_factory = uvloop.new_event_loop
        with asyncio.Runner(loop_factory=loop_factory) as runner:
            crawl = runner.run(self._run(work, self._layout, self._options, store, past, self._invocation.progress))
        if crawl.stopped and crawl.stopped[0] in (StopReason.MAX_PAGES, StopReason.MAX_TIME):
            reason, message = crawl.stopped
            return crawl._replace(
                stopped=(reason, f"{message} {advice_on_a_limit(crawl.crawled, crawl.scope, settings)}")
            )
        return crawl

    async def _run(
        self, work: _Work, layout: Layout, options: FetchOptions, store: Store, past: Past, progress: Progress
    ) -> Crawl:
        settings = options.settings
        scope = Scope(settings, layout, options.reading.filters)
        async with (
            Fetcher(options, len(layout.documents), self._invocation.stopper) as fetcher,
            aclosing(Dispatcher(settings, fetcher, layout.mounts, store)) as dispatcher,
        ):
            outside = OutsideLinks(options, scope, past, self._invocation.github_token)
            coordinator = Coordinator(settings, options.access, scope, dispatcher, outside, progress)
            cut_short = await self._supervise(work(coordinator))
        scope.hints += coordinator.hints()
        if coordinator.login_held is not None:
            store.note_the_login(held=coordinator.login_held)
        return Crawl(coordinator.crawled, scope, cut_short or coordinator.stopped, options)

    async def _supervise(self, work: Awaitable[None]) -> Stop | None:
        crawling, stopper = asyncio.ensure_future(work), self._invocation.stopper
        try:
            while not (crawling.done() or stopper.stop):
                await asyncio.wait([crawling], timeout=_BETWEEN_LOOKS)
                self._invocation.progress.show()
        finally:
            crawling.cancel()
            await asyncio.gather(crawling, return_exceptions=True)
        if crawling.cancelled():
            return stopper.stop
        if (error := crawling.exception()) is None:
            return None
        if isinstance(error, UsageError):
            raise error
        log.debug("the crawl failed", exc_info=error)
        return StopReason.INTERNAL_ERROR, f"linkcheck itself failed: {error!r}. Run it with -v for the details."
