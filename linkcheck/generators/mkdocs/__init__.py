"""MkDocs, with the usual extensions and plugins of Material for MkDocs."""

import os
import re
from collections.abc import Iterator
from typing import Any

from linkcheck.configs.values import Placed, Unknown, items, merged, string, strings, table
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.generators.generator import Generator
from linkcheck.generators.mkdocs import blog
from linkcheck.generators.mkdocs.page import PageReader
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Miss, Unchecked
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Syntax
from linkcheck.model.paths import is_inside, join, path_in
from linkcheck.model.reasons import Reason

_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_MAX_INHERITED = 10
# Plugins that add no routes, or whose routes are worked out here.
_KNOWN_PLUGINS = {
    "alias", "autorefs", "awesome-nav", "awesome-pages", "bibtex", "blog", "callouts", "caseinsensitivefiles",
    "charts", "d2", "drawio", "enumerate-headings", "exclude", "exclude-search", "git-authors", "git-committers",
    "git-revision-date", "git-revision-date-localized", "glightbox", "group", "htmlproofer", "img2fig",
    "include-markdown", "info", "kroki", "link-marker", "literate-nav", "macros", "markdown-exec",
    "markdownextradata", "mermaid2", "meta", "mike", "minify", "minify-html", "mkdocs-jupyter", "mkdocstrings",
    "offline", "open-in-new-tab", "optimize", "panzoom", "plantuml_markdown", "privacy", "redirects", "render_swagger",
    "search", "section-index", "social", "spellcheck", "swagger-ui-tag", "table-reader", "tags", "termynal", "typeset",
}  # fmt: skip
# The routes that other plugins add.
_PLUGIN_ROUTES = {
    "rss": r"/feed_",
    "llmstxt": r".*\.(?:txt|md)$",
    "llmstxt-md": r".*\.(?:txt|md)$",
    "print-site": r"/print_page",
    "with-pdf": r".*\.pdf$",
    "to-pdf": r".*\.pdf$",
    "pdf-export": r".*\.pdf$",
    "coverage": r".*/coverage",
}
_THEME_FILES = (
    r"/(?:assets/(?:javascripts|stylesheets|images/favicon|images/social)|css/|js/|fonts/|webfonts/|img/favicon)"
)
_PLACEHOLDER = re.compile(r"^\{\{.*\}\}\s*$", re.MULTILINE)
_ALWAYS_MADE = ("/404.html", "/sitemap.xml", "/sitemap.xml.gz", "/search/search_index.json")


