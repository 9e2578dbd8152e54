"""Works out what a Docusaurus site will serve."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from linkcheck.hosts.building.routes import Routes
from linkcheck.hosts.building.script_file import Scripts, read_script, unwrapped
from linkcheck.hosts.building.script_values import SPREAD, Function
from linkcheck.hosts.building.yaml_file import parse_yaml
from linkcheck.hosts.generators import docusaurus_menus as menus
from linkcheck.hosts.generators.docusaurus_content import FRONT_MATTER_KEYS, MARKDOWN, Section
from linkcheck.hosts.generators.docusaurus_plugins import BLOG, DOCS, REDIRECTS, Plugin, plugins_in, route_from
from linkcheck.hosts.values import Placed, Unknown, items, strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import is_inside, join

if TYPE_CHECKING:
    from linkcheck.hosts.generators.docusaurus import Docusaurus

_CATEGORY_FILES = ("_category_.json", "_category_.yml", "_category_.yaml")
_FEEDS = ("rss.xml", "atom.xml", "feed.json")
# Settings without which the routes cannot be known.
_SITE_KEYS = ("baseUrl", "trailingSlash", "staticDirectories", "i18n", SPREAD)
_PLUGIN_KEYS = ("path", "routeBasePath", "numberPrefixParser", "lastVersion", "versions", "onlyIncludeVersions", SPREAD)


class Site:
    """Fills in a table of routes, and keeps what else is needed to follow a link."""

    def __init__(self, generator: "Docusaurus", routes: Routes) -> None:
        self._generator, self._routes = generator, routes
        self.origins: dict[str, tuple[Section, str]] = {}  # By path: a page's section, and the route of its locale.
        # By a docs folder, and by the id of its plugin: the path for each id. A draft has None.
        self.ids: dict[str, dict[str, str | None]] = defaultdict(dict)
        self._built: list[str] = []  # The routes that redirects may be made for.
        i18n = table(generator.settings, "i18n")
        self._locales = {
            f"/{each}": generator.path_from_home(join(_text(i18n, "path", "i18n"), _text(own, "path", each)))
            for each in strings(i18n.get("locales"))
            if each != i18n.get("defaultLocale") and (own := table(i18n, "localeConfigs", each)) is not None
        }
        for section in generator.sections:
            self._add_section(section)
        for locale in ("", *self._locales):
            for folder in generator.static_folders:
                routes.add_folder(f"{locale}/", folder)
            for name in ("404.html", "sitemap.xml"):
                routes.add_made(f"{locale}/{name}", generator.name)
        routes.add_menu(menus.theme_entries(generator.settings))
        self._add_doubts()
        for plugin in (each for each in generator.plugins if each.name == REDIRECTS):
            self._add_redirects(plugin)
        for path, links in routes.menus.items():  # Versions and plugins may share a file.
            routes.menus[path] = list(dict.fromkeys(links))

    def _add_section(self, section: Section) -> None:
        generator, is_included = self._generator, section.inclusion()
        translated = {
            locale: (folder, set(generator.files_in(folder)))
            for locale, top in self._locales.items()
            if (folder := join(top, section.translations))
        }
        front_matter = cache(lambda path: generator.front_matter(path, *FRONT_MATTER_KEYS))
        for path in generator.files_in(section.folder):
            name = path[len(section.folder) + 1 :]
            if os.path.basename(name) in _CATEGORY_FILES:
                self._add_category(section, path, name)
            elif not is_included(name):
                if name.endswith(MARKDOWN):
                    self._routes.left_out.setdefault(path, "its name is excluded, as any that begins with _ is")
            elif not name.endswith(MARKDOWN):
                self._add_made(section.route_of(name, {}), f"the code of {os.path.relpath(path, generator.home)}")
            else:
                self._add_page(section, "", path, name, front_matter(path))
                for locale, (folder, files) in translated.items():
                    source = translation if (translation := join(folder, name)) in files else path
                    self._add_page(section, locale, source, name, front_matter(source))
        self._add_lists(section)
        if section.sidebars:
            self._add_sidebars(section, section.sidebars)

    def _add_page(self, section: Section, locale: str, path: str, name: str, front_matter: dict[str, Any]) -> None:
        is_draft = front_matter.get("draft") is True
        if section.plugin.name == DOCS and not locale:
            for docs in (section.folder, section.plugin.id):
                self.ids[docs].setdefault(section.id_of(name, front_matter), None if is_draft else path)
        if is_draft:
            self._routes.left_out[path] = "it is a draft"
            return
        route = self._generator.with_trailing_slash(section.route_of(name, front_matter))
        self._routes.add_page(locale + route, path)
        self.origins.setdefault(path, (section, locale))
        self._built += [] if locale else [route]

    def _add_made(self, route: str, by: str) -> None:
        self._built.append(self._generator.with_trailing_slash(route))
        for locale in ("", *self._locales):
            self._routes.add_made(locale + (route if route.endswith((".html", *_FEEDS)) else join(route, "")), by)

    def _may_make(self, pattern: str, what: str) -> None:
        self._routes.may_make(f"(?:{'|'.join(map(re.escape, ('', *self._locales)))})(?:{pattern})", what)

    def _add_lists(self, section: Section) -> None:
        plugin, top = section.plugin, re.escape(join(section.route, ""))
        lists = {DOCS: ("tags",), BLOG: ("tags", "authors", "page")}.get(plugin.name, ())
        if plugin.name == BLOG and not self._generator.has_folder(section.folder):
            return
        for name in lists:
            route = re.escape(plugin.text(f"{name}BasePath", name).strip("/"))
            self._may_make(f"{top}{route}(?:/|$)", f"the list of {name}" if name != "page" else "the blog's paging")
        if plugin.name == BLOG:
            for name in ("", plugin.text("archiveBasePath", "archive"), *_FEEDS):
                self._add_made(route_from(section.route, name), "the blog")

    def _add_category(self, section: Section, path: str, name: str) -> None:
        with suppress(UnreadableError):
            read = self._generator.text_of
            category = read_script(path, read) if path.endswith(".json") else parse_yaml(read(path) or "", path)
            label = section.id_of(f"{os.path.dirname(name)}.md", {}).rpartition("/")[2]
            self._add_indexes(section, {"label": label} | table(category))

    def _add_sidebars(self, section: Section, path: str) -> None:
        try:
            sidebars = read_script(path, self._generator.text_of)
        except UnreadableError:
            sidebars = Unknown(path)
        self._routes.add_menu(menus.sidebar_entries(sidebars, section.folder))
        self._add_indexes(section, sidebars)
        if _holds_unknown(sidebars) or section.plugin.options.get("sidebarItemsGenerator"):
            self._may_make(re.escape(route_from(section.route, "category/")), f"the code of {os.path.basename(path)}")

    def _add_indexes(self, section: Section, categories: object) -> None:
        for slug, may_be_numbered in menus.generated_indexes(categories):
            self._add_made(route := route_from(section.route, slug), "a category's generated index")
            if may_be_numbered:
                self._may_make(rf"{re.escape(route)}-\d+/?$", "a category's generated index")

    def _add_doubts(self) -> None:
        settings = self._generator.settings
        unknown = [key for key in _SITE_KEYS if _holds_unknown(settings.get(key)) and key != "i18n"]
        unknown += ["i18n"] if _holds_unknown(table(settings, "i18n").get("locales")) else []
        parser = table(settings, "markdown").get("parseFrontMatter")
        if isinstance(parser, Unknown) and re.search(r"\b(?:slug|id)\b", str(parser.argument or "slug")):
            unknown.append("parseFrontMatter")
        for plugin in self._generator.plugins:
            if plugin.has_content:
                unknown += [key for key in _PLUGIN_KEYS if _holds_unknown(plugin.options.get(key), deep=False)]
            elif plugin.name != REDIRECTS:
                name = (
                    os.path.relpath(plugin.name, self._generator.home) if plugin.name.startswith("/") else plugin.name
                )
                self._may_make(plugin.possible_routes(), f"the plugin {name}")
        for key in unknown:
            pattern = r"/[a-z]{2,3}(?:-\w+)?(?:/|$)" if key == "i18n" else ""
            self._routes.may_make(pattern, f"the code that sets {'options' if key == SPREAD else key} in the config")
        if "algolia" in (theme := table(settings, "themeConfig")):
            self._add_made(route_from(_text(table(theme, "algolia"), "searchPagePath", "search")), "the search page")

    def _add_redirects(self, plugin: Plugin) -> None:
        options = plugin.options
        for redirect in map(table, items(options.get("redirects"))):
            if isinstance(to := redirect.get("to"), Placed):
                self._routes.add_menu([to.link()])
                self._redirect(strings(redirect.get("from")), to)
        for route in self._built:
            self._redirect([f"{route.rstrip('/')}.{each}" for each in strings(options.get("fromExtensions"))], route)
            endings = (each for each in strings(options.get("toExtensions")) if route.endswith(f".{each}"))
            self._redirect([route.removesuffix(f".{each}") for each in endings], route)
        is_known = not _holds_unknown([options.get("redirects"), options.get("path"), options.get(SPREAD)])
        if not ((options.get("createRedirects") is None or self._create_redirects(plugin)) and is_known):
            self._routes.may_make("", "the code that makes the config's redirects")

    def _create_redirects(self, plugin: Plugin) -> bool:
        """Return whether all that the function gives is known."""
        generator = self._generator
        with suppress(UnreadableError):
            settings = unwrapped(Scripts(generator.text_of).value_of(generator.config or "")) or {}
            same = (each for each in plugins_in(settings, generator.code_of) if each.name == REDIRECTS)
            create = next(each for each in same if each.id == plugin.id).options.get("createRedirects")
            if isinstance(create, Function):
                made = {route: items(create.call([route])) for route in self._built}
                for route, old in made.items():
                    self._redirect(strings(old), route)
                return not any(isinstance(each, Unknown) for old in made.values() for each in old)
        return False

    def _redirect(self, old: list[str], to: str) -> None:
        to = re.sub(r"\?[^#]*", "", to)
        for locale in ("", *self._locales) if old else ():
            for route in old:
                target = to if urls.is_absolute(to) else locale + to
                self._routes.add_redirect(locale + route, target)
                self._routes.add_redirect(locale + join(route, ""), target)

    def section_around(self, path: str) -> tuple[Section, str] | None:
        """Return the section and the locale of any file, such as a partial."""
        folders = (
            (join(top, section.translations) if locale else section.folder, section, locale)
            for locale, top in (*self._locales.items(), ("", ""))
            for section in self._generator.sections
        )
        around = ((section, locale) for folder, section, locale in folders if is_inside(path, folder))
        return self.origins.get(path) or next(around, None)

    def folders_of(self, section: Section, locale: str) -> list[str]:
        return [*([join(self._locales[locale], section.translations)] if locale else []), section.folder]


def _text(settings: dict[str, Any], key: str, default: str) -> str:
    return next(iter(strings(settings.get(key))), default)


def _holds_unknown(value: object, *, deep: bool = True) -> bool:
    if isinstance(value, dict):
        return SPREAD in value or (deep and _holds_unknown(list(value.values())))
    return any(map(_holds_unknown, value)) if isinstance(value, list) else isinstance(value, Unknown)
