"""What the code in a VitePress config may do: its own hooks, Vite's plugins and markdown-it's."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from linkcheck.configs.javascript.hooks import FunctionCode
from linkcheck.configs.javascript.operations import Function, Watched
from linkcheck.configs.javascript.scripts import Scripts
from linkcheck.configs.values import SPREAD, Unknown, table
from linkcheck.generators.kit import npm_plugins
from linkcheck.generators.plugins import REWRITES_PAGES, known
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt
from linkcheck.model.errors import UnreadableError

_MOST_OF_VITE = (*known("vite-hooks", "generateBundle"), *REWRITES_PAGES)


def doubts_of(sources: Sources, scripts: Scripts, config: dict[str, Any]) -> Iterator[Doubt]:
    """`config` still has its Functions."""

    def of_vites(plugin: Any, name: str) -> list[Doubt]:
        hooks = plugin if isinstance(plugin, dict) else None
        return sources.plugins.at_hooks("the plugin", name, "vite-hooks", hooks, _MOST_OF_VITE)

    def of_markdowns(plugin: Any, name: str) -> list[Doubt]:
        code = npm_plugins.code_of(plugin)
        members = FunctionCode(code).members_used(calls_are_followed=True) if code else None
        hooks = members and ["utils" if each.startswith(("utils.", "options.")) else each for each in members]
        return sources.plugins.at_hooks("the plugin", name, "markdown-hooks", hooks, REWRITES_PAGES)

    for hook in ("buildEnd", "transformHtml"):
        if config.get(hook):
            yield from sources.plugins.doubts("the config's hook", hook, known("vite-hooks", hook))
    with suppress(UnreadableError):  # The config has been given up on already.
        plugins = scripts.plain(table(config, "vite").get("plugins"))
        yield from npm_plugins.doubts_of(sources, "the plugin", plugins, _MOST_OF_VITE, of_vites)
        setups = [table(config, "markdown").get(key) for key in ("preConfig", "config")]
        plugins = scripts.plain([*setups, *(each for setup in setups for each in _used_by(setup))])
        yield from npm_plugins.doubts_of(sources, "the plugin", plugins, REWRITES_PAGES, of_markdowns)


def _used_by(setup: object) -> list[Any]:
    """Return the functions that the parser is handed to, by a call or by md.use."""

    def use(arguments: list[Any]) -> Watched:
        parser.given_to += arguments[:1]
        for plugin in (each for each in arguments[:1] if isinstance(each, Function)):
            plugin.call([parser])
        return parser

    parser = Watched({"use": Function("use", use), SPREAD: [Unknown("md")]})
    if isinstance(setup, Function):
        setup.call([parser])
    return parser.given_to