class MkDocs(Generator):
    name = "MkDocs"

    def configure(self) -> bool:
        files, self._is_known = self.files, False
        self._settings: dict[str, Any] = {}
        if files.config:
            with files.reading(files.config):
                self._settings, self._is_known = self._read_config(files.config), True
            files.content = files.path(self._setting("docs_dir"), "docs")
        files.built = files.path(self._setting("site_dir"), "site")
        files.other_folders += map(files.path, strings(table(self._settings, "theme").get("custom_dir")))
        self.model.publish_at(self._setting("site_url"))
        self._plugins = _by_name(self._settings.get("plugins"))
        self._plugins |= _by_name(self._plugins.get("group", {}).get("plugins"))
        self._extensions = _by_name(self._settings.get("markdown_extensions"))
        self._file_makers: list[str] = []  # The plugins that may add source files.
        self._hooks: dict[str, str] = {}  # Likewise the hooks, each with its code and that of the modules beside it.
        return True

    def build(self) -> None:
        self._add_sources()
        for custom in self.files.other_folders:
            self.model.add_folder("/", custom)
        self.model.add_made(self.name, *_ALWAYS_MADE, *(["/objects.inv"] if "mkdocstrings" in self._plugins else []))
        for old, new in table(self._plugins, "redirects", "redirect_maps").items():
            target, mark, fragment = str(new).partition("#")
            if to := target if urls.is_absolute(target) else self.model.route_of(join(self.files.content, target)):
                self.model.add_redirect(self._route(old), to + mark + fragment)
        self._add_doubts()
        self.model.add_menu(_entries(self._settings.get("nav")))

    def read_page(self, source: PageSource) -> Document:
        if any(_PLACEHOLDER.search(each.text) for each in source.pieces):
            source.doubt(next((name for name, code in self._hooks.items() if "on_page_markdown" in code), None))
        return PageReader(source, self._extensions if self._is_known else None, self._plugins).read()

    def follow(self, link: Link, page: SourcePage, site: Preview) -> Destination:
        files, href, written = self.files, link.href.strip(), urls.without_query(link.href.strip())
        if "{{" in href or "{%" in href:
            return AsWritten(href)
        if link.syntax is Syntax.DOCUMENT:  # An entry of nav is not decoded.
            href, page = href.replace("%", "%25"), SourcePage(join(files.content, "index.md"), "/")
        validation = table(self._settings, "validation")
        from_the_top = (
            table(validation, "links").get("absolute_links") or validation.get("absolute_links")
        ) == "relative_to_docs"
        is_rewritten = link.syntax is not Syntax.HTML and written and (from_the_top or not written.startswith("/"))
        path, fragment = files.beside(href, link.path if link.path and link.is_rebased else page.path)
        if is_rewritten and files.has_file(path) and self.model.route_of(path):
            return Found(path, fragment)
        visited = site.visit(link.href, page)
        is_lost = (isinstance(visited, Miss) and visited.reason is Reason.NOT_FOUND) or (
            isinstance(visited, Unchecked) and files.has_file(path)
        )
        if not (is_rewritten and is_lost) or os.path.splitext(path)[1] in ("", ".html") or written.endswith("/"):
            return visited
        missed = site.missing_file(path)
        if (
            isinstance(missed, Miss)
            and not files.has_file(path)
            and is_inside(path, files.content)
            and (maker := self._maker_of(path))
        ):
            return missed.doubted(maker)
        return visited if isinstance(visited, Miss) and visited.doubts and not is_prose(path) else missed

    def _maker_of(self, path: str) -> str | None:
        """A plugin may add any source file. A hook's code names the file, or else a folder that it fills."""
        if self._file_makers:
            return min(self._file_makers)
        folder, name = os.path.split(os.path.splitext(path)[0])
        named = rf"""{re.escape(name)}|\b{re.escape(os.path.basename(folder))}(?:/?["']|/[{{%*])"""
        makers = (
            hook for hook, code in self._hooks.items() if re.search(named, code) or not self.files.has_folder(folder)
        )
        return next(makers, None)

    def _read_config(self, path: str, depth: int = 0) -> dict[str, Any]:
        if not self.files.has_file(path) or depth > _MAX_INHERITED:
            raise UnreadableError(f"{os.path.basename(path)}, which it inherits from, cannot be opened")
        settings = table(self.files.parse(path))
        parent = string(settings.get("INHERIT"))
        return merged(self._read_config(path_in(os.path.dirname(path), parent), depth + 1) if parent else {}, settings)

    def _setting(self, key: str) -> Any:
        """!ENV [NAME, default] is taken to have its default."""
        value = self._settings.get(key)
        has_default = isinstance(value, Unknown) and value.source == "!ENV" and len(items(value.argument)) > 1
        return value.argument[-1] if has_default and value else value

    def _add_sources(self) -> None:
        excluded = {
            f"{key} names it": self.files.ignore_test(self.files.config, lines)
            for key, lines in (
                ("exclude_docs", ["/templates/", *str(self._settings.get("exclude_docs") or "").splitlines()]),
                ("draft_docs", str(self._settings.get("draft_docs") or "").splitlines()),
                ("the exclude plugin", strings(table(self._plugins, "exclude").get("glob"))),
            )
            if lines != ["/templates/"] or self.files.has_folder(join(self.files.content, "templates"))
        }
        endings = (*_ENDINGS, ".ipynb") if "mkdocs-jupyter" in self._plugins else _ENDINGS
        for path in self.files.files_in(self.files.content):
            name = path[len(self.files.content) + 1 :]
            if why := next((why for why, matches in excluded.items() if matches(name)), None):
                self.model.left_out[path] = why
            elif not name.lower().endswith(endings):
                self.model.add_file(f"/{name}", path)
            elif os.path.basename(name) == "README.md" and self.files.has_file(join(os.path.dirname(path), "index.md")):
                self.model.left_out[path] = "index.md takes its place"
            elif "blog" in self._plugins and is_inside(name, blog.posts_folder(self._plugins["blog"])):
                self._add_post(path)
            else:
                self.model.add_page(self._route(name), path)

    def _add_post(self, path: str) -> None:
        settings = self.files.front_matter(path)
        if settings.get("draft") is True:
            self.model.left_out[path] = "it is a draft"
        else:
            name = blog.name_of_post(self.files.text(path, as_a_page=True), settings, self._plugins["blog"], path)
            self.model.add_page(self._route(name), path)

    def _add_doubts(self) -> None:
        self.model.may_make(_THEME_FILES, "the theme")
        if "blog" in self._plugins:
            folder = blog.blog_folder(self._plugins["blog"])
            self.model.add_made("the blog plugin", self._route(join(folder, "index.md").lstrip("/")))
            self.model.may_make(
                re.escape(join(f"/{folder}", "")) + "(?:archive|category|author|page)/", "the blog plugin"
            )
            if folder:
                self.model.add_folder(f"/{folder}", join(self.files.content, blog.posts_folder(self._plugins["blog"])))
        for name in sorted(self._plugins.keys() - _KNOWN_PLUGINS):
            self.model.may_make(_PLUGIN_ROUTES.get(name, ""), f"the plugin {name}")
            self._file_makers += [] if name in _PLUGIN_ROUTES else [f"the plugin {name}"]
        for hook in strings(self._settings.get("hooks")):
            if re.search(r"def on_(?:files|pre_build|page_markdown)\b", self.files.text(self.files.path(hook))):
                self.model.may_make("", f"the hook {hook}")
                home = os.path.dirname(self.files.path(hook))
                modules = (join(home, each) for each in self.files.names_in(home) if each.endswith(".py"))
                self._hooks[f"the hook {hook}"] = "".join(map(self.files.text, modules))
        if "mike" in self._plugins or table(self._settings, "extra", "version").get("provider") == "mike":
            self.model.may_make(r"/(?:latest|stable|dev|main|v?\d[\w.]*)(?:/|$)", "mike, which publishes each version,")

    def _route(self, name: str) -> str:
        folder, _, stem = os.path.splitext(f"/{name}")[0].rpartition("/")
        if self._setting("use_directory_urls") is False or "offline" in self._plugins:
            return f"{folder}/{'index' if stem == 'README' else stem}.html"
        return f"{folder}/" if stem in ("index", "README") else f"{folder}/{stem}/"


GENERATOR = MkDocs


def _by_name(listed: object) -> dict[str, dict[str, Any]]:
    """Plugins and extensions are a map, or a list of names and of maps with one key."""
    pairs = (pair for each in items(listed) for pair in (each.items() if isinstance(each, dict) else [(each, None)]))
    return {
        re.sub(r"^material/|^markdown\.extensions\.", "", name): table(options)
        for name, options in pairs
        if isinstance(name, str) and table(options).get("enabled") is not False
    }


def _entries(nav: object, title: str | None = None) -> Iterator[Link]:
    if isinstance(nav, dict):
        yield from (link for key, value in nav.items() for link in _entries(value, key))
    elif isinstance(nav, list):
        yield from (link for each in nav for link in _entries(each))
    elif isinstance(nav, Placed) and not re.search(r"^\.\.\.|^!|\*|/$", nav):  # Those are the patterns of plugins.
        yield nav.link(Syntax.MENU if urls.is_absolute(nav) else Syntax.DOCUMENT, text=title)
