"""Any text file that is named as a target, such as a list or source code. It gives its http and https addresses."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from linkcheck.documents import sitemap
from linkcheck.documents.autolinks import without_trailing_punctuation
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.documents.marks import with_marks
from linkcheck.documents.positions import Lines
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind

_ADDRESS = re.compile(r"""(?<![a-z0-9])https?://[\w\[{$%][^\s<>"'`\\|]*""", re.IGNORECASE)
_ALONE_OR_NOT = re.compile(rf"""^[ \t]*(?P<alone>https?://[^\s<>"`]+)[ \t\r]*$|{_ADDRESS.pattern}""", re.I | re.M)
# It may have spaces, but not before a second address or a comment.
_PATH_ALONE = re.compile(r"^[ \t]*(/(?![/*])(?:\S+(?: +(?![/#]|https?://)\S+)*)?)[ \t\r]*$", re.MULTILINE)
_LINE_WITH_TEXT = re.compile(r"^[ \t]*(?!#|//|/\*)(\S.*)", re.MULTILINE)
_LINES_SHOWN = 5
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
        text = re.sub(r"\r(?!\n)", "\n", text)
        paths = (
            [Link(each[1], Role.PAGE, each.span(1)) for each in _PATH_ALONE.finditer(text)] if self._has_paths else []
        )
        links = sorted([*addresses_in_text(text), *paths], key=lambda link: link.span or (0, 0))
        document = Document().with_links(with_marks(text, links))
        if gaps := _gaps_in_a_list(text, links):
            document.unreadable = on_the_lines_at(gaps, text, "no URL", self._has_paths)
        return document


FORMAT = PlainText()


def addresses_in_text(text: str, offset: int = 0, *, is_code: bool = False) -> Iterator[Link]:
    """One that has a line to itself is taken whole, unless the text is code, where a string may end on that line."""
    for match in (_ADDRESS if is_code else _ALONE_OR_NOT).finditer(text):
        alone = match.groupdict().get("alone")
        start = match.start("alone" if alone else 0)
        href = alone or without_trailing_punctuation(_up_to_an_unopened_bracket(match[0]))
        role = Role.TEMPLATE if _FILLED_IN_BY_CODE.search(href) and not alone else Role.PAGE
        yield Link(href, role, (offset + start, offset + start + len(href)))


def on_the_lines_at(offsets: list[int], text: str, what_they_have: str, has_paths: bool = True) -> str:
    """Return a clause such as "lines 3, 7 have no URL", for the lines of a list that were left out."""
    lines = Lines(text)
    numbers = ", ".join(str(lines.line(each)) for each in offsets[:_LINES_SHOWN])
    more = f" and {len(offsets) - _LINES_SHOWN:,} more" if len(offsets) > _LINES_SHOWN else ""
    subject = f"line {numbers} has" if len(offsets) == 1 else f"lines {numbers}{more} have"
    return f"{subject} {what_they_have}" + ("" if has_paths else " (a path counts only with --site-url)")


def _gaps_in_a_list(text: str, links: list[Link]) -> list[int]:
    """Return where the lines without an address begin, unless the text is no list, but prose or source code."""
    starts = [link.span[0] for link in links if link.span]
    gaps, entries, others = [], 0, 0
    for line in _LINE_WITH_TEXT.finditer(text):
        if line[1].startswith(("/", "http://", "https://", "www.")):
            entries += 1
        else:
            others += 1
        if bisect_left(starts, line.start()) == bisect_left(starts, line.end()):
            gaps.append(line.start(1))
    return gaps if links and entries >= others else []


def _up_to_an_unopened_bracket(address: str) -> str:
    depth = 0
    for bracket in re.finditer(r"[][(){}]", address):
        if (depth := depth + (1 if bracket[0] in "[({" else -1)) < 0:
            return address[: bracket.start()]
    return address
