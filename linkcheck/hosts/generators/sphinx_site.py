"""The site that Sphinx builds: which files are its pages, and at which routes they are served."""

import os
import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_named, is_prose
from linkcheck.files.tree import Tree, listing, read_text
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Routes
from linkcheck.hosts.generators.sphinx_config import TELLTALE, is_literal, read_config
from linkcheck.hosts.generators.sphinx_layout import builds_folders, find_sources, matcher
from linkcheck.hosts.generators.sphinx_project import Project
from linkcheck.hosts.values import Unknown, strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import escape, is_inside, join, unescape

MADE_PAGES = ("genindex", "modindex", "py-modindex", "search")
_ENDINGS_BY_EXTENSION = {
    "myst_parser": ".md",
    "myst_nb": ".md .ipynb",
    "nbsphinx": ".ipynb",
    "recommonmark": ".md",
    "m2r": ".md",
    "m2r2": ".md",
    "sphinx_mdinclude": ".md",
}
_BUILT_ROUTES = {
    r"/_static/(?:.*\.(?:css|js|woff2?|ttf)|(?:file|plus|minus)\.png)$": "the theme",
    r"/_(?:images|downloads|sources|modules)/": "Sphinx, which copies files there,",
    r"/(?:[a-z]{2}(?:[-_]\w+)?/(?:latest|stable|dev|main|master|v?\d[\w.]*)|latest|stable|projects|_)(?:/|$)": (
        "a host that publishes each version"
    ),
}


