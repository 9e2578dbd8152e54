"""Which generator built the pages that were checked. Its table of routes, read backwards, gives their sources."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import is_page
from linkcheck.files.testdata import is_test_data
from linkcheck.files.tree import Tree
from linkcheck.files.walk import walk
from linkcheck.generators.site_model import Made, Served
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.destinations import Found
from linkcheck.model.links import ASSET_ROLES
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import escape, is_inside, unescape
from linkcheck.model.text import UTF_8
from linkcheck.options.settings import Settings
from linkcheck.parsing.resolver import resolve_in
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import Resolved
from linkcheck.publishers.sites import SiteFinder
from linkcheck.triage.locate.authored import Authored, links_in
from linkcheck.triage.locate.layouts import route_of
from linkcheck.triage.locate.source_file import SourceFile

_LEAST_SHARE_OF_PAGES = 0.5  # Any two sites have a home page in common.
_NOT_IN_AN_ANCHOR = re.compile(r"[\W_]+")


class Build:
    """A generator's site, as it was found at the URL `root`."""

    def __init__(self, site: GeneratedSite, root: str, crawled: Crawled, scope: Scope) -> None:
        self.site, self.root, self._crawled = site, root, crawled
        self._mount = scope.mounts.find(root)
        self._tops = [
            root,
            *([site.model.origin + escape(site.model.base)] if site.model.origin else []),
        ]
        self._file = cache(lambda path: SourceFile.read(site.tree, path, UTF_8))
        self._name = cache(self._name_url)

    def source_of(self, url: str) -> str | None:
        """Return the file that a page was built or copied from."""
        if self._crawled.content_of(url).forward:  # The table would give the page that it forwards to.
            return None
        if isinstance(found := self._served_at(url), Served):
            return found.path
        alike = self._by_route.get(route_of(self._route(url)[1:]), []) if found is None else []
        return alike[0] if len(alike) == 1 else None

    def is_made_up(self, url: str) -> bool:
        """Say whether the generator makes a page with no source of its own, such as a list of posts."""
        return isinstance(self._served_at(url), Made)

    def target_of(self, href: str, page: str) -> str:
        """Return a name for where a link on a built page leads, which is the same however the link is spelled."""
        path, _, fragment = href.strip().partition("#")
        url = resolve_in(self._mount, path, self._crawled.base_of(page))
        return f"{self._name(url) if url else path}#{unescape(fragment)}"

    def links_of(self, source: SourceFile, page: str) -> list[Authored]:
        """Return the links of a page's source, with those of its includes."""
        if source.path not in self.site.model.pages:  # It is copied as it is.
            return [Authored(link, source, ()) for link in links_in(source)] if source.format.is_web_page else []
        if self.site.format_of(source.path) is None:
            return []
        return [
            self._authored(each, self._file(each.link.path) if each.link.path else source, page)
            for each in self._read(source)
        ]

    def entries_for(self, href: str, page: str) -> list[Authored]:
        """Return the entries of the menus that a link on a built page may have been made from."""
        entries = self._menus.get(self.target_of(href, page))
        if not entries or self._crawled.content_of(page).forward:
            return []
        url = resolve_in(self._mount, href, self._crawled.base_of(page))
        # "/a/" and "/a.html" have one name, but an entry that works has not become the one of them that is dead.
        is_dead = url is not None and url.startswith(self.root) and self._served_at(url) is None
        return [each for each in entries if not (is_dead and each.works)]

    @cached_property
    def _menus(self) -> dict[str, list[Authored]]:
        entries = defaultdict(list)
        for file in filter(None, map(self._file, self.site.model.menus)):
            for resolved in self._read(file):
                entry = self._authored(resolved, file, self.root)
                for target in set(entry.targets):
                    entries[target].append(entry)
        return entries

    @cached_property
    def _by_route(self) -> dict[str, list[str]]:
        """An option on the command line may have built a/index.html where the config says a.html."""
        paths = defaultdict(list)
        for page in self.site.model.pages.values():
            paths[route_of(page.route[1:])].append(page.path)
        return paths

    def _read(self, file: SourceFile) -> Iterator[Resolved]:
        for link in self.site.read(file.path, file.body).links:
            yield Resolved(link, self.site, self.site.follow(link, file.path))

    def _authored(self, resolved: Resolved, file: SourceFile | None, page: str) -> Authored:
        hrefs = dict.fromkeys(self._built_hrefs(resolved))
        return Authored(resolved.link, file, [self.target_of(each, page) for each in hrefs], resolved.end is not None)

    def _built_hrefs(self, resolved: Resolved) -> Iterator[str]:
        """Yield what the build may have written for a link, the likeliest first."""
        site, link, named = self.site, resolved.link, resolved.named
        if isinstance(named, str):
            yield from (named, link.href, site.model.with_base(link.href))
            return
        path, fragment = named.path, resolved.anchor or named.fragment or link.href.partition("#")[2]
        route = site.model.route_of(path) if resolved.end else None
        # What the site lacks is named as if it lay among the sources.
        below = escape((route or path.removeprefix(site.content))[1:])
        if route and link.syntax and not fragment:  # It may name a label, which then gives the anchor.
            yield f"{self.root}{below}#{_NOT_IN_AN_ANCHOR.sub('-', link.href.lower()).strip('-')}"
        yield f"{self.root}{below}#{fragment}"
        yield from (
            link.href,
            site.model.with_base(link.href),
            f"{escape(site.model.base)}{below}#{fragment}",
        )
        if link.role in ASSET_ROLES and not route:
            yield below  # A missing image may keep its path from the top, on a page further down.

    def _name_url(self, url: str) -> str:
        site, top = self.site, next((each for each in self._tops if f"{url}/".startswith(each)), None)
        if top is None:
            return unescape(url)
        route = "/" + unescape(urls.without_query(url)[len(top) :])
        if isinstance(served := site.preview.served_at(route), Found):  # A source's link is followed past redirects.
            route = site.model.route_of(served.path) or route
        return "/" + route_of(route[1:])

    def _route(self, url: str) -> str:
        return "/" + unescape(urls.without_query(url)[len(self.root) :])

    def _served_at(self, url: str) -> Served | Made | None:
        return self.site.model.find(self._route(url), self.site.sources.has_file)


