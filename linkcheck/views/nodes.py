"""The nodes of the map: one for each real page, with its aliases, its links and its assets."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from linkcheck.crawl.scope import Scope
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.judge.verdicts import fault_in
from linkcheck.model import urls
from linkcheck.model.destinations import Address, Miss
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Kind, Reply
from linkcheck.model.paths import escape
from linkcheck.model.reasons import Reason, Severity, Skip
from linkcheck.model.site import Site
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.views.aliases import main_addresses

_START_FILES = ("index.html", "index.htm", "index.md", "readme.md")


@dataclass(slots=True)
class Node:
    page: str
    title: str | None
    url: str | None  # Where it is published, if that is known.
    noindex: bool = False
    route: str | None = None  # Of a generator's source file.
    anchors: list[str] | None = None  # Likewise.
    aliases: list[str] = field(default_factory=list)
    copies: dict[str, str | None] = field(default_factory=dict)  # The title of each alias that is no mere redirect.
    links: list[str] = field(default_factory=list)  # To the site's other pages.
    assets: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    depth: int | None = None  # None if no click leads there.
    parent: str | None = None  # The page before it on a shortest path.


class _Target(Enum):
    """What a link leads to."""

    PAGE = auto()
    ASSET = auto()
    BROKEN = auto()
    OTHER = auto()  # Another host, or something that was not checked.


class NodeBuilder:
    def __init__(self, site: Site, scope: Scope, settings: Settings) -> None:
        self._site, self._scope = site, scope
        self._secrets, self._accepted = Secrets.of(settings), settings.accepted_statuses
        self._main = main_addresses(site, scope.start_pages)
        self._home_of = cache(self._find_home)
        self._targets = [self._target_of(address) for address in site.addresses.by_number]

    def name(self, url: str) -> str:
        """Return what the report calls an address."""
        return self.shown(self._scope.mounts.name(url))

    def shown(self, text: str) -> str:
        # A file's name may hold bytes that are not text.
        return self._secrets.hide(text.encode(errors="replace").decode())

    def start_pages(self) -> list[str]:
        starts = list(self._scope.start_pages)
        files = {host.path_of(url): url for url in self._main if (host := self._scope.mounts.find(url))}
        homes = list(filter(None, map(self._home_of, self._scope.mounts.sites)))
        first = files[min(files, key=_rank_as_start_file)] if files else None
        if first and self._scope.mounts.find(first) not in map(self._scope.mounts.find, homes):
            starts.append(first)
        starts += homes
        return [self.name(self._main[url]) for url in starts if url in self._main]

    def nodes(self) -> Iterator[Node]:
        read_at = defaultdict(list)
        for url, main in self._main.items():
            read_at[main].append(url)
        redirects = defaultdict(list)
        for url, outcome in self._site.outcomes.items():
            if isinstance(outcome, Reply) and outcome.location and outcome.status:
                redirects[self._main.get(self._site.trail(url).hops[-1])].append(url)
        for main, addresses in read_at.items():
            node = Node(self.name(main), self._title(main), self._published(main), self._site.content_of(main).noindex)
            node.copies = {name: self._title(url) for url in addresses if (name := self.name(url)) != node.page}
            node.aliases = sorted({*node.copies, *map(self.name, redirects[main])} - {node.page})
            self._add_links(node, addresses)
            if isinstance(host := self._scope.mounts.find(main), GeneratedHost):
                self._add_what_is_built(node, host, main)
            yield node

    def _add_what_is_built(self, node: Node, host: GeneratedHost, url: str) -> None:
        node.anchors = sorted(self._site.content_of(url).anchors)
        if host.model.has_routes and (page := host.model.pages.get(host.path_of(url))):
            node.route = self.shown(host.model.base + page.route[1:])
            node.url = host.published_at and self.shown(host.published_at + escape(page.route[1:]))
        if url == self._home_of(host):  # A menu is on every page, so it is on the first one.
            in_menus = (self.name(each) for each in map(host.url_of, host.pages_in_menus()) if each in self._main)
            node.links = sorted({*node.links, *in_menus} - {node.page})

    def _find_home(self, host: GeneratedHost) -> str | None:
        if not any(url.startswith(host.url) for url in self._main):
            return None
        paths = [home.path] if (home := host.page_at_route("/")) else host.pages_in_menus()
        return next((url for url in map(host.url_of, paths) if url in self._main), None)

    def _add_links(self, node: Node, addresses: list[str]) -> None:
        found: dict[_Target, list[str]] = {target: [] for target in _Target}
        for page in map(self._site.pages.__getitem__, addresses):
            for number, role in set(zip(page.addresses, page.roles, strict=True)):
                name, target = self._targets[number]
                if name and name != node.page and not (role == Role.NAVIGATION and target is _Target.BROKEN):
                    found[_Target.ASSET if role == Role.ASSET and target is not _Target.BROKEN else target].append(name)
        node.links = sorted(set(found[_Target.PAGE]))
        node.assets = sorted(set(found[_Target.ASSET]))
        node.broken = sorted(set(found[_Target.BROKEN]))

    def _target_of(self, address: Address) -> tuple[str | None, _Target]:
        """Return the name of what an address leads to, and what that is to the site."""
        if not isinstance(address, str):
            is_broken = isinstance(address, Miss) and (address.is_certain or address.reason is Reason.INVALID_URL)
            return (self.name(address.url), _Target.BROKEN) if is_broken else (None, _Target.OTHER)
        hops, end, _ = self._site.trail(address)
        if isinstance(end, Skip):
            return self.name(address), _Target.OTHER
        own = self._scope.is_own(hops[-1])
        if fault := fault_in(end, own, self._accepted):
            return self.name(address), _Target.BROKEN if fault.severity is Severity.ERROR else _Target.OTHER
        name = self.name(self._main.get(hops[-1], hops[-1]))
        if not own:
            return name, _Target.OTHER
        return name, _Target.PAGE if isinstance(end, Reply) and end.kind is Kind.PAGE else _Target.ASSET

    def _title(self, url: str) -> str | None:
        title = self._site.content_of(url).title
        return title and self.shown(title)

    def _published(self, url: str) -> str | None:
        if (host := self._scope.mounts.find(url)) is None:
            return self.shown(url)
        if not host.site_url:
            return None
        return self.shown(urls.folder(url) if url.endswith("/index.html") else url)


def _rank_as_start_file(path: str) -> tuple[bool, int, int, str]:
    name = os.path.basename(path).lower()
    return name not in _START_FILES, path.count("/"), (*_START_FILES, name).index(name), path
