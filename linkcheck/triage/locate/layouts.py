"""Which source file each built page comes from, judging by paths, where no generator's routes say."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence

from linkcheck.documents.formats import is_prose, is_web_page
from linkcheck.model import urls
from linkcheck.model.links import Link, Role
from linkcheck.model.paths import unescape

_INDEX_NAMES = {"index", "_index", "readme"}
_LEAST_SHARE_OF_MARKUP = 0.5


def route_of(path: str) -> str:
    """Return what a page and its source share: a/b/index.html, a/b.html, a/b.md and a/b/README.md give a/b."""
    if not (is_prose(path) or is_web_page(path)):
        return path.rstrip("/")
    stem = path.rpartition(".")[0]
    folder, _, name = stem.rpartition("/")
    return folder if name.lower() in _INDEX_NAMES else stem


class SourceFolder:
    """One folder of sources, laid out like the site."""

    def __init__(self, root: str, files: dict[str, list[str]]) -> None:
        self.root, self._files = root, files

    def __len__(self) -> int:
        return len(self._files)

    @property
    def paths(self) -> Iterable[str]:
        return (path for paths in self._files.values() for path in paths)

    def source_of(self, route: str) -> str | None:
        # Generators prefer index.md to a README.md beside it. Any other pair is a guess.
        files = self._files.get(route, [])
        if len(files) > 1:
            files = [each for each in files if not os.path.basename(each).lower().startswith("readme.")]
        return files[0] if len(files) == 1 else None

    def target_of(self, link: Link, source: str) -> str:
        """Return the route and the fragment that most generators make of a link, or else its href."""
        if urls.is_absolute(link.href) or link.role is Role.RAW_PAGE or not is_prose(source):
            return link.href
        path = unescape(urls.without_query(link.href))
        start = self.root if path.startswith("/") else os.path.dirname(source)
        named = os.path.join(start, path.lstrip("/")) if path else source
        route = route_of(os.path.relpath(named, self.root)).removeprefix(".")
        return f"/{route}#{unescape(link.href.partition('#')[2])}"


def best_layouts(routes: set[str], files: Sequence[str]) -> tuple[SourceFolder | None, SourceFolder | None]:
    """Return the folder that holds the sources of most pages, and a built copy of the site if there is one."""
    markup = _best(routes, filter(is_prose, files))
    html = _best(routes, (each for each in files if is_web_page(each)))
    if markup and len(markup) >= _LEAST_SHARE_OF_MARKUP * len(html or ()):
        return markup, html if html and len(html) >= max(len(markup), 2) else None
    return html, None


def _best(routes: set[str], files: Iterable[str]) -> SourceFolder | None:
    by_root: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in files:
        names = route_of(path).split("/")
        deepest_root = path.count("/")
        for cut in range(1, deepest_root + 1):
            if (route := "/".join(names[cut:])) in routes:
                by_root["/".join(names[:cut])][route].append(path)

    def merit(root: str) -> tuple[int, bool]:
        return len(by_root[root]), any("index." in each for each in by_root[root].get("", ()))

    ranked = sorted(by_root, key=merit, reverse=True)
    if not ranked or (len(ranked) > 1 and merit(ranked[0]) == merit(ranked[1])):
        return None
    return SourceFolder(ranked[0] or "/", dict(by_root[ranked[0]]))