class Builds:
    def __init__(self, crawled: Crawled, scope: Scope, tree: Tree, sources: str, settings: Settings) -> None:
        self._crawled, self._scope, self._tree, self._sources = crawled, scope, tree, sources
        self._settings = settings

    def around(self, url: str) -> Build | None:
        """Return the build that an address lies in."""
        return next((each for each in self._builds if url.startswith(each.root)), None)

    def owns(self, path: str) -> bool:
        """Say whether a file's place in the checked site is known, so that it is not to be guessed."""
        return any(each.site.claim(path) for each in self._builds)

    def is_a_page(self, path: str) -> bool:
        return any(path in each.site.model.pages for each in self._builds)

    @property
    def outputs(self) -> list[str]:
        """The folders that the generators write to."""
        return [each.site.sources.built for each in self._builds if each.site.sources.built]

    @cached_property
    def _builds(self) -> list[Build]:
        """Give each generator the root at which it accounts for most pages. The deepest roots come first."""
        pages = {
            url for url, page in self._crawled.pages.items() if page.kind is Kind.PAGE and not self._is_a_source(url)
        }
        matches = {
            (site, root): found
            for site in (self._sites() if pages else ())
            for root, found in self._pages_by_root(site, pages).items()
        }
        builds = []
        while matches:
            merits = {(site, root): self._merit(site, root, found) for (site, root), found in matches.items()}
            highest = max(merits.values())
            (site, root), *rivals = (each for each, merit in merits.items() if merit == highest)
            found = matches[site, root]
            expected = min(len(site.model.pages), sum(1 for url in pages if url.startswith(root)))
            is_contested = any(other is site or at == root for other, at in rivals)
            if len(found) >= _LEAST_SHARE_OF_PAGES * expected and not is_contested:
                builds.append(Build(site, root, self._crawled, self._scope))
            matches = {
                (other, at): left
                for (other, at), theirs in matches.items()
                if other is not site and at != root and (left := theirs - found)
            }
        return sorted(builds, key=lambda build: -len(build.root))

    def _is_a_source(self, url: str) -> bool:
        mount = self._scope.mounts.find(url)
        return mount is not None and mount.holds_sources

    def _sites(self) -> list[GeneratedSite]:
        tree, sources, here = self._tree, self._sources, os.getcwd()
        repository = tree.repository(sources)
        top = repository.root if repository else here if is_inside(sources, here) else sources
        documents = (path for path in walk(tree, sources, is_page) if not is_test_data(path, sources))
        sites = SiteFinder(tree, self._settings.model_copy(update={"site_url": None}))
        found = (
            crawled for folder in sorted(set(map(os.path.dirname, documents))) for crawled in sites.around(folder, top)
        )
        return [crawled for crawled in dict.fromkeys(found) if crawled.model.has_routes]

    def _pages_by_root(self, site: GeneratedSite, pages: set[str]) -> dict[str, set[str]]:
        """Return the pages that would be a generator's own, for each URL at which its site might lie."""
        own = (page for page in site.model.pages.values() if is_inside(page.path, self._sources))
        paths = {route_of(page.route[1:]): page.path for page in own}
        found = defaultdict(set)
        for url in pages:
            mount, address = self._scope.mounts.find(url), urls.without_query(url)
            for root in urls.folders_above(url):
                path = paths.get(route_of(unescape(address[len(root) :])))
                if path and not (mount and mount.path_of(url) == path):
                    found[root].add(url)
        return found

    def _merit(self, site: GeneratedSite, root: str, pages: set[str]) -> tuple[int, bool, bool]:
        mount = self._scope.mounts.find(root)
        is_its_output = mount is not None and mount.path_of(root).rstrip("/") == site.sources.built
        return len(pages), is_its_output, unescape(urls.split(root).path) == site.model.base
