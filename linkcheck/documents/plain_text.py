"""Any text file that is named as a target, such as a list or source code. It gives its http and https addresses."""

import re
from collections.abc import Iterator

from linkcheck.documents import sitemap
from linkcheck.documents.autolinks import without_trailing_punctuation
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.documents.marks import with_marks
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind

_ADDRESS = re.compile(
    r"""^[ \t]*(?P<alone>https?://[^\s<>"]+)[ \t\r]*$|(?<![a-z0-9])https?://[\w\[{$%][^\s<>"'`\\|]*""", re.I | re.M
)
_PATH_ALONE = re.compile(r"^[ \t]*(/(?![/*])\S*)[ \t\r]*$", re.MULTILINE)
_FILLED_IN_BY_CODE = re.compile(r"\{|\$[A-Za-z(]|%[sv(]|%d(?![0-9a-f])", re.IGNORECASE)


class PlainText(Format):
    name = "plain_text"
    kind = Kind.LIST

    def __init__(self, *, has_paths: bool = False) -> None:
        self._has_paths = has_paths

    def with_paths(self) -> Format:
        return PlainText(has_paths=True)

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        is_xml = sitemap.is_a_sitemap(body, as_text_too=False)
        return sitemap.FORMAT.read(body) if is_xml else super().read(body, charset, positions)

    def parse(self, text: str) -> Document:
        paths = (
            [Link(each[1], Role.PAGE, each.span(1)) for each in _PATH_ALONE.finditer(text)] if self._has_paths else []
        )
        links = sorted([*addresses_in_text(text), *paths], key=lambda link: link.span or (0, 0))
        return Document().with_links(with_marks(text, links))


FORMAT = PlainText()


def addresses_in_text(text: str, offset: int = 0) -> Iterator[Link]:
    for match in _ADDRESS.finditer(text):
        start = match.start("alone" if match["alone"] else 0)
        href = match["alone"] or without_trailing_punctuation(_up_to_an_unopened_bracket(match[0]))
        role = Role.TEMPLATE if _FILLED_IN_BY_CODE.search(href) and not match["alone"] else Role.PAGE
        yield Link(href, role, (offset + start, offset + start + len(href)))


def _up_to_an_unopened_bracket(address: str) -> str:
    depth = 0
    for bracket in re.finditer(r"[][(){}]", address):
        if (depth := depth + (1 if bracket[0] in "[({" else -1)) < 0:
            return address[: bracket.start()]
    return address
