"""The way into a site. Until the start URLs have been followed, nobody knows what the site is."""

from collections.abc import Iterable
from time import monotonic

from linkcheck import logins, urls
from linkcheck.crawl import robots
from linkcheck.crawl.dispatcher import Dispatcher
from linkcheck.crawl.robots import Robots
from linkcheck.crawl.scope import Scope
from linkcheck.model import MAX_REDIRECTS, PAGE_KINDS, Failure, Job, Likeness, Outcome, Reply, Want
from linkcheck.reasons import Reason, Skip
from linkcheck.settings import Settings
from linkcheck.wording import status_line

_IMPOSSIBLE_NAME = "linkcheck-no-such-page-5f0c2b7e"
_PROBE_HOPS = 3  # It may be given a slash or a language before it is answered.
_HOPELESS = {Reason.DNS, Reason.REFUSED, Reason.TLS}


class Entrance:
    def __init__(self, settings: Settings, scope: Scope, dispatcher: Dispatcher) -> None:
        self._settings, self._scope, self._dispatcher = settings, scope, dispatcher
        self._robots: dict[str, Robots] = {}
        self._dead_ends: dict[str, Outcome] = {}  # By origin.
        self.outcomes: dict[str, Outcome] = {}  # Of every hop.
        self.complaints: list[str] = []

    async def enter(self, start_urls: list[str]) -> None:
        """Follow the start URLs to their pages, and add those to the scope."""
        reached = {url: url for url in start_urls}
        for _ in range(MAX_REDIRECTS + 1):
            await self._visit(set(reached.values()))
            moved = {typed: url for typed, at in reached.items() if (url := _next_hop(self.outcomes[at]))}
            if not moved:
                break
            reached |= moved
        for typed, final in reached.items():
            if problem := self._problem_with(typed, final):
                via = f" (redirected to {final})" if final != typed else ""
                self.complaints.append(f"{typed}{via} gave no page: {problem}")
            else:
                self._scope.add_start_page(typed, final, self._obeyed(urls.origin(final)))

    async def learn_not_found_pages(self) -> None:
        """Ask for an address that cannot exist. Some sites answer it with 200."""
        for name, origin in self._scope.origins.items():
            url = origin.folders[0] + _IMPOSSIBLE_NAME
            for _ in range(_PROBE_HOPS):
                if self._scope.settle(url) is not None:
                    break
                outcome = await self._ask(url, Want.LIKENESS)
                if isinstance(outcome, Reply) and outcome.content and outcome.content.digest:
                    origin.not_found_page = Likeness(outcome.content.size, outcome.content.digest)
                if (target := _next_hop(outcome)) is None or urls.origin(target) != name:
                    break
                if _IMPOSSIBLE_NAME not in urls.without_query(url := target):
                    origin.not_found_landing = urls.without_query(url)
                    break

    def declared_sitemaps(self, origin: str) -> list[str]:
        resolved = (urls.resolve(each, origin) for each in self._robots.get(origin, Robots()).sitemaps)
        return [urls.without_fragment(url) for url in resolved if url and urls.is_web(url)]

    async def _visit(self, addresses: Iterable[str]) -> None:
        jobs = []
        for url in sorted(addresses):
            origin, earlier = urls.origin(url), self.outcomes.get(url)
            if earlier is not None and not _next_hop(earlier):
                continue
            await self._read_robots(origin)
            if origin in self._dead_ends or not self._obeyed(origin).allows(url):
                self.outcomes[url] = self._dead_ends.get(origin, Skip.ROBOTS)
            else:  # A redirect that comes round again is asked again, since it may have set a cookie.
                cookies = tuple((at, each) for at, seen in self.outcomes.items() for each in _cookies(seen))
                jobs.append(Job(url, Want.LINKS, own=True, cookies=cookies, fresh=earlier is not None))
        self.outcomes |= await self._dispatcher.gather(jobs)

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
        home = _domain(url)
        outcome = await self._ask(url, Want.TEXT)
        for _ in range(robots.MAX_REDIRECTS):
            target = _next_hop(outcome)
            if target is None or not (self._settings.external or _domain(target) == home):
                break
            url, outcome = target, await self._ask(target, Want.TEXT)
        return url, outcome

    async def _ask(self, url: str, want: Want) -> Outcome:
        return (await self._dispatcher.gather([Job(url, want, own=True)]))[url]

    def _obeyed(self, origin: str) -> Robots:
        return Robots() if self._settings.ignore_robots else self._robots[origin]

    def _problem_with(self, typed: str, url: str) -> str | None:
        warned = self._settings.with_its_risk
        match self.outcomes.get(url):
            case Skip.ROBOTS:
                return warned(f"{self._robots[urls.origin(url)].refusal}. If the site is yours, use --ignore-robots.")
            case Skip.ACTION:
                return warned("that address looks as if it changes something. To request it anyway, use --include.")
            case Skip():
                return warned("it is a private address. To request it, name it as the target or use --allow-private.")
            case Reply(login=True) if logins.is_sent_to_log_in(typed, url):
                return "it leads to a login page. Give a --header with the cookie of a session that is still valid."
            case Failure(message=message):
                return message[0].lower() + message[1:]
            case Reply(challenged=True):
                return "it answers with a bot challenge. Let linkcheck through, for example by a --header."
            case Reply(location=None, status=int(status)) as reply:
                if not reply.succeeded:
                    return f"it answers {status_line(status)}."
                return None if reply.kind in PAGE_KINDS else "it is neither HTML nor Markdown."
        return f"it redirects more than {MAX_REDIRECTS} times, or to something other than a web page."


def _next_hop(outcome: Outcome) -> str | None:
    location = outcome.location if isinstance(outcome, Reply) else None
    return urls.without_fragment(location) if location and urls.is_web(location) else None


def _cookies(outcome: Outcome) -> tuple[str, ...]:
    return outcome.cookies if isinstance(outcome, Reply) else ()


def _domain(url: str) -> str:
    return urls.split(url).hostname.removeprefix("www.")
