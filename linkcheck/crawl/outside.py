"""The links to other hosts that wait until every page has been read, because only then is it known how to ask.

A change asks only about what it adds, GitHub's API is asked in batches, and a host that had a rate limit last time is
first asked what was left over then.
"""

from collections import Counter, defaultdict
from contextlib import aclosing
from typing import NamedTuple

from linkcheck.crawl.scope import Scope
from linkcheck.fetch.session import FetchOptions
from linkcheck.model import github, urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.outcomes import Outcome
from linkcheck.model.reasons import Skip


class Past(NamedTuple):
    links: Counter[tuple[str, str]]  # How often the revision of --since has each URL with each anchor.
    rate_limited: Counter[str]  # For how many runs in a row a rate limit has left each URL unchecked.


NO_PAST = Past(Counter(), Counter())


class OutsideLinks:
    def __init__(self, options: FetchOptions, scope: Scope, past: Past, github_token: str | None) -> None:
        self._options, self._scope, self._past, self._token = options, scope, past, github_token
        self._linked_before = {url for url, _ in past.links}
        self._limited_hosts = {urls.split(url).host for url in past.rate_limited if urls.is_web(url)}
        self._held: set[str] = set()
        self._is_released = False
        self.answers: dict[str, Outcome] = {}  # Those that need no request.

    def holds(self, url: str) -> bool:
        if self._is_released or self._scope.is_own(url):
            return False
        if url in self._linked_before or urls.split(url).host in self._limited_hosts or self._is_for_the_api(url):
            self._held.add(url)
        return url in self._held

    async def release(self, crawled: Crawled) -> list[str]:
        """Return the held URLs that are to be checked, in their order. The others are skipped as unchanged."""
        self._is_released = True
        if not self._held:
            return []
        links = crawled.count_links(self._held)
        crawled.unchanged = {url for url, _ in links} - {url for url, _ in links - self._past.links}
        # A new link may redirect to one of them, and the answer then takes the place of this one.
        crawled.outcomes |= dict.fromkeys(crawled.unchanged - crawled.outcomes.keys(), Skip.UNCHANGED)
        wanted = (self._held - crawled.unchanged) | (self._held & crawled.redirect_targets())
        anchors = defaultdict(set)
        for url, anchor in links:
            if anchor and self._scope.checks_fragments(url):
                anchors[url].add(anchor)
        in_order = sorted(wanted, key=lambda url: (-self._past.rate_limited[url], url))
        if for_the_api := {url: anchors[url] for url in in_order if self._is_for_the_api(url)}:
            await self._ask_github(for_the_api, crawled)
        return in_order

    def _is_for_the_api(self, url: str) -> bool:
        """Whoever gives credentials for github.com's pages wants to know what those show."""
        if not (self._token and url.startswith(f"{github.SITE}/") and github.split(url)[0]):
            return False
        return not self._options.access.has_credentials_for(urls.split(url))

    async def _ask_github(self, links: dict[str, set[str]], crawled: Crawled) -> None:
        from linkcheck.fetch.github import GitHubLinks
        from linkcheck.fetch.graphql import GraphQL
        from linkcheck.fetch.transport import Transport

        settings = self._options.settings.model_copy(update={"insecure": False})  # The token must reach only GitHub.
        async with aclosing(Transport(settings, self._options.access)) as transport:
            api = GraphQL(transport, str(self._token))
            asker = GitHubLinks(api, self._scope.layout.repository_url)
            self.answers, crawled.repositories = await asker.answer(links), asker.repositories
        if api.trouble:
            self._scope.hints.append(f"GitHub's API {api.trouble}, so links to github.com were requested one by one.")
