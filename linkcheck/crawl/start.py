"""The start of a crawl. Until the start URLs have been followed, nobody knows what the site is."""

from functools import partial
from time import monotonic

from linkcheck.crawl import robots
from linkcheck.crawl.dispatcher import Dispatcher
from linkcheck.crawl.robots import Robots
from linkcheck.crawl.scope import Origin, Scope
from linkcheck.fetch.redirects import follow
from linkcheck.model import logins, urls
from linkcheck.model.limits import MAX_REDIRECTS
from linkcheck.model.outcomes import Failure, Job, Kind, Likeness, Outcome, Reply, Want
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.wording import status_line
from linkcheck.options.settings import Settings

_IMPOSSIBLE_NAME = "linkcheck-no-such-page-5f0c2b7e"
_PROBE_REDIRECTS = 2  # It may be given a slash or a language before it is answered.
_SITES_OF_LISTS_PROBED = 10  # A redirect map may name a thousand hosts, and they are asked one by one.
_HOPELESS = {Reason.DNS, Reason.REFUSED, Reason.TLS}


class Start:
    def __init__(self, settings: Settings, scope: Scope, dispatcher: Dispatcher) -> None:
        self._settings, self._scope, self._dispatcher = settings, scope, dispatcher
        self._robots: dict[str, Robots] = {}
        self._dead_ends: dict[str, Outcome] = {}  # By origin.
        self.outcomes: dict[str, Outcome] = {}  # Of every hop.
        self.failures: list[str] = []
        self.has_a_login = bool(settings.logged_in or settings.has_credentials)

    async def enter(self, start_urls: list[str]) -> None:
        """Follow the start URLs to their pages, and add those to the scope."""
        no_pages = []
        for typed, (final, end) in (await follow(start_urls, self._visit, _next_hop)).items():
            subject = f"{typed} (redirected to {final})" if final != typed else typed
            if problem := self._problem_with(typed, final):
                self.failures.append(f"{subject} gave no page: {problem}")
                self._scope.dead_targets.append(typed)
            elif isinstance(end, Reply) and end.kind is Kind.PAGE:
                self._scope.add_start_page(typed, final, self._obeyed(urls.origin(final)))
            elif isinstance(end, Reply) and end.kind is Kind.LIST:
                self._scope.add_origin(typed, final, self._obeyed(urls.origin(final)))
            else:
                no_pages.append(f"{subject} gave no page: it works, but it is neither a page nor a sitemap.")
        if not (self._scope.origins or self._scope.layout.documents):
            self.failures += no_pages

    async def learn_not_found_pages(self) -> None:
        """Ask for an address that cannot exist. Some sites answer it with 200."""
        of_lists = [each for each in self._scope.origins.items() if each[1].of_a_list]
        for name, origin in [*self._scope.crawled_origins.items(), *of_lists[:_SITES_OF_LISTS_PROBED]]:
            await self._probe(name, origin)

    async def lost_login(self) -> str | None:
        """Ask for the start pages again. Return a sentence on one that no longer shows the login to hold."""
        at_first, self.outcomes = self.outcomes, {}
        for page, (final, end) in (await follow(self._scope.start_pages, self._visit, _next_hop)).items():
            lost = f"The login may have been lost during the crawl. At its end {page}"
            if problem := self._problem_with(page, final):
                return f"{lost} gave no page: {problem}"
            if not self._settings.logged_in and _offers_to_log_out(at_first[page]) and not _offers_to_log_out(end):
                return f"{lost} no longer had its link to log out. Log in again."
        return None

    def declared_sitemaps(self, origin: str) -> list[str]:
        resolved = (urls.resolve(each, origin) for each in self._robots.get(origin, Robots()).sitemaps)
        return [urls.without_fragment(url) for url in resolved if url and urls.is_web(url)]

    async def _probe(self, name: str, origin: Origin) -> None:
        def next_hop(url: str, outcome: Outcome) -> str | None:
            target = _next_hop(url, outcome)
            if target is None or urls.origin(target) != name:
                return None
            if _IMPOSSIBLE_NAME not in urls.without_query(target):
                origin.not_found_landing = urls.without_query(target)
                return None
            return target if self._scope.without_a_request(target) is None else None

        if self._scope.without_a_request(probe := next(iter(origin.folders), f"{name}/") + _IMPOSSIBLE_NAME) is None:
            _, outcome = (await follow([probe], partial(self._ask, Want.LIKENESS), next_hop, _PROBE_REDIRECTS))[probe]
            if isinstance(outcome, Reply) and outcome.content and outcome.content.digest:
                origin.not_found_page = Likeness(outcome.content.size, outcome.content.digest)

    async def _visit(self, addresses: list[str]) -> dict[str, Outcome]:
        # A resumed run has the start page in its store, and the session may have ended since.
        jobs = []
        for url in addresses:
            origin, earlier = urls.origin(url), self.outcomes.get(url)
            if earlier is not None and not _next_hop(url, earlier):
                continue
            await self._read_robots(origin)
            if origin in self._dead_ends or not self._obeyed(origin).allows(url):
                self.outcomes[url] = self._dead_ends.get(origin, Skip.ROBOTS)
            else:  # A redirect that comes round again is asked again, since it may have set a cookie.
                cookies = tuple((at, each) for at, seen in self.outcomes.items() for each in _cookies(seen))
                jobs.append(
                    Job(
                        url,
                        Want.LINKS,
                        own=True,
                        cookies=cookies,
                        fresh=earlier is not None or self.has_a_login,
                        is_a_target=True,
                        reads_a_pdf=True,
                    )
                )
        self.outcomes |= await self._dispatcher.gather(jobs)
        return self.outcomes

    async def _read_robots(self, origin: str) -> None:
        if origin in self._robots or (self._settings.ignore_robots and not self._settings.sitemap):
            return
        url, outcome = await self._fetch_robots(f"{origin}/robots.txt")
        hopeless = isinstance(outcome, Skip) or (isinstance(outcome, Failure) and outcome.reason in _HOPELESS)
        if hopeless and urls.origin(url) == origin:
            self._dead_ends[origin] = outcome
        self._robots[origin] = Robots() if hopeless else Robots.from_outcome(outcome)
        lane = self._dispatcher.lane_of(origin + "/", own=True)
        lane.least_delay = self._obeyed(origin).delay
        lane.pause(monotonic() + lane.least_delay)

    async def _fetch_robots(self, url: str) -> tuple[str, Outcome]:
        def next_hop(hop: str, outcome: Outcome) -> str | None:
            target = _next_hop(hop, outcome)
            return target if target and (self._settings.external or _domain(target) == _domain(url)) else None

        return (await follow([url], partial(self._ask, Want.TEXT), next_hop, robots.MAX_REDIRECTS))[url]

    async def _ask(self, want: Want, addresses: list[str]) -> dict[str, Outcome]:
        return await self._dispatcher.gather(self._scope.job(url, want)._replace(own=True) for url in addresses)

    def _obeyed(self, origin: str) -> Robots:
        return Robots() if self._settings.ignore_robots else self._robots[origin]

    def _problem_with(self, typed: str, url: str) -> str | None:
        warned = self._settings.with_its_risk
        match self.outcomes.get(url):
            case Skip.ROBOTS:
                return warned(f"{self._robots[urls.origin(url)].refusal}. If the site is yours, use --ignore-robots.")
            case Skip.ACTION:
                return warned("that URL looks as if it changes something. To request it anyway, use --include.")
            case Skip():
                return warned("it is a private address. To request it, name it as the target or use --allow-private.")
            case Reply(login=True) if logins.is_sent_to_log_in(typed, url):
                return "it leads to a login page. Give a --header with the cookie of a session that is still valid."
            case Failure(message=message):
                return message[0].lower() + message[1:]
            case Reply(challenged=True):
                return "it answers with a bot challenge. Let linkcheck through, for example by a --header."
            case Reply(location=None, status=int(status)) as reply:
                return None if reply.succeeded else f"it answers {status_line(status)}."
        return f"it redirects more than {MAX_REDIRECTS} times, or to something other than a web page."


def _next_hop(url: str, outcome: Outcome) -> str | None:
    location = outcome.location if isinstance(outcome, Reply) else None
    return urls.without_fragment(location) if location and urls.is_web(location) else None


def _offers_to_log_out(outcome: Outcome) -> bool:
    links = outcome.links if isinstance(outcome, Reply) else None
    return links is not None and any(map(logins.says_log_out, links.written.hrefs()))


def _cookies(outcome: Outcome) -> tuple[str, ...]:
    return outcome.cookies if isinstance(outcome, Reply) else ()


def _domain(url: str) -> str:
    return urls.split(url).hostname.removeprefix("www.")
