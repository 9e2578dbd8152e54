"""What the integrations and plugins of Astro and Starlight may do."""

from collections.abc import Iterator
from typing import Any

from linkcheck.configs.javascript.hooks import FunctionCode
from linkcheck.configs.values import Unknown, items, strings, table, tables_within
from linkcheck.generators.kit import npm_plugins
from linkcheck.generators.plugins import ANYTHING
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt

# The option that names the folder of a plugin's pages, its default, and globs for what it makes there.
_FOLDERS = {
    "starlight-blog": ("prefix", "blog", ("", ".html", "/[0-9]", "/[0-9][0-9]", "/tags/*", "/authors/*", "/rss*")),
    "starlight-openapi": ("base", "api", ("/*",)),
    "starlight-changelogs": ("base", "changelog", ("/*",)),
    "starlight-typedoc": ("output", "api", ("/*",)),
    "starlight-obsidian": ("output", "notes", ("/*",)),
}
_SETUP_HOOKS = ("astro:config:setup", "config:setup", "setup")


def doubts_of(sources: Sources, noun: str, plugins: list[Any]) -> Iterator[Doubt]:
    def of_own(plugin: Any, name: str) -> list[Doubt]:
        return sources.plugins.at_hooks(noun, name, "astro-hooks", _hooks_of(plugin), ANYTHING)

    for plugin in plugins:
        if isinstance(plugin, Unknown) and plugin.source in _FOLDERS:
            option, default, globs = _FOLDERS[plugin.source]
            folders = [each[option] for each in tables_within(plugin.argument) if option in each] or [default]
            effects = [f"/**/{each.strip('/')}{glob}" for each in strings(folders) for glob in globs]
            effects += [] if folders == strings(folders) else ["routes"]
            yield from sources.plugins.doubts(noun, plugin.source, effects)
        else:
            yield from npm_plugins.doubts_of(sources, noun, [plugin], ANYTHING, of_own)


def markdown_options(settings: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the tables that may list plugins for Markdown, or set its features."""
    markdown = table(settings, "markdown")
    calls = npm_plugins.listed([settings.get("integrations"), markdown.get("processor")])
    options = (first for each in calls if isinstance(each, Unknown) for first in items(each.argument)[:1])
    return [markdown, *map(table, options)]


def _hooks_of(plugin: object) -> list[str] | None:
    """A hook that sets the site up can do only what it takes the means for from its argument."""
    if not isinstance(hooks := table(plugin).get("hooks"), dict):
        return None
    found = [name for name in hooks if name not in _SETUP_HOOKS]
    for code in (npm_plugins.code_of(hooks[name]) for name in _SETUP_HOOKS if name in hooks):
        if (members := FunctionCode(code).members_used() if code else None) is None:
            return None
        found += (each.partition(".")[0] for each in members)
    return found
