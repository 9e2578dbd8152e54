"""MkDocs, ProperDocs and Zensical, with the usual extensions and plugins of Material for MkDocs."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import Any

from linkcheck.configs.toml_file import parse_placed_toml
from linkcheck.configs.values import Placed, Unknown, items, merged, string, strings, table
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.generators.generator import Generator
from linkcheck.generators.mkdocs import blog
from linkcheck.generators.mkdocs.api import ApiBlocks
from linkcheck.generators.mkdocs.languages import Languages
from linkcheck.generators.mkdocs.page import PageReader
from linkcheck.generators.mkdocs.plugins import by_name, doubts_of
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Unchecked, Works
from linkcheck.model.doubts import Doubt, May, weigh
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Syntax
from linkcheck.model.paths import is_inside, join, path_in
from linkcheck.model.patterns import matches
from linkcheck.model.reasons import Reason
from linkcheck.model.redirects import Redirect, quoted
from linkcheck.model.text import source_text

_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_USUAL_CONFIG = re.compile(r"/(?:(?:mkdocs|properdocs)\.ya?ml|zensical\.toml)$")
_INHERITED = re.compile(r"""^INHERIT:[ \t]*["']?([^\s"']+)""", re.MULTILINE)
_MAX_INHERITED = 10
_THEME_FILES = (
    r"/(?:assets/(?:javascripts|stylesheets|images/favicon|images/social)|css/|js/|fonts/|webfonts/|img/favicon)"
)
_ZENSICALS_EXTENSIONS = [
    *("attr_list", "footnotes", "pymdownx.arithmatex", "pymdownx.emoji", "pymdownx.inlinehilite", "pymdownx.keys"),
    *("pymdownx.smartsymbols", "pymdownx.tabbed"),
    {"pymdownx.highlight": {"anchor_linenums": True, "line_spans": "__span"}},
]
_LIST_NO_PAGES = {"search", "redirects", "mkdocstrings", "autorefs", "minify", "social"}  # Plugins.
_ALWAYS_MADE = ("/404.html", "/sitemap.xml")
_MADE_BY_MKDOCS = ("/sitemap.xml.gz", "/search/search_index.json")
_MADE_BY_ZENSICAL = ("/search.json",)


class MkDocs(Generator):
    name = "MkDocs"

    def configure(self) -> bool:
        sources, self._is_known = self.sources, False
        self._settings: dict[str, Any] = {}
        self._is_a_variant = bool(sources.config and not _USUAL_CONFIG.search(sources.config))
        if self._is_a_variant and not self._may_be_the_variant_in_use():
            return False
        if sources.config:
            with sources.reading(sources.config):
                self._settings, self._is_known = self._read_config(sources.config), True
            sources.content = sources.path(self._setting("docs_dir"), "docs")
        sources.built = sources.path(self._setting("site_dir"), "site")
        sources.other_folders += map(sources.path, strings(table(self._settings, "theme").get("custom_dir")))
        self.model.publish_at(self._setting("site_url"))
        self._plugins = by_name(self._settings.get("plugins"))
        self._plugins |= by_name(self._plugins.get("group", {}).get("plugins"))
        self._extensions = by_name(self._settings.get("markdown_extensions"))
        self._languages = Languages(self._plugins.get("i18n", {}))
        return True

    def _may_be_the_variant_in_use(self) -> bool:
        """A config such as mkdocs-online.yml counts if nothing beside it comes first, and it describes a site."""
        sources, path = self.sources, self.sources.config or ""
        if path not in sources.search_once(_variants_by_folder)(sources.home):
            return False
        with suppress(UnreadableError):
            settings = self._read_config(path)
            return "site_name" in settings and sources.has_folder(sources.path(settings.get("docs_dir"), "docs"))
        return False

    def build(self) -> None:
        self._api = ApiBlocks(self.sources, self._plugins.get("mkdocstrings", {}))
        self._add_sources()
        for custom in self.sources.other_folders:
            self.model.add_folder("/", custom)
        self.model.add_made(self.name, *_ALWAYS_MADE, *(["/objects.inv"] if "mkdocstrings" in self._plugins else []))
        is_zensicals = (self.sources.config or "").endswith(".toml")
        self.model.add_made(self.name, *(_MADE_BY_ZENSICAL if is_zensicals else _MADE_BY_MKDOCS))
        for old, new in table(self._plugins, "redirects", "redirect_maps").items():
            target, mark, fragment = str(new).partition("#")
            if isinstance(new, Placed) and not urls.is_absolute(new):
                self.model.add_menu([new.link(Syntax.DOCUMENT)])
            if to := target if urls.is_absolute(target) else self.model.route_of(join(self.sources.content, target)):
                self.model.add_redirect(self._route(old), to + mark + fragment)
        self._add_doubts()
        if self._is_a_variant:
            self.model.doubts += [
                Doubt("another config that the build may use", may) for may in (May.ROUTES, May.ANCHORS)
            ]
        self.model.add_menu(_entries(self._settings.get("nav")))
        has_code = self._plugins.keys() - _LIST_NO_PAGES or self._settings.get("hooks") or self.sources.other_folders
        self.model.has_a_whole_menu = isinstance(self._settings.get("nav"), list) and not has_code

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        config, names = self.sources.config or "", [self._name_of(each.path) for each in (old, new)]
        if config.endswith(".toml") or self._route(names[0]) != old.route:
            return None
        line = ": ".join(each if re.fullmatch(r"\w[\w./-]*", each) else quoted(each) for each in names)
        return Redirect(config, f"        {line}", "plugins:\n  - redirects:\n      redirect_maps:\n{}")

    def exports(self, path: str, text: str) -> object:
        return super().exports(path, text), blog.heading_of(text) if self._is_a_post(path) else None

    def read_page(self, source: PageSource) -> Document:
        return PageReader(source, self._extensions if self._is_known else None, self._plugins).read(self._api)

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        sources, href, written = self.sources, link.href.strip(), urls.without_query(link.href.strip())
        if "{{" in href or "{%" in href:
            return AsWritten(href)
        if link.syntax is Syntax.DOCUMENT:  # An entry of nav is not decoded.
            href, page = href.replace("%", "%25"), SourcePage(join(sources.content, "index.md"), "/")
        if link.syntax is Syntax.HTML or not written or (written.startswith("/") and not self._takes_absolute_links()):
            return preview.visit(link.href, page)
        path, fragment, _ = sources.beside(href, link.path if link.path and link.is_rebased else page.path)
        if found := self._published_file(path, page):
            return Found(found, fragment)
        if written.endswith("/") and self._is_a_literate_nav(page.path) and sources.has_folder(path):
            return Works(Local(path))
        visited = preview.visit(link.href, page)
        lost = (Reason.NOT_FOUND, Reason.OUTSIDE_BASE) if is_prose(path) else (Reason.NOT_FOUND,)
        leaves_the_site = isinstance(visited, Unchecked) and sources.has_file(path)
        is_lost = leaves_the_site or (isinstance(visited, Miss) and visited.reason in lost)
        if not is_lost or os.path.splitext(path)[1] in ("", ".html") or written.endswith("/"):
            return visited
        missed = preview.missing_file(path)
        if isinstance(missed, Miss) and (doubts := self._may_add_the_source(path)):
            return missed.with_doubts(doubts)
        return visited if isinstance(visited, Miss) and visited.doubts and not is_prose(path) else missed

    def _is_a_literate_nav(self, path: str) -> bool:
        """There a link to a folder stands for the pages in it."""
        options = self._plugins.get("literate-nav")
        return options is not None and os.path.basename(path) == options.get("nav_file", "SUMMARY.md")

    def _takes_absolute_links(self) -> bool:
        validation = table(self._settings, "validation")
        return (validation | table(validation, "links")).get("absolute_links") == "relative_to_docs"

    def _may_add_the_source(self, path: str) -> list[Doubt]:
        """Code that may add a source file may add both that name and the route that it would get."""
        if self.sources.has_file(path) or not is_inside(path, self.sources.content):
            return []
        name = self._name_of(path)
        doubts = weigh(self.model.doubts, May.ROUTES, self._route(name) if is_prose(path) else f"/{name}")
        return [each for each in doubts if each.plugin and not (each.unless and matches(each.unless, name))]

    def _published_file(self, path: str, page: SourcePage) -> str | None:
        content, languages, paths = self.sources.content, self._languages, [path]
        if is_inside(path, content):
            (named, name), (own, _) = (languages.split(self._name_of(each)) for each in (path, page.path))
            paths = [*(join(content, each) for each in languages.names_for(name, named or own)), path]
        return next((each for each in paths if self.sources.has_file(each) and self.model.route_of(each)), None)

    def _read_config(self, path: str, depth: int = 0) -> dict[str, Any]:
        if not self.sources.has_file(path) or depth > _MAX_INHERITED:
            raise UnreadableError(f"{os.path.basename(path)}, which it inherits from, cannot be opened")
        if path.endswith(".toml"):
            settings = parse_placed_toml(source_text(self.sources.read(path)), path)
            return {"markdown_extensions": _ZENSICALS_EXTENSIONS} | (table(settings, "project") or settings)
        settings = table(self.sources.parse(path))
        parent = string(settings.get("INHERIT"))
        return merged(self._read_config(path_in(os.path.dirname(path), parent), depth + 1) if parent else {}, settings)

    def _setting(self, key: str) -> Any:
        """!ENV [NAME, default] is taken to have its default."""
        value = self._settings.get(key)
        has_default = isinstance(value, Unknown) and value.source == "!ENV" and len(items(value.argument)) > 1
        return value.argument[-1] if has_default and value else value

    def _add_sources(self) -> None:
        templates = ["/templates/"] if self.sources.has_folder(join(self.sources.content, "templates")) else []
        patterns = {
            "exclude_docs": [*templates, *str(self._settings.get("exclude_docs") or "").splitlines()],
            "draft_docs": str(self._settings.get("draft_docs") or "").splitlines(),
        }
        excluded = {key: self.sources.ignore_test(self.sources.config, lines) for key, lines in patterns.items()}
        excluded["the exclude plugin"] = partial(_is_excluded, self._plugins.get("exclude", {}))
        endings = (*_ENDINGS, ".ipynb") if "mkdocs-jupyter" in self._plugins else _ENDINGS
        for path in self.sources.files_in(self.sources.content):
            name = self._name_of(path)
            if key := next((key for key, names in excluded.items() if names(name)), None):
                self.model.left_out[path] = f"{key} names it"
            elif not name.lower().endswith(endings):
                self.model.add_file(f"/{self._as_published(name)}", path)
            elif os.path.basename(name) == "README.md" and self.sources.has_file(
                join(os.path.dirname(path), "index.md")
            ):
                self.model.left_out[path] = "index.md takes its place"
            elif self._is_a_post(path):
                self._add_post(path)
            else:
                self.model.add_page(self._route(self._as_published(name)), path)
        for path, page in self.model.pages.items():
            for language in () if self._languages.split(self._name_of(path))[0] else self._languages.others:
                self.model.add_page(f"/{language}{page.route}", path)

    def _name_of(self, path: str) -> str:
        return path[len(self.sources.content) + 1 :]

    def _as_published(self, name: str) -> str:
        return "/".join(filter(None, self._languages.split(name)))

    def _is_a_post(self, path: str) -> bool:
        return "blog" in self._plugins and is_inside(self._name_of(path), blog.posts_folder(self._plugins["blog"]))

    def _add_post(self, path: str) -> None:
        settings = self.sources.front_matter(path)
        if "meta" in self._plugins:
            settings = blog.inherited(self.sources, path, self._plugins["meta"], settings)
        if settings.get("draft") is True:
            self.model.left_out[path] = "it is a draft"
        else:
            name = blog.name_of_post(self.sources.text(path, as_a_page=True), settings, self._plugins["blog"], path)
            self.model.add_page(self._route(name), path)

    def _add_doubts(self) -> None:
        self.model.may_make(_THEME_FILES, "the theme")
        if "blog" in self._plugins:
            folder = blog.blog_folder(self._plugins["blog"])
            self.model.add_made("the blog plugin", self._route(join(folder, "index.md").lstrip("/")))
            index = re.escape(self._route(join(folder, "index.md").lstrip("/"))) + "$"
            self.model.doubts.append(Doubt("the blog plugin, which lists the posts there,", May.ANCHORS, pages=index))
            views = re.escape(join(f"/{folder}", "")) + "(?:archive|category|author|page)/"
            self.model.may_make(views, "the blog plugin")
            if folder:
                self.model.add_folder(
                    f"/{folder}", join(self.sources.content, blog.posts_folder(self._plugins["blog"]))
                )
        self.model.doubts += doubts_of(self.sources, self._plugins, self._extensions, self._settings.get("hooks"))
        if "mike" in self._plugins or table(self._settings, "extra", "version").get("provider") == "mike":
            self.model.may_make(r"/(?:latest|stable|dev|main|v?\d[\w.]*)(?:/|$)", "mike, which publishes each version,")

    def _route(self, name: str) -> str:
        folder, _, stem = os.path.splitext(f"/{name}")[0].rpartition("/")
        if self._setting("use_directory_urls") is False or "offline" in self._plugins:
            return f"{folder}/{'index' if stem == 'README' else stem}.html"
        return f"{folder}/" if stem in ("index", "README") else f"{folder}/{stem}/"


GENERATOR = MkDocs


def _variants_by_folder(sources: Sources) -> Callable[[str], set[str]]:
    """Each folder is looked at once, however many configs it has."""

    @cache
    def variants_in(folder: str) -> set[str]:
        """Return the YAML files that no other inherits from. There are none beside a config of the usual name."""
        paths = {join(folder, name) for name in sources.names_in(folder)}
        if any(map(_USUAL_CONFIG.search, paths)):
            return set()
        configs = {each for each in paths if each.endswith((".yml", ".yaml"))}
        return configs - {path_in(folder, name) for each in configs for name in _INHERITED.findall(sources.text(each))}

    return variants_in


def _is_excluded(options: dict[str, Any], name: str) -> bool:
    by_a_glob = any(fnmatchcase(name, each) for each in strings(options.get("glob")))
    return by_a_glob or any(matches(each, name) for each in strings(options.get("regex")))


def _entries(nav: object, title: str | None = None) -> Iterator[Link]:
    if isinstance(nav, dict):
        yield from (link for key, value in nav.items() for link in _entries(value, key))
    elif isinstance(nav, list):
        yield from (link for each in nav for link in _entries(each))
    elif isinstance(nav, Placed) and not re.search(r"^\.\.\.|^!|\*|/$", nav):  # Those are the patterns of plugins.
        yield nav.link(Syntax.MENU if urls.is_absolute(nav) else Syntax.DOCUMENT, text=title)
