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
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.hosts.sites import SiteFinder
from linkcheck.model import urls
from linkcheck.model.destinations import Address, Found
from linkcheck.model.links import ASSET_ROLES, Link
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import escape, is_inside, unescape
from linkcheck.model.site import Site
from linkcheck.options.settings import Settings
from linkcheck.parsing.resolver import resolve_in
from linkcheck.triage.locate.authored import Authored, links_in
from linkcheck.triage.locate.layouts import route_of
from linkcheck.triage.locate.source_file import SourceFile

_LEAST_SHARE_OF_PAGES = 0.5  # Any two sites have a home page in common.
_NOT_IN_AN_ANCHOR = re.compile(r"[\W_]+")


class Build:
    """A generator's site, as it was found at the URL `root`."""

    def __init__(self, generator: GeneratedHost, root: str, site: Site, scope: Scope) -> None:
        self.generator, self.root, self._site = generator, root, site
        self._host = scope.mounts.find(root)
        self._tops = [
            root,
            *([generator.model.origin + escape(generator.model.base)] if generator.model.origin else []),
        ]
        self._file = cache(lambda path: SourceFile.read(generator.tree, path))
        self._name = cache(self._name_url)

    def source_of(self, url: str) -> str | None:
        """Return the file that a page was built or copied from."""
        if self._site.content_of(url).forward:  # The table would give the page that it forwards to.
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
        url = resolve_in(self._host, path, self._site.base_of(page))
        return f"{self._name(url) if url else path}#{unescape(fragment)}"

    def links_of(self, source: SourceFile, page: str) -> list[Authored]:
        """Return the links of a page's source, with those of its includes."""
        if source.path not in self.generator.model.pages:  # It is copied as it is.
            return [Authored(link, source, ()) for link in links_in(source)] if source.format.is_web_page else []
        if self.generator.format_of(source.path) is None:
            return []
        return [
            self._authored(link, address, self._file(link.path) if link.path else source, page)
            for link, address in self._read(source)
        ]

    def entries_for(self, href: str, page: str) -> list[Authored]:
        """Return the entries of the menus that a link on a built page may have been made from."""
        entries = self._menus.get(self.target_of(href, page))
        if not entries or self._site.content_of(page).forward:
            return []
        url = resolve_in(self._host, href, self._site.base_of(page))
        # "/a/" and "/a.html" have one name, but an entry that works has not become the one of them that is dead.
        is_dead = url is not None and url.startswith(self.root) and self._served_at(url) is None
        return [each for each in entries if not (is_dead and each.works)]

    @cached_property
    def _menus(self) -> dict[str, list[Authored]]:
        entries = defaultdict(list)
        for file in filter(None, map(self._file, self.generator.model.menus)):
            for link, address in self._read(file):
                entry = self._authored(link, address, file, self.root)
                for target in set(entry.targets):
                    entries[target].append(entry)
        return entries

    @cached_property
    def _by_route(self) -> dict[str, list[str]]:
        """An option on the command line may have built a/index.html where the config says a.html."""
        paths = defaultdict(list)
        for page in self.generator.model.pages.values():
            paths[route_of(page.route[1:])].append(page.path)
        return paths

    def _read(self, file: SourceFile) -> Iterator[tuple[Link, Address]]:
        document = self.generator.read(file.path, file.body)
        addresses = self.generator.rewrite(document, self.generator.url_of(file.path))
        return zip(document.links, addresses or [link.href for link in document.links], strict=True)

    def _authored(self, link: Link, address: Address, file: SourceFile | None, page: str) -> Authored:
        hrefs = dict.fromkeys(self._built_hrefs(link, address))
        works = isinstance(address, str) and address.startswith(self.generator.url)
        return Authored(link, file, [self.target_of(each, page) for each in hrefs], works)

    def _built_hrefs(self, link: Link, address: Address) -> Iterator[str]:
        """Yield what the build may have written for a link, the likeliest first."""
        generator, url = self.generator, address if isinstance(address, str) else address.url
        if not url.startswith(generator.url):
            yield from (url, link.href, generator.model.with_base(link.href))
            return
        path, fragment = generator.path_of(url), url.partition("#")[2] or link.href.partition("#")[2]
        route = generator.model.route_of(path) if isinstance(address, str) else None
        # What the site lacks is named as if it lay among the sources.
        below = escape((route or path.removeprefix(generator.content))[1:])
        if route and link.syntax and not fragment:  # It may name a label, which then gives the anchor.
            yield f"{self.root}{below}#{_NOT_IN_AN_ANCHOR.sub('-', link.href.lower()).strip('-')}"
        yield f"{self.root}{below}#{fragment}"
        yield from (
            link.href,
            generator.model.with_base(link.href),
            f"{escape(generator.model.base)}{below}#{fragment}",
        )
        if link.role in ASSET_ROLES and not route:
            yield below  # A missing image may keep its path from the top, on a page further down.

    def _name_url(self, url: str) -> str:
        generator, top = self.generator, next((each for each in self._tops if f"{url}/".startswith(each)), None)
        if top is None:
            return unescape(url)
        route = "/" + unescape(urls.without_query(url)[len(top) :])
        if isinstance(
            served := generator.preview.served_at(route), Found
        ):  # A source's link is followed past redirects.
            route = generator.model.route_of(served.path) or route
        return "/" + route_of(route[1:])

    def _route(self, url: str) -> str:
        return "/" + unescape(urls.without_query(url)[len(self.root) :])

    def _served_at(self, url: str) -> Served | Made | None:
        return self.generator.model.find(self._route(url), self.generator.files.has_file)


