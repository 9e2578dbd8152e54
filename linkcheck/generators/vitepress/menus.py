"""The literal entries of VitePress's menus, in its config and in a page's front matter."""

from collections.abc import Iterator
from typing import Any

from linkcheck.configs.values import Placed, items, table, tables_within
from linkcheck.model.links import Link, Role


def config_entries(settings: dict[str, Any]) -> Iterator[Link]:
    for locale in (settings, *map(table, table(settings, "locales").values())):
        theme = table(locale, "themeConfig")
        sidebar = theme.get("sidebar")
        yield from _entries([theme.get("nav"), list(sidebar.values()) if isinstance(sidebar, dict) else sidebar])
        yield from _images(theme.get("logo"))


def front_matter_entries(front_matter: dict[str, Any]) -> Iterator[Link]:
    yield from _entries([front_matter.get("prev"), front_matter.get("next")])
    if front_matter.get("layout") == "home":
        hero, features = table(front_matter, "hero"), items(front_matter.get("features"))
        yield from _entries([hero.get("actions"), features])
        yield from _images([hero.get("image"), *(table(each, "icon") for each in features)])


def _entries(menu: object, base: str = "") -> Iterator[Link]:
    if isinstance(menu, list):
        yield from (link for each in menu for link in _entries(each, base))
    elif isinstance(menu, dict) and isinstance(base := menu.get("base") or base, str):
        if isinstance(link := menu.get("link"), Placed) and (link or base):
            yield link.link(text=menu.get("text"), base=base)
        yield from _entries(menu.get("items"), base)


def _images(images: object) -> Iterator[Link]:
    named = (each.get(key) for each in tables_within(images) for key in ("src", "light", "dark"))
    return (each.link(role=Role.ASSET) for each in (*items(images), *named) if isinstance(each, Placed) and each)
