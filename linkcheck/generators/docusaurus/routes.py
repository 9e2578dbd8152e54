"""Works out what a Docusaurus site will serve."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import Any

from linkcheck.configs.javascript.operations import Function
from linkcheck.configs.javascript.scripts import unwrapped
from linkcheck.configs.values import SPREAD, Placed, Unknown, holds_unknown, items, string, strings, table
from linkcheck.generators.docusaurus import menus
from linkcheck.generators.docusaurus.content import FRONT_MATTER_KEYS, MARKDOWN, Section, sections_of
from linkcheck.generators.docusaurus.plugins import BLOG, DOCS, REDIRECTS, Plugin, plugins_in, route_from
from linkcheck.generators.kit.npm_plugins import code_of, markdown_doubts
from linkcheck.generators.plugins import REWRITES_PAGES
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import is_inside, join

_CATEGORY_FILES = ("_category_.json", "_category_.yml", "_category_.yaml")
_FEEDS = ("rss.xml", "atom.xml", "feed.json")
# Settings without which the routes cannot be known.
_SITE_KEYS = ("baseUrl", "trailingSlash", "staticDirectories", SPREAD)
_PLUGIN_KEYS = ("path", "routeBasePath", "numberPrefixParser", "lastVersion", "versions", "onlyIncludeVersions", SPREAD)


class Routes:
    """Fills in the model, and keeps what else is needed to follow a link."""

    def __init__(self, sources: Sources, model: SiteModel, settings: dict[str, Any]) -> None:
        self._sources, self._model, self._settings = sources, model, settings
        self._plugins = list(plugins_in(settings, sources))
        self.sections = [
            each for plugin in self._plugins if plugin.has_content for each in sections_of(plugin, sources)
        ]
        self.static_folders = list(map(sources.path, strings(settings.get("staticDirectories")) or ["static"]))
        self.origins: dict[str, tuple[Section, str]] = {}  # By path: a page's section, and the route of its locale.
        # By a docs folder, and by the id of its plugin: the path for each id. A draft has None.
        self.ids: dict[str, dict[str, str | None]] = defaultdict(dict)
        self._built: list[str] = []  # The routes that redirects may be made for.
        i18n = table(settings, "i18n")
        self._locales: dict[str, str] = {}  # By its route, the folder of each but the default one.
        for locale in (each for each in strings(i18n.get("locales")) if each != i18n.get("defaultLocale")):
            folder = string(table(i18n, "localeConfigs", locale).get("path"), locale)
            self._locales[f"/{locale}"] = sources.path(join(string(i18n.get("path"), "i18n"), folder))

    def add_all(self) -> None:
        model = self._model
        static = "".join(f"|{re.escape(os.path.relpath(each, self._sources.home))}" for each in self.static_folders)
        model.unbuilt = rf"(?:^|/)_|\.mdx$|^(?:\w*versioned_docs|i18n{static})/"
        for section in self.sections:
            self._add_section(section)
        for locale in ("", *self._locales):
            for folder in self.static_folders:
                model.add_folder(f"{locale}/", folder)
            model.add_made("Docusaurus", f"{locale}/404.html", f"{locale}/sitemap.xml")
        model.add_menu(menus.theme_entries(self._settings))
        self._add_doubts()
        for plugin in (each for each in self._plugins if each.name == REDIRECTS):
            self._add_redirects(plugin)

    def with_trailing_slash(self, route: str) -> str:
        wanted = self._settings.get("trailingSlash")
        if not isinstance(wanted, bool) or route in ("", "/", self._model.base):
            return route
        return route.removesuffix("/") + ("/" if wanted else "")

    def _add_section(self, section: Section) -> None:
        sources, is_included = self._sources, section.inclusion()
        self._model.page_folders.append((section.route, section.folder))
        translations = {locale: join(top, section.translations) for locale, top in self._locales.items()}
        translated = {path for folder in translations.values() for path in sources.files_in(folder)}
        front_matter = cache(lambda path: sources.front_matter(path, *FRONT_MATTER_KEYS))
        for path in sources.files_in(section.folder):
            name = path[len(section.folder) + 1 :]
            if os.path.basename(name) in _CATEGORY_FILES:
                self._add_category(section, path, name)
            elif not is_included(name):
                if name.endswith(MARKDOWN):
                    self._model.left_out.setdefault(path, "its name is excluded, as any that begins with _ is")
                    self._model.read_elsewhere |= set() if re.search(r"(?:^|/)_|\.mdx$", name) else {path}
            elif not name.endswith(MARKDOWN):
                self._add_made(section.route_of(name, {}), f"the code of {os.path.relpath(path, sources.home)}")
            else:
                self._add_page(section, "", path, name, front_matter(path))
                for locale, folder in translations.items():
                    source = translation if (translation := join(folder, name)) in translated else path
                    self._add_page(section, locale, source, name, front_matter(source))
        self._add_lists(section)
        if section.sidebars:
            self._add_sidebars(section, section.sidebars)

    def _add_page(self, section: Section, locale: str, path: str, name: str, front_matter: dict[str, Any]) -> None:
        is_draft = front_matter.get("draft") is True
        if section.plugin.name == DOCS and not locale:
            for docs in (section.folder, section.plugin.id):
                self.ids[docs].setdefault(section.id_of(name, front_matter), None if is_draft else path)
            self._model.names[path] = section.id_of(name, front_matter)
        if is_draft:
            self._model.left_out[path] = "it is a draft"
            return
        route = self.with_trailing_slash(section.route_of(name, front_matter))
        self._model.add_page(locale + route, path)
        self.origins.setdefault(path, (section, locale))
        self._built += [] if locale else [route]

    def _add_made(self, route: str, by: str) -> None:
        self._built.append(self.with_trailing_slash(route))
        for locale in ("", *self._locales):
            self._model.add_made(by, locale + (route if route.endswith((".html", *_FEEDS)) else join(route, "")))

    def _may_make(self, pattern: str, what: str) -> None:
        self._model.may_make(self._in_any_locale(pattern), what)

    def _in_any_locale(self, pattern: str) -> str:
        return f"(?:{'|'.join(map(re.escape, ('', *self._locales)))})(?:{pattern})"

    def _add_lists(self, section: Section) -> None:
        plugin, top = section.plugin, re.escape(join(section.route, ""))
        lists = {DOCS: ("tags",), BLOG: ("tags", "authors", "page")}.get(plugin.name, ())
        if plugin.name == BLOG:
            self._add_made(section.route, "the blog")  # Even if it has no posts.
            if not self._sources.has_folder(section.folder):
                return
            for name in (plugin.text("archiveBasePath", "archive"), *_FEEDS):
                self._add_made(route_from(section.route, name), "the blog")
        for name in lists:
            route = re.escape(plugin.text(f"{name}BasePath", name).strip("/"))
            self._may_make(f"{top}{route}(?:/|$)", f"the list of {name}" if name != "page" else "the blog's paging")

    def _add_category(self, section: Section, path: str, name: str) -> None:
        label = section.id_of(f"{os.path.dirname(name)}.md", {}).rpartition("/")[2]
        category = self._sources.value(path, re.escape(route_from(section.route, "category/")))
        self._add_indexes(section, {"label": label} | table(category))

    def _add_sidebars(self, section: Section, path: str) -> None:
        sidebars = self._sources.value(path, reach=None)
        self._model.add_menu(menus.sidebar_entries(sidebars, section.folder))
        self._add_indexes(section, sidebars)
        if holds_unknown(sidebars) or section.plugin.options.get("sidebarItemsGenerator"):
            self._may_make(re.escape(route_from(section.route, "category/")), f"the code of {os.path.basename(path)}")

    def _add_indexes(self, section: Section, categories: object) -> None:
        for slug, may_be_numbered in menus.generated_indexes(categories):
            self._add_made(route := route_from(section.route, slug), "a category's generated index")
            if may_be_numbered:
                self._may_make(rf"{re.escape(route)}-\d+/?$", "a category's generated index")

    def _add_doubts(self) -> None:
        settings = self._settings
        unknown = [key for key in _SITE_KEYS if holds_unknown(settings.get(key))]
        self._add_markdown_doubts()
        for plugin in self._plugins:
            if plugin.has_content:
                unknown += [key for key in _PLUGIN_KEYS if holds_unknown(plugin.options.get(key), deep=False)]
            elif plugin.name != REDIRECTS:
                for doubt in plugin.doubts(self._sources):
                    self._model.doubts.append(doubt._replace(reach=doubt.reach and self._in_any_locale(doubt.reach)))
        self._model.doubt_settings(unknown)
        if holds_unknown(table(settings, "i18n").get("locales")):
            self._model.may_make(r"/[a-z]{2,3}(?:-\w+)?(?:/|$)", "the code that sets i18n in the config")
        if "algolia" in (theme := table(settings, "themeConfig")):
            path = string(table(theme, "algolia").get("searchPagePath"), "search")
            self._add_made(route_from(path), "the search page")

    def _add_markdown_doubts(self) -> None:
        sources, doubts, markdown = self._sources, self._model.doubts, table(self._settings, "markdown")
        for key, effects in (("parseFrontMatter", ["routes", "!*.{md,mdx}"]), ("preprocessor", REWRITES_PAGES)):
            doubts += sources.plugins.doubts("the function", key, effects) if markdown.get(key) else ()
        for key, kind in (("onBrokenMarkdownLinks", "page"), ("onBrokenMarkdownImages", "image")):
            if code_of(table(markdown, "hooks").get(key)):
                doubts += (each._replace(reach=kind) for each in sources.plugins.doubts("the function", key, ["links"]))
        for plugin in (each for each in self._plugins if each.has_content):
            pages = "" if plugin.route == "/" else self._in_any_locale(re.escape(plugin.route.rstrip("/")) + "(?:/|$)")
            doubts += (each._replace(pages=pages) for each in markdown_doubts(sources, plugin.options))

    def _add_redirects(self, plugin: Plugin) -> None:
        options = plugin.options
        for redirect in map(table, items(options.get("redirects"))):
            if isinstance(to := redirect.get("to"), Placed):
                self._model.add_menu([to.link()])
                self._redirect(strings(redirect.get("from")), to)
        for route in self._built:
            self._redirect([f"{route.rstrip('/')}.{each}" for each in strings(options.get("fromExtensions"))], route)
            endings = (each for each in strings(options.get("toExtensions")) if route.endswith(f".{each}"))
            self._redirect([route.removesuffix(f".{each}") for each in endings], route)
        is_known = not holds_unknown([options.get("redirects"), options.get("path"), options.get(SPREAD)])
        if not ((options.get("createRedirects") is None or self._create_redirects(plugin)) and is_known):
            self._model.may_make("", "the code that makes the config's redirects")

    def _create_redirects(self, plugin: Plugin) -> bool:
        """Return whether all that the function gives is known."""
        with suppress(UnreadableError):
            settings = unwrapped(self._sources.scripts().value_of(self._sources.config or "")) or {}
            same = (each.options for each in plugins_in(settings, self._sources) if each.key == plugin.key)
            create = next(same, {}).get("createRedirects")
            if isinstance(create, Function):
                made = {route: items(create.call([route])) for route in self._built}
                for route, old in made.items():
                    self._redirect(strings(old), route)
                return not any(isinstance(each, Unknown) for old in made.values() for each in old)
        return False

    def _redirect(self, old: list[str], to: str) -> None:
        to = re.sub(r"\?[^#]*", "", to)
        for route in old:
            for locale in ("", *self._locales):
                target = to if urls.is_absolute(to) else locale + to
                self._model.add_redirect(locale + route, target)
                self._model.add_redirect(locale + join(route, ""), target)

    def section_around(self, path: str) -> tuple[Section, str] | None:
        """Return the section and the locale of any file, such as a partial."""
        places = ((section, locale) for locale in (*self._locales, "") for section in self.sections)
        around = (each for each in places if is_inside(path, self.folders_of(*each)[0]))
        return self.origins.get(path) or next(around, None)

    def folders_of(self, section: Section, locale: str) -> list[str]:
        return [*([join(self._locales[locale], section.translations)] if locale else []), section.folder]
