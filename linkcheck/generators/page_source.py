"""A page's text as its generator will see it, with includes put in, and a way back to where each part is written."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from linkcheck.configs.front_matter import front_matter_end, read_front_matter
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_web_page
from linkcheck.documents.markdown import Parsed, parse_markdown
from linkcheck.documents.markdown.dialects import CODE, Dialect, blank
from linkcheck.documents.markdown.events import Heading
from linkcheck.documents.marks import with_marks
from linkcheck.generators.plugins import ANY_ANCHOR, Effects
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Span, Syntax
from linkcheck.model.paths import path_in
from linkcheck.model.text import source_text

_MAX_DEPTH = 10
_MAX_INCLUDED = 4 * 2**20  # Characters, on one page.
_MAX_NESTED = 2_000  # Includes within included files, on one page.
_COST_OF_A_PIECE = 20
_MASK = "\ue000"  # A character that means nothing to Markdown or to HTML.
_MASKS = re.compile(f"{_MASK}+")
_CODE = re.compile(CODE, re.MULTILINE)
_ALL_IS_HTML = "<![CDATA[>"  # To Markdown this opens a block of HTML that never ends. To HTML it is a whole comment.


class Piece(NamedTuple):
    """A stretch of one file's text."""

    path: str
    start: int
    text: str
    brought_by: Span | None = None  # The include, in the page's own file, that has put it in.

    def cut(self, start: int, end: int | None = None) -> "Piece":
        return Piece(self.path, self.start + start, self.text[start:end], self.brought_by)

    def link(self, span: Span, role: Role = Role.PAGE, syntax: Syntax = Syntax.PLAIN) -> Link:
        """Return a link that is written in a generator's own syntax."""
        in_its_file = (self.start + span[0], self.start + span[1])
        return Link(self.text[slice(*span)], role, in_its_file, None, None, syntax, self.path)


