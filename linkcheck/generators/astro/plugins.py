"""What the integrations and plugins of Astro and Starlight do to routes, links and anchors."""

import re
from typing import Any

from linkcheck.configs.javascript.scripts import alternatives
from linkcheck.configs.values import Unknown, items, strings, table, tables_within
from linkcheck.generators.site_model import SiteModel

_ADDS_NO_ROUTES = re.compile(
    r"@astrojs/(?!starlight$)|@?[\w/-]*(?:theme|compress|icon|mermaid|sentry|spotlight|unocss|playform|catppuccin)"
    r"|astro-(?:auto-import|breadcrumbs|broken-links?-checker|d2|embed|expressive-code|live-code|purgecss|vtbot)"
    r"|astro-rehype-|@lorenzo_lewis/starlight-utils|starlight-(?:auto-sidebar|codeblock-fullscreen|giscus"
    r"|github-alerts|heading-badges|image-zoom|kbd|links-validator|markdown-blocks|scroll-to-top|showcases"
    r"|sidebar-|site-graph|spell-checker|view-transitions)"
)
_PLAIN_TEXT = r".*\.(?:txt|md)$"
# A pattern for the package's name, and one for the routes that it adds.
_ROUTES = {
    r"sitemap": r"/sitemap[\w-]*\.xml$",
    r"robots": r"/robots\.txt$",
    r"pagefind": r"/pagefind/",
    r"llms|page-actions|contextual-menu|dot-md|md-txt|starlight-markdown$|copy-button": _PLAIN_TEXT,
    r"favicons|pwa|webmanifest|og-?images?|opengraph": r".*\.(?:png|ico|svg|jpe?g|webp|js|json|webmanifest)$",
    r"keystatic|decap|netlify-cms": r"/(?:keystatic|admin|api)\b",
    r"lunaria": r"/lunaria\b",
    r"starlight-tags": r"(?:/[^/]+)?/tags\b",
}
_ALL = r"(?:/|$)"
# The option that names the folder of a plugin's pages, its default, and a pattern for what it makes there.
_FOLDERS = {
    "starlight-blog": ("prefix", "blog", r"(?:/\d+)?(?:/|\.html)?$|/(?:tags/|authors/|rss)"),
    "starlight-openapi": ("base", "api", _ALL),
    "starlight-changelogs": ("base", "changelog", _ALL),
    "starlight-typedoc": ("output", "api", _ALL),
    "starlight-obsidian": ("output", "notes", _ALL),
}
_MAKES_ROUTES = re.compile(r"injectRoute|redirects|addIntegration|writeFile|copyFile|\bcp(?:Sync)?\(")
_LEAVES_LINKS_ALONE = re.compile(
    r"math|katex|mermaid|external-?links|autolink|slug|heading|gfm|emoji|toc|reading-?time|directive|collapse|breaks"
    r"|smartypants|code|alert|callout|modified|sectionize|shiki|figure|unwrap",
    re.IGNORECASE,
)
_MAKES_ANCHORS = re.compile(r"include|import|custom-?head|slugify|anchor", re.IGNORECASE)


def listed(value: object) -> list[Any]:
    """Flatten a list of plugins."""
    nested = (listed(each) if isinstance(each, list) else [each] for each in alternatives(value))
    return [plugin for each in nested for plugin in each if isinstance(plugin, Unknown | dict | str)]


def add_doubts(model: SiteModel, plugins: list[Any], kind: str) -> None:
    for plugin in plugins:
        if isinstance(plugin, Unknown) and plugin.source != "@astrojs/starlight":
            for pattern in _routes_of(plugin):
                model.may_make(pattern, f"{kind} {plugin.source}")
        elif isinstance(plugin, dict) and _MAKES_ROUTES.search(str(plugin.get("hooks"))):
            model.may_make("", f"{kind} {next(iter(strings(plugin.get('name'))), 'in the config')}")


def markdown_plugins(settings: dict[str, Any]) -> list[str]:
    """Return the names of the plugins that work on Markdown."""
    integrations = [each for each in listed(settings.get("integrations")) if isinstance(each, Unknown)]
    processor = listed(table(settings, "markdown").get("processor"))
    calls = [each for each in (*integrations, *processor) if isinstance(each, Unknown)]
    holders = [table(settings, "markdown"), *(table(first) for each in calls for first in items(each.argument)[:1])]
    lists = (value for each in holders for key, value in each.items() if key.endswith("Plugins"))
    # A plugin with options is a list of the two.
    plugins = (plugin for each in lists for entry in items(each) for plugin in listed(items(entry)[:1]))
    return [*map(_name_of, plugins), *(each.source for each in integrations if "rehype" in each.source)]


def follow_links_to_files(plugins: list[str]) -> bool:
    return any("relative-markdown-links" in each for each in plugins)


def link_rewriter(plugins: list[str]) -> str | None:
    return next((each for each in plugins if not _LEAVES_LINKS_ALONE.search(each)), None)


def anchor_maker(plugins: list[str]) -> str | None:
    return next((f"the plugin {each}" for each in plugins if _MAKES_ANCHORS.search(each)), None)


def _name_of(plugin: Any) -> str:
    if isinstance(plugin, Unknown) and plugin.source != "function":
        return plugin.source
    if isinstance(plugin, str):
        return plugin
    named = re.match(r"(?:async )?function\s+(\w+)", plugin.argument) if isinstance(plugin, Unknown) else None
    return named[1] if named else "of the site's own"


def _routes_of(plugin: Unknown) -> list[str]:
    if plugin.source in _FOLDERS:
        option, default, below = _FOLDERS[plugin.source]
        folders = [each[option] for each in tables_within(plugin.argument) if option in each] or [default]
        return [
            rf"(?:/[^/]+)?/{re.escape(each.strip('/'))}(?:{below})" if isinstance(each, str) else "" for each in folders
        ]
    known = [pattern for name, pattern in _ROUTES.items() if re.search(name, plugin.source)]
    return known or ([] if _ADDS_NO_ROUTES.match(plugin.source) else [""])
