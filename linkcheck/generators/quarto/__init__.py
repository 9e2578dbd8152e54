"""Quarto. Its code and its extensions may add pages and anchors, so it is a learned site."""

import os
import re
from collections.abc import Iterator

from linkcheck.configs.values import Placed, items, string, table
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.pandoc import DIALECT, as_pandoc_reads
from linkcheck.generators.learning.learned import Learned
from linkcheck.generators.page_source import PageSource, Piece
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model.destinations import Destination, Found, Miss
from linkcheck.model.links import Link, Role
from linkcheck.model.paths import join

_ENDINGS = (".qmd", ".md", ".ipynb", ".Rmd")
_INCLUDE = re.compile(r"""\{\{< *include +["']?(?P<name>[^\s"'>]+)["']? *>\}\}""")
_HOLD_ENTRIES = {"navbar", "sidebar", "page-footer", "left", "center", "right", "menu", "tools", "contents"}
_HOLD_ENTRIES |= {"chapters", "appendices"}


class Quarto(Learned):
    name = "Quarto"

    def configure(self) -> bool:
        self._settings = settings = table(self.sources.value(self.sources.config))
        project = table(settings, "project")
        self.sources.built = self.sources.path(project.get("output-dir"), "_book" if "book" in settings else "_site")
        self.model.publish_at((table(settings, "website") or table(settings, "book")).get("site-url"))
        return True

    def build(self) -> None:
        super().build()
        self._renamed: dict[str, str] = {}  # The source of each page that output-file names.
        for path in list(self.model.pages):
            # Such a file is there to be included, and its links start from the page that does so.
            if "/_" in path.removeprefix(self.sources.content):
                del self.model.pages[path]
                self.model.left_out[path] = "its name, or its folder's, begins with an underscore"
            elif os.path.basename(path).lower() == "readme.md":
                self.model.read_elsewhere.add(path)
            elif name := string(self.sources.front_matter(path, "output-file").get("output-file")):
                self._renamed[join(os.path.dirname(path), name.removesuffix(".html") + ".html")] = path
        self.model.add_menu(_entries([self._settings.get("website"), self._settings.get("book")]))

    def read_page(self, source: PageSource) -> Document:
        if source.path.endswith(".ipynb"):
            return super().read_page(source)

        def include(tag: re.Match[str], piece: Piece) -> list[Piece]:
            link, top = piece.link(tag.span("name"), Role.ASSET), self.sources.content
            # One within an included file starts at the page too, or in newer versions at that file.
            folders = [top] if link.href.startswith("/") else list(map(os.path.dirname, (source.path, piece.path)))
            return list(filter(None, [source.include(link._replace(href=link.href.lstrip("/")), folders)]))

        source.expand(_INCLUDE, include, in_code=False)
        document = as_pandoc_reads(source.parse(DIALECT), source.joined)
        for doubt in document.doubts:
            source.doubt(doubt.by)
        source.doubt("its listing" if source.front_matter("listing").get("listing") else None)
        return source.document(document, ())

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        """A link may name a page's source or what it becomes, and a slash stands for the project's folder."""
        path, fragment, _ = self.sources.beside(link.href, page.path)
        stems = (path.removesuffix(".html"), join(path, "index"))
        sources = [self._renamed.get(path, path), *(stem + each for stem in stems for each in _ENDINGS)]
        if "{" not in link.href and (found := self.sources.first_file(sources)):
            is_renamed = found != sources[0] and found in self._renamed.values()
            return preview.miss(path, "Its output-file renames the page.") if is_renamed else Found(found, fragment)
        missed = super().follow(link, page, preview)
        is_drawn_by_code = isinstance(missed, Miss) and not missed.doubts and "_files/" in link.href
        return missed.doubted("the code in a page") if isinstance(missed, Miss) and is_drawn_by_code else missed


GENERATOR = Quarto


def _entries(menu: object) -> Iterator[Link]:
    """An entry is a file's name, or a table that has one. A pattern or a folder stands for the files in it."""
    for entry in items(menu):
        fields = table(entry)
        for named in (entry, *map(fields.get, ("href", "file", "section", "part"))):
            is_an_address = named is fields.get("href") or str(named).endswith(_ENDINGS)
            if isinstance(named, Placed) and is_an_address and "*" not in named:
                yield named.link(text=string(fields.get("text")) or None)
        yield from (link for key in fields if key in _HOLD_ENTRIES for link in _entries(fields[key]))
