"""A generator whose routes are not worked out. A link that misses among its sources may still work once it is built."""

from typing import ClassVar

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.hosts.building.generator import Claim, Generator
from linkcheck.model import urls
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import is_inside, join
from linkcheck.model.reasons import Reason


class Approximate(Generator):
    usual_content: ClassVar[str] = "."
    usual_output: ClassVar[str | None] = None

    def configure(self) -> None:
        self.content = self.path_from_home(self.usual_content) if self.config else self.home
        self.built = self.usual_output and self.path_from_home(self.usual_output)

    def claim(self, path: str) -> Claim | None:
        if not is_inside(path, self.content) or (self.built and is_inside(path, self.built)):
            return None
        return Claim.PAGE if is_prose(path) else Claim.NOT_BUILT

    def read(self, path: str, body: bytes) -> Document:
        document = super().read(path, body)
        if is_prose(path):
            # Most generators spell an anchor either as GitHub does or like this.
            document.anchors += slugs.hyphenated(document.headings)
            document.more_anchors_from = self.name
        return document

    def resolve(self, href: str, base: str) -> str | None:
        if href.startswith("/") and not href.startswith("//") and is_inside(self.content, self.folder):
            return urls.resolve(f".{href}", self.url_of(join(self.content, "")))
        return super().resolve(href, base)

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        return [self._unless_in_doubt(link, page) for link in document.links]

    def _unless_in_doubt(self, link: Link, page: str) -> Address:
        url = None if urls.is_absolute(link.href) or "{" in link.href else self.resolve(link.href, page)
        if url is None or not url.startswith(self.url) or self.has(url):
            return link.href
        missing = self.path_of(url)
        names_a_source = link.role is Role.PAGE and not link.href.startswith(("/", "@")) and is_prose(missing)
        if names_a_source and not self.is_written_by_a_script(missing):
            return link.href
        message = f"Not in the sources, but {self.name} may make it. Check the built site."
        return Unfollowed(urls.without_fragment(url), Reason.NEEDS_BUILD, message)
