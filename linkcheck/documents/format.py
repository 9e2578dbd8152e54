"""The seam between a kind of file and everything else."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar
from urllib.parse import quote

from linkcheck.documents.document import Document
from linkcheck.documents.positions import Lines
from linkcheck.model.links import Link
from linkcheck.model.outcomes import Kind
from linkcheck.model.text import Text, decode

_ENDS_AN_ADDRESS = re.compile(r"""[\s"'<>`\\]""")
_ENTITY_LIKE = re.compile(r"&(?=#?\w+;)")


class Positions(Enum):
    """How exactly the links of a document are to be placed."""

    IF_CHEAP = auto()  # For a file, which can be read again if it has a finding.
    LINES = auto()


class Format:
    """Turns a file's text into links and anchors, and knows how an address must be written in it."""

    name: ClassVar[str]
    kind: ClassVar[Kind] = Kind.PAGE
    is_web_page: ClassVar[bool] = False  # A browser shows it as it is, and runs its scripts.
    is_prose: ClassVar[bool] = False  # Authors write it, for GitHub or a site generator to turn into a page.
    links_to_built_pages: ClassVar[bool] = False  # Its authors often name the .html that some build will write.

    def parse(self, text: str) -> Document:
        """Return the links, each with its span, and the anchors. Raises UnreadableError."""
        raise NotImplementedError

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        text = self.decode(body, charset).text
        document = self.parse(text)
        if positions is Positions.LINES:
            lines = Lines(text)
            document.links = [each._replace(line=each.span and lines.line(each.span[0])) for each in document.links]
        return document

    def locate(self, text: str, hrefs: Mapping[int, str]) -> list[Link]:
        """Return the links at least as far as those of `hrefs`, which are by index, and give those their spans."""
        return self.parse(text).links

    def is_a_shell(self, body: bytes, charset: str | None) -> bool:
        """Say whether a page has nothing to show until its scripts have run."""
        return False

    def generously(self) -> "Format":
        """Return the variant that finds the most links, for a file whose generator is not known."""
        return self

    def in_a_wiki(self) -> "Format":
        """Return the variant that also knows [[Page]]."""
        return self

    def only_within(self, selector: str) -> "Format":
        """Return the variant for which only the links inside a CSS selector are to be reported on."""
        return self

    def with_paths(self) -> "Format":
        """Return the variant of a list in which a path counts as an address."""
        return self

    def decode(self, body: bytes, charset: str | None = None) -> Text:
        return decode(body, charset)

    def write(self, href: str, link: Link, spelling: str) -> str:
        """Return the text that makes `link`, which is now written as `spelling`, lead to `href`."""
        return escape_delimiters(href).replace("(", "%28").replace(")", "%29")


def escape_delimiters(href: str) -> str:
    """Escape what would end an address in any format."""
    return _ENDS_AN_ADDRESS.sub(lambda match: quote(match[0]), href)


def escape_ampersands(href: str, *, always: bool) -> str:
    return href.replace("&", "&amp;") if always else _ENTITY_LIKE.sub("&amp;", href)
