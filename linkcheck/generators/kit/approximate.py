"""A generator whose routes are not worked out. A link that misses among its sources may still work once it is built."""

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.generators.generator import Generator
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model.destinations import AsWritten, Destination, Miss
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Link, Role


class Approximate(Generator):
    def build(self) -> None:
        self.model.has_routes, self.model.unbuilt = False, r"html?$"
        for path in filter(is_prose, self.files.files_in(self.files.content)):
            self.model.add_page(path[len(self.files.content) :], path)

    def read_page(self, source: PageSource) -> Document:
        document = (format_of_file(source.path) or Format()).parse(source.text)
        document.anchors += slugs.hyphenated(document.headings)  # Most generators spell one so, or as GitHub does.
        document.doubts = (Doubt(self.name, May.ANCHORS),)
        return document

    def follow(self, link: Link, page: SourcePage, site: Preview) -> Destination:
        if "{" in link.href:
            return AsWritten(link.href)
        found = self.files.beside(link.href, page.path)
        if self.files.has_file(found.path) or self.files.has_folder(found.path):
            return found
        names_a_source = link.role is Role.PAGE and not link.href.startswith(("/", "@")) and is_prose(found.path)
        missed = site.missing_file(found.path)
        return missed.doubted(self.name) if isinstance(missed, Miss) and not names_a_source else missed
