"""A page's text as its generator will see it, with includes put in, and a way back to where each part is written."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from linkcheck.documents.dialects import CODE, Dialect, blank
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.documents.markdown import Parsed, parse_markdown
from linkcheck.documents.markdown_events import Heading
from linkcheck.files.tree import Tree, is_file, read_whole
from linkcheck.hosts.building.front_matter import front_matter_end
from linkcheck.model.errors import UnreadableError
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.links import Link, Role, Span
from linkcheck.model.reasons import Reason

_MOST_INCLUDES = 2000
_MAX_DEPTH = 10
_MASK = "\ue000"  # A character that means nothing to Markdown or to HTML.
_CODE = re.compile(CODE, re.MULTILINE)


class Piece(NamedTuple):
    """A stretch of one file's text."""

    path: str
    start: int
    text: str

    def cut(self, start: int, end: int | None = None) -> "Piece":
        return Piece(self.path, self.start + start, self.text[start:end])

    def lines(self) -> list["Piece"]:
        return [self.cut(*line.span()) for line in re.finditer(r".*\n|.+", self.text)]

    def link(self, span: Span, role: Role = Role.PAGE, syntax: str = "") -> Link:
        """Return a link that is written in a generator's own syntax."""
        return Link(
            self.text[slice(*span)], role, (self.start + span[0], self.start + span[1]), None, None, syntax, self.path
        )


class PageSource:
    def __init__(self, tree: Tree, root: str, path: str, body: bytes) -> None:
        self._tree, self._root, self.path = tree, root, path
        self.text = (format_of_file(path) or Format()).decode(body).text
        self.pieces = [Piece(path, 0, self.text).cut(front_matter_end(self.text))]
        self.links: list[Link] = []  # Those that the Markdown parser cannot see, each with its path.
        self.more_anchors_from: str | None = None
        self._included: dict[str, int] = {}
        self._includes = 0

    def read(self, path: str, *, keep_front_matter: bool = False) -> Piece | None:
        """Return a file that is to be included, or None if the repository has none there."""
        if not is_file(self._tree, self._root, path):
            return None
        if (includes := self._includes + 1) > _MOST_INCLUDES:
            raise UnreadableError(f"It is past the limit of {_MOST_INCLUDES:,} includes.")
        try:
            body = read_whole(self._tree, path)
            whole = Piece(path, 0, (format_of_file(path) or Format()).decode(body).text)
        except UnreadableError:
            return None
        self._includes, self._included[path] = includes, zlib.crc32(body)
        return whole if keep_front_matter else whole.cut(front_matter_end(whole.text))

    def expand(
        self, pattern: re.Pattern[str], replace: Callable[[re.Match[str], Piece], list[Piece] | None], *, in_code: bool
    ) -> None:
        """Put pieces in the place of each match, and expand those in turn. None leaves a match as it is."""

        def expanded(piece: Piece, within: tuple[str, ...]) -> Iterator[Piece]:
            copied = 0
            for match in pattern.finditer(piece.text) if in_code else outside_code(pattern, piece.text):
                if (parts := replace(match, piece)) is not None:
                    yield piece.cut(copied, match.start())
                    for part in parts:
                        is_new = part.path not in within and len(within) < _MAX_DEPTH
                        yield from expanded(part, (*within, part.path)) if is_new else (part,)
                    copied = match.end()
            yield piece.cut(copied) if copied else piece

        self.pieces = [part for piece in self.pieces for part in expanded(piece, (piece.path,))]
        if sum(len(each.text) for each in self.pieces) > MAX_PAGE_BYTES:
            raise UnreadableError(f"With its includes it is past the limit of {MAX_PAGE_BYTES >> 20} MiB.")

    def hide(self, pattern: re.Pattern[str]) -> None:
        """Blank what the built page will not show, such as a template's comments."""
        self.pieces = [
            each._replace(text=pattern.sub(lambda match: blank(match[0]), each.text)) for each in self.pieces
        ]

    def parse(self, dialect: Dialect, tags: re.Pattern[str] | None = None) -> Parsed:
        """Read the pieces as Markdown. A link that holds template `tags` has them in its href, as they are written."""
        text = "".join(each.text for each in self.pieces)
        masked = tags.sub(lambda tag: _MASK * len(tag[0]), text) if tags else text
        parsed = parse_markdown(masked, dialect)
        starts = list(accumulate((len(each.text) for each in self.pieces), initial=0))
        links = []
        for link in parsed.document.links:
            if _MASK in link.href and link.span:
                link = link._replace(href=text[slice(*link.span)])
            if link.text and _MASK in link.text:
                link = link._replace(text=re.sub(f"{_MASK}+", "…", link.text))
            links.append(self._in_its_file(link, starts) if link.span else link)
        parsed.document.with_links(links)
        headings = [each._replace(text=re.sub(f"{_MASK}+", _MASK, each.text)) for each in parsed.headings]
        return parsed._replace(headings=headings)

    def document(self, parsed: Document, anchors: Iterable[str]) -> Document:
        """Finish a document. `anchors` are those beyond the ids in its HTML."""
        links = [*parsed.links, *self.links]
        if self.more_anchors_from:  # Whatever may add anchors may also define labels.
            links = [each for each in links if each.syntax != Reason.UNDEFINED_REFERENCE]
        own = (link._replace(path=None) if link.path == self.path else link for link in links)
        parsed.anchors += anchors
        parsed.more_anchors_from, parsed.included = self.more_anchors_from, self._included
        return parsed.with_links(own if self.links else links)

    def _in_its_file(self, link: Link, starts: list[int]) -> Link:
        assert link.span
        index = min(bisect_right(starts, link.span[0]), len(self.pieces)) - 1
        piece, (start, end) = self.pieces[index], link.span
        shift = piece.start - starts[index]
        span = (start + shift, end + shift) if end <= starts[index + 1] and piece.start >= 0 else None
        path = None if piece.path == self.path else piece.path
        return Link(link.href, link.role, span, link.line, link.text, link.syntax, path)


def made_up(text: str, path: str) -> Piece:
    """Return a piece that no file holds, such as the indentation before an included line."""
    return Piece(path, -(2**40), text)


def holds_a_tag(heading: Heading) -> bool:
    """Say whether a template's tag stood in a heading, so that its anchor cannot be known."""
    return _MASK in heading.text


def outside_code(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Yield the matches that begin in neither a fence nor a code span."""
    code, (start, end) = map(re.Match.span, _CODE.finditer(text)), (0, 0)
    for match in pattern.finditer(text):
        while end <= match.start():  # Code is looked for only as far as the last match.
            start, end = next(code, (len(text) + 1, len(text) + 1))
        if match.start() < start:
            yield match
