"""The plugins that a Docusaurus config names, and the routes that those which are not worked out may add."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from linkcheck.configs.javascript.operations import Function
from linkcheck.configs.javascript.scripts import alternatives
from linkcheck.configs.values import Unknown, items, string, strings, table
from linkcheck.generators.kit.components import Components
from linkcheck.generators.sources import Sources

DOCS, BLOG, PAGES, REDIRECTS = "content-docs", "content-blog", "content-pages", "client-redirects"
_USUAL_FOLDERS = {DOCS: "docs", BLOG: "blog", PAGES: "src/pages"}
_PACKAGE_PREFIX = re.compile(r"^(?:@docusaurus/|docusaurus-)(?:plugin-|preset-)?")
# A pattern for the names of plugins and themes, and one for the routes that they add.
_PLUGIN_ROUTES = {
    r"llms|markdown-source|copy-page": r".*\.(?:txt|md)$",
    r"search|typesense|lunr|orama": r"/search",
    r"pwa": r"/sw\.js",
    r"^debug": r"/__docusaurus",
    # These add no routes, or write their pages among the sources, where git's ignore rules tell of them.
    r"^theme-(?:classic|mermaid|live-codeblock|github-codeblock)|sitemap|svgr|ideal-image|zoom|sass|less|tailwind"
    r"|analytics|gtag|gtm|tag-manager|posthog|matomo|plausible|umami|hotjar|segment|sentry|clarity|fathom|hubspot"
    r"|dotenv|rsdoctor|css|webpack|alias|polyfill|openapi-docs|typedoc$|remote-content|graphql-markdown|drawio"
    r"|inkeep|markprompt|biel|cookie|codeblock|structured-data|-og$": None,
}
_ADDS_ROUTES = re.compile(r"addRoute|postBuild|CopyPlugin|copy-webpack-plugin|plugin-content-|[eE]xports = require")
# Remark and rehype plugins, by their names or their code.
_CHANGES_IDS = re.compile(r"hProperties|properties\.id|[\"']heading[\"']|^[\w@/-]*(?:slug|anchor|includ|heading)")
_CHANGES_LINKS = re.compile(r"\.(?:url|href) = |^[\w@/-]*(?:link|url|variable|replace)")


class Plugin(NamedTuple):
    name: str  # Without the usual prefixes. It is a path for one of the site's own.
    options: dict[str, Any]
    code: str | None = None  # Of one of the site's own.

    @property
    def id(self) -> str:
        return self.text("id", "default")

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

    def possible_routes(self) -> str | None:
        """Return a pattern for the routes that a plugin of no known kind may add."""
        if self.code is not None and not _ADDS_ROUTES.search(self.code):
            return None
        named = (routes for name, routes in _PLUGIN_ROUTES.items() if self.code is None and re.search(name, self.name))
        tables = (self.options, *map(table, items(self.options.get("specs"))))
        given = (route for each in tables for key in ("routeBasePath", "route") for route in strings(each.get(key)))
        return next(named, "|".join(re.escape(route_from(each)) for each in given))


def route_from(*parts: str) -> str:
    """Join the parts of a route. It ends with a slash if the last part does."""
    return re.sub("//+", "/", "/" + "/".join(filter(None, parts)))


def plugins_in(settings: dict[str, Any], files: Sources) -> Iterator[Plugin]:
    for preset in _listed(settings.get("presets"), files):
        is_classic = preset.name == "classic"
        if is_classic or "docs" in preset.options:
            for key, name in (("docs", DOCS), ("blog", BLOG), ("pages", PAGES)):
                if (options := preset.options.get(key)) is not False:
                    yield Plugin(name, _options(options))
        if not is_classic:
            yield preset._replace(code=None)
    for plugin in _listed([*items(settings.get("plugins")), *items(settings.get("themes"))], files):
        # A site's own plugin often wraps one of the three.
        wrapped = [
            name for name in _USUAL_FOLDERS if re.search(f"plugin-{name}(?:/lib/index[.js]*)?['\"]", plugin.code or "")
        ]
        if len(wrapped) == 1 and plugin.options:
            yield Plugin(wrapped[0], plugin.options)
            if "addRoute" not in (plugin.code or ""):
                continue
        yield plugin


def changes_to_pages(plugin: Plugin) -> tuple[bool, bool]:
    """Say whether its remark and rehype plugins may change ids, and whether they may change links."""
    lists = (items(value) for key, value in plugin.options.items() if key.endswith(("markPlugins", "hypePlugins")))
    transformers = (first for listed in lists for each in listed for first in items(each)[:1])
    texts = [
        each.argument if isinstance(each.argument, str) else each.source
        for each in transformers
        if isinstance(each, Unknown)
    ]
    return any(map(_CHANGES_IDS.search, texts)), any(map(_CHANGES_LINKS.search, texts))


def _listed(listed: object, files: Sources) -> Iterator[Plugin]:
    for entry in alternatives(listed):
        module, options = [*items(entry), None, None][:2]
        if isinstance(module, str):
            path = Components(files, {}, ()).file_of(module, files.path("config"))
            yield Plugin(_PACKAGE_PREFIX.sub("", module), _options(options), files.text(path) or None)
        elif isinstance(module, Function):
            yield Plugin("that the config defines", _options(options), module.text)
        elif isinstance(module, Unknown) and module.source == "function":
            yield Plugin("that the config defines", _options(options), module.argument)
        elif isinstance(module, Unknown):
            yield Plugin(_PACKAGE_PREFIX.sub("", module.source), _options(options))


def _options(value: object) -> dict[str, Any]:
    return {"path": value} if isinstance(value, Unknown) else table(value)
