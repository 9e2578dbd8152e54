"""Astro: the files in src/pages, the entries of content collections, and Starlight's pages."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from linkcheck.documents import html, slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_named
from linkcheck.documents.markdown_events import EXPLICIT_ID
from linkcheck.hosts.building.front_matter import read_front_matter
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.mdx_page import Components
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.route_patterns import PARAMETER, Redirecting, pattern_of
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.script_file import read_script, unwrapped
from linkcheck.hosts.building.script_values import SPREAD
from linkcheck.hosts.generators import astro_collections, astro_plugins, starlight
from linkcheck.hosts.generators.astro_collections import ENDINGS
from linkcheck.hosts.values import Unknown, strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import is_inside, join
from linkcheck.model.reasons import Reason

_ENDPOINTS = (".js", ".ts", ".mjs", ".mts")
_HARMLESS_PACKAGES = ("@astrojs/starlight/components", "astro:", "astro-embed", "@astro-community/", "astro-icon")
_LITERAL_ID = re.compile(r"""\sid=["']([^"'\s]+)""")
_MARKDOC_TAG = re.compile(r"\{%(?s:.{0,2000}?)%\}")
_MARKDOC_ID = re.compile(r"\{%\s*(?:\.[\w-]+\s+)*#([\w-]+)")


class Astro(Redirecting):
    name = "Astro"

    def configure(self) -> None:
        self._problem: str | None = None
        self._settings = self._read_config(self.config) if self.config else {}
        self._source = self.path_from_home(self._settings.get("srcDir"), "src")
        self._public = self.path_from_home(self._settings.get("publicDir"), "public")
        self.built = self.path_from_home(self._settings.get("outDir"), "dist")
        self.publish_at(self._settings.get("site"))
        self.publish_at(self._settings.get("base") or "/")
        self._integrations = astro_plugins.listed(self._settings.get("integrations"))
        self._markdown_plugins = astro_plugins.markdown_plugins(self._settings)
        self._docs = join(self._source, "content/docs") if self.config else self.home
        self._starlight = starlight.options_among(self._integrations)
        if self._starlight is None and not self._settings and self.has_folder(self._docs):
            self._starlight = {}
        self.content = self._source if self._starlight is None else self._docs
        self._unplaced: dict[str, str] = {}  # The entries whose route only code knows, each with its collection.

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        if not self.config:
            routes.may_make(r".*\.(?!mdx?$)\w+$", "the site's public folder, which is not known,")
        routes.add_folder("/", self._public)
        collections = astro_collections.folders(self, self._source)
        self._add_pages(routes, collections)
        if self._starlight is not None:
            docs = collections.pop("docs", None)
            folder = docs.folder if docs and self.config else self._docs
            starlight.add_routes(routes, self, folder, self._starlight)
            starlight.add_plugins(routes, self._starlight, collections)
            if docs and docs.has_own_ids:
                routes.may_make("", "the loader of the docs collection")
        for name, collection in collections.items():
            for entry, path in astro_collections.entries(self, collection.folder):
                if path not in routes.pages:
                    routes.pages[path], self._unplaced[path] = Page(path, f"/{name}/{entry}/"), name
        self._doubt_redirects(routes)
        astro_plugins.add_doubts(routes, self._integrations, "the integration")

    def redirects(self) -> Iterator[tuple[str, str]]:
        def with_colons(route: str) -> str:
            return PARAMETER.sub(lambda found: f":{found[2]}{'*' if found[1] else ''}", route)

        for source, rule in table(self._settings, "redirects").items():
            for to in strings(table(rule).get("destination", rule))[:1]:
                yield with_colons(source), with_colons(self.below_the_base(to) or to)

    def route_for(self, name: str, *, is_an_index: bool = False) -> str:
        """`name` is a path without an ending, or a slash at either end."""
        layout = table(self._settings, "build").get("format")
        is_a_file = layout == "file" or (layout == "preserve" and not is_an_index)
        return "/" if not name else f"/{name}.html" if is_a_file else f"/{name}/"

    def source_folders(self) -> Iterable[str]:
        return self._source, self._public, self.content

    def claim(self, path: str) -> Claim | None:
        if path in self.routes.pages:
            return Claim.PAGE
        is_read_on_github = os.path.basename(path).lower() == "readme.md" and path not in self.routes.left_out
        return None if is_read_on_github else super().claim(path)

    def documents(self) -> Iterable[str]:
        return [*super().documents(), *(each for each in self.routes.pages if each.endswith(".mdoc"))]

    def format_of(self, path: str) -> Format | None:
        return format_named("markdown") if path.endswith(".mdoc") else super().format_of(path)

    def read_page(self, source: PageSource) -> Document:
        if source.path.endswith(".html"):
            return html.FORMAT.parse(source.text)
        is_mdx, is_markdoc = source.path.endswith(".mdx"), source.path.endswith(".mdoc")
        if is_mdx:
            self._components.put_in(source)
        smart = table(self._settings, "markdown").get("smartypants") is not False and not is_markdoc
        dialect = Dialect(mdx=is_mdx, smart_punctuation=smart, indented_code=not is_markdoc)
        parsed = source.parse(dialect, _MARKDOC_TAG if is_markdoc else None)
        titles = [each.text for each in parsed.headings]
        anchors = slugs.github(titles)
        # Older versions drop a hyphen from the end, and Markdoc's tags leave one there.
        anchors += [each[:-1] for each in anchors if each.endswith("-")]
        if self._markdown_plugins:
            anchors += parsed.explicit_ids + slugs.github(EXPLICIT_ID.sub("", each).rstrip() for each in titles)
            source.more_anchors_from = source.more_anchors_from or astro_plugins.anchor_maker(self._markdown_plugins)
        if is_markdoc:
            anchors += _MARKDOC_ID.findall(source.text)
            source.more_anchors_from = "a Markdoc partial" if "{% partial" in source.text else None
        anchors += [f"user-content-{kind}-{each.lower()}" for each in parsed.footnotes for kind in ("fn", "fnref")]
        anchors += ["footnote-label"] if parsed.footnotes else []
        if self._starlight is not None:
            anchors += starlight.ANCHORS
            source.links += starlight.links_in(read_front_matter(source.text, source.path, starlight.KEYS_WITH_LINKS))
        if self._starlight is None or self._starlight.get("components") or not is_inside(source.path, self._docs):
            anchors += self._ids_in_layouts
        return source.document(parsed.document, dict.fromkeys(anchors))

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if link.syntax in (starlight.SLUG, starlight.SIDEBAR_LINK):
            return self.visit(self.with_base(self._sidebar_route(link)), page)
        if link.role is Role.ASSET and link.syntax != "html" and link.syntax[:1] != "<" and href[:1] != "/":
            return self._image(href, link.path or page.path, page)
        found = self.visit(href, page)
        if isinstance(found, str) or found.reason is None:
            return found
        path, fragment = self.beside(href, link.path or page.path)
        if path in self.routes.pages and astro_plugins.follow_links_to_files(self._markdown_plugins):
            return self.to_file(path, fragment)
        if doubt := self._doubt_about(link, page, path):
            return Unfollowed(found.url, Reason.NEEDS_BUILD, f"Where it leads depends on {doubt}.")
        return found

    def _doubt_about(self, link: Link, page: Page, path: str) -> str | None:
        """Name what may change a link that misses into one that works. `path` is the file that it seems to name."""
        is_relative = not link.href.startswith("/")
        if is_relative and page.path in self._unplaced:
            return f"the route that code gives to the entries of {self._unplaced[page.path]}"
        lacks_the_base = not is_relative and self.served_at(urls.without_query(link.href)) is not None
        is_on_a_component = link.syntax[:1] == "<" and link.syntax not in starlight.LINKING_COMPONENTS
        if is_on_a_component and (is_relative or lacks_the_base or link.role is Role.ASSET):
            return f"the component {link.syntax[1:-1]}"
        if plugin := astro_plugins.link_rewriter(self._markdown_plugins):
            stem = path.removesuffix(".html")
            files = (stem + ending for ending in ("", ".md", ".mdx", "/index.md", "/index.mdx"))
            if any(map(self.has_file, files)) or lacks_the_base:
                return f"the plugin {plugin}"
        return None

    def _image(self, href: str, written_in: str, page: Page) -> Address:
        """Astro imports an image that has no slash before it, so it may also begin with an alias."""
        aliased = [join(to, href[len(name) :]) for name, to in self._aliases.items() if href.startswith(name)]
        paths = [self.beside(href, written_in)[0], *map(os.path.normpath, aliased)]
        if found := next(filter(self.has_file, paths), None):
            return self.to_file(found)
        if href.startswith(("@", "~", "$")) and not aliased:
            return self.in_doubt(self.url_of(paths[0]), "an alias or a package")
        # From the page's URL, a bare name may reach a file in the public folder.
        served = None if href.startswith(".") else self.visit(href, page)
        if isinstance(served, str):
            return served
        from_home = self.path_from_home(href)
        return (
            self.to_file(from_home)
            if href.startswith("src/") and self.has_file(from_home)
            else self.missing_file(paths[-1])
        )

    def _sidebar_route(self, link: Link) -> str:
        locale = starlight.default_locale(self._starlight or {})
        if link.syntax == starlight.SLUG:
            return self.route_for(f"{locale}/{'' if link.href == 'index' else link.href}".strip("/"))
        path, mark, fragment = link.href.partition("#")
        name = f"{locale}/{path.lstrip('/')}".strip("/")
        is_a_file = "?" in name or self.has_file(join(self._public, name))
        return (
            (f"/{name}" if is_a_file else self.route_for(name.removesuffix(".html")).rstrip("/") or "/")
            + mark
            + fragment
        )

    def _read_config(self, path: str) -> dict[str, Any]:
        try:
            settings = unwrapped(value := read_script(path, self.text_of))
        except UnreadableError as error:
            self._problem = str(error)
            return {}
        if settings is None and value != Unknown("astro/config", [{}]) and value != Unknown("astro/config", []):
            self._problem = "its settings are made by code"
        for key in ("base", "srcDir", "publicDir", "build", SPREAD):
            if isinstance(table(settings).get(key), Unknown | list):
                self._problem = f"{'some of it' if key == SPREAD else key} is made by code"
        return settings or {}

    def _add_pages(self, routes: Routes, collections: dict[str, astro_collections.Collection]) -> None:
        folder = join(self._source, "pages")
        for path in self.files_in(folder):
            stem, ending = os.path.splitext(path[len(folder) + 1 :])
            name = f"/{stem}".removesuffix("/index")[1:]
            maker = os.path.relpath(path, self.home)
            route = self.route_for(name, is_an_index=name != stem)
            if "/_" in f"/{stem}":
                routes.left_out[path] = "its name, or its folder's, begins with an underscore"
            elif ending not in (*ENDINGS, *_ENDPOINTS, ".astro", ".html"):
                continue
            elif PARAMETER.search(stem):
                listed = astro_collections.pages_made_by(self, path, name, collections)
                for entry_name, entry in listed.pages:
                    routes.add_page(self.route_for(entry_name), entry)
                if not listed.is_complete:
                    routes.may_make(pattern_of(f"/{name}"), maker)
            elif ending in (*ENDINGS, ".html"):
                routes.add_page(route, path)
            else:
                routes.add_made(f"/{name}" if ending in _ENDPOINTS else route, maker)
        for route in (
            ("/404.html", "/404/") if self._starlight is not None or routes.find("/404", self.has_file) else ()
        ):
            routes.add_made(route, self.name)
        routes.may_make(r"/(?:_astro/|_image)", self.name)

    def _doubt_redirects(self, routes: Routes) -> None:
        redirects = self._settings.get("redirects")
        if isinstance(redirects, Unknown) or SPREAD in table(redirects):
            routes.may_make("", "the code that lists the redirects")
        for locale in table(self._settings, "i18n", "fallback"):
            routes.may_make(f"/{re.escape(locale)}(?:/|$)", "the fallback of that language")
        for name in ("middleware.ts", "middleware.js", "middleware/index.ts", "middleware/index.js"):
            code = self.text_of(join(self._source, name)) or ""
            # Without a server, middleware sees only the pages that are built anyway.
            if "adapter" in self._settings and re.search(r"\b(?:redirect|rewrite)\(", code):
                routes.may_make("", name)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        try:
            options = table(read_script(join(self.home, "tsconfig.json"), self.text_of), "compilerOptions")
        except UnreadableError:
            return {}
        start = self.path_from_home(options.get("baseUrl"))
        targets = ((name, to) for name, listed in table(options, "paths").items() for to in strings(listed)[:1])
        return {name.removesuffix("*"): os.path.join(start, to.removesuffix("*")) for name, to in targets}

    @cached_property
    def _components(self) -> Components:
        return Components(self.text_of, self._aliases, _HARMLESS_PACKAGES)

    @cached_property
    def _ids_in_layouts(self) -> list[str]:
        """Only code knows which layouts surround a page, so the ids in any of them count."""
        files = (each for each in self.files_in(self._source) if each.endswith(".astro"))
        return [anchor for each in files for anchor in _LITERAL_ID.findall(self.text_of(each) or "")]


GENERATOR = Astro
