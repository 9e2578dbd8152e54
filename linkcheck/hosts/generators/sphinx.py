"""Sphinx, with pages in reStructuredText or in MyST."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_named, is_prose
from linkcheck.documents.rst_outline import UNDEFINED, as_name
from linkcheck.files.tree import Tree, listing, read_text
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.values import Unknown, strings, table
from linkcheck.hosts.generators.sphinx_config import TELLTALE, is_literal, read_config
from linkcheck.hosts.generators.sphinx_layout import builds_folders, find_sources, matcher
from linkcheck.hosts.generators.sphinx_pages import path_from
from linkcheck.hosts.generators.sphinx_project import Project, nearest_name
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Span, Unfollowed
from linkcheck.model.paths import escape, is_inside, join, unescape
from linkcheck.model.reasons import Reason, Skip

_NAMES = ("doc", "toctree", "ref", "term", "any", UNDEFINED)  # A colon in these does not end a scheme.
_OWN_SCHEME = re.compile(r"(?:project|path):")
_MADE_PAGES = ("genindex", "modindex", "py-modindex", "search")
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


class Sphinx(Routed):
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
        for name in (*_MADE_PAGES, *table(self._settings, "html_additional_pages")):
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

    def is_external(self, link: Link) -> bool:
        is_own = link.syntax in _NAMES or (link.syntax.endswith("myst") and _OWN_SCHEME.match(link.href))
        return not is_own and super().is_external(link)

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if "{{" in href or "{%" in href:
            return Unfollowed(href, Skip.TEMPLATE)
        start = link.path if link.path and link.syntax.startswith("moved") else page.path
        match link.syntax.removeprefix("moved "):
            case "doc":
                return self._to_document(href, page)
            case "toctree":
                name = next((href.removesuffix(each) for each in self._endings if href.endswith(each)), href)
                return self._made(href) if href.lstrip("/") in _MADE_PAGES else self._to_document(name, page)
            case "ref" | "term":
                return self._to_label(href, is_term=link.syntax == "term")
            case "any":
                found = self._to_anything(href, page)
                return found or (self._made(href) if self._project.describes(href) else self._to_label(href))
            case "file" | "include" | "image":
                return self._to_asset(link, start, page)
            case "myst":
                return self._from_myst(href, start, page)
            case "undefined-reference":
                message = "The page defines no target with this name."
                return Unfollowed(f"{self.url_of(page.path)}#{escape(href)}", Reason.UNDEFINED_REFERENCE, message)
        return self.visit(href, page)

    def _page_named(self, name: str, start: str) -> str | None:
        stem = path_from(name, start, self.content)
        return next((stem + each for each in self._endings if stem + each in self.routes.pages), None)

    def _to_document(self, name: str, page: Page) -> Address:
        if path := self._page_named(name, page.path):
            return self.to_file(path)
        if self._project.is_in_another_project(name):
            return Unfollowed(name, Skip.SCHEME)
        return self._missing_document(path_from(name, page.path, self.content))

    def _missing_document(self, stem: str, ending: str = "") -> Unfollowed:
        url, paths = self._placeholder_for(stem + ending), [stem + each for each in self._endings]
        if stem in self.routes.pages:
            return Unfollowed(url, Reason.NOT_FOUND, "Sphinx names a document without the ending of its file.")
        if unbuilt := next(filter(self.has_file, [stem + ending] if ending else paths), None):
            return self.missing_file(unbuilt)
        maker = self._problem and "conf.py, which could not be read,"
        if any(map(self.is_written_by_a_script, paths)):
            maker = "a script, since git ignores this path,"
        if is_inside(stem, self.content) and (maker := maker or self._project.maker_of_document(stem)):
            return self.in_doubt(url, maker)
        return Unfollowed(url, Reason.NOT_FOUND, "The Sphinx project has no such document.")

    def _to_label(self, written: str, *, is_term: bool = False) -> Address:
        name, project = as_name(written), self._project
        if path := project.terms.get(name) if is_term else project.page_with_label(name):
            return self.to_file(path)
        if name in _MADE_PAGES and not is_term:
            return self._made(name)
        if project.is_in_another_project(name):
            return Unfollowed(written, Skip.SCHEME)
        url = f"{self.url_of(self.content)}#{escape(name)}"
        if maker := project.maker_of_label(name, is_term=is_term):
            return self.in_doubt(url, maker)
        what = "glossary defines the term" if is_term else "page defines the label"
        return Unfollowed(url, Reason.MISSING_FRAGMENT, f"No {what} '{name}'.")

    def _to_anything(self, name: str, page: Page) -> Address | None:
        project = self._project
        path = self._page_named(name, page.path) or project.page_with_label(as_name(name))
        if path := path or project.terms.get(as_name(name)):
            return self.to_file(path)
        return self._made(name) if name in _MADE_PAGES else None

    def _to_asset(self, link: Link, start: str, page: Page) -> Address:
        path = path_from(link.href, start, self.content)
        candidates = [path, path_from(unescape(urls.without_query(link.href)), start, self.content)]
        if link.syntax == "include" and link.path:
            candidates.append(path_from(link.href, link.path, self.content))
        if path.endswith(".*") and self.has_folder(folder := os.path.dirname(path)):
            candidates += [
                each for name in listing(self.tree, folder) if (each := join(folder, name)).startswith(path[:-1])
            ]
        if found := next(filter(self.has_file, candidates), None):
            return self.to_file(found)
        if maker := next((what for folder, what in self._written_folders() if is_inside(path, folder)), None):
            return self.in_doubt(self.url_of(path), maker)
        # An image that Sphinx cannot find is left as it is written, and the built site may have it there.
        visited = self.visit(link.href, page) if link.syntax.endswith("image") else None
        return visited if isinstance(visited, str) else self.missing_file(path)

    def _written_folders(self) -> Iterator[tuple[str, str]]:
        return (each for each in self._project.written_folders if each[0] != self.content)

    def _from_myst(self, href: str, start: str, page: Page) -> Address:
        if self._settings.get("myst_all_links_external") is True:
            return self.visit(href, page)
        written, _, fragment = unescape(
            _OWN_SCHEME.sub("", href, count=1) if _OWN_SCHEME.match(href) else href
        ).partition("#")
        path = path_from(written, start, self.content) if written else page.path
        if path in self.routes.pages or (path := self._page_named(written, start) or path) in self.routes.pages:
            if fragment in self._project.contents(path).slugs if fragment and self._is_markdown(path) else not fragment:
                return self.to_file(path)
            is_a_label = as_name(fragment) in self._project.contents(path).labels
            elsewhere = None if written else self._to_anything(fragment, page) or self._to_object(fragment, page)
            return self.to_file(path) if is_a_label else elsewhere or self.to_file(path, fragment)
        stem, ending = os.path.splitext(path)
        if self.has_file(path) and ending not in self._endings:
            return self.to_file(path)
        if found := None if fragment else self._to_anything(written, page):
            return found
        visited = self.visit(href, page)
        if not (isinstance(visited, Unfollowed) and visited.reason):
            return visited
        if ending in self._endings:
            return self._missing_document(stem, ending)
        if not fragment and not re.search(r"/|\.(?:html|png|svg|jpg|pdf|txt|zip|py|md|rst)$", written):
            return self._to_object(written, page) or self._missing_name(written, path)
        return visited if ending == ".html" or written.endswith("/") or not ending else self.missing_file(path)

    def _to_object(self, name: str, page: Page) -> Address | None:
        if self._project.is_in_another_project(name):
            return Unfollowed(name, Skip.SCHEME)
        return Unfollowed(name, None) if "." in name and self._project.describes(name) else None

    def _missing_name(self, name: str, path: str) -> Unfollowed:
        maker = self._project.maker_of_label(as_name(name))
        maker = maker or ("an object's description" if self._project.describes(name) else None)
        return self.in_doubt(self._placeholder_for(path), maker) if maker else self._missing_document(path)

    def missing_route(self, route: str) -> Unfollowed:
        missed, stem = super().missing_route(route), route.removesuffix(".html").rstrip("/")
        is_a_page = route.endswith((".html", "/")) and not self._page_named(stem, self.content)
        maker = is_a_page and missed.reason is Reason.NOT_FOUND and self._project.maker_of_document(self.content + stem)
        return self.in_doubt(missed.url, maker) if maker else missed

    def _made(self, name: str) -> Unfollowed:
        return Unfollowed(self._name_of(f"/{name}"), None)

    def _route(self, name: str) -> str:
        if not self._builds_folders:
            return f"/{name}{next(iter(strings(self._settings.get('html_file_suffix'))), '.html')}"
        return join("/" + (posixpath.dirname(name) if posixpath.basename(name) == "index" else name), "")

    def path_within(self, href: str) -> Span:
        scheme = _OWN_SCHEME.match(href)
        return scheme.end() if scheme else 0, super().path_within(href)[1]

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        if link.syntax in ("ref", "term"):
            near = nearest_name(
                as_name(link.href), self._project.terms if link.syntax == "term" else self._project.labels
            )
            return (near, False) if near else None
        return None if link.syntax == UNDEFINED else super().suggest(link, page)

    def spell(self, url: str, like: Link, base: str) -> str | None:
        return None if like.syntax in ("ref", "term", UNDEFINED) else super().spell(url, like, base)


GENERATOR = Sphinx
