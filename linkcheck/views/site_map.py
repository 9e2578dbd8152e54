"""The shape of a site: one node for each real page, with its depth, its links and its assets."""

import os
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from linkcheck.crawl.run import Crawl
from linkcheck.crawl.scope import Scope
from linkcheck.judge.problems import Problem
from linkcheck.judge.verdicts import fault_in
from linkcheck.model import urls
from linkcheck.model.links import Address, Role, Unfollowed
from linkcheck.model.outcomes import Kind, Reply
from linkcheck.model.reasons import Reason, Severity, Skip
from linkcheck.model.site import Site
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings

_START_FILES = ("index.html", "index.htm", "index.md", "readme.md")
_LINK, _ASSET, _BROKEN = "links", "assets", "broken"


@dataclass(slots=True)
class Node:
    page: str
    title: str | None
    url: str | None  # Where it is published, if that is known.
    aliases: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # To the site's other pages.
    assets: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    depth: int | None = None  # None if no click leads there.
    parent: str | None = None  # The page before it on a shortest path.


@dataclass
class SiteMap:
    nodes: dict[str, Node]  # By page, nearest to the start first.
    orphans: list[str] | None  # None if the crawl was cut too short to tell.
    depth_limit: int | None
    unread: int

    @property
    def drawn(self) -> dict[str, Node]:
        limit = self.depth_limit
        reached = ((page, node) for page, node in self.nodes.items() if node.depth is not None)
        return {page: node for page, node in reached if limit is None or (node.depth or 0) <= limit}

    @property
    def beyond(self) -> int:
        return sum(node.depth is not None for node in self.nodes.values()) - len(self.drawn) + self.unread


def map_of(crawl: Crawl, problems: list[Problem], settings: Settings) -> SiteMap:
    builder = _Builder(crawl.site, crawl.scope, settings)
    nodes = {node.page: node for node in builder.nodes()}
    reached = _measure_depths(nodes, builder.start_pages())
    orphans = sorted(nodes.keys() - reached.keys())
    site = crawl.site
    unread = sum(not urls.is_trap(each) for each in site.unread - site.identities)
    in_order = reached | {page: nodes[page] for page in orphans}
    return SiteMap(in_order, None if unread or crawl.stopped else orphans, settings.depth_limit, unread)


def _measure_depths(nodes: dict[str, Node], start_pages: list[str]) -> dict[str, Node]:
    reached = {page: nodes[page] for page in start_pages}
    for node in reached.values():
        node.depth = 0
    queue = deque(reached.values())
    while queue:
        parent = queue.popleft()
        for page in parent.links:
            if page in nodes and page not in reached:
                node = reached[page] = nodes[page]
                node.depth, node.parent = (parent.depth or 0) + 1, parent.page
                queue.append(node)
    return reached


class _Builder:
    def __init__(self, site: Site, scope: Scope, settings: Settings) -> None:
        self._site, self._scope, self._settings = site, scope, settings
        self._secrets = Secrets.of(settings)
        self._pages = sorted(url for url, page in self._site.pages.items() if page.kind is Kind.PAGE)
        self._leaders = self._choose_leaders()
        self._destinations = [self._destination(address) for address in self._site.addresses.by_number]

    def start_pages(self) -> list[str]:
        starts = list(self._scope.start_pages)
        files = {host.path_of(url): url for url in self._pages if (host := self._scope.mounts.find(url))}
        if files:
            starts.append(files[min(files, key=_rank_as_start_file)])
        return [self._name(self._leaders[url]) for url in starts if url in self._leaders]

    def nodes(self) -> Iterator[Node]:
        members = defaultdict(list)
        for url in self._pages:
            members[self._leaders[url]].append(url)
        redirects = defaultdict(list)
        for url, outcome in self._site.outcomes.items():
            if isinstance(outcome, Reply) and outcome.location and outcome.status:
                redirects[self._leaders.get(self._site.trail(url).hops[-1])].append(url)
        for leader, same in members.items():
            title = self._site.content_of(leader).title
            node = Node(self._name(leader), title and self._secrets.hide(title), self._published(leader))
            node.aliases = sorted({self._name(url) for url in same + redirects[leader]} - {node.page})
            self._add_links(node, same)
            yield node

    def _add_links(self, node: Node, pages: list[str]) -> None:
        found: dict[str, set[str]] = {_LINK: set(), _ASSET: set(), _BROKEN: set()}
        for page in map(self._site.pages.__getitem__, pages):
            for number, role in set(zip(page.addresses, page.roles, strict=True)):
                name, listed_under = self._destinations[number]
                if role == Role.ASSET and listed_under in (None, _LINK):
                    listed_under = _ASSET
                if name and listed_under and name != node.page:
                    found[listed_under].add(name)
        node.links, node.broken = sorted(found[_LINK]), sorted(found[_BROKEN])
        node.assets = sorted(found[_ASSET])

    def _destination(self, address: Address) -> tuple[str | None, str | None]:
        """Return the name of what an address leads to, and what it is to the site."""
        if isinstance(address, Unfollowed):
            is_broken = address.reason in (Reason.INVALID_URL, Reason.NOT_FOUND)
            return (self._name(address.url), _BROKEN) if is_broken else (None, None)
        hops, end, _ = self._site.trail(address)
        if isinstance(end, Skip):
            return self._name(address), None
        own = self._scope.is_own(hops[-1])
        if fault := fault_in(end, own, self._settings.accepted_statuses):
            return self._name(address), _BROKEN if fault.severity is Severity.ERROR else None
        is_page = isinstance(end, Reply) and end.kind is Kind.PAGE
        name = self._name(self._leaders.get(hops[-1], hops[-1]))
        return name, None if not own else _LINK if is_page else _ASSET

    def _choose_leaders(self) -> dict[str, str]:
        """Map each page to the one among its aliases that stands for them all."""
        site, starts = self._site, set(self._scope.start_pages)
        named = {url: self._named_by(url) for url in self._pages}
        preferred = set(named.values())
        leaders = {url: url for url in self._pages}

        def leader_of(url: str) -> str:
            while leaders[url] != url:
                leaders[url] = leaders[leaders[url]]
                url = leaders[url]
            return url

        def rank(url: str) -> tuple[bool, bool, bool, int, str]:
            return named[url] not in (None, url), url not in preferred, url not in starts, len(url), url

        first_with: dict[str, str] = {}
        for url in self._pages:
            marks = filter(None, (urls.identity(url), site.content_of(url).digest))
            for other in filter(None, (named[url], *(first_with.setdefault(mark, url) for mark in marks))):
                best, worst = sorted((leader_of(url), leader_of(other)), key=rank)
                leaders[worst] = best
        return {url: leader_of(url) for url in self._pages}

    def _named_by(self, url: str) -> str | None:
        """Return the page that a page forwards to, or calls canonical, if that has been read."""
        content = self._site.content_of(url)
        if (named := content.forward or content.canonical) is None:
            return None
        target = self._site.trail(urls.without_fragment(named)).hops[-1]
        return target if target in self._site.pages and self._site.pages[target].kind is Kind.PAGE else None

    def _published(self, url: str) -> str | None:
        if (host := self._scope.mounts.find(url)) is None:
            return self._secrets.hide(url)
        return (urls.folder(url) if url.endswith("/index.html") else url) if host.site_url else None

    def _name(self, url: str) -> str:
        return self._secrets.hide(self._scope.mounts.name(url))


def _rank_as_start_file(path: str) -> tuple[bool, int, int, str]:
    name = os.path.basename(path).lower()
    return name not in _START_FILES, path.count("/"), (*_START_FILES, name).index(name), path
