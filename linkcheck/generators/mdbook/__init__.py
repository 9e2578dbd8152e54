"""mdBook."""

import os
import posixpath
import re

from linkcheck.configs.values import strings, table
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import parse_markdown
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.mdbook.page import expand_includes, read_chapter
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.plugins import REWRITES_PAGES, known
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Local, Miss, Unchecked, Works
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import is_inside, join, path_in
from linkcheck.model.redirects import Redirect, quoted, route_from

_MD_ENDING = re.compile(r"^([^#?]*)\.md(?=$|[#?])")
_THEME_FILES = r"/(?:(?:css|fonts|FontAwesome)/[^/]+|(?:favicon|book|highlight|toc|searchindex)(?:-\w+)?)\.\w+$"


class MdBook(Generator):
    name = "mdBook"

    def configure(self) -> bool:
        sources = self.sources
        self._settings = settings = table(sources.value(sources.config))
        self._html, self._build = table(settings, "output", "html"), table(settings, "build")
        self._preprocessors = table(settings, "preprocessor")
        self._redirects = {"/" + old.lstrip("/"): new for old, new in table(self._html, "redirect").items()}
        sources.content = sources.path(table(settings, "book").get("src"), "src" if sources.config else ".")
        self._summary = join(sources.content, "SUMMARY.md")
        sources.built = sources.path(self._build.get("build-dir"), "book")
        if len(table(settings, "output")) > 1:
            sources.built = join(sources.built, "html")
        self.model.publish_at(self._html.get("site-url"))
        sources.other_folders.append(sources.path(self._html.get("theme"), "theme"))
        return True

    def build(self) -> None:
        self._add_chapters()
        for path in self.sources.files_in(self.sources.content):
            if not path.endswith(".md"):
                self.model.add_file(path[len(self.sources.content) :], path)
            elif path not in self.model.pages:
                self.model.left_out[path] = "SUMMARY.md does not list it"
                if self.sources.content == self.sources.home or os.path.dirname(path) == self.sources.root:
                    self.model.read_elsewhere |= {path} - {self._summary}
        for name in ("404.html", *strings(self._html.get("additional-css")), *strings(self._html.get("additional-js"))):
            self.model.add_made(self.name, posixpath.normpath(f"/{name}"))
        if table(self._html, "print").get("enable") is not False:
            self.model.add_made("the page for printing", "/print.html")
        for old, new in self._redirects.items():
            self._add_redirect(old, new if isinstance(new, str) else "")
        self.model.may_make(_THEME_FILES, "the theme", unless=r".*\.html$")
        self.model.may_make(r"/toc\.html", "the theme")
        for name in self._preprocessors:
            # One may add chapters too, but few do. Those are in the table, or the user can say so.
            effects = known("mdbook", name, REWRITES_PAGES)
            self.model.doubts += self.sources.plugins.doubts("the preprocessor", name, effects)

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        line = f"{quoted(old.route)} = {quoted(route_from(old.route, new.route))}"
        return Redirect(self.sources.config or "", line, "[output.html.redirect]\n{}")

    def exports(self, path: str, text: str) -> object:
        return text if path == self._summary else super().exports(path, text)

    def read_page(self, source: PageSource) -> Document:
        route = self.model.page_at(source.path).route
        moved = [old.partition("#")[2] for old in self._redirects if old.startswith(f"{route}#")]
        if self._runs("links"):
            expand_includes(source)
        return read_chapter(source, self._preprocessors, moved, is_smart=self._has_smart_punctuation())

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        path = self.sources.beside(link.href, page.path)[0]
        if link.syntax is Syntax.MENU:
            return Works(Local(path)) if self._is_created(path) else preview.file(path)
        if "{{" in link.href:
            return AsWritten(link.href)
        href = _MD_ENDING.sub(r"\1.html", link.href.strip())
        visited = preview.visit(href, page)
        is_above_the_book = isinstance(visited, Unchecked) and self.sources.has_file(path)
        is_lost = visited.is_certain if isinstance(visited, Miss) else is_above_the_book
        if not (is_lost and path.endswith(".md")):
            return visited
        if path in self.model.pages and is_a_readme(path) and self._runs("index"):
            return preview.miss(path, "mdBook writes this chapter to index.html, but turns the link into README.html.")
        is_a_source = is_inside(path, self.sources.root) and path not in self.model.pages and not href.startswith("/")
        return preview.missing_file(path) if is_a_source else visited

    def _add_chapters(self) -> None:
        """A preprocessor that adds routes writes the list of chapters itself."""
        sources, summary = self.sources, self._summary
        if not sources.text(summary) or any("routes" in known("mdbook", name, ()) for name in self._preprocessors):
            chapters = [path for path in sources.files_in(sources.content) if path.endswith(".md") and path != summary]
        else:
            links = parse_markdown(sources.text(summary), Dialect()).document.links
            entries = [each._replace(syntax=Syntax.MENU, path=summary) for each in links if _is_an_entry(each)]
            self.model.add_menu(entries)
            chapters = [sources.beside(each.href, summary).path for each in entries if not urls.is_absolute(each.href)]
        for path in chapters:
            if sources.has_file(path):
                self.model.add_page(self._route(path), path)
            elif self._is_created(path) or sources.is_written_by_a_script(path):
                self.model.add_made("the build, which creates this chapter,", self._route(path))
        if chapters and chapters[0] in self.model.pages:
            self.model.add_page("/index.html", chapters[0])

    def _is_created(self, path: str) -> bool:
        """An empty chapter may be one that is yet to be written. In the place of one that has moved, it is a loss."""
        creates_missing = self._build.get("create-missing") is not False
        return creates_missing and not (self.sources.has_file(path) or self.sources.is_gone(path))

    def _route(self, path: str) -> str:
        stem = "/" + os.path.splitext(os.path.relpath(path, self.sources.content))[0]
        is_an_index = is_a_readme(path) and self._runs("index")
        return join(posixpath.dirname(stem), "index.html") if is_an_index else f"{stem}.html"

    def _add_redirect(self, old: str, new: str) -> None:
        target = path_in(posixpath.dirname(old[1:]), new)
        within_the_book = None if target.startswith("..") else f"/{target}"
        route = self.model.below_the_base(new) if new.startswith("/") else within_the_book
        if route and not urls.is_absolute(new):
            self.model.add_redirect(old, route)
            self.model.check_redirect(new, old)
        else:
            self.model.add_made("the site that it redirects to", old)

    def _runs(self, built_in: str) -> bool:
        return self._build.get("use-default-preprocessors") is not False or built_in in self._preprocessors

    def _has_smart_punctuation(self) -> bool:
        """It is the default since 0.5, which refuses the other two keys."""
        is_old = "multilingual" in table(self._settings, "book") or "copy-fonts" in self._html
        return self._html.get("smart-punctuation", self._html.get("curly-quotes", not is_old)) is True


GENERATOR = MdBook


def _is_an_entry(link: Link) -> bool:
    """One without an address is a draft chapter."""
    return bool(link.href) and link.syntax is not Syntax.HTML and link.role is not Role.ASSET
