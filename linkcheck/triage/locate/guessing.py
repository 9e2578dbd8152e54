"""The sources of pages that no known generator built, found by their paths."""

from collections.abc import Sequence

from linkcheck.crawl.scope import Scope
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import unescape
from linkcheck.parsing.resolver import resolve_in
from linkcheck.triage.locate.authored import Authored, links_in
from linkcheck.triage.locate.layouts import best_layouts, route_of
from linkcheck.triage.locate.source_file import SourceFile


class Guess:
    """Answers as a Build does."""

    def __init__(self, crawled: Crawled, scope: Scope, files: Sequence[str]) -> None:
        self._crawled, self._scope = crawled, scope
        pages = (url for url, page in crawled.pages.items() if page.kind is Kind.PAGE)
        layouts = best_layouts({route for url in pages if (route := self._route(url)) is not None}, files)
        self._layout = layouts[0]
        self.pages = {path for layout in layouts if layout for path in layout.paths}  # So they are no templates.
        # Any repository has a README.md, which alone does not make a site's index.html a built page.
        self.has_sources = (
            any(not each.lower().endswith("/readme.md") for each in self._layout.paths) if self._layout else False
        )

    def source_of(self, url: str) -> str | None:
        route = self._route(url)
        return self._layout.source_of(route) if self._layout and route is not None else None

    def target_of(self, href: str, page: str) -> str:
        url = resolve_in(self._scope.mounts.find(page), href, self._crawled.base_of(page))
        route = self._route(url) if url and urls.is_web(url) and not urls.is_absolute(href) else None
        return href if route is None else f"/{route}#{unescape(href.partition('#')[2])}"

    def links_of(self, source: SourceFile, page: str) -> list[Authored]:
        assert self._layout
        return [Authored(link, source, [self._layout.target_of(link, source.path)]) for link in links_in(source)]

    def entries_for(self, href: str, page: str) -> list[Authored]:
        return []  # No menu is known.

    def _route(self, url: str) -> str | None:
        """Return the route of an address within the site, or None for one outside it."""
        scope = self._scope
        mount, origin = scope.mounts.find(url), scope.origin_of(url)
        roots = [mount.top or mount.url] if mount else origin.folders if origin else []
        root = next((each for each in roots if url.startswith(each)), None)
        return None if root is None else route_of(unescape(urls.without_query(url)[len(root) :]))
