"""The plugins in a JavaScript config. A package is known by its name, and a site's own code by where it hooks in."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from linkcheck.configs.javascript.hooks import FunctionCode
from linkcheck.configs.javascript.scripts import alternatives, unwrapped
from linkcheck.configs.values import Placed, Unknown, items, string, table, tables_within
from linkcheck.generators.plugins import REWRITES_PAGES, Effects, known
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt

_PACKAGE = re.compile(r"(?:@[\w.-]+/)?[\w.-]+(?=/|$)")
_LISTS_OF_PLUGINS = ("markPlugins", "hypePlugins", "astPlugins")  # The ends of keys such as remarkPlugins.


def listed(value: object) -> list[Any]:
    """Flatten a list of plugins."""
    nested = (listed(each) if isinstance(each, list) else [each] for each in alternatives(value))
    return [plugin for each in nested for plugin in each if isinstance(plugin, Unknown | dict | str)]


def code_of(value: object) -> Placed | None:
    """Return the text of a function that the repository defines."""
    return value.argument if isinstance(value, Unknown) and value.source == "function" else None


def name_of(plugin: object, sources: Sources) -> str:
    """A site's own plugin goes by the name that it gives itself, or else by its file."""
    if isinstance(plugin, str) or (isinstance(plugin, Unknown) and not code_of(plugin)):
        module = str(plugin) if isinstance(plugin, str) else plugin.source
        return package[0] if not module.startswith(".") and (package := _PACKAGE.match(module)) else module
    within = (code_of(value) for each in tables_within(plugin) for value in each.values())
    path = next((each.path for each in (code_of(plugin), *within) if each), sources.config)
    return string(table(plugin).get("name")) or os.path.relpath(path or sources.home, sources.home)


def doubts_of(
    sources: Sources, noun: str, plugins: object, most: Effects, of_own: Callable[[Any, str], Iterable[Doubt]]
) -> Iterator[Doubt]:
    """A package that is not known may do the `most`. `of_own` judges the site's own code, given it and its name."""
    for plugin in listed(plugins):
        name = name_of(plugin, sources)
        is_own = isinstance(plugin, dict) or code_of(plugin)
        yield from of_own(plugin, name) if is_own else sources.plugins.doubts(noun, name, known("npm", name, most))


def markdown_doubts(sources: Sources, *holders: object) -> Iterator[Doubt]:
    """Judge the remark and rehype plugins that some tables of options list."""

    def of_own(plugin: object, name: str) -> list[Doubt]:
        nodes = FunctionCode(code).nodes_visited() if (code := code_of(plugin)) else list(table(plugin)) or None
        return sources.plugins.at_hooks("the plugin", name, "markdown-hooks", nodes, REWRITES_PAGES)

    # A plugin for Sätteri is a table of the nodes that it visits, inside a call that only gives it a type.
    plugins = (
        unwrapped(each) or each if isinstance(each, Unknown) and each.source == "satteri" else each
        for each in markdown_plugins(*holders)
    )
    return doubts_of(sources, "the plugin", list(plugins), REWRITES_PAGES, of_own)


def markdown_plugins(*holders: object) -> list[Any]:
    """A plugin with options is a list of the two."""
    lists = (value for each in map(table, holders) for key, value in each.items() if key.endswith(_LISTS_OF_PLUGINS))
    return [plugin for each in lists for entry in alternatives(each) for plugin in listed(items(entry)[:1])]
