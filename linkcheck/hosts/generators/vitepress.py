"""VitePress: its config, its routes, and where the links of its pages lead."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from linkcheck.documents.document import Document
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.mdx_page import Components, imports_in
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.script_file import Scripts, unwrapped
from linkcheck.hosts.building.script_globs import glob_test
from linkcheck.hosts.building.script_values import SPREAD, Function, NotKnownError
from linkcheck.hosts.generators import vitepress_pages
from linkcheck.hosts.generators.vitepress_menus import MENU, config_entries
from linkcheck.hosts.generators.vitepress_pages import INCLUDED, UNTOUCHED, file_named, slug
from linkcheck.hosts.generators.vitepress_rewrites import rewriter
from linkcheck.hosts.values import Unknown, items, strings, table
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import ancestors, is_inside, join, unescape
from linkcheck.model.reasons import Reason

_ENDINGS = (".js", ".ts", ".mjs", ".mts")
_PARAMETER = re.compile(r"\[\w+\]")
_NOT_A_PAGE = r".*\.(?!html$)\w+$"
# A pattern for the names of Vite plugins, and one for the routes that they add.
_PLUGIN_ROUTES = {"llms": r".*\.(?:txt|md)$", "rss|feed": r".*\.(?:rss|xml|atom)$", "copy|pwa": _NOT_A_PAGE}
_HARMLESS_PACKAGES = ("vitepress/theme", "vue", "@iconify/", "lucide", "~icons/")
_AS_GIVEN = Function("(config) => config", lambda arguments: next(iter(arguments), None))
_PACKAGES = {"vitepress": dict.fromkeys(("defineConfig", "defineConfigWithTheme", "defineAdditionalConfig"), _AS_GIVEN)}


class VitePress(Routed):
    name = "VitePress"

    def configure(self) -> None:
        names = (f"{stem}{ending}" for stem in ("config", "config/index") for ending in _ENDINGS)
        self._file = next(filter(self.has_file, (join(self.home, f".vitepress/{each}") for each in names)), None)
        self._problem: str | None = None
        self._settings: dict[str, Any] = {}
        try:
            scripts = Scripts(self.text_of, _PACKAGES)
            self._settings = scripts.plain(self._read_config(scripts, self._file))
        except UnreadableError as error:
            self._problem = str(error)
        self.content = self.path_from_home(self._settings.get("srcDir"))
        self.built = self.path_from_home(self._settings.get("outDir"), ".vitepress/dist")
        public = [*strings(table(self._settings, "vite").get("publicDir")), "public"][0]
        self._public = os.path.normpath(os.path.join(self.content, public))
        self.publish_at(self._settings.get("base"))

    def build(self, routes: Routes) -> None:
        if self._problem and self._file:
            self.doubt_everything(routes, self._file, self._problem)
        files = list(self.files_in(self.content, lambda folder: os.path.basename(folder) == "dist"))
        is_excluded = glob_test(strings(self._settings.get("srcExclude")))
        names = {path: path[len(self.content) + 1 :] for path in files if path.endswith(".md")}
        routes.left_out |= {path: "srcExclude names it" for path, name in names.items() if is_excluded(name)}
        built = {path: name for path, name in names.items() if path not in routes.left_out}
        for path, name in self._rewritten(routes, built).items():
            route = re.sub(r"(?<=/)index\.html$", "", f"/{name.removesuffix('.md')}.html")
            routes.add_page(route, path)
            if _PARAMETER.search(name):
                pattern = ".*".join(map(re.escape, _PARAMETER.split(route.removesuffix(".html").rstrip("/"))))
                routes.may_make(rf"{pattern}(?:\.html|/|/index\.html)?$", f"the dynamic route {names[path]}")
            if is_inside(path, self._public):
                routes.add_made(path.removeprefix(self._public), "a copy of the file")
        routes.add_folder("/", self._public)
        for route in ("/404.html", "/hashmap.json", *(["/sitemap.xml"] if self._settings.get("sitemap") else [])):
            routes.add_made(route, self.name)
        self._add_doubts(routes)
        self._add_menus(routes, files)

    def source_folders(self) -> Iterable[str]:
        return self.content, self._public, join(self.home, ".vitepress")

    def claim(self, path: str) -> Claim | None:
        claim = super().claim(path)
        if claim is not Claim.NOT_BUILT or any(is_inside(path, each) for each in list(self.source_folders())[1:]):
            return claim
        # A README and its kin are excluded so as to be read on GitHub. Others are drafts and partials.
        is_for_github = os.path.splitext(os.path.basename(path))[0].isupper() or path not in self.routes.left_out
        return None if is_for_github else claim

    def read_page(self, source: PageSource) -> Document:
        anchor = table(self._settings, "markdown", "anchor")
        if anchor.keys() & {"slugify", "slugifyWithState", "getTokensText"}:
            source.more_anchors_from = "the code that sets markdown.anchor in the config"
        attributes = table(self._settings, "markdown", "attrs")
        left, right = (strings(attributes.get(key)) for key in ("leftDelimiter", "rightDelimiter"))
        document = vitepress_pages.read_page(source, self.content, self._components, (*left, "{")[0], (*right, "}")[0])
        if self._may_be_version_2:
            document.anchors += [slug(each) for each in document.anchors]
        return document

    def address(self, link: Link, page: Page) -> Address:
        if "{{" in link.href:
            return link.href
        if link.syntax in ("", UNTOUCHED) and self._may_be_version_2:
            path, _, fragment = link.href.partition("#")
            if link.role is not Role.ASSET and anchor_in(fragment):
                link = link._replace(href=f"{path}#{slug(unescape(anchor_in(fragment)))}")
            if link.path and path.startswith("."):
                rebased = os.path.relpath(os.path.dirname(link.path), os.path.dirname(page.path))
                if not _is_a_miss(found := self._follow(link._replace(href=f"{rebased}/{link.href}"), page)):
                    return found
        return self._follow(link, page)

    @cached_property
    def _may_be_version_2(self) -> bool:
        """Version 2 makes a slug of each link's fragment, and resolves an included file's links from that file."""
        for folder in ancestors(self.home, self.folder):
            with suppress(ValueError, RecursionError):
                package = json.loads(self.text_of(join(folder, "package.json")) or "{}")
                wanted = (table(package, "dependencies") | table(package, "devDependencies")).get("vitepress")
                if isinstance(wanted, str):
                    return not re.match(r"[~^=v]*[01]\b", wanted)
        return False

    def _follow(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if link.syntax == INCLUDED:
            return self._to_any_file(file_named(href, page.path, self.content))
        if link.syntax.startswith(MENU):
            return self._from_a_menu(link, page)
        if link.syntax == "<Teleport>":  # Its `to` is a selector.
            return Unfollowed(self.url_of(page.path), None)
        if link.syntax.startswith("<"):
            return self._from_a_component(link, page)
        if link.role is Role.ASSET:
            return self._to_an_asset(link, page)
        if link.syntax == "html":
            return self.visit(href, page)
        if link.syntax == UNTOUCHED and not _is_a_miss(as_written := self.visit(href, page)):
            return as_written
        return self._to_a_page(href, page)

    def _read_config(self, scripts: Scripts, path: str | None) -> dict[str, Any]:
        value = scripts.value_of(path) if path else {}
        if (settings := unwrapped(value)) is None:
            raise UnreadableError("its settings are made by code")
        return (unwrapped(settings.get("extends")) or {}) | settings

    def _rewritten(self, routes: Routes, names: dict[str, str]) -> dict[str, str]:
        rewrites = self._settings.get("rewrites")
        try:
            if isinstance(rewrites, Unknown):  # A function is not kept with the settings.
                rewrites = self._read_config(Scripts(self.text_of, _PACKAGES), self._file).get("rewrites")
            new_name = rewriter(rewrites)
            return {path: new_name(name) for path, name in names.items()}
        except (NotKnownError, UnreadableError):
            routes.may_make("", "the code that sets rewrites in the config")
            return names

    def _add_doubts(self, routes: Routes) -> None:
        for key in ("base", "srcDir", SPREAD):
            if any(isinstance(each, Unknown) for each in items(self._settings.get(key))):
                routes.may_make("", f"the code that sets {'options' if key == SPREAD else key} in the config")
        for plugin in items(table(self._settings, "vite").get("plugins")):
            for name, pattern in _PLUGIN_ROUTES.items():
                if isinstance(plugin, Unknown) and re.search(name, plugin.source):
                    routes.may_make(pattern, f"the plugin {plugin.source}")
        if self._settings.get("buildEnd"):
            routes.may_make(_NOT_A_PAGE, "the config's buildEnd hook")

    def _add_menus(self, routes: Routes, files: list[str]) -> None:
        """A folder of pages may have a config of its own, which is not the only kind of file with that name."""
        configs = [self._settings]
        for path in files:
            if path.endswith(tuple(f"/config{each}" for each in _ENDINGS)) and "vitepress" in (
                self.text_of(path) or ""
            ):
                with suppress(UnreadableError):
                    scripts = Scripts(self.text_of, _PACKAGES)
                    configs.append(scripts.plain(self._read_config(scripts, path)))
        routes.add_menu(dict.fromkeys(link for each in configs for link in config_entries(each)))

    @cached_property
    def _components(self) -> Components:
        own = join(self.home, ".vitepress")
        components = Components(self.text_of, {"@theme/": join(own, "theme"), "@/": self.content}, _HARMLESS_PACKAGES)
        files = (path for path in self.files_in(own) if path.endswith(".vue"))
        everywhere = {os.path.basename(path).removesuffix(".vue"): path for path in files}
        if theme := components.file_of("./theme", join(own, "config")):
            modules = imports_in(self.text_of(theme) or "")
            everywhere |= {name: components.file_of(each, theme) or each for name, each in modules.items()}
        components.everywhere = everywhere
        return components

    def _to_a_page(self, href: str, page: Page) -> Address:
        """A link is changed as text, and is never looked up among the sources."""
        path = urls.without_query(href)
        rest, stem = href[len(path) :], re.sub(r"(?:^|(?<=/))index\.md$", "./", path).removesuffix(".md")
        if not path or stem.endswith(("/", ".html")):
            return self.visit(self.with_base(stem + rest), page)
        clean = self.visit(self.with_base(stem + rest), page)
        is_a_file = os.path.splitext(stem)[1] and not path.endswith(".md")
        # Without a config, it is not known whether .html is added.
        if self._settings.get("cleanUrls") or self.config is None or _is_a_miss(clean) or is_a_file:
            return clean
        return self.visit(self.with_base(f"{stem}.html{rest}"), page)

    def _from_a_menu(self, link: Link, page: Page) -> Address:
        base, href = link.syntax.removeprefix(MENU), link.href.strip()
        href = base + (href.removeprefix("/") if base.endswith("/") else href)
        if link.role is Role.ASSET or urls.is_absolute(href):
            return href if urls.is_absolute(href) else self.visit(self.with_base(href), page)
        if page.path not in self.routes.pages and href.startswith((".", "#")):
            return Unfollowed(self.url_of(page.path), None)  # It leads somewhere else from each page.
        stays_relative = href.startswith((".", "#", "/")) or urls.without_query(href).endswith(("/", ".html"))
        return self._to_a_page(href if stays_relative else f"/{href}", page)

    def _from_a_component(self, link: Link, page: Page) -> Address:
        found = self._to_an_asset(link, page) if link.role is Role.ASSET else self._to_a_page(link.href, page)
        if isinstance(found, Unfollowed) and _is_a_miss(found):
            return self.in_doubt(found.url, f"the component {link.syntax[1:-1]}")
        return found

    def _to_an_asset(self, link: Link, page: Page) -> Address:
        """The bundler looks up an image among the sources, and knows nothing of the base or of rewrites."""
        href = link.href.strip()
        if link.syntax and not href.startswith((".", "/", "@", "~")):
            return self.visit(href, page)
        tops = (self._public, self.content)
        files = [self.beside(href, page.path, top) for top in tops]
        if found := next((each for each in files if self.has_file(each[0])), None):
            return self.to_file(*found)
        if link.syntax and not _is_a_miss(visited := self.visit(href, page)):
            return visited  # Only some elements go through the bundler.
        if href.startswith(("@", "~", "/@")):
            return self.in_doubt(self.url_of(files[0][0]), "an alias in the config")
        return self.missing_file(files[0][0])

    def _to_any_file(self, path: str) -> Address:
        return Unfollowed(self.url_of(path), None) if self.has_file(path) else self.missing_file(path)


GENERATOR = VitePress


def _is_a_miss(address: Address) -> bool:
    return isinstance(address, Unfollowed) and isinstance(address.reason, Reason)
