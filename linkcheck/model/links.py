"""A link, as it is written in a document."""

import re
from enum import IntEnum, auto
from typing import NamedTuple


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
    OLD_ADDRESS = 16  # Of --redirect-map.
    PART = 17  # A build puts the text of its file into the page.
    OTHER_SIZE = 18  # Of the same picture as the link before it, as in a srcset.
    EMPTY_SOURCE = 19
    MISSING_MAP = 20  # A usemap that names no <map> of its page.


IMAGE_ROLES = frozenset({Role.IMAGE, Role.OTHER_SIZE})
ASSET_ROLES = frozenset({Role.ASSET, Role.CODE, *IMAGE_ROLES})


def pattern_of_roles(*roles: Role) -> re.Pattern[bytes]:
    """Return what finds the links with those roles among a page's, without a step in Python for each of the others."""
    return re.compile(b"[%s]" % re.escape(bytes(roles)))


class Syntax(IntEnum):
    """How a link is written, which tells a generator how to look it up, and a fix how to spell it."""

    PLAIN = 0  # The usual link or image of its format.
    BARE = auto()  # An address in running text.
    HTML = auto()
    COMPONENT = auto()  # An attribute of a component.
    WIKI = auto()
    IMAGE = auto()  # The argument of a directive or a shortcode for images.
    MENU = auto()  # An address in a config or in front matter. `base` is what its group puts before it.
    FROM_THE_TOP = auto()  # An address that starts at the top of the site, even without a slash.
    VERBATIM = auto()  # A link that asks its generator to leave it as it is.
    TARGET = auto()  # It may be an address, a file or a name of any kind.
    LITERAL = auto()  # An address in a template or a script whose language is not known.
    REDIRECT = auto()  # Where a redirect leads. It is resolved from the route that `base` names.
    # These were meant as links, and are shown as text.
    UNDEFINED_REFERENCE = auto()
    NOT_A_LINK = auto()
    EMPTY_LINK = auto()
    # The rest are not addresses but names, which have no escapes.
    FILE = auto()
    INCLUDE = auto()  # A file whose text is put in. `base` is the folder that its name starts from, if that is plain.
    DOCUMENT = auto()  # A page, by its generator's name for it. `base` is the set of pages that it is among.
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
    base: str = ""  # What it starts from, where its syntax says so: a folder, a route or a set of pages.
    component: str = ""  # The one on which it stands.
    expected_end: str = ""  # Where a table of redirects says that it should lead.
    is_rebased: bool = False  # It is resolved from the file that it is written in, and not from the page.
    is_in_a_comment: bool = False  # A build resolves it all the same, but no reader follows it to its anchor.
    is_unused: bool = False  # A reference's definition that nothing uses, so no reader can follow it.


def is_a_placeholder(href: str) -> bool:
    return "{{" in href or "{%" in href or "${" in href