class Builds:
    def __init__(self, site: Site, scope: Scope, tree: Tree, sources: str, settings: Settings) -> None:
        self._site, self._scope, self._tree, self._sources = site, scope, tree, sources
        self._settings = settings

    def around(self, url: str) -> Build | None:
        """Return the build that an address lies in."""
        return next((each for each in self._builds if url.startswith(each.root)), None)

    def owns(self, path: str) -> bool:
        """Say whether a file's place in the checked site is known, so that it is not to be guessed."""
        return any(each.generator.claim(path) for each in self._builds)

    def is_a_page(self, path: str) -> bool:
        return any(path in each.generator.model.pages for each in self._builds)

    @property
    def outputs(self) -> list[str]:
        """The folders that the generators write to."""
        return [each.generator.files.built for each in self._builds if each.generator.files.built]

    @cached_property
    def _builds(self) -> list[Build]:
        """Give each generator the root at which it accounts for most pages. The deepest roots come first."""
        pages = {url for url, page in self._site.pages.items() if page.kind is Kind.PAGE and not self._is_a_source(url)}
        matches = {
            (generator, root): found
            for generator in (self._generators() if pages else ())
            for root, found in self._pages_by_root(generator, pages).items()
        }
        builds = []
        while matches:
            merits = {
                (generator, root): self._merit(generator, root, found) for (generator, root), found in matches.items()
            }
            highest = max(merits.values())
            (generator, root), *rivals = (each for each, merit in merits.items() if merit == highest)
            found = matches[generator, root]
            expected = min(len(generator.model.pages), sum(1 for url in pages if url.startswith(root)))
            is_contested = any(other is generator or at == root for other, at in rivals)
            if len(found) >= _LEAST_SHARE_OF_PAGES * expected and not is_contested:
                builds.append(Build(generator, root, self._site, self._scope))
            matches = {
                (other, at): left
                for (other, at), theirs in matches.items()
                if other is not generator and at != root and (left := theirs - found)
            }
        return sorted(builds, key=lambda build: -len(build.root))

    def _is_a_source(self, url: str) -> bool:
        host = self._scope.mounts.find(url)
        return host is not None and host.holds_sources

    def _generators(self) -> list[GeneratedHost]:
        tree, sources, here = self._tree, self._sources, os.getcwd()
        repository = tree.repository(sources)
        top = repository.root if repository else here if is_inside(sources, here) else sources
        documents = (path for path in walk(tree, sources, is_page) if not is_test_data(path, sources))
        sites = SiteFinder(tree, self._settings.model_copy(update={"site_url": None}))
        found = (site for folder in sorted(set(map(os.path.dirname, documents))) for site in sites.around(folder, top))
        return [site for site in dict.fromkeys(found) if site.model.has_routes]

    def _pages_by_root(self, generator: GeneratedHost, pages: set[str]) -> dict[str, set[str]]:
        """Return the pages that would be a generator's own, for each URL at which its site might lie."""
        own = (page for page in generator.model.pages.values() if is_inside(page.path, self._sources))
        paths = {route_of(page.route[1:]): page.path for page in own}
        found = defaultdict(set)
        for url in pages:
            host, address = self._scope.mounts.find(url), urls.without_query(url)
            for root in urls.folders_above(url):
                path = paths.get(route_of(unescape(address[len(root) :])))
                if path and not (host and host.path_of(url) == path):
                    found[root].add(url)
        return found

    def _merit(self, generator: GeneratedHost, root: str, pages: set[str]) -> tuple[int, bool, bool]:
        host = self._scope.mounts.find(root)
        is_its_output = host is not None and host.path_of(root).rstrip("/") == generator.files.built
        return len(pages), is_its_output, unescape(urls.split(root).path) == generator.model.base
