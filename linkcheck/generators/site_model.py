"""The model of a site: what its build will serve.

A route is a path below the site's base, with a leading slash and no escapes.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from linkcheck.configs.redirect_rules import Rule
from linkcheck.configs.values import SPREAD, Placed
from linkcheck.generators.freezable import Freezable
from linkcheck.model import urls
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Link, Syntax
from linkcheck.model.paths import escape, is_inside, join, unescape

_MAX_REDIRECTS = 10
_PLACEHOLDER = re.compile(r"[:*$\[{]")


class SourcePage(NamedTuple):
    path: str
    route: str  # Its relative links are resolved against this.


class Served(NamedTuple):
    path: str
    fragment: str | None  # Of a redirect on the way, if it has one of its own.
    has_moved: bool = False


class Made(NamedTuple):
    """A route that will exist, but whose anchors cannot be known."""

    by: str


class SiteModel(Freezable):
    def __init__(self) -> None:
        self.origin: str | None = None  # Where the site is published, such as https://example.com.
        self.base = "/"  # The path under which it is published, with a slash at each end.
        self.has_routes = True  # False if the routes of its pages are not worked out, and are just their paths.
        self.reading: str | None = None  # What was learned from its links, in a sentence.
        self.pages: dict[str, SourcePage] = {}  # By path.
        self.left_out: dict[str, str] = {}  # Why the file at a path is not built, such as "it is a draft".
        # Which of the other files in its folders are its drafts, partials and templates: a pattern to search for in
        # the path from the site's folder. None of the rest is the site's, and neither is what `read_elsewhere` has.
        self.unbuilt: str | None = ""
        self.read_elsewhere: set[str] = set()
        self.names: dict[str, str] = {}  # By path, a name for a page that is neither its path nor its route.
        self.menus: dict[str, list[Link]] = {}  # The literal entries, by the path of the file that has them.
        self.has_a_whole_menu = False  # True if it is known that no theme or plugin lists pages beyond those.
        self.folders: list[tuple[str, str]] = []  # A route, and the folder whose files are served below it.
        self.page_folders: list[tuple[str, str]] = []  # Likewise for pages that do not lie in the content folder.
        self.rules: list[Rule] = []  # The redirects that are patterns. Their paths have the base.
        self.doubts: list[Doubt] = []
        self.inventories: list[str | None] = []  # Where intersphinx looks. None is one whose address is not known.
        self._served: dict[str, str | Made] = {}
        self._redirects: dict[str, str] = {}
        self._shortcuts: set[str] = set()  # The redirects that are meant to be linked to.

    def publish_at(self, address: object) -> None:
        """Take the origin and the base path from a config's value, which is a URL or a path."""
        if isinstance(address, str) and (url := urls.resolve(address or "/", "https://site/")) and urls.is_web(url):
            self.origin = urls.origin(url) if urls.is_web(address) else self.origin
            self.base = join(unescape(urls.split(url).path), "")

    def below_the_base(self, wanted: str) -> str | None:
        """Return the route for the path of a URL, or None if that leaves the base path."""
        return "/" + wanted[len(self.base) :] if f"{wanted}/".startswith(self.base) else None

    def with_base(self, href: str) -> str:
        """Put the base path before an address that begins with a slash."""
        return escape(self.base) + href[1:] if href.startswith("/") else href

    def page_at(self, path: str) -> SourcePage:
        """A menu's links, and those of a file that is not built, are resolved from the top of the site."""
        return self.pages.get(path) or SourcePage(path, "/")

    def add_page(self, route: str, path: str) -> None:
        """A route without a slash or an ending is served with a slash too. Further routes of a page are copies."""
        self.pages.setdefault(path, SourcePage(path, route))
        self._served.setdefault(_page_file(route), path)

    def add_file(self, route: str, path: str) -> None:
        self._served.setdefault(route, path)

    def add_folder(self, route: str, folder: str) -> None:
        """Serve a folder's files as they are. It is not listed, so it costs nothing however large it is."""
        self.folders.append((join(route, ""), folder))

    def add_made(self, by: str, *routes: str) -> None:
        """Add pages or files that are certain to exist, such as a feed."""
        for route in routes:
            self._served.setdefault(route if "." in route.rpartition("/")[2] else _page_file(route), Made(by))

    def add_redirect(self, route: str, to: str, *, is_a_shortcut: bool = False) -> None:
        """`to` is a route, with any fragment, or a whole URL."""
        self._redirects.setdefault(_page_file(route), to)
        self._shortcuts |= {_page_file(route)} if is_a_shortcut else set()

    @property
    def has_redirects(self) -> bool:
        return bool(self.rules or self._redirects.keys() - self._shortcuts)

    def check_redirect(self, to: object, start: str = "/") -> None:
        """Have a redirect's destination checked as a link, if its place is known. A relative one starts at a route."""
        if isinstance(to, Placed) and not urls.is_absolute(to) and not _PLACEHOLDER.search(to):
            self.add_menu([to.link(Syntax.REDIRECT, base=start)])

    def may_make(self, reach: str, by: str, unless: str | None = None) -> None:
        """Doubt any miss whose route begins as the pattern `reach` says."""
        self.doubts.append(Doubt(by, May.ROUTES, reach, unless))

    def doubt_settings(self, keys: Iterable[str]) -> None:
        """Call this with the settings that decide the routes, and that only code could work out."""
        for key in keys:
            self.may_make("", f"the code that sets {'options' if key == SPREAD else key} in the config")

    def add_menu(self, links: Iterable[Link]) -> None:
        """Each link has the `path` of the file that it is written in."""
        for link in dict.fromkeys(links):
            assert link.path
            self.menus.setdefault(link.path, []).append(link._replace(path=None))

    def find(self, route: str, has_file: Callable[[str], bool]) -> Served | Made | None:
        """Return what a static host will answer with, after any redirects."""
        fragment, has_moved, lasts = None, False, True
        for _ in range(_MAX_REDIRECTS):
            names = [f"{route}index.html"] if route.endswith("/") else [route, f"{route}.html", f"{route}/index.html"]
            if found := next(filter(None, map(self._served.get, names)), None):
                return found if isinstance(found, Made) else Served(found, fragment, has_moved)
            if copied := next(filter(has_file, (path for name in names for path in self.copied_from(name))), None):
                return Served(copied, fragment, has_moved)
            if (to := next(filter(None, map(self._redirects.get, names)), None)) is None:
                return None
            if urls.is_absolute(to):
                return Made("a redirect")
            lasts = lasts and self._shortcuts.isdisjoint(names)
            has_moved = lasts
            route, mark, anchor = to.partition("#")
            fragment = anchor if mark else fragment
        return None

    def copied_from(self, route: str) -> Iterator[str]:
        """Yield the paths at which a static file for this route would lie."""
        paths = (join(folder, route[len(top) :]) for top, folder in self.folders if route.startswith(top))
        return (path for path in paths if path not in self.pages and path not in self.left_out)

    def route_of(self, path: str) -> str | None:
        if path in self.pages:
            return self.pages[path].route
        copied = (top + path[len(folder) + 1 :] for top, folder in self.folders if is_inside(path, folder))
        return self._file_routes.get(path) or (None if path in self.left_out else next(copied, None))

    @cached_property
    def by_lower_case(self) -> dict[str, str]:
        return {page.route.lower().rstrip("/").removesuffix(".html"): path for path, page in self.pages.items()}

    @cached_property
    def _file_routes(self) -> dict[str | Made, str]:
        return {path: route for route, path in self._served.items()}


def _page_file(route: str) -> str:
    return route if route.endswith((".html", ".htm", ".xml")) else join(route, "index.html")
