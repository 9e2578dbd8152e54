"""Jekyll's config, and the plugins that it, the Gemfile or GitHub Pages turns on."""

import os
import re
from fnmatch import fnmatchcase
from typing import Any

from linkcheck.configs.values import items, string, strings, table
from linkcheck.generators.sources import Sources

_GEM = re.compile(r"""^[ \t]*gem[ (]+["']([\w-]+)["'](?:\s*,\s*["']\D*(\d+))?""", re.MULTILINE)
_ON_GITHUB_PAGES = {"relative-links", "optional-front-matter", "readme-index", "paginate"}
_ALWAYS_EXCLUDED = (
    "Gemfile",
    "gemfiles",
    "node_modules",
    "vendor/bundle/",
    "vendor/cache/",
    "vendor/gems/",
    "vendor/ruby/",
)
# What it takes to choose a theme for GitHub Pages and to fill in its header.
_THEME_KEYS = {
    "author", "description", "exclude", "gems", "github", "google_analytics", "include", "logo", "markdown", "name",
    "plugins", "remote_theme", "show_downloads", "theme", "title",
}  # fmt: skip


class Config:
    def __init__(self, sources: Sources) -> None:
        self.settings = table(sources.value(sources.config))
        gems = dict(_GEM.findall(sources.text(sources.path("Gemfile"))))
        has_own_jekyll = any("jekyll" in each or each == self.settings.get("theme") for each in gems)
        has_own_jekyll |= sources.has_file(sources.path("Gemfile")) and sources.has_folder(sources.path("_layouts"))
        self.is_on_github_pages = "github-pages" in gems or not has_own_jekyll
        self.may_be_version_3 = self.is_on_github_pages or gems.get("jekyll") == "3"
        self.gems = {*strings(self.settings.get("plugins")), *strings(self.settings.get("gems"))}
        self.gems |= {each for each in gems if each.startswith("jekyll-") and "theme" not in each}
        self.plugins = {each.removeprefix("jekyll-") for each in self.gems}
        self.plugins |= _ON_GITHUB_PAGES if self.is_on_github_pages else set()
        self.has_only_a_theme = (
            self.settings.keys() <= _THEME_KEYS
            and not {"theme", "remote_theme"}.isdisjoint(self.settings)
            and not (has_own_jekyll or "github-pages" in gems)
            and not any(sources.has_folder(sources.path(each)) for each in ("_posts", "_data"))
        )
        self.theme = self.text("remote_theme") or self.text("theme", "Primer" if self.is_on_github_pages else "")
        written = self.settings.get("collections")
        self.collections = {label: table(written, label) for label in table(written) or strings(written)}
        self.collections["posts"] = table(written, "posts") | {"output": True}
        self.included = [each.strip("/") for each in strings(self.settings.get("include"))]
        self._excluded = [each.removeprefix("./").lstrip("/") for each in strings(self.settings.get("exclude")) if each]
        defaults = [(table(each, "scope"), table(each, "values")) for each in items(self.settings.get("defaults"))]
        self._defaults = sorted(defaults, key=lambda each: (len(str(each[0].get("path") or "")), "type" in each[0]))

    def runs(self, plugin: str) -> bool:
        return plugin in self.plugins and table(self.settings, plugin.replace("-", "_")).get("enabled") is not False

    def text(self, key: str, default: str = "") -> str:
        return string(self.settings.get(key), default)

    def is_included(self, name: str) -> bool:
        return any(fnmatchcase(name, each) or fnmatchcase(os.path.basename(name), each) for each in self.included)

    def is_excluded(self, name: str) -> bool:
        """`name` is a path from the source folder. A pattern also matches whatever begins with it."""
        patterns = (*self._excluded, *_ALWAYS_EXCLUDED)
        return any(name.startswith(each) or fnmatchcase(name, each) for each in patterns) and not self.is_included(name)

    def defaults_for(self, name: str, kind: str) -> dict[str, Any]:
        """`kind` is "pages", or a collection's label."""
        matter: dict[str, Any] = {}
        for scope, values in self._defaults:
            path = str(scope.get("path") or "").strip("/").removeprefix(".").removeprefix("/")
            if str(scope.get("type", kind)) in (kind, kind.removesuffix("s")) and fnmatchcase(name, f"{path}*"):
                matter |= values
        return matter
