"""docsify. Nothing is built: a script in index.html turns each route into the name of a file, and fetches that."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from linkcheck.documents.document import Document
from linkcheck.files.tree import Tree, listing, read_text
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.script_file import read_script
from linkcheck.hosts.building.script_values import SPREAD
from linkcheck.hosts.generators import docsify_markdown
from linkcheck.hosts.generators.docsify_markdown import AS_WRITTEN, EMBEDDED
from linkcheck.hosts.values import Unknown, strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import join, unescape
from linkcheck.model.reasons import Reason

_SETS_THE_CONFIG = re.compile(r"\$docsify\s*=(?!=)")
_FOR_GITHUB = ("contributing.", "changelog.", "code_of_conduct.", "security.", "license.", "agents.", "claude.")
_MAX_ALIASES = 10


class Docsify(Routed):
    name = "docsify"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        # A built site has thousands of home pages, and no Markdown beside them.
        if not any(name.endswith(".md") for name in listing(tree, os.path.dirname(config))):
            return []
        return super().found_by(tree, root, config) if _script_in(read_text(tree, root, config) or "") else []

    def configure(self) -> None:
        self._problem: str | None = None
        self._settings = self._read_config(self.config) if self.config else {}
        self._ending = next(iter(strings(self._settings.get("ext"))), ".md")
        base = self._settings.get("basePath") or ""
        if not isinstance(base, str) or urls.is_absolute(base):
            self._problem = "basePath does not name a folder of the repository"
        elif self.has_folder(named := self.path_from_home(base.lstrip("/") or ".")):
            self.content = named  # Any other basePath is the path under which this folder is published.

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        for path in self.files_in(self.content):
            if path.endswith(self._ending):
                route = path[len(self.content) :].removesuffix(self._ending)
                routes.add_page(route.removesuffix("README") if route.endswith("/README") else route, path)
        for pattern in table(self._settings, "routes"):
            with suppress(re.error):
                routes.may_make(pattern.removeprefix("^"), "the routes option")

    def claim(self, path: str) -> Claim | None:
        """HTML is served as it is, so it is left to the static host."""
        is_for_github = os.path.dirname(path) == self.folder and os.path.basename(path).lower().startswith(_FOR_GITHUB)
        return Claim.PAGE if path in self.routes.pages and not is_for_github else None

    def read_page(self, source: PageSource) -> Document:
        return docsify_markdown.read(source)

    def is_external(self, link: Link) -> bool:
        return urls.is_absolute(link.href) or ":" in link.href.partition("#")[0]

    def address(self, link: Link, page: Page) -> Address:
        href, folder = link.href.strip(), posixpath.dirname(page.route)
        if "{{" in href:
            return href  # Vue puts a value in there.
        if link.syntax == "html" and (routed := re.fullmatch(r"(?:\.?/)?(?:index\.html)?#(/.*)", href)):
            found = self._page(routed[1], page)
        elif link.syntax == "html" and href.startswith("#"):
            return Unfollowed(self.url_of(page.path), None)  # The router takes it for a route, or scrolls to it.
        elif link.syntax in ("html", AS_WRITTEN) or self._is_not_compiled(href):
            found = self._file(self.home, href)
        elif link.role is Role.ASSET or link.syntax == EMBEDDED:
            found = self._file(self.content + folder, href)  # Even one that begins with a slash starts here.
        else:
            is_relative = self._settings.get("relativePath") and not href.startswith(("/", "#", "?"))
            return self._page(join(folder, href) if is_relative else href, page)
        return found if isinstance(found, str) else self._unless_served_another_way(found, link, page)

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        return super().suggest(link, page) if link.role is Role.PAGE and not link.syntax else None

    def _page(self, href: str, page: Page) -> Address:
        written, _, query = href.replace("#", "?id=", 1).partition("?")
        anchor = next((each[3:] for each in query.split("&") if each.startswith("id=")), "")
        anchor = docsify_markdown.lower(unescape(anchor))
        if not written:
            return self.to_file(page.path, anchor)
        route = self._after_aliases("/" + unescape(written).lstrip("/").removesuffix(".md"))
        if urls.is_web(route):
            return self._file_name(route)
        language, _, rest = route[1:].partition("/")
        fallbacks = [f"/{rest}"] if language in strings(self._settings.get("fallbackLanguages")) else []
        for name in map(self._file_name, (route, *fallbacks)):
            if urls.is_web(name):
                return name
            if self.has_file(path := os.path.normpath(join(self.content, name))):
                return self.to_file(path, anchor)
        return self._missing_page(route)

    def _missing_page(self, route: str) -> Unfollowed:
        # At the top of a domain, a browser drops the steps that would climb above it.
        clamped = posixpath.normpath(route) + ("/" if route.endswith("/") else "")
        missing = self.missing_route(clamped)
        if ".." in route and self.has_file(join(self.content, self._file_name(clamped).lstrip("/"))):
            return missing._replace(reason=Reason.NEEDS_BUILD, message="It works only at the top of a domain.")
        if self.has_file(self.content + clamped):
            return missing._replace(message="docsify takes this file for a page. Give the link the title ':ignore'.")
        return missing

    def _file(self, folder: str, href: str) -> Address:
        path = os.path.normpath(join(folder, unescape(urls.without_query(href))))
        if self.has_file(path) or self.has_file(join(path, "index.html")):
            return self.to_file(path if self.has_file(path) else join(path, "index.html"))
        return self.missing_file(path)

    def _unless_served_another_way(self, missed: Unfollowed, link: Link, page: Page) -> Address:
        """A menu is shown on pages of other folders, and plugins often mend the addresses of images."""
        href, is_a_menu = link.href.strip(), os.path.basename(page.path).startswith("_")
        others = (self._file(each, href) for each in (self.home, self.content, os.path.dirname(page.path)))
        other = next((each for each in others if isinstance(each, str)), None)
        if self._settings.get("routerMode") == "history" and link.role is not Role.ASSET:
            return other or self._page(href, page)
        if other and (is_a_menu or self._settings.get("routerMode") == "history"):
            return other
        if other and (self._problem or self._settings.keys() & {"plugins", "markdown"}):
            return missed._replace(reason=Reason.NEEDS_BUILD, message="It works only if the site's code rewrites it.")
        if href.startswith("/") and link.syntax in ("html", AS_WRITTEN):
            return self._from_the_domain(missed, href)
        return missed

    def _from_the_domain(self, missed: Unfollowed, href: str) -> Address:
        """The path under which the site is published is not known, and such an address has it at its start."""
        below = self._file(self.home, href[1:].partition("/")[2]) if href.count("/") > 1 else None
        return below if isinstance(below, str) else missed

    def _file_name(self, route: str) -> str:
        name = route
        if not route.endswith((self._ending, ".html")):
            name = f"{route}README{self._ending}" if route.endswith("/") else route + self._ending
        home_page = strings(self._settings.get("homepage"))
        return home_page[0] if home_page and name == f"/README{self._ending}" else name

    def _after_aliases(self, route: str) -> str:
        for _ in range(_MAX_ALIASES):
            if (aliased := next(self._aliases_of(route), route)) == route:
                break
            route = aliased
        return route

    def _aliases_of(self, route: str) -> Iterator[str]:
        for pattern, to in table(self._settings, "alias").items():
            with suppress(re.error, IndexError):
                if isinstance(to, str) and (found := re.fullmatch(pattern, route)):
                    yield found.expand(re.sub(r"\$(\d)", r"\\g<\1>", to))

    def _is_not_compiled(self, href: str) -> bool:
        with suppress(re.error):
            return any(re.fullmatch(each, href) for each in strings(self._settings.get("noCompileLinks")))
        return False

    def _read_config(self, path: str) -> dict[str, Any]:
        script = f"const window = {{}}; let $docsify;\n{_script_in(self.text_of(path) or '')}\n;"
        script += "export default window.$docsify ?? $docsify"
        try:
            settings = read_script(f"{path}.js", {f"{path}.js": script}.get)
        except UnreadableError:
            self._problem = "its script has a syntax error"
            return {}
        decisive = (table(settings).get(key) for key in ("alias", "relativePath", "routes"))
        if not isinstance(settings, dict) or SPREAD in settings or any(isinstance(each, Unknown) for each in decisive):
            self._problem = "its settings are made by code"
        return table(settings)


GENERATOR = Docsify


def _script_in(page: str) -> str | None:
    """Return the script that sets the config. A page that only shows one as an example has none."""
    if "$docsify" not in page:
        return None
    import turbohtml

    scripts = (each.text for each in turbohtml.parse(page).select("script"))
    return next(filter(_SETS_THE_CONFIG.search, scripts), None)
