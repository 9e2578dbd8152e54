"""A link, as it is written in a document and as it is resolved."""

import marshal
import zlib
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple, Self

from linkcheck.model.destinations import Address


class Role(IntEnum):
    """What a link is for."""

    PAGE = 0
    ASSET = 1
    RAW_PAGE = 2  # An HTML link inside Markdown, which most site generators do not rewrite.
    SITEMAP = 3
    FORM = 4
    HINT = 5
    IGNORED = 6
    ACTION = 7  # Its element names another method than GET, or asks the user to confirm.
    TEMPLATE = 8  # A placeholder inside a <template>.
    IMAGE = 9
    CODE = 10  # A script or a style sheet.
    FRAME = 11
    SHORT_LINK = 12  # It is meant to redirect.
    UNWRITTEN = 13  # Its wiki marks it as leading to no article.
    NAVIGATION = 14  # It lies outside --content, and serves only to find the site's pages.
    OUTSIDE_CONTENT = 15  # Likewise, and not even for that.
    OLD_ADDRESS = 16  # Of --redirect-map. `within` is where it should end.
    PART = 17  # A build puts the text of its file into the page.


ASSET_ROLES = frozenset({Role.ASSET, Role.IMAGE, Role.CODE})


class Syntax(IntEnum):
    """How a link is written, which tells a generator how to look it up, and a fix how to spell it."""

    PLAIN = 0  # The usual link or image of its format.
    BARE = auto()  # An address in running text.
    HTML = auto()
    COMPONENT = auto()  # An attribute of the component that `within` names.
    WIKI = auto()
    IMAGE = auto()  # The argument of a directive or a shortcode for images.
    MENU = auto()  # An address in a config or in front matter. `within` is what its group puts before it.
    FROM_THE_TOP = auto()  # An address that starts at the top of the site, even without a slash.
    VERBATIM = auto()  # A link that asks its generator to leave it as it is.
    TARGET = auto()  # It may be an address, a file or a name of any kind.
    LITERAL = auto()  # An address in a template or a script whose language is not known.
    REDIRECT = auto()  # Where a redirect leads. It is resolved from the route that `within` names.
    # These were meant as links, and are shown as text.
    UNDEFINED_REFERENCE = auto()
    NOT_A_LINK = auto()
    EMPTY_LINK = auto()
    # The rest are not addresses but names, which have no escapes.
    FILE = auto()
    INCLUDE = auto()  # A file whose text is put in. `within` is the folder that its name starts from, if that is plain.
    DOCUMENT = auto()  # A page, by its generator's name for it. `within` is the set of pages that it is among.
    CONTENTS = auto()  # The same, in a table of contents.
    LABEL = auto()
    TERM = auto()
    ANY = auto()

    @property
    def is_a_name(self) -> bool:
        return self >= Syntax.FILE

    @property
    def may_be_a_url(self) -> bool:
        return self < Syntax.DOCUMENT


_SYNTAXES = tuple(Syntax)
MAX_TEXT = 200  # Of the text that is kept of a link.
Span = tuple[int, int]  # The offsets of a first character and of the one after the last, in a file's text.


class Link(NamedTuple):
    href: str  # With entities and escapes undone.
    role: Role = Role.PAGE
    span: Span | None = None  # In a file.
    line: int | None = None  # In a crawled page, which cannot be read again.
    text: str | None = None  # What a reader sees of it. It may have any white space, and may be cut.
    syntax: Syntax = Syntax.PLAIN
    path: str | None = None  # The file that it is written in, if the page includes it from another.
    within: str = ""  # Some syntaxes need it.
    is_rebased: bool = False  # It is resolved from the file that it is written in, and not from the page.
    is_unused: bool = False  # A reference's definition that nothing uses, so no reader can follow it.


class PackedLinks(bytes):
    """A document's links as written. Only findings need them, so they are kept compressed."""

    __slots__ = ()

    @classmethod
    def pack(cls, hrefs: list[str], links: Sequence[Link] = ()) -> Self:
        """`links` is empty if the parser gave nothing but the hrefs."""
        details: list[Any] = [*zip(*links, strict=True)][2:]
        if details:
            details[3] = bytes(each.syntax for each in links)  # An enum cannot be marshalled.
        packer = zlib.compressobj(1, wbits=12, memLevel=4)  # Setting up the usual tables would take longest.
        return cls(packer.compress(marshal.dumps([hrefs, *details], 2)) + packer.flush())

    def hrefs(self) -> list[str]:
        hrefs: list[str] = marshal.loads(zlib.decompress(self))[0]
        return hrefs

    def lines_and_texts(self) -> tuple[Sequence[int | None], Sequence[str | None]]:
        hrefs, *details = marshal.loads(zlib.decompress(self))
        _, lines, texts, *_ = details or [[None] * len(hrefs)] * 3
        return lines, texts

    def unpack(self, roles: bytes, indexes: Iterable[int] | None = None) -> dict[int, Link]:
        hrefs, *details = marshal.loads(zlib.decompress(self))
        if details:
            details[3] = list(map(_SYNTAXES.__getitem__, details[3]))
        return {
            index: Link(hrefs[index], Role(roles[index]), *(column[index] for column in details))
            for index in (range(len(hrefs)) if indexes is None else indexes)
        }


class Links(NamedTuple):
    """A document's links, as columns in document order."""

    addresses: list[Address]
    fragments: list[str]
    roles: bytes
    written: PackedLinks


def is_a_placeholder(href: str) -> bool:
    return "{{" in href or "{%" in href or "${" in href
