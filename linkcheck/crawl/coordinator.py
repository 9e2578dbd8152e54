"""The crawl: it records each outcome, and turns what that reveals into more jobs."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping

from linkcheck.crawl.bounces import BounceWatch
from linkcheck.crawl.credentials import hints_on_unsent_credentials, refuse_cookies_for_others
from linkcheck.crawl.dispatcher import Dispatcher
from linkcheck.crawl.last_requests import last_requests, second_renderings
from linkcheck.crawl.lists import lists_among_the_files, own_origins_of, with_its_gaps_as_a_hint
from linkcheck.crawl.outside import OutsideLinks
from linkcheck.crawl.refusals import locked_list, private_list, refused_pages, unmatched_content
from linkcheck.crawl.scope import Scope
from linkcheck.crawl.start import Start
from linkcheck.crawl.traps import ExportTraps, FilterTraps, QueryTraps
from linkcheck.fetch.access import Access
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.limits import MAX_NESTING, MAX_REDIRECTS
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Failure, Job, Kind, Outcome, Reply, Want
from linkcheck.model.packed_links import Links
from linkcheck.model.progress import Progress
from linkcheck.model.reasons import Reason, Skip, StopReason
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count
from linkcheck.options.settings import DEFAULT_MAX_PAGES, Settings

_MAX_LAPS = 3
_FAILURES_SHOWN = 3
_NESTED_ALWAYS_READ = 100  # However low --max-pages is, an ordinary site's imports and sitemaps do not reach it.

log = logging.getLogger("linkcheck")


class Coordinator:
    def __init__(
        self,
        settings: Settings,
        access: Access,
        scope: Scope,
        dispatcher: Dispatcher,
        outside: OutsideLinks,
        progress: Progress,
    ) -> None:
        self._outside = outside
        self._settings, self._scope, self._dispatcher, self._progress = settings, scope, dispatcher, progress
        self.crawled = Crawled(scope.documents, fragments=settings.fragments)
        self.stopped: Stop | None = None
        self._seen: set[str] = set()
        self._hops: dict[str, int] = {}  # Of the addresses that were reached by a redirect.
        self._nesting: dict[str, int] = {}  # Of the addresses that a style sheet or a sitemap named.
        self._nested_read = 0
        self._asked_again: set[str] = set()
        self._laps: Counter[str] = Counter()
        self._anchors_wanted: set[str] = set()  # Because a link with a fragment redirects there.
        self._by_levels = settings.depth_limit is not None or settings.max_pages < DEFAULT_MAX_PAGES
        self._next_level: list[str] = []
        self._traps, self._filter_traps, self._exports = QueryTraps(), FilterTraps(), ExportTraps()
        self._access, self._bounces = access, BounceWatch(self.crawled)
        self._is_watchful = settings.has_credentials or access.has_a_token
        self._depth = 0
        self.login_held: bool | None = None  # Unknown until it is proved at the end.

    async def check(self, start_urls: list[str], handed_over: list[tuple[str, str]]) -> None:
        """`handed_over` are the URLs and anchors of links that are on none of the crawl's own pages."""
        start = await self._enter(start_urls)
        lists = await self._read_lists(start)
        refuse_cookies_for_others(self._access, self._scope, self._settings)
        await start.learn_not_found_pages()
        for name in [name for name, origin in self._scope.origins.items() if origin.of_a_list]:
            self._scope.add_origin_of_a_list(name.replace("http://", "https://"))
        level = [*self._scope.layout.documents, *await self._read_sitemaps(start)]
        self._record_start_pages(start)
        for url, outcome in lists.items():
            self._record(self._job_for(url), outcome)
        level += self.crawled.take_over(handed_over)
        while True:
            for admitted in self._admit(level):
                for url in admitted:
                    self._visit(url)
                await self._drain()
            self._traps.held -= self._seen
            self._filter_traps.held -= self._seen
            self._next_level += self._filter_traps.hold(self._traps.release(), self._may_be_a_trap)
            self._next_level += self._filter_traps.release()
            if not (self._next_level or self._exports.held):
                break
            level, self._next_level = self._next_level, []
            self._depth += 1
            level += await self._sample_the_exports()
        for url in self._traps.held | self._filter_traps.held:
            self._seen.add(url)
            self._record(Job(url, Want.STATUS), Skip.TRAP)
        for url in self._exports.skipped - self._seen:  # They are no pages, so they do not count as unread.
            self._seen.add(url)
            self.crawled.record(url, Skip.TRAP)
        await self._visit_the_outside_links()
        await self._make_last_requests()
        if self._settings.render:
            for url, outcome in (await self._dispatcher.gather(second_renderings(self.crawled, self._scope))).items():
                self.crawled.add_anchors(url, outcome)
        await self._prove_the_login_again(start)
        self.stopped = self.stopped or refused_pages(self.crawled, self._scope, self._settings)
        self.stopped = self.stopped or private_list(self.crawled, self._scope) or locked_list(self.crawled, self._scope)
        self.stopped = self.stopped or unmatched_content(self.crawled, self._scope, self._settings.content)

    def hints(self) -> Iterator[str]:
        yield from self._bounces.hints()
        yield from hints_on_unsent_credentials(self._access, self.crawled, self._scope, self._settings)

    async def read_only(self, start_urls: list[str]) -> None:
        """Read the targets themselves, and follow none of their links."""
        start = await self._enter(start_urls)
        files = await self._dispatcher.gather(map(self._job_for, self._scope.layout.documents))
        for url, outcome in (start.outcomes | files).items():
            self.crawled.record(url, outcome)

    async def ask(self, wants: Mapping[str, Want]) -> None:
        """Request addresses that no document links to, under all the rules that hold for those that do."""
        for url, want in wants.items():
            if want is Want.ANCHORS:
                self.crawled.linked_with_fragment.add(self.crawled.addresses[url])
            self._visit(url, want)
        await self._drain()
        await self._visit_the_outside_links()
        await self._make_last_requests()

    async def ask_once(self, url: str) -> None:
        """Request one address, and do not follow its redirect."""
        known = self._scope.without_a_request(url)
        self.crawled.outcomes |= {url: known} if known else await self._dispatcher.gather([Job(url, Want.STATUS)])

    async def _enter(self, start_urls: list[str]) -> Start:
        start = Start(self._settings, self._scope, self._dispatcher)
        await start.enter(start_urls)
        if start.failures:
            unshown = len(start.failures) - _FAILURES_SHOWN
            more = [f"Nor did {count(unshown, 'more target')}."] if unshown > 0 else []
            self.stopped = StopReason.START_FAILED, " ".join([*start.failures[:_FAILURES_SHOWN], *more])
        self._seen.update(start.outcomes)
        return start

    async def _read_lists(self, start: Start) -> dict[str, Outcome]:
        """They come before all else, since they may say which site is the own."""
        scope = self._scope
        lists = await self._dispatcher.gather(map(self._job_for, lists_among_the_files(scope)))
        self._seen.update(lists)
        if self._settings.external:  # Otherwise a check of files requests nothing at all.
            for url, outcome in (lists | start.outcomes).items():
                for name in sorted(set(own_origins_of(url, outcome, scope, self._settings.site_url))):
                    scope.add_origin_of_a_list(name)
        return {url: with_its_gaps_as_a_hint(url, lists[url], scope) for url in sorted(lists)}

    async def _prove_the_login_again(self, start: Start) -> None:
        if not (start.has_a_login and self._scope.start_pages):
            return
        complaint = await start.lost_login()
        self.login_held = complaint is None
        if complaint:
            self.stopped = StopReason.START_FAILED, complaint

    def _record_start_pages(self, start: Start) -> None:
        for url in self._scope.start_pages:
            page = start.outcomes[url]
            if isinstance(page, Reply) and page.content:
                self._traps.note_a_start_page(url, page.content)
        for url, outcome in start.outcomes.items():
            self._record(Job(url, Want.LINKS, own=True), outcome)

    async def _read_sitemaps(self, start: Start) -> list[str]:
        """Return the pages that the site's sitemaps list."""
        if not self._settings.sitemap:
            return []
        scope, listed = self._scope, []
        for name, origin in scope.crawled_origins.items():
            usual = [f"{folder}sitemap.xml" for folder in (f"{name}/", *origin.folders)]
            scope.sitemaps |= dict.fromkeys(start.declared_sitemaps(name), True) or dict.fromkeys(usual, False)
        scope.sitemaps |= {f"{mount.url}sitemap.xml": False for mount in scope.mounts.all if mount.site_url}
        for url in scope.sitemaps:
            self._visit(url, Want.SITEMAP)
        async for job, outcome in self._dispatcher.outcomes():
            outcome = self._within_nesting(job, outcome)
            links = outcome.links if isinstance(outcome, Reply) else None
            found = [each for each in self.crawled.record(job.url, outcome) if isinstance(each, str)]
            if isinstance(outcome, Reply) and outcome.location:
                self._follow_redirect(job, outcome.location)
            elif links and Role.SITEMAP in links.roles:
                for url in found:
                    self._visit(url, Want.SITEMAP)
            else:
                listed += found
        return listed

    def _admit(self, level: list[str]) -> Iterator[list[str]]:
        """Cut a level into parts that cannot overshoot --max-pages, so that the same pages are always read."""
        level = sorted(level) if self._by_levels else level
        start = 0
        while True:
            size = self._room() if self._by_levels and self._room() else len(level)
            yield level[start : start + size]
            if (start := start + size) >= len(level):
                return

    async def _drain(self) -> None:
        while True:
            async for job, outcome in self._dispatcher.outcomes():
                self._record(job, outcome)
            released = list(self._bounces.release())
            if not released:
                return
            for job, may_be_sent in released:
                if may_be_sent:
                    self._dispatcher.add(job)
                else:
                    self._record(job, Skip.ACTION)

    async def _sample_the_exports(self) -> list[str]:
        """Return those that must be visited too."""
        for url in self._exports.take_samples():
            self._visit(url)
        await self._drain()
        return self._exports.release(self.crawled)

    async def _visit_the_outside_links(self) -> None:
        for url in await self._outside.release(self.crawled):
            self._visit(url)
        await self._drain()

    async def _make_last_requests(self) -> None:
        while jobs := [job for job in last_requests(self.crawled, self._scope) if job.url not in self._asked_again]:
            for job in jobs:
                self._hops.pop(job.url, None)
                if job.url in self._seen:
                    self._asked_again.add(job.url)
                    self._dispatcher.add(job)
                else:
                    self._visit(job.url, job.want)
            await self._drain()

    def _visit(self, url: str, want: Want | None = None) -> None:
        if url in self._seen:
            return
        scope = self._scope
        known = scope.without_a_request(url) or self._outside.answers.get(url)
        if known is None and want is None and self._outside.holds(url):
            return
        self._seen.add(url)
        job = self._job_for(url) if want is None else scope.job(url, want)._replace(own=scope.is_own(url))
        is_watched = self._is_watchful and known is None and want is None and self._may_act(job)
        if is_watched and self._bounces.forbids(url):
            known = Skip.ACTION
        if known is not None:
            if isinstance(known, Skip):
                log.debug("%s: skipped (%s)", scope.mounts.name(url), known)
            self._record(job, known)
        # A redirect is followed at once, since where it ends is what the watch waits to learn.
        elif not (is_watched and url not in self._hops and self._bounces.holds(job)):
            self._dispatcher.add(job)

    def _may_act(self, job: Job) -> bool:
        return not self._scope.mounts.holds(job.url) and self._access.may_act_on(job.url, of_a_list=job.of_a_list)

    def _job_for(self, url: str) -> Job:
        scope, limit = self._scope, self._settings.depth_limit
        on_disk = scope.mounts.holds(url)
        origin = None if on_disk else scope.origin_of(url)
        if scope.is_readable(url) and self._room() and (on_disk or limit is None or self._depth <= limit):
            want = Want.LINKS
        else:
            with_fragment = self.crawled.addresses.get(url) in self.crawled.linked_with_fragment
            # Any page of the site may prove to be its not-found page, or be linked to with a fragment later.
            is_read_anyway = origin and (origin.not_found_page or not origin.of_a_list)
            needs_anchors = (with_fragment or url in self._anchors_wanted) and scope.checks_fragments(url)
            want = Want.ANCHORS if is_read_anyway or needs_anchors else Want.STATUS
        if on_disk and (want is Want.LINKS or self._settings.pdf) and scope.is_a_pdf_to_read(url):
            return Job(url, Want.LINKS, own=True, reads_a_pdf=True)
        if origin is None:
            return Job(url, want, own=on_disk and (want is Want.LINKS or scope.reads_as_a_part(url)))
        not_found_page = origin.not_found_page if origin.not_found_page and not scope.is_homepage(url) else None
        reads_a_pdf = self._settings.pdf and want is Want.LINKS
        return scope.job(url, want)._replace(not_found_page=not_found_page, reads_a_pdf=reads_a_pdf)

    def _record(self, job: Job, outcome: Outcome) -> None:
        if isinstance(outcome, Reply) and job.of_a_list and outcome.kind is Kind.PART:
            outcome = outcome._replace(links=None)  # A list's addresses are not crawled.
        if isinstance(outcome, Reply) and outcome.kind is Kind.PAGE and outcome.succeeded:
            outcome = self._within_limits(job, outcome)
        elif isinstance(outcome, Reply):
            outcome = self._within_nesting(job, outcome)
        elif outcome is Skip.TRAP:
            self.crawled.unread.add(urls.identity(job.url))
        found = [each for each in self.crawled.record(job.url, outcome) if isinstance(each, str)]
        if isinstance(outcome, Reply) and outcome.links:
            self._follow_links(job.url, outcome, outcome.links, found)
        if isinstance(outcome, Reply) and outcome.location:
            self._follow_redirect(job, outcome.location)
        self._count(outcome)

    def _follow_links(self, url: str, reply: Reply, links: Links, found: list[str]) -> None:
        """`found` are the addresses that nothing has linked to before."""
        if reply.kind is Kind.LIST and Role.SITEMAP in links.roles:
            for address in found:
                self._visit(address, Want.SITEMAP)
            return
        if self._is_watchful:
            self._bounces.note_a_page(url)
        traps = self._traps
        self._filter_traps.note(url, found)
        found = self._exports.hold(url, found, links.addresses, self._may_be_a_trap)
        if reply.content and traps.note(url, reply.content):
            held = {each for each in found if "?" in each and self._may_be_a_trap(each)}
            traps.held |= held - self._seen
            found = [each for each in found if each not in traps.held]
        elif traps.held:
            wanted_after_all = traps.held.intersection(links.addresses)
            traps.held -= wanted_after_all
            found += sorted(wanted_after_all)
        for address in self._filter_traps.hold(found, self._may_be_a_trap) if reply.kind is Kind.PAGE else found:
            if address not in self._seen:
                (self._next_level.append if self._by_levels else self._visit)(address)

    def _may_be_a_trap(self, url: str) -> bool:
        return self._scope.is_in_the_start_folder(url) and not self._scope.is_included(url)

    def _within_limits(self, job: Job, page: Reply) -> Reply:
        if (page.links and self._room()) or page.soft_404 or not self._is_the_sites(job.url):
            return page
        self.crawled.unread.add(urls.identity(job.url))
        limit = self._settings.depth_limit
        if self._scope.is_readable(job.url) and not self._room() and (limit is None or self._depth <= limit):
            self._stop_at_max_pages()
        return page._replace(links=None)

    def _is_the_sites(self, url: str) -> bool:
        return self._scope.is_readable(url) or self._scope.is_in_the_start_folder(url)

    def _within_nesting(self, job: Job, outcome: Outcome) -> Outcome:
        """Style sheets and sitemaps are not pages, but they too can name each other without end."""
        if not isinstance(outcome, Reply) or outcome.links is None:
            return outcome
        if (nesting := self._nesting.get(job.url, 0)) > MAX_NESTING:
            message = f"It is past the limit of {MAX_NESTING} style sheets or sitemaps that each name the next."
            return Failure(Reason.UNREADABLE, message, outcome.status)
        if nesting:
            self._nested_read += 1
            if self._nested_read > max(self._settings.max_pages, _NESTED_ALWAYS_READ):
                self._stop_at_max_pages()
                return outcome._replace(links=None)
        for address, role in zip(outcome.links.addresses, outcome.links.roles, strict=True):
            if isinstance(address, str) and role != Role.PAGE:
                self._nesting.setdefault(address, nesting + 1)
        return outcome

    def _stop_at_max_pages(self) -> None:
        self.stopped = self.stopped or (
            StopReason.MAX_PAGES,
            f"Stopped reading at --max-pages {self._settings.max_pages:,}.",
        )

    def _follow_redirect(self, job: Job, location: str) -> None:
        target = urls.without_fragment(location)
        if target in self._seen:
            self._retry_with_cookies(job)
        elif (hops := self._hops.get(job.url, 0) + 1) <= MAX_REDIRECTS:
            self._hops[target] = hops
            if job.url in self._nesting:
                self._nesting.setdefault(target, self._nesting[job.url])
            if job.want is Want.ANCHORS:
                self._anchors_wanted.add(target)
            self._visit(target, job.want if job.want in (Want.SITEMAP, Want.BYTES) else None)

    def _retry_with_cookies(self, job: Job) -> None:
        """Go round a circle of redirects once more if it set a cookie, as a browser would."""
        hops = self.crawled.trail(job.url).hops
        if job.url not in hops[1:]:
            return
        circle = {url: reply for url in hops if isinstance(reply := self.crawled.outcomes[url], Reply)}
        cookies = tuple((url, cookie) for url, reply in circle.items() for cookie in reply.cookies)
        # Only the address that this redirect names: where that leads next, its new answer will say.
        if cookies and self._laps[hops[1]] < _MAX_LAPS:
            self._laps[hops[1]] += 1
            self._dispatcher.add(self._job_for(hops[1])._replace(cookies=cookies, fresh=True))

    def _room(self) -> int:
        return max(self._settings.max_pages - len(self.crawled.identities), 0)

    def _count(self, outcome: Outcome) -> None:
        progress = self._progress
        progress.pages, progress.links = len(self.crawled.identities), self.crawled.link_count
        progress.queued = self._dispatcher.pending + len(self._next_level)
        if not isinstance(outcome, Skip):
            progress.answered += 1
            if isinstance(outcome, Failure) or (outcome.status or 0) >= 400:
                progress.failed += 1
