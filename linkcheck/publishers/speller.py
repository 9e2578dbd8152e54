"""Writing a link to a file of a generated site, in the style of a link that is there already."""

import os
from collections.abc import Callable, Iterator

from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.preview import Preview, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import Destination, Found, Local, Miss
from linkcheck.model.links import Link, Syntax
from linkcheck.model.paths import ancestors, escape, join
from linkcheck.model.redirects import route_from

PAGE_ENDINGS = (".md", ".mdx", ".rst")


class Speller:
    def __init__(
        self, generator: Generator, preview: Preview, follow: Callable[[Link, SourcePage], Destination]
    ) -> None:
        self._sources, self._model, self._target_span = generator.sources, generator.model, generator.target_span
        self._preview, self._follow = preview, follow

    def suggest(self, link: Link, page: SourcePage) -> tuple[str, bool] | None:
        """Return what a link that misses should be, and whether that is certain."""
        missed, (start, end) = self._follow(link, page), self._target_span(link.href)
        if not isinstance(missed, Miss):
            return None  # It is a whole address, which this site's rules have not led astray.
        if missed.near:
            return missed.near, False
        model, written = self._model, link.href[start:end]
        for path in {model.with_base(written), model.below_the_base(written) or written} - {written}:
            href = link.href[:start] + path + link.href[end:]
            if written.startswith("/") and not isinstance(self._follow(link._replace(href=href), page), Miss):
                return href, True
        lacked = missed.target.path if isinstance(missed.target, Local) else ""
        route = lacked.removeprefix(self._sources.content)
        in_other_case = model.by_lower_case.get(route.lower().rstrip("/").removesuffix(".html"))
        named = self._sources.beside(written, link.path or page.path).path.removesuffix(".html")
        for path in filter(None, (in_other_case, named, *(named + each for each in PAGE_ENDINGS))):
            if self._sources.has_file(path) and (spelled := self.spell(path, link, page)):
                return spelled, spelled.lower() == link.href.lower()
        return None

    def spell(self, target: str, like: Link, page: SourcePage) -> str | None:
        """Try the ways in which generators name a page, the likeliest first, and keep the first that leads there."""
        start, end = self._target_span(like.href)
        if not (written := like.href[start:end]) or like.syntax in (Syntax.LABEL, Syntax.TERM):
            return None
        page = SourcePage(page.path, like.base) if like.syntax is Syntax.REDIRECT else page
        for spelling in sorted(self._spellings(target, like, page), key=lambda each: _unlikeness(each, written)):
            spelling = f"./{spelling}" if written.startswith("./") and not spelling.startswith((".", "/")) else spelling
            href = like.href[:start] + spelling.replace("%", "%25").replace("#", "%23") + like.href[end:]
            if isinstance(found := self._follow(like._replace(href=href), page), Found) and found.path == target:
                return href
        return None

    def whole(self, path: str, like: str) -> str | None:
        """Write a file's published address in the style of another: whole, or from the root of its origin."""
        if (route := self._model.route_of(path)) is None:
            return None
        written = urls.without_query(like)
        routes = (route, route.removesuffix("index.html"), route.removesuffix(".html"), route.removesuffix("/"))
        routes_that_work = (
            each for each in (*routes, join(route, "")) if each and works(self._preview.served_at(each))
        )
        best = min(routes_that_work, key=lambda each: (_unlikeness(each, written), len(each)), default=route)
        start = "" if written.startswith("/") and not written.startswith("//") else self._model.origin or ""
        return start + escape(self._model.base + best[1:]) + like[len(written) :]

    def _spellings(self, target: str, like: Link, page: SourcePage) -> Iterator[str]:
        sources, model = self._sources, self._model
        folders = [os.path.dirname(like.path or page.path), os.path.dirname(page.path)]
        as_files = [
            *(os.path.relpath(target, each) for each in folders),
            "/" + os.path.relpath(target, sources.content),
        ]
        yield from filter(None, (model.names.get(target), *as_files))
        stems = [os.path.splitext(each)[0] for each in as_files]
        yield from stems if like.syntax.is_a_name else ()  # A name does not depend on where the build puts a page.
        if route := model.route_of(target):
            for each in (route_from(page.route, route), model.base + route[1:], route):
                yield from (each, each.removesuffix(".html"), each.removesuffix("/") or "/", join(each, ""))
        yield from stems
        for tail in (target[len(each) :] for each in ancestors(os.path.dirname(target), sources.root)[::-1]):
            yield from (tail, tail[1:], os.path.splitext(tail[1:])[0])
        yield from (os.path.join(os.path.dirname(each), "index.md") for each in as_files if is_a_readme(target))


def _unlikeness(one: str, other: str) -> list[bool]:
    traits = ((each.startswith("/"), os.path.splitext(each)[1], each.endswith("/")) for each in (one, other))
    return [left != right for left, right in zip(*traits, strict=True)]