class SphinxSite(Routed):
    name = "Sphinx"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        text, home = read_text(tree, root, config) or "", os.path.dirname(config)
        is_ours = TELLTALE.search(text) or "index.rst" in listing(tree, home)
        return [cls(tree, root, home, config)] if is_ours else []

    def configure(self) -> None:
        self._problem: str | None = None
        self._settings: dict[str, Any] = {"*": True}
        try:
            self._settings = read_config(self.text_of(self.config) or "") if self.config else self._settings
        except UnreadableError as error:
            self._problem = str(error)
        self.content = find_sources(self, self._settings) if self.config else self.home
        is_apart = os.path.basename(self.content) == "source"
        self.built = self.path_from_home("../build/html" if is_apart else "_build/html")
        self.publish_at(self._settings.get("html_baseurl"))

    def __getstate__(self) -> dict[str, Any]:
        """A worker parses what it needs by itself."""
        return {name: value for name, value in vars(self).items() if name != "_project"}

    @cached_property
    def _project(self) -> Project:
        return Project(self, self._settings, self._is_markdown)

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        written, extensions = self._settings.get("source_suffix"), self._settings.get("extensions")
        endings = (list(written) if isinstance(written, dict) else strings(written)) or [".rst"]
        endings += [ending for each in strings(extensions) for ending in _ENDINGS_BY_EXTENSION.get(each, "").split()]
        if "*" in self._settings or not is_literal(written) or not is_literal(extensions):
            endings += [".rst", ".md"]
        return tuple(filter(None, dict.fromkeys(endings)))

    @cached_property
    def _builds_folders(self) -> bool:
        return builds_folders(self)

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        self._add_pages(routes)
        for setting, top in (("html_static_path", "/_static/"), ("html_extra_path", "/")):
            for path in map(self.path_from_home, strings(self._settings.get(setting))):
                if self.has_file(path):
                    routes.add_file(top + os.path.basename(path), path)
                else:
                    routes.add_folder(top, path)
            if not is_literal(self._settings.get(setting)):
                routes.may_make(top, f"{setting}, which is not a literal,")
        for path in (self.path_from_home(self._settings.get(each), "") for each in ("html_logo", "html_favicon")):
            if self.has_file(path):
                routes.add_file(f"/_static/{os.path.basename(path)}", path)
        for name in (*MADE_PAGES, *table(self._settings, "html_additional_pages")):
            routes.add_made(self._route(name), "Sphinx")
        for route in ("/objects.inv", "/searchindex.js"):
            routes.add_made(route, "Sphinx")
        for pattern, what in _BUILT_ROUTES.items():
            routes.may_make(pattern, what)
        self._add_redirects(routes)

    def _add_pages(self, routes: Routes) -> None:
        templates = strings(self._settings.get("templates_path"))
        copied = [*strings(self._settings.get("html_static_path")), *strings(self._settings.get("html_extra_path"))]
        is_excluded = matcher([*strings(self._settings.get("exclude_patterns")), *templates, *copied, "**/_sources"])
        is_included = matcher(strings(self._settings.get("include_patterns")) or ["**"])
        unbuilt = ("_build", "site-packages")
        for path in self.files_in(self.content, lambda folder: os.path.basename(folder) in unbuilt):
            name = path[len(self.content) + 1 :]
            if ending := next((each for each in self._endings if name.endswith(each)), None):
                if is_included(name) and not is_excluded(name):
                    routes.add_page(self._route(name.removesuffix(ending)), path)
                elif not any(is_inside(path, self.path_from_home(each)) for each in copied):
                    routes.left_out[path] = "conf.py excludes it"

    def _add_redirects(self, routes: Routes) -> None:
        for setting in ("redirects", "rediraffe_redirects"):
            redirects = self._settings.get(setting)
            if isinstance(redirects, str) and (listed := self.text_of(self.path_from_home(redirects))):
                redirects = dict(_pairs_in(listed))
            if isinstance(redirects, Unknown | str) or not is_literal(redirects):
                routes.may_make("", f"{setting} in conf.py")
            for old, new in table(redirects).items():
                if "*" in old or not isinstance(new, str):
                    routes.may_make(re.escape("/" + old.partition("*")[0]), f"{setting} in conf.py")
                elif setting == "rediraffe_redirects":
                    routes.add_redirect(*(self._route(os.path.splitext(each)[0]) for each in (old, new)))
                else:
                    there = urls.resolve(new, "https://site" + escape(self._route(old))) or new
                    routes.add_redirect(self._route(old), unescape(there.removeprefix("https://site")))

    def source_folders(self) -> Iterable[str]:
        keys = ("templates_path", "html_static_path", "html_theme_path")
        return self.content, *(self.path_from_home(each) for key in keys for each in strings(self._settings.get(key)))

    def claim(self, path: str) -> Claim | None:
        claim, name = super().claim(path), os.path.basename(path)
        if claim is Claim.NOT_BUILT and is_prose(path):
            is_for_github = name.lower().startswith("readme.") or not path.endswith(self._endings)
            return None if is_for_github else claim
        # Sphinx builds a README too, but if no page leads to it, its readers are on GitHub.
        if claim and name.lower().startswith("readme.") and not self._is_mentioned(path):
            return None
        return None if path.endswith(".ipynb") else claim

    def _is_mentioned(self, path: str) -> bool:
        stem = os.path.splitext(os.path.basename(path))[0]
        mention = re.compile(rf"(?:^\s*|[<`(/]){stem}(?:\.\w+)?(?:\s*$|[>`)#])|:glob:", re.MULTILINE)
        return any(mention.search(text) for page, text in self._project.texts.items() if page != path)

    def documents(self) -> Iterable[str]:
        return (path for path in self.routes.pages if not is_prose(path) and not path.endswith(".ipynb"))

    def format_of(self, path: str) -> Format | None:
        if path in self.routes.pages and not path.endswith(".ipynb"):
            return format_named("markdown" if self._is_markdown(path) else "rst")
        return super().format_of(path)

    def read_page(self, source: PageSource) -> Document:
        if source.path.endswith(".ipynb"):
            return Document(more_anchors_from="the notebook")
        contents, source = self._project.read(source)
        document = Document(headings=contents.headings, title=next(iter(contents.headings), None))
        return source.document(document.with_links(contents.links), contents.anchors)

    def _is_markdown(self, path: str) -> bool:
        parser = table(self._settings, "source_suffix").get(os.path.splitext(path)[1])
        return path.endswith((".md", ".markdown", ".ipynb")) or parser in ("markdown", "myst", "myst-nb")

    def _route(self, name: str) -> str:
        if not self._builds_folders:
            return f"/{name}{next(iter(strings(self._settings.get('html_file_suffix'))), '.html')}"
        return join("/" + (posixpath.dirname(name) if posixpath.basename(name) == "index" else name), "")


def _pairs_in(text: str) -> Iterator[tuple[str, str]]:
    """Read rediraffe's file, in which each line has an old path and a new one."""
    for line in text.splitlines():
        with suppress(ValueError):
            old, new = shlex.split(line, comments=True)
            yield old, new
