"""A link, as it is written in a document and as it is resolved."""

import marshal
import zlib
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple, Self

from linkcheck.model.reasons import Reason, Skip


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


ASSET_ROLES = frozenset({Role.ASSET, Role.IMAGE, Role.CODE})


MAX_TEXT = 200  # Of the text that is kept of a link.
Span = tuple[int, int]  # The offsets of a first character and of the one after the last, in a file's text.


class Link(NamedTuple):
    href: str  # With entities and escapes undone.
    role: Role = Role.PAGE
    span: Span | None = None  # In a file.
    line: int | None = None  # In a crawled page, which cannot be read again.
    text: str | None = None  # What a reader sees of it. It may have any white space, and may be cut.
    syntax: str = ""  # How it is written, if a generator or a check needs to know: "reference", "doc" and so on.
    path: str | None = None  # The file that it is written in, if the page includes it from another.


class Unfollowed(NamedTuple):
    """Stands in for the address of a link whose outcome is known without a request."""

    url: str
    reason: Skip | Reason | None  # None if it is known to work.
    message: str | None = None


Address = str | Unfollowed


class PackedLinks(bytes):
    """A document's links as written. Only findings need them, so they are kept compressed."""

    __slots__ = ()

    @classmethod
    def pack(cls, hrefs: list[str], links: Sequence[Link] = ()) -> Self:
        """`links` is empty if the parser gave nothing but the hrefs."""
        details = list(zip(*links, strict=True))[2:]
        packer = zlib.compressobj(1, wbits=12, memLevel=4)  # Setting up the usual tables would take longest.
        return cls(packer.compress(marshal.dumps([hrefs, *details], 2)) + packer.flush())

    def hrefs(self) -> list[str]:
        hrefs: list[str] = marshal.loads(zlib.decompress(self))[0]
        return hrefs

    def lines_and_texts(self) -> tuple[Sequence[int | None], Sequence[str | None]]:
        hrefs, *details = marshal.loads(zlib.decompress(self))
        _, lines, texts, _, _ = details or [[None] * len(hrefs)] * 5
        return lines, texts

    def unpack(self, roles: bytes, indexes: Iterable[int] | None = None) -> dict[int, Link]:
        hrefs, *details = marshal.loads(zlib.decompress(self))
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
