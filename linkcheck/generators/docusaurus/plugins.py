"""The plugins that a Docusaurus config names, and the routes that those which are not worked out may add."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from linkcheck.configs.javascript.scripts import alternatives
from linkcheck.configs.values import SPREAD, Placed, Unknown, items, string, strings, table
from linkcheck.generators.kit.components import Components
from linkcheck.generators.kit.npm_plugins import code_of, name_of
from linkcheck.generators.plugins import ANYTHING, is_known, known
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import join

DOCS, BLOG, PAGES, REDIRECTS = "content-docs", "content-blog", "content-pages", "client-redirects"
_USUAL_FOLDERS = {DOCS: "docs", BLOG: "blog", PAGES: "src/pages"}
_PACKAGE_PREFIX = re.compile(r"^(?:@docusaurus/|docusaurus-)(?:plugin-|preset-)?")

_IMPORTED_PLUGIN = re.compile(rf"""plugin-({DOCS}|{BLOG}|{PAGES})(?:/lib/index[.js]*)?['"]""")


class Plugin(NamedTuple):
    name: str  # Without the usual prefixes.
    options: dict[str, Any]
    module: str = ""  # As it is written. One of the site's own goes by its file.
    code: str | None = None  # Of one of the site's own.
    hooks: tuple[str, ...] | None = None  # The methods of one of the site's own, if they can be seen.

    @property
    def id(self) -> str:
        return self.text("id", "default")

    @property
    def key(self) -> tuple[str, str]:
        return self.name, self.id

    @property
    def folder(self) -> str:
        return self.text("path", _USUAL_FOLDERS[self.name])

    @property
    def route(self) -> str:
        return route_from(self.text("routeBasePath", "" if self.name == PAGES else _USUAL_FOLDERS[self.name]))

    @property
    def has_content(self) -> bool:
        return self.name in _USUAL_FOLDERS

    def text(self, key: str, default: str) -> str:
        return string(self.options.get(key), default)

    def doubts(self, sources: Sources) -> list[Doubt]:
        """Say what a plugin of no known kind may do. If its options give it a route, it keeps to that."""
        if self.code is not None:
            return sources.plugins.at_hooks("the plugin", self.module, "docusaurus-hooks", self.hooks, ANYTHING)
        # Docusaurus lets a config leave out the usual start of a package's name.
        starts = (f"{scope}{kind}-" for scope in ("@docusaurus/", "docusaurus-") for kind in ("plugin", "theme"))
        name = next((each + self.module for each in ("", *starts) if is_known("npm", each + self.module)), "")
        tables = (self.options, *map(table, items(self.options.get("specs"))))
        given = (route for each in tables for key in ("routeBasePath", "route") for route in strings(each.get(key)))
        effects = known("npm", name, [join(route_from(each), "*") for each in given] or ANYTHING)
        return sources.plugins.doubts("the plugin", self.module, effects)


def route_from(*parts: str) -> str:
    """Join the parts of a route. It ends with a slash if the last part does."""
    return re.sub("//+", "/", "/" + "/".join(filter(None, parts)))


def plugins_in(settings: dict[str, Any], sources: Sources) -> Iterator[Plugin]:
    for preset in _listed(settings.get("presets"), sources):
        is_classic = preset.name == "classic"
        if is_classic or "docs" in preset.options:
            for key, name in (("docs", DOCS), ("blog", BLOG), ("pages", PAGES)):
                if (options := preset.options.get(key)) is not False:
                    yield Plugin(name, _options(options))
        if not is_classic:
            yield preset._replace(hooks=None)
    for plugin in _listed([*items(settings.get("plugins")), *items(settings.get("themes"))], sources):
        # A site's own plugin often wraps one of the three.
        if len(wrapped := set(_IMPORTED_PLUGIN.findall(plugin.code or ""))) == 1 and plugin.options:
            yield Plugin(wrapped.pop(), plugin.options)
            plugin = plugin._replace(hooks=plugin.hooks and tuple(each for each in plugin.hooks if each != SPREAD))
        yield plugin


def _listed(listed: object, sources: Sources) -> Iterator[Plugin]:
    for entry in alternatives(listed):
        module, options = [*items(entry), None, None][:2]
        code = code_of(module)
        named = Components(sources, {}).file_of(module, sources.path("config")) if isinstance(module, str) else None
        if path := code.path if code else named:
            name, text = os.path.relpath(path, sources.home), code if path == sources.config else sources.text(path)
            yield Plugin(name, _options(options), name, text, _hooks(sources, code or path))
        elif isinstance(module, str | Unknown):
            name = name_of(module, sources)
            yield Plugin(_PACKAGE_PREFIX.sub("", name), _options(options), name)


def _hooks(sources: Sources, plugin: str) -> tuple[str, ...] | None:
    """Return the keys of what a plugin returns. It is given as a file's path, or as a function's Placed text."""
    path = f"{plugin.path}.plugin.ts" if isinstance(plugin, Placed) else plugin
    with suppress(UnreadableError):
        returned = sources.scripts(made_up={path: f"export default {plugin}"} if path != plugin else None).value_of(
            path
        )
        return tuple(table(returned)) or None
    return None


def _options(value: object) -> dict[str, Any]:
    return {"path": value} if isinstance(value, Unknown) else table(value)