class PageSource:
    def __init__(self, sources: Sources, path: str, body: bytes) -> None:
        self.sources, self.path, self.text = sources, path, source_text(body)
        self.pieces = [Piece(path, 0, self.text).cut(front_matter_end(self.text))]
        self.links: list[Link] = []  # Those that the Markdown parser cannot see, each with its path.
        self._doubts: dict[Doubt, None] = {}
        self._uses: set[tuple[str, ...]] = set()
        self.unreadable: str | None = None  # Why a part of it was not read.
        self._wholes: dict[str, Piece] = {}
        self._checksums: dict[str, int] = {}
        self._included = self._nested = 0

    @property
    def included(self) -> list[str]:
        """The files that it has taken text from so far."""
        return list(self._checksums)

    @property
    def joined(self) -> str:
        return "".join(each.text for each in self.pieces)

    def doubt(self, by: str | None) -> None:
        """Note what may add anchors to this page, if there is anything."""
        if by:
            self._doubts[Doubt(by, May.ANCHORS)] = None

    def uses(self, noun: str, name: str, effects: Effects = ANY_ANCHOR) -> None:
        """Note that the page calls on code, such as a shortcode, which may add anchors to it."""
        if (noun, name, *effects) not in self._uses:
            self._uses.add((noun, name, *effects))
            doubts = self.sources.plugins.doubts(noun, name, effects)
            self._doubts |= {each: None for each in doubts if each.may is May.ANCHORS}

    def front_matter(self, *keys: str) -> dict[str, Any]:
        """It is parsed only if it mentions one of the keys."""
        try:
            return read_front_matter(self.text, self.path, keys)
        except UnreadableError as error:
            self.unreadable = f"in its front matter, {error}"
            self.doubt("its front matter, which could not be read,")
            return {}

    def read(self, paths: Iterable[str], *, keep_front_matter: bool = False) -> Piece | None:
        """Return the first of the files that may be included, if there is one."""
        for path in paths:
            with suppress(UnreadableError):
                if path not in self._wholes:
                    body = self.sources.read(path)
                    self._wholes[path], self._checksums[path] = Piece(path, 0, source_text(body)), zlib.crc32(body)
                end = 0 if keep_front_matter else front_matter_end(self._wholes[path].text)
                return self._wholes[path].cut(end)
        return None

    def include(self, link: Link, folders: Sequence[str], *, keep_front_matter: bool = False) -> Piece | None:
        """Like `read`, for the file that a link names from any of the folders. If there is none, that is a finding."""
        paths = [path_in(each, link.href) for each in folders]
        if (whole := self.read(paths, keep_front_matter=keep_front_matter)) is None:
            self.doubt(f"the include of {link.href}")
            # Only the build knows what a pattern or a URL brings, and a file that is closed to us still exists.
            is_unknown = re.search(r"[*{]|://", link.href) or self.sources.first_file(paths)
            role = Role.TEMPLATE if is_unknown else link.role
            self.links.append(link._replace(role=role, syntax=Syntax.INCLUDE, base=folders[0]))
        return whole

    def pay_for(self, part: Piece) -> Piece:
        """A few small files that include each other can stand for an enormous page."""
        self._included += len(part.text) + _COST_OF_A_PIECE
        if self._included > _MAX_INCLUDED:
            raise UnreadableError(f"Its includes are past the limit of {_MAX_INCLUDED >> 20} MiB.")
        return part

    def may_include(self, depth: int) -> bool:
        """Count an include, and say whether to follow it. `depth` is 1 in the page itself, 2 in what that includes."""
        if depth > 1:
            self._nested += 1
        if self._nested > _MAX_NESTED:
            raise UnreadableError(f"Its includes are past the limit of {_MAX_NESTED:,} within included files.")
        if depth > _MAX_DEPTH:
            self.unreadable = f"its includes are past the limit of {_MAX_DEPTH} that each name the next"
            self.doubt("an include that was not followed")
        return depth <= _MAX_DEPTH

    def expand(
        self,
        pattern: re.Pattern[str],
        replace: Callable[[re.Match[str], Piece], Iterable[Piece] | None],
        *,
        in_code: bool,
    ) -> None:
        """Put pieces in the place of each match, and expand those in turn. None leaves a match as it is."""

        def expanded(piece: Piece, within: tuple[str, ...]) -> Iterator[Piece]:
            copied = 0
            for match in pattern.finditer(piece.text) if in_code else outside_code(pattern, piece.text):
                parts = replace(match, piece)
                if parts is None or not self.may_include(len(within)):
                    continue
                yield piece.cut(copied, match.start())
                span, copied = piece.brought_by or (piece.start + match.start(), piece.start + match.end()), match.end()
                # What is missing from the middle of a word may have been a part of an address.
                is_in_a_word = (piece.text[match.start() - 1 : match.start()] + piece.text[copied : copied + 1]).strip()
                for part in parts or [made_up(_MASK if is_in_a_word else "", piece.path)]:
                    part = self.pay_for(part)._replace(brought_by=span)
                    yield from (part,) if part.path in within else expanded(part, (*within, part.path))
            yield piece.cut(copied) if copied else piece

        self.pieces = [part for piece in self.pieces for part in expanded(piece, (piece.path,))]

    def rewrite(self, change: Callable[[str], str]) -> None:
        """`change` keeps the length of a text."""
        self.pieces = [each._replace(text=change(each.text)) for each in self.pieces]

    def hide(self, pattern: re.Pattern[str]) -> None:
        """Blank what the built page will not show, such as a template's comments."""
        self.rewrite(lambda text: blanked(text, map(re.Match.span, pattern.finditer(text))))

    def parse(self, dialect: Dialect, tags: re.Pattern[str] | None = None) -> Parsed:
        """Read the pieces as Markdown or HTML. A link that holds template `tags` has them in its href as written."""
        if is_web_page(self.path):
            self.hide(re.compile(r"\]\](?=>)"))
            self.pieces.insert(0, made_up(_ALL_IS_HTML, self.path))
        text = self.joined
        parsed = parse_markdown(tags.sub(lambda tag: _MASK * len(tag[0]), text) if tags else text, dialect)
        starts = list(accumulate((len(each.text) for each in self.pieces), initial=0))
        links = (self._in_its_file(link, text, starts) for link in parsed.document.links)
        # A file of definitions is shared by many pages, and each uses only a few.
        parsed.document.with_links(each for each in links if not (each.is_unused and each.path))
        headings = [each._replace(text=_MASKS.sub(_MASK, each.text)) for each in parsed.headings]
        return parsed._replace(headings=headings)

    def document(self, parsed: Document, anchors: Iterable[str]) -> Document:
        """Finish a document. `anchors` are those beyond the ids in its HTML."""
        # Whatever may add anchors may also define labels.
        may_define = any(not each.reach for each in self._doubts)
        links = [each for each in parsed.links if not may_define or each.syntax is not Syntax.UNDEFINED_REFERENCE]
        own = (link._replace(path=None) if link.path == self.path else link for link in dict.fromkeys(self.links))
        links += with_marks(self.text, own)
        parsed.anchors += anchors
        parsed.doubts, parsed.unreadable, parsed.included = tuple(self._doubts), self.unreadable, self._checksums
        return parsed.with_links(links)

    def _in_its_file(self, link: Link, text: str, starts: list[int]) -> Link:
        if link.text and _MASK in link.text:
            link = link._replace(text=_MASKS.sub("…", link.text))
        if link.span is None:
            return link
        start, end = link.span
        first, last = (min(bisect_right(starts, each), len(self.pieces)) - 1 for each in (start, max(start, end - 1)))
        piece, closing = self.pieces[first], self.pieces[last]
        if first == last and piece.start >= 0:
            href, shift = text[start:end] if _MASK in link.href else link.href, piece.start - starts[first]
            path = None if piece.path == self.path else piece.path
            return link._replace(href=href, span=(start + shift, end + shift), path=path)
        # An address that is made partly of included text could carry that text to another host.
        start = piece.brought_by[0] if piece.brought_by else start + piece.start - starts[first]
        end = closing.brought_by[1] if closing.brought_by else end + closing.start - starts[last]
        return Link(self.text[start:end], Role.TEMPLATE, (start, end))


def made_up(text: str, path: str) -> Piece:
    """Return a piece that no file holds, such as the indentation before an included line."""
    return Piece(path, -(2**40), text)


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The spans are in order. One that lies within an earlier one changes nothing."""
    parts, copied = [], 0
    for start, end in spans:
        parts += [text[copied:start], blank(text[max(start, copied) : end])]
        copied = max(copied, end)
    return "".join(parts) + text[copied:]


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
