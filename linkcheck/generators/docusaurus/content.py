"""The routes that Docusaurus's three content plugins give to their files."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from linkcheck.configs.values import Unknown, holds_unknown, string, strings, table
from linkcheck.generators.docusaurus.plugins import BLOG, DOCS, PAGES, Plugin, route_from
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import path_in
from linkcheck.model.patterns import glob_test

MARKDOWN = (".md", ".mdx")
FRONT_MATTER_KEYS = ("id", "slug", "draft", "parse_number_prefixes")
_SCRIPTS = (".js", ".jsx", ".ts", ".tsx")
_CURRENT = "current"
_NUMBER_PREFIX = re.compile(r"^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])")
_DATED_POST = re.compile(r"(?P<folder>.*)(?P<date>\d{4}[-/]\d{1,2}[-/]\d{1,2})[-/]?(?P<text>.*?)(?:/index)?")
_EXCLUDED_BY_DEFAULT = re.compile(r"(?:^|/)_|\.test\.[jt]sx?$")


class Section(NamedTuple):
    """A folder of sources: one version of some docs, a blog, or the pages."""

    plugin: Plugin
    folder: str
    route: str
    translations: str  # Its folder within that of a locale.
    sidebars: str | None = None
    is_published: bool = True

    def inclusion(self) -> Callable[[str], bool]:
        """Return a test of whether the plugin builds the file with a relative path."""
        include, exclude = (self.plugin.options.get(key) for key in ("include", "exclude"))
        endings = MARKDOWN + _SCRIPTS if self.plugin.name == PAGES else MARKDOWN
        is_included = glob_test(strings(include)) if strings(include) and not holds_unknown(include) else bool
        is_excluded = glob_test(strings(exclude)) if isinstance(exclude, list) else _EXCLUDED_BY_DEFAULT.search
        return lambda name: name.endswith(endings) and is_included(name) and not is_excluded(name)

    def route_of(self, name: str, front_matter: dict[str, Any]) -> str:
        stem, slug = os.path.splitext(name)[0], string(front_matter.get("slug"))
        if self.plugin.name == DOCS:
            return route_from(self.route, self._slug_of_doc(stem, slug, front_matter))
        if self.plugin.name == BLOG:
            dated = _DATED_POST.fullmatch(stem)
            from_its_name = dated and f"{dated['date'].replace('-', '/')}/{dated['folder']}{dated['text']}"
            return route_from(self.route, slug or from_its_name or stem.removesuffix("/index"))
        return route_from(self.route, slug or re.sub(r"(?i)(^|/)index$", "/", stem))

    def id_of(self, name: str, front_matter: dict[str, Any]) -> str:
        parts = os.path.splitext(name)[0].split("/")
        if False not in (front_matter.get("parse_number_prefixes"), self.plugin.options.get("numberPrefixParser")):
            parts = [_NUMBER_PREFIX.sub("", each) for each in parts]
        return "/".join([*parts[:-1], *(strings(front_matter.get("id"))[:1] or parts[-1:])])

    def _slug_of_doc(self, stem: str, slug: str, front_matter: dict[str, Any]) -> str:
        folder, _, last = self.id_of(f"{stem}.md", front_matter).rpartition("/")
        *above, name = stem.lower().split("/")
        if not slug and name in ("index", "readme", *above[-1:]):
            return f"{folder}/"
        whole = path_in(f"/{folder}", slug or last)
        return whole + "/" if slug.endswith("/") or slug == "." else whole


def sections_of(plugin: Plugin, sources: Sources) -> Iterator[Section]:
    suffix, prefix = ("", "") if plugin.id == "default" else (f"-{plugin.id}", f"{plugin.id}_")
    folder = sources.path(plugin.folder)
    translations = f"docusaurus-plugin-{plugin.name}{suffix}"
    if plugin.name != DOCS:
        yield Section(plugin, folder, plugin.route, translations)
        return
    options = plugin.options
    listing = sources.first_file([sources.path(f"{prefix}versions.json")])
    versioned = sources.path(f"{prefix}versioned")
    if isinstance(versions := [] if options.get("disableVersioning") is True else sources.value(listing), Unknown):
        versions = [each.removeprefix("version-") for each in reversed(sources.names_in(f"{versioned}_docs"))]
    names = strings(versions)
    names += [] if options.get("includeCurrentVersion") is False else [_CURRENT]
    if (only := strings(options.get("onlyIncludeVersions"))) == options.get("onlyIncludeVersions"):
        names = [each for each in names if each in only]
    last = plugin.text("lastVersion", next(iter(names), _CURRENT))
    if _CURRENT not in names:  # They are what authors edit, so they are judged as they will be in the next release.
        yield Section(plugin, folder, route_from(plugin.route, "unreleased"), translations, is_published=False)
    for name in names:
        usual = "" if name == last else "next" if name == _CURRENT else name
        route = route_from(plugin.route, string(table(options, "versions", name).get("path"), usual))
        if name == _CURRENT:
            sidebars = plugin.text("sidebarPath", "")
            yield Section(plugin, folder, route, f"{translations}/{name}", sidebars and sources.path(sidebars))
        else:
            version = f"version-{name}"
            sidebars = f"{versioned}_sidebars/{version}-sidebars.json"
            yield Section(plugin, f"{versioned}_docs/{version}", route, f"{translations}/{version}", sidebars)
