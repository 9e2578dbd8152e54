"""One way to read a site's links: where its routes start, where its static files lie, and how it spells anchors."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.documents import slugs
from linkcheck.documents.markdown.events import EXPLICIT_ID
from linkcheck.generators.kit.templates import TAG
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, is_inside, join, path_in

# A heading may name its id as {#id}, [#id] or {/*id*/}.
_OWN_ID = re.compile(r"(?<!\s)\s*+(?:\[#([^\s\[\]]+)\]|\{/\*\s*#?([^\s*]+)\s*\*/\}|\\?\{#([^\s{}]+)\})[\s#]*$")
_FOLDERS_OWN_PAGE = re.compile(r"/(?:_?index|README|readme|\+?page)$")
_NOT_IN_A_ROUTE = re.compile(r"/\([^/]*\)(?=/)|(?<=/)(?:\d+[-_.](?=\D)|\(\d+\))")  # A group, or a number that orders.
_PERMALINK = re.compile(r"""^permalink *[:=] *["']?([^\s"'{}]*[/.][^\s"'{}]*)["']?\s*$""", re.MULTILINE)
_ENDINGS = (".md", ".mdx", "/index.md", "/index.mdx")


class Pages:
    """Finds a page by its path without the ending, as a route spells it."""

    def __init__(self, sources: Sources, texts: Mapping[str, str]) -> None:
        self._sources, self._by_stem = sources, dict[str, str]()
        self.by_name: dict[str, str] = {}
        self.permalinks: dict[str, str] = {}  # The route that a page's front matter gives it, by path.
        for path, text in texts.items():
            if permalink := _PERMALINK.search(text, 0, front_matter_end(text)):
                self.permalinks[path] = "/" + permalink[1].lstrip("/")
            for stem in (os.path.splitext(path)[0], stem_of(path), _NOT_IN_A_ROUTE.sub("", stem_of(path))):
                self._by_stem.setdefault(stem, path)
                self.by_name.setdefault(os.path.basename(stem), path)
        self._by_permalink = {_plain(route): path for path, route in self.permalinks.items()}

    def has_one_like(self, stem: str) -> bool:
        """Say whether a page's path differs from this in nothing but digits and punctuation."""
        return _letters(stem) in self._letters

    @cached_property
    def _letters(self) -> set[str]:
        return set(map(_letters, self._by_stem))

    def at_permalink(self, route: str) -> str | None:
        return self._by_permalink.get(_plain(route))

    def at(self, stem: str) -> str | None:
        stem = stem.rstrip("/").removesuffix(".html")
        return self._by_stem.get(stem) or self._sources.first_file(stem + each for each in _ENDINGS)


@dataclass
class Reading:
    mounts: list[tuple[str, str]] = field(default_factory=list)  # A base path, and the folder whose pages lie below it.
    static: list[str] = field(default_factory=list)
    from_below: set[bool] = field(default_factory=set)  # Whether a relative link starts below its page, or beside it.
    anchor_rules: list[str] = field(default_factory=list)  # Of ANCHOR_RULES.
    is_flat: bool = False  # A page is linked by its name alone, whichever folder it lies in.

    def route_of(self, path: str) -> str | None:
        for base, folder in self._mounts_above(path):
            return base + _NOT_IN_A_ROUTE.sub("", stem_of(path)[len(folder) :]) or "/"
        return None

    def stems_for(self, written: str, page: str) -> Iterator[str]:
        """Yield the paths, without an ending, that a link may name. Those in its own language come first."""
        if not written.startswith("/"):
            yield from (path_in(start, written) for below in sorted(self.from_below) for start in starts(page, below))
        for route in self._routes_for(written, page):
            own = self._mounts_above(page)
            for base, folder in chain(own, (each for each in self.mounts if each not in own)):
                if is_inside(route, base):
                    yield path_in(folder, route[len(base) :].lstrip("/"))

    def files_for(self, written: str, page: str) -> Iterator[str]:
        for route in self._routes_for(written, page):
            names = {route, *(route[len(base) :] for base, _ in self.mounts if is_inside(route, base))}
            yield from (join(folder, name.lstrip("/")) for folder in self.static for name in sorted(names))

    def _mounts_above(self, path: str) -> list[tuple[str, str]]:
        numbers = sorted(number for folder in ancestors(path) for number in self._mounts_by_folder.get(folder, ()))
        return [self.mounts[number] for number in numbers]

    @cached_property
    def _mounts_by_folder(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, (_, folder) in enumerate(self.mounts):
            numbers.setdefault(folder, []).append(number)
        return numbers

    def _routes_for(self, written: str, page: str) -> list[str]:
        if written.startswith("/"):
            return [posixpath.normpath(written)]
        here = self.route_of(page)
        folders = [here if below else posixpath.dirname(here) for below in sorted(self.from_below)] if here else []
        return [posixpath.normpath(posixpath.join(each, written)) for each in folders]

    def __str__(self) -> str:
        parts = [f"{base}/ is served from {os.path.relpath(folder)}/" for base, folder in self.mounts[:3]]
        parts += [f"images and downloads are in {os.path.relpath(each)}/" for each in self.static[:1]]
        parts += self.anchor_rules
        parts += ["a page is linked by its name alone"] * self.is_flat
        return ", and that ".join(parts or ["a link may leave out a page's ending"])


def _letters(path: str) -> str:
    return re.sub(r"[\W\d_]", "", path)


def _plain(route: str) -> str:
    return route.removesuffix(".html").removesuffix("/index").rstrip("/")


def stem_of(path: str) -> str:
    return _FOLDERS_OWN_PAGE.sub("", os.path.splitext(path)[0])


def starts(page: str, from_below: bool) -> set[str]:
    """Return the folders from which a page's relative links may start."""
    return {stem_of(page)} if from_below else {os.path.dirname(page), os.path.dirname(stem_of(page))}


def own_ids(headings: Iterable[str]) -> list[str]:
    return [named[named.lastindex or 0] for each in headings if (named := _OWN_ID.search(each))]


def titles(headings: Iterable[str]) -> list[str]:
    """Return the words of each heading, without its id or a template's tags."""
    return [TAG.sub("", _OWN_ID.sub("", EXPLICIT_ID.sub("", each))).strip() for each in headings]


def _collapsed(titles: Iterable[str]) -> list[str]:
    return slugs.numbered(re.sub("-+", "-", slugs.github_slug(each)).strip("-") for each in titles)


# The ways to make anchors of titles that a site may have besides GitHub's.
ANCHOR_RULES = {
    "punctuation in an anchor is a hyphen": slugs.hyphenated,
    "an anchor has no two hyphens in a row": _collapsed,
}
