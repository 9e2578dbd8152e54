"""A site as it will be once it is built and deployed. It says where an address leads there."""

import os
import re
from collections.abc import Iterable

from linkcheck.configs.redirect_rules import Effect, Rules
from linkcheck.generators.site_model import Made, Served, SiteModel, SourcePage
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Moved, Unchecked, Works, end_of
from linkcheck.model.doubts import May, weigh
from linkcheck.model.limits import MAX_REDIRECTS
from linkcheck.model.paths import escape, is_inside, path_in, unescape
from linkcheck.model.reasons import Reason, Skip

_NOWHERE = "https://site.invalid"
_ABOVE = "/above" * 50  # Under this, a link that climbs out of the site does not stop at the root.


class Preview:
    def __init__(self, name: str, sources: Sources, model: SiteModel, rules: Rules) -> None:
        """`name` is the generator's."""
        self._name, self._sources, self._model, self._rules = name, sources, model, rules

    def visit(self, href: str, page: SourcePage) -> Destination:
        """Follow an address as a browser on the built page will."""
        written, _, fragment = href.strip().partition("#")
        if not written.partition("?")[0]:
            return Found(page.path, fragment)
        here = escape(self._model.base + page.route[1:])
        if (url := urls.resolve(written, _NOWHERE + here)) is None or not url.startswith(f"{_NOWHERE}/"):
            return AsWritten(href)
        wanted = unescape(urls.split(url).path)
        if (route := self._model.below_the_base(wanted)) and (found := self.served_at(route, fragment)):
            return found
        if ".." in written and not written.startswith("/") and self._climbs_out(written, here):
            named = self._sources.beside(written, page.path).path
            if not (route and is_inside(named, self._sources.content)):
                return self._above_the_site(named)
        return self.missing_route(route) if route else self._outside_the_base(wanted)

    def visit_with_base(self, href: str, page: SourcePage) -> Destination:
        return self.visit(self._model.with_base(href), page)

    def served_at(self, route: str, fragment: str = "", hops: int = 0) -> Destination | None:
        found = self._in_the_build(route)
        if found is None:
            return self._redirected(route, fragment, hops)
        if isinstance(found, Served):
            there = Found(found.path, fragment if found.fragment is None else found.fragment)
            return Moved(route, there) if found.has_moved else there
        if anchor_in(fragment):
            return Miss(self.name_of(route, fragment), route=route).doubted(found.by)
        return Works(self.name_of(route))

    def file(self, path: str, fragment: str = "") -> Destination:
        """Return where a link leads that works if the repository has the file."""
        return Found(path, fragment) if self._sources.has_file(path) else self.missing_file(path)

    def missing_file(self, path: str) -> Miss | Unchecked:
        if not is_inside(path, self._sources.root):
            return Unchecked(Local(path), Skip.OUTSIDE_ROOT)
        if self._sources.has_file(path):
            why = self._model.left_out.get(path, "it is not among the site's sources")
            return self.miss(path, f"{self._name} does not publish this file: {why}.")
        return self.miss(path, "No such file.", scripts_may_write=[path])

    def missing_route(self, route: str) -> Miss:
        stem = self._sources.content + route.rstrip("/").removesuffix(".html")
        paths = [each for each in self._model.copied_from(route) if not each.endswith(("/", ".html"))]
        paths += [*(() if stem.endswith(".md") else (f"{stem}.md", f"{stem}.mdx")), *self.sources_for(route)]
        message = f"The site that {self._name} builds has nothing at {route}."
        pages = (*paths, f"{stem}/index.md", f"{stem}/_index.md")
        if unpublished := next((each for each in pages if each in self._model.left_out), None):
            message += f" It does not publish {os.path.relpath(unpublished)}: {self._model.left_out[unpublished]}."
        return self.miss(self._sources.content + route, message, route, paths)._replace(route=route)

    def miss(self, path: str, message: str, route: str | None = None, scripts_may_write: Iterable[str] = ()) -> Miss:
        """It is in doubt if anything may add its `route`, or if git ignores one of the files that would mend it."""
        miss = Miss(Local(path), message, doubts=weigh(self._model.doubts, May.ROUTES, route) if route else ())
        missing = (each for each in scripts_may_write if not (miss.doubts or self._sources.has_file(each)))
        ignored = next(filter(self._sources.is_written_by_a_script, missing), None)
        return miss.with_doubts([self._sources.doubt_about_an_ignored(ignored)]) if ignored else miss

    def sources_for(self, route: str) -> list[str]:
        """Return the files outside the content folder that would plainly have a route."""
        folders = (each for each in self._model.page_folders if is_inside(route, each[0]))
        stems = (path_in(folder, route[len(top) :].strip("/")) for top, folder in folders)
        return [stem + ending for stem in stems for ending in (".md", ".mdx", "/index.md")]

    def name_of(self, route: str, fragment: str = "") -> Local:
        return Local(self._sources.content + route, fragment)

    def _in_the_build(self, route: str) -> Served | Made | None:
        found = self._model.find(re.sub("//+", "/", route), self._sources.has_file)
        if found is None and self._rules.drops_a_slash:
            return self._model.find(route.rstrip("/") or "/", self._sources.has_file)
        return found

    def _redirected(self, route: str, fragment: str, hops: int) -> Destination | None:
        """Follow the rules of the config, and of the host that the site is deployed to."""
        match = self._rules.match(self._model.base + route[1:], has_a_file=False)
        if match is None or match.effect is Effect.ERROR:
            return None
        if hops > MAX_REDIRECTS:
            return self.missing_route(route)._replace(message="The site's redirect rules send it round in a loop.")
        if match.effect is Effect.NOT_KNOWN:
            return self.missing_route(route).doubted("a redirect rule that could not be tried")
        if match.takes_anything and urls.is_absolute(match.destination) and match.effect is Effect.REDIRECT:
            return self.missing_route(route).doubted("the server that a catch-all rule passes it to")
        to, _, own_fragment = match.destination.partition("#")
        is_followed = match.effect is Effect.REDIRECT and to.startswith("/") and not to.startswith("/.netlify/")
        if is_followed and (target := self._model.below_the_base(unescape(urls.without_query(to)))):
            found = self.served_at(target, own_fragment or fragment, hops + 1)
            if isinstance(found, Found | Moved):
                # A fix leads to the end of the redirects, so it may not pass one that is only for now.
                lasts = isinstance(found, Moved) or self._in_the_build(target) is not None
                is_a_move = match.is_permanent and lasts and target.rstrip("/") != route.rstrip("/")
                return Moved(route, end_of(found)) if is_a_move else end_of(found)
            found = found or self.missing_route(target)
            is_lost = isinstance(found, Miss) and not (isinstance(found.target, Local) and found.target.fragment)
            return found._replace(target=self.name_of(route)) if isinstance(found, Miss) and is_lost else found
        # A rule that gives one of the site's pages for every address does not give the page that is wanted.
        return None if match.takes_anything else Works(self.name_of(route))

    def _climbs_out(self, written: str, here: str) -> bool:
        url = urls.resolve(written, _NOWHERE + _ABOVE + here) or ""
        return not f"{urls.without_query(url)}/".startswith(_NOWHERE + _ABOVE + escape(self._model.base))

    def _above_the_site(self, path: str) -> Destination:
        if self._sources.has_file(path) or (self._sources.has_folder(path) and path != self._sources.root):
            return self.miss(
                path,
                f"The file is outside the site that {self._name} builds. Use a full URL.",
            )
        return Unchecked(Local(path), Skip.OUTSIDE_ROOT)

    def _outside_the_base(self, wanted: str) -> Miss:
        base, origin = self._model.base, self._model.origin
        if self._model.find(wanted, self._sources.has_file):
            return Miss(self.name_of(wanted), f"It lacks {base}, the path under which the site is published.")
        message = f"It leads out of {base}, where the site is published, and was not checked."
        return Miss(origin + escape(wanted) if origin else self.name_of(wanted), message, Reason.OUTSIDE_BASE)


def works(destination: Destination | None) -> bool:
    return isinstance(destination, Found | Moved | AsWritten | Works)


def first_that_works(first: Destination, *others: Destination) -> Destination:
    """Choose among the readings of a link. If none works, the first is the one to report."""
    return next(filter(works, (first, *others)), first)
