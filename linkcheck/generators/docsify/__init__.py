"""docsify. Nothing is built: a script in index.html turns each route into the name of a file, and fetches that."""

import os
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from linkcheck.configs.redirect_rules import filled, groups_of
from linkcheck.configs.values import SPREAD, Unknown, string, strings, table
from linkcheck.documents.document import Document
from linkcheck.generators.docsify.page import lower, read_page
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.readmes import is_a_readme, is_for_github
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, first_that_works, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Works
from linkcheck.model.doubts import May
from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.links import Link, Role, Span, Syntax
from linkcheck.model.paths import join, path_in, unescape
from linkcheck.model.patterns import encodable, linear, matches
from linkcheck.model.redirects import Redirect, quoted

_SETS_THE_CONFIG = re.compile(r"\$docsify\s*=(?!=)")
_ROUTE_IN_HTML = re.compile(r"(?:\.?/)?(?:index\.html)?#(?=/)")
_AS_WRITTEN = (Syntax.HTML, Syntax.VERBATIM)
_MAX_ALIASES = 10


class Docsify(Generator):
    name = "docsify"

    def configure(self) -> bool:
        sources = self.sources
        # A built site has thousands of home pages, and no Markdown beside them.
        script = any(name.endswith(".md") for name in sources.names_in(sources.home)) and _script_in(
            sources, sources.home
        )
        if sources.config and not script:
            return False
        self._settings = self._read_config(script) if script else {}
        self._ending = string(self._settings.get("ext"), ".md")
        base = self._settings.get("basePath") or ""
        if not isinstance(base, str) or urls.is_absolute(base):
            self.model.may_make("", "the folder that basePath names")
        elif self.sources.has_folder(named := self.sources.path(base.lstrip("/"))):
            self.sources.content = named  # Any other basePath is the path under which this folder is published.
        # A translation often has a copy of the site's page, and yet is read through the original.
        outer = os.path.dirname(sources.home)
        is_a_copy = sources.home != sources.root and _script_in(sources, outer)
        self._tops = [sources.content, *([outer] if is_a_copy else [])]
        return True

    def build(self) -> None:
        for path in self.sources.files_in(self.sources.content):
            if path.endswith(self._ending):
                route = path[len(self.sources.content) :].removesuffix(self._ending)
                self.model.add_page(re.sub("/README$", "/", route), path)
                if os.path.dirname(path) == self.sources.root and is_for_github(path) and not is_a_readme(path):
                    self.model.read_elsewhere.add(path)
        self.model.unbuilt = None  # HTML is served as it is, so it is left to the static host.
        for pattern in table(self._settings, "routes"):
            self.model.may_make(pattern.removeprefix("^"), "the routes option")
        for pattern in (each for each in table(self._settings, "alias") if linear(each) is None):
            self.model.may_make("", f"the alias {pattern}, which could not be tried,")

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        return Redirect(self.sources.config or "", f"  {quoted(old.route)}: {quoted(new.route)},", "alias: {\n{}\n},")

    def read_page(self, source: PageSource) -> Document:
        return read_page(source)

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href, folder = link.href.strip(), posixpath.dirname(page.route)
        if "{{" in href or ":" in href.partition("#")[0]:
            return AsWritten(href)  # Vue puts a value in the first, and docsify takes the second for a URL.
        if link.syntax is Syntax.HTML and (routed := _ROUTE_IN_HTML.match(href)):
            found = self._page(href[routed.end() :], page, preview)
        elif link.syntax is Syntax.HTML and href.startswith("#"):
            return Works(Local(page.path))  # The router takes it for a route, or scrolls to it.
        elif link.syntax in _AS_WRITTEN or self._is_not_compiled(href):
            found = self._file(self.sources.home, href, preview)
            if link.syntax is Syntax.VERBATIM and self._settings.get("relativePath") and href.startswith("."):
                found = first_that_works(found, self._file(self.sources.content + folder, href, preview))
        elif link.role is Role.ASSET or link.syntax is Syntax.INCLUDE:
            # Even one that begins with a slash starts here.
            found = self._file(self.sources.content + folder, href, preview)
        else:
            is_relative = self._settings.get("relativePath") and not href.startswith(("/", "#", "?"))
            return self._page(join(folder, href) if is_relative else href, page, preview)
        return found if works(found) else self._unless_served_elsewhere(found, link, page, preview)

    def target_span(self, href: str) -> Span:
        start = routed.end() if (routed := _ROUTE_IN_HTML.match(href)) else 0
        return start, start + len(urls.without_query(href[start:]))

    def _page(self, href: str, page: SourcePage, preview: Preview) -> Destination:
        written, _, query = href.replace("#", "?id=", 1).partition("?")
        anchor = lower(unescape(next((each[3:] for each in query.split("&") if each.startswith("id=")), "")))
        if not written:
            return Found(page.path, anchor)
        route = self._after_aliases("/" + unescape(written).lstrip("/").removesuffix(".md"))
        language, _, rest = route[1:].partition("/")
        default = string(self._settings.get("fallbackDefaultLanguage")).strip("/")
        has_fallback = language in strings(self._settings.get("fallbackLanguages"))
        fallbacks = [join(f"/{default}", rest)] if has_fallback else []
        for name in map(self._file_name, (route, *fallbacks)):
            if urls.is_web(name):
                return AsWritten(name)
            if path := self.sources.first_file(os.path.normpath(join(top, name)) for top in self._tops):
                return Found(path, anchor)
        # At the top of a domain, a browser drops the steps that would climb above it.
        clamped = posixpath.normpath(route) + ("/" if route.endswith("/") else "")
        missing = preview.missing_route(clamped)
        if ".." in route and self.sources.has_file(join(self.sources.content, self._file_name(clamped).lstrip("/"))):
            return missing.doubted("whether the site is at the top of a domain", May.LINKS)
        if self.sources.has_file(self.sources.content + clamped):
            return missing._replace(message="docsify takes this file for a page. Give the link the title ':ignore'.")
        return missing

    def _file(self, folder: str, href: str, preview: Preview) -> Destination:
        path = os.path.normpath(join(folder, unescape(urls.without_query(href))))
        return preview.file(self.sources.first_file([join(path, "index.html")]) or path)

    def _unless_served_elsewhere(
        self, missed: Destination, link: Link, page: SourcePage, preview: Preview
    ) -> Destination:
        """A menu is shown on pages of other folders, and plugins often mend the addresses of images."""
        sources, href, has_history = self.sources, link.href.strip(), self._settings.get("routerMode") == "history"
        others = (
            self._file(each, href, preview) for each in (sources.home, sources.content, os.path.dirname(page.path))
        )
        other = next(filter(works, others), None)
        if other and (has_history or os.path.basename(page.path).startswith("_")):
            return other
        if has_history and link.role is not Role.ASSET:
            return self._page(href, page, preview)
        if other and isinstance(missed, Miss) and self._settings.keys() & {"plugins", "markdown", SPREAD}:
            return missed.doubted("the site's own code", May.LINKS)
        if href.startswith("/") and href.count("/") > 1 and link.syntax in _AS_WRITTEN:
            # The path under which the site is published is not known, and such an address has it at its start.
            return first_that_works(missed, self._file(sources.home, href[1:].partition("/")[2], preview))
        return missed

    def _file_name(self, route: str) -> str:
        name = route
        if not route.endswith((self._ending, ".html")):
            name = f"{route}README{self._ending}" if route.endswith("/") else route + self._ending
        return string(self._settings.get("homepage"), name) if name == f"/README{self._ending}" else name

    def _after_aliases(self, route: str) -> str:
        for _ in range(_MAX_ALIASES):
            if (aliased := next(self._aliases_of(route), route)) == route or len(aliased) > MAX_URL_LENGTH:
                break
            route = aliased
        return route

    def _aliases_of(self, route: str) -> Iterator[str]:
        for pattern, to in table(self._settings, "alias").items():
            compiled = isinstance(to, str) and linear(pattern)
            if compiled and (found := compiled.fullmatch(encodable(route))):
                yield filled(to, groups_of(found))

    def _is_not_compiled(self, href: str) -> bool:
        return any(matches(f"(?:{each})$", href) for each in strings(self._settings.get("noCompileLinks")))

    def _read_config(self, script: str) -> dict[str, Any]:
        path = f"{self.sources.config}.js"
        script = f"const window = {{}}; let $docsify; {script}\n;export default window.$docsify ?? $docsify"
        with self.sources.reading(self.sources.config):
            scripts = self.sources.scripts(made_up={path: script})
            settings = scripts.plain(scripts.value_of(path))
            decisive = (table(settings).get(key) for key in ("alias", "relativePath", "routes"))
            is_known = SPREAD not in table(settings) and not any(isinstance(each, Unknown) for each in decisive)
            if isinstance(settings, dict) and is_known:
                return settings
            self.model.may_make("", "the code that makes the config")
            return table(settings) | {SPREAD: []}
        return {SPREAD: []}


GENERATOR = Docsify


def _script_in(sources: Sources, folder: str) -> str | None:
    """Return the script that sets the config, which may be a file. A page that only shows an example has none."""
    if "docsify" not in (page := sources.text(join(folder, "index.html"))):
        return None
    import turbohtml

    scripts = (
        sources.text(path_in(folder, urls.without_query(named).lstrip("/")))
        if isinstance(named := each.attrs.get("src"), str) and not named.endswith(".min.js")
        else each.text
        for each in turbohtml.parse(page).select("script")
    )
    return next(filter(_SETS_THE_CONFIG.search, scripts), None)
