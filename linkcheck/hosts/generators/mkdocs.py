"""MkDocs, with the usual extensions and plugins of Material for MkDocs."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.files.walk import path_patterns
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.yaml_file import parse_yaml
from linkcheck.hosts.generators import mkdocs_blog, mkdocs_markdown
from linkcheck.hosts.values import Placed, Unknown, items, strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Unfollowed
from linkcheck.model.paths import is_inside, join
from linkcheck.model.reasons import Reason, Skip

_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_MAX_INHERITED = 10
# Plugins that add no routes, or whose routes are worked out here.
_KNOWN_PLUGINS = {
    "alias", "autorefs", "awesome-nav", "awesome-pages", "bibtex", "blog", "callouts", "caseinsensitivefiles",
    "charts", "d2", "drawio", "enumerate-headings", "exclude", "exclude-search", "git-authors", "git-committers",
    "git-revision-date", "git-revision-date-localized", "glightbox", "group", "htmlproofer", "img2fig",
    "include-markdown", "info", "kroki", "link-marker", "literate-nav", "macros", "markdown-exec",
    "markdownextradata", "mermaid2", "meta", "mike", "minify", "minify-html", "mkdocstrings", "offline",
    "open-in-new-tab", "optimize", "panzoom", "plantuml_markdown", "privacy", "redirects", "render_swagger", "search",
    "section-index", "social", "spellcheck", "swagger-ui-tag", "table-reader", "tags", "termynal", "typeset",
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
    "mkdocs-jupyter": r"(?!)",
}
_THEME_FILES = (
    r"/(?:assets/(?:javascripts|stylesheets|images/favicon|images/social)|css/|js/|fonts/|webfonts/|img/favicon)"
)
_PLACEHOLDER = re.compile(r"^\{\{.*\}\}\s*$", re.MULTILINE)
_ALWAYS_MADE = ("/404.html", "/sitemap.xml", "/sitemap.xml.gz", "/search/search_index.json")


class MkDocs(Routed):
    name = "MkDocs"

    def configure(self) -> None:
        self._problem: str | None = None
        try:
            self._settings = self._read_config(self.config) if self.config else {}
        except UnreadableError as error:
            self._settings, self._problem = {}, str(error)
        self.content = self.path_from_home(self._setting("docs_dir"), "docs") if self.config else self.home
        self.built = self.path_from_home(self._setting("site_dir"), "site")
        self.publish_at(self._setting("site_url"))
        self._plugins = _by_name(self._settings.get("plugins"))
        self._plugins |= _by_name(self._plugins.get("group", {}).get("plugins"))
        self._extensions = _by_name(self._settings.get("markdown_extensions"))
        self._file_makers: list[str] = []  # The plugins that may add source files.
        self._hooks: dict[str, str] = {}  # Likewise the hooks, each with its code and that of the modules beside it.

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        self._add_sources(routes)
        if isinstance(custom := table(self._settings, "theme").get("custom_dir"), str):
            routes.add_folder("/", self.path_from_home(custom))
        for route in (*_ALWAYS_MADE, *(["/objects.inv"] if "mkdocstrings" in self._plugins else [])):
            routes.add_made(route, "MkDocs")
        for old, new in table(self._plugins, "redirects", "redirect_maps").items():
            target, mark, fragment = str(new).partition("#")
            if to := target if urls.is_absolute(target) else routes.route_of(join(self.content, target)):
                routes.add_redirect(self._route(old), to + mark + fragment)
        self._add_doubts(routes)
        routes.add_menu(_entries(self._settings.get("nav")))

    def source_folders(self) -> Iterable[str]:
        custom = strings(table(self._settings, "theme").get("custom_dir"))
        return self.content, *map(self.path_from_home, custom)

    def read_page(self, source: PageSource) -> Document:
        is_sure = self.config is not None and self._problem is None
        markdown = mkdocs_markdown.Markdown(
            self._extensions if is_sure else None, self._plugins, self.home, self.folder, self.content
        )
        if hook := next((name for name, code in self._hooks.items() if "on_page_markdown" in code), None):
            has_a_placeholder = any(_PLACEHOLDER.search(each.text) for each in source.pieces)
            source.more_anchors_from = hook if has_a_placeholder else None
        return markdown.read(source)

    def address(self, link: Link, page: Page) -> Address:
        href, written = link.href.strip(), urls.without_query(link.href.strip())
        if "{{" in href or "{%" in href:
            return href
        if link.syntax == "menu":
            page = Page(join(self.content, "index.md"), "/")
        from_the_top = table(self._settings, "validation", "links").get("absolute_links") or table(
            self._settings, "validation"
        ).get("absolute_links")
        rewritten = (
            link.syntax != "html" and written and (from_the_top == "relative_to_docs" or not written.startswith("/"))
        )
        # include-markdown rewrites the relative links of what it includes. Snippets leave them as they are.
        start = link.path if link.path and link.syntax == "moved" else page.path
        path, fragment = self.beside(href, start)
        if rewritten and self.has_file(path) and self.routes.route_of(path):
            return self.to_file(path, fragment)
        visited = self.visit(href, page)
        if not (
            rewritten
            and isinstance(visited, Unfollowed)
            and visited.reason in (Reason.NOT_FOUND, Reason.NEEDS_BUILD, Skip.OUTSIDE_ROOT)
        ):
            return visited
        if (
            os.path.splitext(path)[1] in ("", ".html")
            or written.endswith("/")
            or (visited.reason is Skip.OUTSIDE_ROOT and not self.has_file(path))
        ):
            return visited
        if not self.has_file(path) and is_inside(path, self.content) and (maker := self._maker_of(path)):
            return self.in_doubt(self.url_of(path), maker)
        return visited if visited.reason is Reason.NEEDS_BUILD and not is_prose(path) else self.missing_file(path)

    def _maker_of(self, path: str) -> str | None:
        """A plugin may add any source file. A hook's code names the file, or else a folder that it fills."""
        if self._file_makers:
            return min(self._file_makers)
        folder, name = os.path.split(os.path.splitext(path)[0])
        named = rf"""{re.escape(name)}|\b{re.escape(os.path.basename(folder))}(?:/?["']|/[{{%*])"""
        makers = (hook for hook, code in self._hooks.items() if re.search(named, code) or not self.has_folder(folder))
        return next(makers, None)

    def _read_config(self, path: str, depth: int = 0) -> dict[str, Any]:
        if (text := self.text_of(path)) is None or depth > _MAX_INHERITED:
            raise UnreadableError(f"{os.path.basename(path)} cannot be opened")
        settings = table(parse_yaml(text, path))
        if isinstance(parent := settings.get("INHERIT"), str):
            return _merged(
                self._read_config(os.path.normpath(os.path.join(os.path.dirname(path), parent)), depth + 1), settings
            )
        return settings

    def _setting(self, key: str) -> Any:
        """!ENV [NAME, default] is taken to have its default."""
        value = self._settings.get(key)
        has_default = isinstance(value, Unknown) and value.source == "!ENV" and len(items(value.argument)) > 1
        return value.argument[-1] if has_default and value else value

    def _add_sources(self, routes: Routes) -> None:
        excluded = {
            f"{key} names it": path_patterns(lines, [self.content])
            for key, lines in (
                ("exclude_docs", ["/templates/", *str(self._settings.get("exclude_docs") or "").splitlines()]),
                ("draft_docs", str(self._settings.get("draft_docs") or "").splitlines()),
                ("the exclude plugin", strings(table(self._plugins, "exclude").get("glob"))),
            )
            if lines != ["/templates/"] or self.has_folder(join(self.content, "templates"))
        }
        endings = (*_ENDINGS, ".ipynb") if "mkdocs-jupyter" in self._plugins else _ENDINGS
        blog = table(self._plugins, "blog") if "blog" in self._plugins else None
        for path in self.files_in(self.content):
            name = path[len(self.content) + 1 :]
            if why := next((why for why, matches in excluded.items() if matches(path)), None):
                routes.left_out[path] = why
            elif not name.lower().endswith(endings):
                routes.add_file(f"/{name}", path)
            elif os.path.basename(name) == "README.md" and self.has_file(join(os.path.dirname(path), "index.md")):
                routes.left_out[path] = "index.md takes its place"
            elif blog is not None and is_inside(name, mkdocs_blog.posts_folder(blog)):
                self._add_post(routes, path, blog)
            else:
                routes.add_page(self._route(name), path)

    def _add_post(self, routes: Routes, path: str, blog: dict[str, Any]) -> None:
        settings = self.front_matter(path)
        if settings.get("draft") is True:
            routes.left_out[path] = "it is a draft"
        else:
            routes.add_page(self._route(mkdocs_blog.name_of_post(self.text_of(path) or "", settings, blog, path)), path)

    def _add_doubts(self, routes: Routes) -> None:
        routes.may_make(_THEME_FILES, "the theme")
        if "blog" in self._plugins:
            folder = mkdocs_blog.blog_folder(self._plugins["blog"])
            routes.add_made(self._route(join(folder, "index.md").lstrip("/")), "the blog plugin")
            routes.may_make(re.escape(join(f"/{folder}", "")) + "(?:archive|category|author|page)/", "the blog plugin")
            if folder:
                routes.add_folder(f"/{folder}", join(self.content, mkdocs_blog.posts_folder(self._plugins["blog"])))
        for name in self._plugins.keys() - _KNOWN_PLUGINS:
            routes.may_make(_PLUGIN_ROUTES.get(name, ""), f"the plugin {name}")
            self._file_makers += [] if name in _PLUGIN_ROUTES else [f"the plugin {name}"]
        for hook in strings(self._settings.get("hooks")):
            if re.search(r"def on_(?:files|pre_build|page_markdown)\b", self.text_of(self.path_from_home(hook)) or ""):
                routes.may_make("", f"the hook {hook}")
                home = os.path.dirname(self.path_from_home(hook))
                modules = (
                    each for each in self.files_in(home) if each.endswith(".py") and os.path.dirname(each) == home
                )
                self._hooks[f"the hook {hook}"] = "".join(self.text_of(each) or "" for each in modules)
        if "mike" in self._plugins or table(self._settings, "extra", "version").get("provider") == "mike":
            routes.may_make(r"/(?:latest|stable|dev|main|v?\d[\w.]*)(?:/|$)", "mike, which publishes each version,")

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


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    both = (key for key in child if isinstance(child[key], dict) and isinstance(parent.get(key), dict))
    return parent | child | {key: _merged(parent[key], child[key]) for key in both}


def _entries(nav: object, title: str | None = None) -> Iterator[Link]:
    if isinstance(nav, dict):
        yield from (link for key, value in nav.items() for link in _entries(value, key))
    elif isinstance(nav, list):
        yield from (link for each in nav for link in _entries(each))
    elif isinstance(nav, Placed) and not re.search(r"^\.\.\.|^!|\*|/$", nav):  # Those are the patterns of plugins.
        yield nav.link(text=title)
