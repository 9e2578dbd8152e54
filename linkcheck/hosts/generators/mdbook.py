"""mdBook."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.documents.markdown import parse_markdown
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.toml_file import parse_toml
from linkcheck.hosts.generators.mdbook_chapter import ChapterReader, is_known_preprocessor
from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.values import strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import is_inside, join
from linkcheck.model.reasons import Reason, Skip

_MD_ENDING = re.compile(r"^([^#?]*)\.md(?=$|[#?])")
_THEME_FILES = (
    r"/(?:(?:css|fonts|FontAwesome)/[^/]+|(?:favicon|book|highlight|toc|searchindex)(?:-\w+)?)\.(?!html)\w+$|/toc\.html"
)
# How a preprocessor's name, or its script, gives away that it adds chapters.
_ADDS_CHAPTERS = re.compile(r"summary|autogen|parent_names|Chapter::new")


class MdBook(Routed):
    name = "mdBook"

    def configure(self) -> None:
        self._problem: str | None = None
        try:
            self._settings = parse_toml(self.text_of(self.config) or "") if self.config else {}
        except UnreadableError as error:
            self._settings, self._problem = {}, str(error)
        self._html = table(self._settings, "output", "html")
        self._preprocessors = table(self._settings, "preprocessor")
        self.content = self.path_from_home(table(self._settings, "book").get("src"), "src" if self.config else ".")
        self._summary = join(self.content, "SUMMARY.md")
        self.built = self.path_from_home(table(self._settings, "build").get("build-dir"), "book")
        if len(table(self._settings, "output")) > 1:
            self.built = join(self.built, "html")
        self.publish_at(self._html.get("site-url"))

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        self._add_chapters(routes)
        for path in self.files_in(self.content):
            if not path.endswith(".md"):
                routes.add_file(path[len(self.content) :], path)
            elif path not in routes.pages:
                routes.left_out[path] = "SUMMARY.md does not list it"
        for name in ("404.html", *strings(self._html.get("additional-css")), *strings(self._html.get("additional-js"))):
            routes.add_made(posixpath.normpath(f"/{name}"), self.name)
        if table(self._html, "print").get("enable") is not False:
            routes.add_made("/print.html", "the page for printing")
        for old, new in self._redirects().items():
            self._add_redirect(routes, old, new)
        routes.may_make(_THEME_FILES, "the theme")
        for name in self._preprocessors:
            if self._may_add_chapters(name):
                routes.may_make(r".*(?:\.html|/)$", f"the preprocessor {name}")

    def source_folders(self) -> Iterable[str]:
        return self.content, self.path_from_home(self._html.get("theme"), "theme")

    def claim(self, path: str) -> Claim | None:
        claim = super().claim(path)
        if claim is not Claim.NOT_BUILT:
            return claim
        if path == self._summary:
            return Claim.PAGE
        is_read_on_github = self.content == self.home or not GitHubHost.is_only_a_partial(self, path)
        return None if is_prose(path) and is_read_on_github else claim

    def read_page(self, source: PageSource) -> Document:
        route = self.page_at(source.path).route
        moved = [old.partition("#")[2] for old in self._redirects() if old.startswith(f"{route}#")]
        reader = ChapterReader(source, list(self._preprocessors), includes=self._runs("links"))
        return reader.read(moved, smart_punctuation=self._has_smart_punctuation())

    def address(self, link: Link, page: Page) -> Address:
        path = self.beside(link.href, page.path)[0]
        if link.syntax == "menu":
            if self.has_file(path):
                return self.to_file(path)
            return Unfollowed(self.url_of(path), None) if self._creates_missing() else self.missing_file(path)
        if "{{" in link.href:
            return link.href
        href = _MD_ENDING.sub(r"\1.html", link.href.strip())
        visited = self.visit(href, page)
        reason = visited.reason if isinstance(visited, Unfollowed) and path.endswith(".md") else None
        if not (reason is Reason.NOT_FOUND or (reason is Skip.OUTSIDE_ROOT and self.has_file(path))):
            return visited
        if path in self.routes.pages and _is_readme(path) and self._runs("index"):
            message = "mdBook writes this chapter to index.html, but turns the link into README.html."
            return Unfollowed(self.url_of(path), Reason.NOT_FOUND, message)
        is_a_source = is_inside(path, self.folder) and path not in self.routes.pages and not href.startswith("/")
        return self.missing_file(path) if is_a_source else visited

    def spellings(self, target: str, written_in: str, page: Page) -> Iterator[str]:
        """A link in an included file is resolved from the chapter."""
        for spelling in super().spellings(target, page.path, page):
            yield spelling
            if _is_readme(spelling):
                yield posixpath.join(posixpath.dirname(spelling), "index.md")

    def _add_chapters(self, routes: Routes) -> None:
        summary = self.text_of(self._summary)
        if summary is None or any("summary" in name for name in self._preprocessors):  # Then a tool writes the list.
            chapters = [path for path in self.files_in(self.content) if path.endswith(".md") and path != self._summary]
        else:
            entries = list(_entries(summary, self._summary))
            routes.add_menu(entries)
            chapters = [self.beside(each.href, self._summary)[0] for each in entries if not self.is_external(each)]
        for path in chapters:
            if self.has_file(path):
                routes.add_page(self._route(path), path)
            elif self._creates_missing() or self.is_written_by_a_script(path):
                routes.add_made(self._route(path), "the build, which creates this chapter,")
        if chapters and chapters[0] in routes.pages:
            routes.add_page("/index.html", chapters[0])

    def _route(self, path: str) -> str:
        folder, name = posixpath.split("/" + os.path.relpath(path, self.content))
        return join(folder, "index.html" if _is_readme(name) and self._runs("index") else _stem(name) + ".html")

    def _redirects(self) -> dict[str, str]:
        return {"/" + old.lstrip("/"): str(new) for old, new in table(self._html, "redirect").items()}

    def _add_redirect(self, routes: Routes, old: str, new: str) -> None:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(old[1:]), new))
        route = self.below_the_base(new) if new.startswith("/") else None if target.startswith("..") else f"/{target}"
        if route and not urls.is_absolute(new):
            routes.add_redirect(old, route)
        else:
            routes.add_made(old, "the site that it redirects to")

    def _runs(self, built_in: str) -> bool:
        by_default = table(self._settings, "build").get("use-default-preprocessors") is not False
        return by_default or built_in in self._preprocessors

    def _creates_missing(self) -> bool:
        return table(self._settings, "build").get("create-missing") is not False

    def _has_smart_punctuation(self) -> bool:
        """It is the default since 0.5, which refuses the other two keys."""
        is_old = "multilingual" in table(self._settings, "book") or "copy-fonts" in self._html
        return self._html.get("smart-punctuation", self._html.get("curly-quotes", not is_old)) is True

    def _may_add_chapters(self, name: str) -> bool:
        if is_known_preprocessor(name):
            return False
        words = str(table(self._preprocessors, name).get("command", "")).split()
        return any(map(_ADDS_CHAPTERS.search, [name, *(self.text_of(self.path_from_home(w)) or "" for w in words)]))


GENERATOR = MdBook


def _entries(summary: str, path: str) -> Iterator[Link]:
    """An entry without an address is a draft chapter."""
    for link in parse_markdown(summary, Dialect()).document.links:
        if link.href and link.syntax != "html" and link.role is not Role.ASSET:
            yield link._replace(syntax="menu", path=path)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _is_readme(path: str) -> bool:
    return _stem(path).lower() == "readme"
