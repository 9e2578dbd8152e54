"""What a built site will serve. A route is a path below the site's base, with a leading slash and no escapes."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from linkcheck.model import urls
from linkcheck.model.links import Link
from linkcheck.model.paths import is_inside, join

_MAX_REDIRECTS = 10


class Page(NamedTuple):
    path: str
    route: str  # Its relative links are resolved against this.


class Served(NamedTuple):
    path: str
    fragment: str | None  # Of a redirect on the way, if it has one of its own.


class Made(NamedTuple):
    """A route that will exist, but whose anchors cannot be known."""

    by: str


class Routes:
    def __init__(self) -> None:
        self.pages: dict[str, Page] = {}  # By path.
        self.left_out: dict[str, str] = {}  # Why the file at a path is not built, such as "it is a draft".
        self.menus: dict[str, list[Link]] = {}  # The literal entries, by the path of the file that has them.
        self.folders: list[tuple[str, str]] = []  # A route, and the folder whose files are served below it.
        self._served: dict[str, str | Made] = {}
        self._redirects: dict[str, str] = {}
        self._possible: list[tuple[re.Pattern[str], str]] = []

    def add_page(self, route: str, path: str) -> None:
        """A route without a slash or an ending is served with a slash too. Further routes of a page are copies."""
        self.pages.setdefault(path, Page(path, route))
        self._served.setdefault(_page_file(route), path)

    def add_file(self, route: str, path: str) -> None:
        self._served.setdefault(route, path)

    def add_folder(self, route: str, folder: str) -> None:
        """Serve a folder's files as they are. It is not listed, so it costs nothing however large it is."""
        self.folders.append((join(route, ""), folder))

    def add_made(self, route: str, by: str) -> None:
        """Add a page or a file that is certain to exist, such as a feed."""
        self._served.setdefault(route if "." in route.rpartition("/")[2] else _page_file(route), Made(by))

    def add_redirect(self, route: str, to: str) -> None:
        """`to` is a route, with any fragment, or a whole URL."""
        self._redirects.setdefault(_page_file(route), to)

    def may_make(self, pattern: str, what: str) -> None:
        """Doubt any miss whose route the pattern matches from its start. `what` is named in the warning."""
        self._possible.append((re.compile(pattern), what))

    def add_menu(self, links: Iterable[Link]) -> None:
        """Each link has the `path` of the file that it is written in."""
        for link in links:
            assert link.path
            self.menus.setdefault(link.path, []).append(link._replace(path=None))

    def find(self, route: str, has_file: Callable[[str], bool]) -> Served | Made | None:
        """Return what a static host will answer with, after any redirects."""
        fragment = None
        for _ in range(_MAX_REDIRECTS):
            names = [f"{route}index.html"] if route.endswith("/") else [route, f"{route}.html", f"{route}/index.html"]
            if found := next(filter(None, map(self._served.get, names)), None):
                return found if isinstance(found, Made) else Served(found, fragment)
            if copied := next(filter(has_file, (path for name in names for path in self.copied_from(name))), None):
                return Served(copied, fragment)
            if (to := next(filter(None, map(self._redirects.get, names)), None)) is None:
                return None
            if urls.is_absolute(to):
                return Made("a redirect")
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

    def possible_maker(self, route: str) -> str | None:
        return next((what for pattern, what in self._possible if pattern.match(route)), None)

    @cached_property
    def by_lower_case(self) -> dict[str, str]:
        return {page.route.lower().rstrip("/").removesuffix(".html"): path for path, page in self.pages.items()}

    @cached_property
    def _file_routes(self) -> dict[str | Made, str]:
        return {path: route for route, path in self._served.items()}


def _page_file(route: str) -> str:
    return route if route.endswith((".html", ".htm", ".xml")) else join(route, "index.html")
