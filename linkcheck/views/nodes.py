"""The nodes of the map: one for each real page, with its aliases, its links and its assets."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from linkcheck.generators.kit.readmes import is_a_readme, is_for_github
from linkcheck.judge.verdicts import fault_in
from linkcheck.model import urls
from linkcheck.model.destinations import Address, Destination, Miss, Remote, Works, url_in
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Kind, Reply
from linkcheck.model.paths import escape
from linkcheck.model.reasons import Reason, Severity, Skip
from linkcheck.options.secrets import Secrets
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.mounts import Mount
from linkcheck.publishers.publisher import File, Location, Resolved
from linkcheck.triage.survey import Survey
from linkcheck.triage.titles import title_of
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
    may_be_shown_elsewhere: bool = False  # Readers may come to it by a way that no link in the sources shows.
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
    OTHER = auto()  # Another mount, or something that was not checked.


class NodeBuilder:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._crawled, self._workspace = survey, survey.crawled, survey.workspace
        self._secrets, self._accepted_at = Secrets.of(survey.settings), survey.settings.accepted_at
        self._start_urls = survey.crawl.scope.start_pages if survey.crawl else []
        self._main = main_addresses(survey.crawled, self._start_urls)
        self._sources = dict.fromkeys(
            each for each in self._workspace.pages if self._workspace.kind_of(each) is Kind.PAGE
        )
        self._readmes = {os.path.dirname(each.path): each for each in self._sources if _is_a_folders_page(each)}
        self._included = {path for page in self._sources for path in self._workspace.files_in(page) - {page.path}}
        self._home_of = cache(self._find_home)
        self._targets = [self._target_of(address) for address in survey.crawled.addresses.by_number]

    def name(self, location: Location) -> str:
        """Return what the report calls a page."""
        return self.shown(self._survey.name_of(location))

    def shown(self, text: str) -> str:
        # A file's name may hold bytes that are not text.
        return self._secrets.hide(text.encode(errors="replace").decode())

    def start_pages(self) -> list[str]:
        files = self._survey.files_among([*self._main, *self._sources])
        homes = list(filter(None, map(self._home_of, self._survey.layout.sites)))
        first = min(files, key=_rank_as_start_file, default=None)
        starts: list[Location] = [self._main[url] for url in self._start_urls if url in self._main]
        if first and isinstance(first.publisher, Mount):
            starts.append(self._main.get(first.publisher.url_of(first.path), first))
        elif first and first.publisher not in [each.publisher for each in homes]:
            starts.append(first)
        return list(map(self.name, [*starts, *homes]))

    def nodes(self) -> Iterator[Node]:
        read_at = defaultdict(list)
        for url, main in self._main.items():
            read_at[main].append(url)
        redirects = defaultdict(list)
        for url, outcome in self._crawled.outcomes.items():
            if isinstance(outcome, Reply) and outcome.location and outcome.status:
                redirects[self._main.get(self._crawled.trail(url).hops[-1])].append(url)
        for main, addresses in read_at.items():
            node = Node(
                self.name(main), self._title(main), self._published(main), self._crawled.content_of(main).noindex
            )
            node.copies = {name: self._title(url) for url in addresses if (name := self.name(url)) != node.page}
            node.aliases = sorted({*node.copies, *map(self.name, redirects[main])} - {node.page})
            self._add_links(node, addresses)
            yield node
        yield from map(self._node_of_a_source, self._sources)

    def other_files(self) -> list[str]:
        """Return what was read for links and is no page, such as a menu or source code."""
        return [self.name(each) for each in self._workspace.pages if self._workspace.kind_of(each) is Kind.LIST]

    def _node_of_a_source(self, page: File) -> Node:
        content, site = self._workspace.content_of(page), page.publisher
        title = title_of(page, self._survey)
        node = Node(self.name(page), title and self.shown(title), None)
        _add_targets(node, {(each.link.role, *self._target_in_sources(each)) for each in self._workspace.pages[page]})
        node.may_be_shown_elsewhere = self._may_be_shown_elsewhere(page)
        if not isinstance(site, GeneratedSite):
            return node
        node.anchors = sorted(content.anchors)
        if site.model.has_routes and page.path in site.model.pages:
            route = site.model.pages[page.path].route[1:]
            node.route = self.shown(site.model.base + route)
            node.url = site.published_at and self.shown(site.published_at + escape(route))
        if page == self._home_of(site):  # A menu is on every page, so it is on the first one.
            in_menus = (File(site, path) for path in site.pages_in_menus())
            node.links = sorted(
                {*node.links, *(self.name(each) for each in in_menus if each in self._sources)} - {node.page}
            )
        return node

    def _may_be_shown_elsewhere(self, page: File) -> bool:
        if page.path in self._included:
            return True
        if isinstance(page.publisher, GeneratedSite):
            return not page.publisher.model.has_a_whole_menu
        return is_for_github(page.path) or "/.github/" in page.path

    def _find_home(self, site: GeneratedSite) -> File | None:
        if not any(each.publisher is site for each in self._sources):
            return None
        paths = [home.path] if (home := site.page_at_route("/")) else site.pages_in_menus()
        return next((File(site, path) for path in paths if File(site, path) in self._sources), None)

    def _target_in_sources(self, resolved: Resolved) -> tuple[str | None, _Target]:
        destination = resolved.destination
        if isinstance(destination, Remote):
            return self._target_of(destination.url)
        if isinstance(destination, Works) and isinstance(folder := resolved.target, File):
            readme = self._readmes.get(folder.path.rstrip("/"))  # GitHub shows it below the folder's files.
            return (self.name(readme), _Target.PAGE) if readme else (None, _Target.OTHER)
        if resolved.end:
            found = resolved.publisher.format_of(resolved.end.path)
            return self.name(resolved.end), _Target.PAGE if found and found.kind is Kind.PAGE else _Target.ASSET
        return (self.name(resolved.target), _Target.BROKEN) if _is_broken(destination) else (None, _Target.OTHER)

    def _add_links(self, node: Node, addresses: list[str]) -> None:
        pages = map(self._crawled.pages.__getitem__, addresses)
        links = {link for page in pages for link in zip(page.addresses, page.roles, strict=True)}
        _add_targets(node, ((role, *self._targets[number]) for number, role in links))

    def _target_of(self, address: Address) -> tuple[str | None, _Target]:
        """Return the name of what an address leads to, and what that is to the site."""
        if not isinstance(address, str):
            return (self.name(url_in(address)), _Target.BROKEN) if _is_broken(address) else (None, _Target.OTHER)
        hops, end, _ = self._crawled.trail(address)
        if isinstance(end, Skip):
            return self.name(address), _Target.OTHER
        own = self._survey.is_own(hops[-1])
        if fault := fault_in(end, own, self._accepted_at(hops[-1])):
            return self.name(address), _Target.BROKEN if fault.severity is Severity.ERROR else _Target.OTHER
        name = self.name(self._main.get(hops[-1], hops[-1]))
        if not own:
            return name, _Target.OTHER
        return name, _Target.PAGE if isinstance(end, Reply) and end.kind is Kind.PAGE else _Target.ASSET

    def _title(self, url: str) -> str | None:
        title = self._crawled.content_of(url).title
        return title and self.shown(title)

    def _published(self, url: str) -> str | None:
        if (mount := self._survey.mounts.find(url)) is None:
            return self.shown(url)
        if not mount.site_url:
            return None
        return self.shown(urls.folder(url) if url.endswith("/index.html") else url)


def _add_targets(node: Node, targets: Iterable[tuple[int, str | None, _Target]]) -> None:
    """Each has the link's role, and the name and the kind of what it leads to."""
    found: dict[_Target, set[str]] = {target: set() for target in _Target}
    for role, name, target in targets:
        if name and name != node.page and not (role == Role.NAVIGATION and target is _Target.BROKEN):
            found[_Target.ASSET if role == Role.ASSET and target is not _Target.BROKEN else target].add(name)
    node.links, node.assets, node.broken = (
        sorted(found[each]) for each in (_Target.PAGE, _Target.ASSET, _Target.BROKEN)
    )


def _is_broken(destination: Destination) -> bool:
    return isinstance(destination, Miss) and (destination.is_certain or destination.reason is Reason.INVALID_URL)


def _is_a_folders_page(file: File) -> bool:
    return not isinstance(file.publisher, GeneratedSite) and is_a_readme(file.path)


def _rank_as_start_file(file: File) -> tuple[bool, int, int, str]:
    path, name = file.path, os.path.basename(file.path).lower()
    return name not in _START_FILES, path.count("/"), (*_START_FILES, name).index(name), path
