"""Starlight, the integration of Astro that makes a page of each entry in the docs collection."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from linkcheck.hosts.building.routes import Routes
from linkcheck.hosts.building.script_file import unwrapped
from linkcheck.hosts.building.script_values import SPREAD
from linkcheck.hosts.generators import astro_collections, astro_plugins
from linkcheck.hosts.values import Placed, Unknown, items, table
from linkcheck.model.links import Link, Role

if TYPE_CHECKING:
    from linkcheck.hosts.generators.astro import Astro

ANCHORS = ("_top", "starlight__sidebar", "starlight__on-this-page")
KEYS_WITH_LINKS = ("hero", "prev", "next")
LINKING_COMPONENTS = ("<LinkCard>", "<LinkButton>")  # They leave an address as it is written.
SLUG, SIDEBAR_LINK = "slug", "sidebar"  # The syntax of the two kinds of entry in a sidebar.


def options_among(integrations: list[Any]) -> dict[str, Any] | None:
    """Return None if Starlight is not there."""
    calls = (each for each in integrations if isinstance(each, Unknown) and each.source == "@astrojs/starlight")
    return next((unwrapped(each) or {} for each in calls), None)


def default_locale(options: dict[str, Any]) -> str:
    """Return the folder of the default language, which is "" for the root."""
    locale, locales = options.get("defaultLocale"), options.get("locales")
    if not isinstance(locale, str) and len(table(locales)) == 1:
        (locale,) = table(locales)
    return locale if isinstance(locale, str) and locale not in ("root", SPREAD) and locales else ""


def add_routes(routes: Routes, site: "Astro", folder: str, options: dict[str, Any]) -> None:
    pages = {}
    for path in site.files_in(folder):
        if os.path.basename(path).startswith("_"):
            routes.left_out[path] = "its name begins with an underscore"
    for entry, path in astro_collections.entries(site, folder):
        if site.front_matter(path, "draft").get("draft") is True:
            routes.left_out[path] = "it is a draft"
        else:
            pages["" if entry == "index" else entry] = path
    for name, path in (*pages.items(), *_fallbacks(pages, options)):
        routes.add_page(site.route_for(name, is_an_index=True), path)
    routes.may_make(r"/(?:pagefind/|sitemap[\w-]*\.xml$)", "Starlight")
    if isinstance(options.get("locales"), Unknown) or SPREAD in table(options, "locales"):
        routes.may_make(r"/[a-z]{2}(?:-\w+)?(?:/|$)", "a language that code lists")
    routes.add_menu(_entries(options.get("sidebar")))


def add_plugins(routes: Routes, options: dict[str, Any], collections: dict[str, astro_collections.Collection]) -> None:
    for plugin in astro_plugins.listed(options.get("plugins")):
        package = plugin.source if isinstance(plugin, Unknown) else None
        if package == "starlight-sidebar-topics":
            routes.add_menu(_entries(next(iter(items(plugin.argument)), None)))
        if package == "starlight-changelogs" and "changelogs" in collections:  # Its options are its loader's.
            plugin = Unknown(package, collections["changelogs"].loader_arguments)
        astro_plugins.add_doubts(routes, [plugin], "the plugin")


def links_in(front_matter: dict[str, Any]) -> Iterator[Link]:
    for each in map(
        table, (*items(table(front_matter, "hero").get("actions")), *map(front_matter.get, ("prev", "next")))
    ):
        if isinstance(link := each.get("link"), Placed):
            yield link.link("front matter", text=each.get("text") or each.get("label"))
    for key in ("file", "dark", "light"):
        if isinstance(image := table(front_matter, "hero", "image").get(key), Placed) and not image.startswith("/"):
            yield image.link("front matter", Role.ASSET)


def _fallbacks(pages: dict[str, str], options: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each language shows the default one's page where it has none of its own."""
    default = default_locale(options)
    folders = {"" if each == "root" else each for each in table(options, "locales") if each != SPREAD}
    for name, path in pages.items():
        first, _, rest = name.partition("/")
        locale, below = (first, rest) if first in folders else ("", name)
        if locale == default:
            yield from ((f"{other}/{below}".strip("/"), path) for other in sorted(folders - {default}))


def _entries(sidebar: object) -> Iterator[Link]:
    for entry in sidebar if isinstance(sidebar, list) else ():
        fields = table(entry)
        if isinstance(slug := fields.get("slug", entry), Placed):
            yield slug.link(SLUG, text=fields.get("label"))
        elif isinstance(link := fields.get("link"), Placed):
            yield link.link(SIDEBAR_LINK, text=fields.get("label"))
        yield from _entries(fields.get("items"))
