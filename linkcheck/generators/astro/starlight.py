"""Starlight, the integration of Astro that makes a page of each entry in the docs collection."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from linkcheck.configs.javascript.scripts import unwrapped
from linkcheck.configs.values import SPREAD, Placed, Unknown, items, string, table
from linkcheck.generators.astro import plugins
from linkcheck.generators.astro.collections import Collection, entries
from linkcheck.generators.kit.npm_plugins import listed
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.model.links import Link, Role, Syntax

ANCHORS = ("_top", "starlight__sidebar", "starlight__on-this-page")
KEYS_WITH_LINKS = ("hero", "prev", "next")
LINKING_COMPONENTS = ("LinkCard", "LinkButton")  # They leave an address as it is written.


def options_among(integrations: list[Any]) -> dict[str, Any] | None:
    """Return None if Starlight is not there."""
    calls = (each for each in integrations if isinstance(each, Unknown) and each.source == "@astrojs/starlight")
    return next((unwrapped(each) or {} for each in calls), None)


def default_locale(options: dict[str, Any]) -> str:
    """Return the folder of the default language, which is "" for the root."""
    locales = list(table(options, "locales"))
    locale = string(options.get("defaultLocale"), locales[0] if len(locales) == 1 else "")
    return locale if locale not in ("root", SPREAD) and options.get("locales") else ""


def add_routes(
    sources: Sources, model: SiteModel, route_for: Callable[[str], str], folder: str, options: dict[str, Any]
) -> None:
    pages = {}
    for path in sources.files_in(folder):
        if os.path.basename(path).startswith("_"):
            model.left_out[path] = "its name begins with an underscore"
    for entry, path, front_matter in entries(sources, folder, "draft"):
        if front_matter.get("draft") is True:
            model.left_out[path] = "it is a draft"
        else:
            pages["" if entry == "index" else entry] = path
    for name, path in (*pages.items(), *_fallbacks(pages, options)):
        model.add_page(route_for(name), path)
    model.may_make(r"/(?:pagefind/|sitemap[\w-]*\.xml$)", "Starlight")
    if isinstance(options.get("locales"), Unknown) or SPREAD in table(options, "locales"):
        model.may_make(r"/[a-z]{2}(?:-\w+)?(?:/|$)", "a language that code lists")
    model.add_menu(_entries(options.get("sidebar")))


def add_plugins(
    sources: Sources, model: SiteModel, options: dict[str, Any], collections: dict[str, Collection]
) -> None:
    for plugin in listed(options.get("plugins")):
        package = plugin.source if isinstance(plugin, Unknown) else None
        if package == "starlight-sidebar-topics":
            model.add_menu(_entries(next(iter(items(plugin.argument)), None)))
        if package == "starlight-changelogs" and "changelogs" in collections:  # Its options are its loader's.
            plugin = Unknown(package, collections["changelogs"].loader_arguments)
        model.doubts += plugins.doubts_of(sources, "the plugin", [plugin])


def links_in(front_matter: dict[str, Any]) -> Iterator[Link]:
    actions = items(table(front_matter, "hero").get("actions"))
    for each in map(table, (*actions, *map(front_matter.get, ("prev", "next")))):
        if isinstance(link := each.get("link"), Placed):
            yield link.link(text=each.get("text") or each.get("label"))
    for key in ("file", "dark", "light"):
        if isinstance(image := table(front_matter, "hero", "image").get(key), Placed) and not image.startswith("/"):
            yield image.link(role=Role.ASSET)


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
            yield slug.link(Syntax.DOCUMENT, text=fields.get("label"))
        elif isinstance(link := fields.get("link"), Placed):
            yield link.link(Syntax.FROM_THE_TOP, text=fields.get("label"))
        yield from _entries(fields.get("items"))
