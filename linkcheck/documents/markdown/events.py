"""One pass over the events of the Markdown parser."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, cast

import pyromark
from pyromark import Options

from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.prose import links_in_prose
from linkcheck.documents.markdown.slips import undefined_label
from linkcheck.documents.splice import Splice
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import MAX_TEXT, Link, Role, Span, Syntax

_OPTIONS = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
_MAX_INDENTS = 12  # Past this many levels, a block loses all its indentation at once.
_MAX_DEPTH = 100
EXPLICIT_ID = re.compile(r"\{(?::|/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}]+?)(?:\s[^{}]*)?\}")
_DESTINATION = re.compile(r"(?<!\\)\][(:][ \t\v\f]*(?:\r?\n[ \t\v\f>]*)?(?:<((?:\\.|[^\\>])*)>|([^ \t\v\f\r\n]*))")
# GitHub shows these as text. To an HTML parser they would swallow all that follows.
_FILTERED_TAG = re.compile(r"<(?:title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)>", re.I)
_COMMENT_LABELS = ("//", "comment")  # As in "[//]: remember", which is how Markdown hides a remark.
_INDENT = re.compile(r"[> ]*?(?:    |\t)|")
_ALL_INDENTS = re.compile(r"[> \t]*")


class Heading(NamedTuple):
    start: int
    level: int
    text: str  # As it is shown, with any {#id} at its end.
    markup: str  # As it is written.


_Open = tuple[str, Any, int]  # An open heading, link, image or code block: its tag, its details and its first word.


class Contents:
    """What a text holds. Offsets count characters."""

    def __init__(self) -> None:
        self.links: list[tuple[int, Link]] = []  # A reference link is shown in one place and written in another.
        self.headings: list[Heading] = []
        self.explicit_ids: list[str] = []
        self.footnotes: list[str] = []
        self.html: list[tuple[int, str]] = []
        self.code: list[Span] = []


def read_events(text: str, dialect: Dialect, *, with_code: bool) -> Contents:
    """Few files have a use for the spans of their code, so they need `with_code`."""
    found, whole = Contents(), _Passage(text)
    definitions = {
        _label(label): Link(each["dest"], Role.PAGE, _destination(text, whole.offset(each["span"]["start"]), len(text)))
        for label, each in (pyromark.reference_definitions(text, options=_OPTIONS) if "]:" in text else {}).items()
    }
    reader = _Reader(found, definitions, dialect, with_code)
    reader.read(whole)
    if reader.took_a_link_for_math:  # As in [$app]($app), which GitHub does not.
        return read_events(text, dialect._replace(math=False), with_code=with_code)
    for label, link in definitions.items():
        if label not in reader.used and label not in _COMMENT_LABELS:
            found.links.append((link.span[0] if link.span else 0, link._replace(is_unused=True)))
    return found


class _Passage:
    """A text that is parsed by itself: a whole file, or an indented block that its dialect does not take for code."""

    def __init__(self, text: str, in_file: Callable[[int], int] = int, depth: int = 0) -> None:
        """`in_file` gives the file's offset for one in `text`."""
        self.text, self.in_file, self.depth = text, in_file, depth
        self._bytes, self._byte, self._character = text.encode(), 0, 0
        self.offset: Callable[[int], int] = int if text.isascii() else self._convert

    def span(self, byte_range: Any) -> Span:
        return self.offset(byte_range["start"]), self.offset(byte_range["end"])

    def span_in_file(self, span: Span) -> Span:
        start = self.in_file(span[0])
        return start, start + span[1] - span[0]

    def _convert(self, byte: int) -> int:
        """The parser counts bytes. Offsets that are near each other cost little to convert."""
        if byte >= self._byte:
            self._character += len(self._bytes[self._byte : byte].decode())
        else:
            self._character -= len(self._bytes[byte : self._byte].decode())
        self._byte = byte
        return self._character


class _Reader:
    def __init__(self, found: Contents, definitions: dict[str, Link], dialect: Dialect, with_code: bool) -> None:
        self._found, self._definitions = found, definitions
        self._indented_code, self._with_code = dialect.indented_code and not dialect.mdx, with_code
        self._dialect, self._options = dialect, _OPTIONS
        if dialect.smart_punctuation:
            self._options |= Options.ENABLE_SMART_PUNCTUATION
        if dialect.math:
            self._options |= Options.ENABLE_MATH
        self.used: set[str] = set()
        self.took_a_link_for_math = False

    def read(self, passage: _Passage) -> None:
        around: list[_Open] = []
        words: list[str] = []
        previous: Any = None
        event: Any
        undefined: list[Any] = []
        on_undefined = partial(self._look_up, undefined) if passage.depth or "][" in passage.text else None
        # This runs for every event, and nearly all are text or the edge of a paragraph. Those cost no call.
        for event, byte_range in pyromark.events_with_range(
            passage.text, options=self._options, merge_text=True, broken_link_callback=on_undefined
        ):
            if type(event) is not dict:
                pass
            elif (value := event.get("Text")) is not None:
                if around:
                    words.append(value)
                may_hold_more = "://" in value or "www." in value or "{" in value or "]" in value
                if may_hold_more and (not around or around[-1][0] == "Heading"):
                    self._read_prose(passage, byte_range, value)
            elif (value := event.get("Start")) is not None:
                if type(value) is dict:
                    ((tag, details),) = value.items()
                    if tag in ("Link", "Image", "Heading", "CodeBlock"):
                        around.append((tag, details, len(words)))
                    elif tag == "FootnoteDefinition":
                        self._found.footnotes.append(details)
            elif (value := event.get("End")) is not None:
                if around and (value in ("Link", "Image", "CodeBlock") or "Heading" in value):
                    self._close(passage, byte_range, previous, around, words)
            elif (value := event.get("Code") or event.get("InlineMath")) is not None:
                if around:
                    words.append(value)
                if value.endswith("](") and "InlineMath" in event:
                    self.took_a_link_for_math = True
                if self._with_code:
                    self._add_code(passage, byte_range)
            elif (value := event.get("Html")) or (
                (value := event.get("InlineHtml")) and not _FILTERED_TAG.match(value)
            ):
                self._add_html(passage, byte_range, value)
            previous = byte_range
        for byte_range in undefined:
            if link := undefined_label(passage.text, passage.span(byte_range)):
                self._add_at_its_span(passage, link)

    def _close(self, passage: _Passage, byte_range: Any, previous: Any, around: list[_Open], words: list[str]) -> None:
        """End the innermost of the open elements. `previous` is the range of the last event inside it."""
        tag, details, first_word = around.pop()
        if tag == "CodeBlock":
            self._read_code_block(passage, byte_range, details)
        elif tag == "Heading":
            start, end = passage.span(byte_range)
            level, shown = int(details["level"][1]), "".join(words[first_word:])
            self._found.headings.append(Heading(passage.in_file(start), level, shown, passage.text[start:end]))
        elif not around or all(each[0] != "Image" for each in around):  # A description is plain text.
            text_end = byte_range["start"] if previous["start"] == byte_range["start"] else previous["end"]
            role, shown = Role.PAGE if tag == "Link" else Role.ASSET, "".join(words[first_word:])[:MAX_TEXT]
            self._add_link(passage, passage.span(byte_range), passage.offset(text_end), details, role, shown)
        # An image's description names the link around it, but is no part of a heading.
        if not around or (tag == "Image" and around[0][0] == "Heading"):
            del words[first_word:]

    def _add_link(self, passage: _Passage, whole: Span, text_end: int, details: Any, role: Role, shown: str) -> None:
        (start, end), href, style = whole, details["dest_url"], details["link_type"]
        if definition := details["id"] and self._definitions.get(label := _label(details["id"])):
            self.used.add(label)
            link = definition._replace(role=role, text=shown)
        else:
            is_autolink = style in ("Autolink", "Email")
            span = (start + 1, end - 1) if is_autolink else _destination(passage.text, text_end, end - 1)
            is_empty = not href and shown.strip() and passage.text[start + 1] != "!"
            syntax = Syntax.EMPTY_LINK if is_empty else Syntax.PLAIN
            href = f"mailto:{href}" if style == "Email" else href
            link = Link(href, role, span and passage.span_in_file(span), None, shown, syntax)
        self._found.links.append((passage.in_file(start), link))

    def _read_prose(self, passage: _Passage, byte_range: Any, shown: str) -> None:
        self._found.explicit_ids += EXPLICIT_ID.findall(shown)
        start, end = passage.span(byte_range)
        for link in links_in_prose(passage.text, start, end, self._dialect):
            self._add_at_its_span(passage, link, counted_from=start)

    def _read_code_block(self, passage: _Passage, byte_range: Any, style: Any) -> None:
        if style == "Indented" and not self._indented_code:
            if passage.depth > _MAX_DEPTH:
                raise UnreadableError(f"Its blocks are nested past the limit of {_MAX_DEPTH} levels.")
            indent = _INDENT if passage.depth < _MAX_INDENTS else _ALL_INDENTS
            block = _unindented(passage.text, *passage.span(byte_range), indent)
            self.read(_Passage(block.text, lambda at: passage.in_file(block.origin(at)), passage.depth + 1))
        elif self._with_code:
            self._add_code(passage, byte_range)

    def _add_code(self, passage: _Passage, byte_range: Any) -> None:
        start, end = passage.span(byte_range)
        self._found.code.append((passage.in_file(start), passage.in_file(end - 1)))

    def _add_html(self, passage: _Passage, byte_range: Any, html: str) -> None:
        start, end = passage.span(byte_range)
        self._found.html.append((passage.in_file(start), _without_quote_marks(passage.text[start:end], html)))

    def _add_at_its_span(self, passage: _Passage, link: Link, counted_from: int = 0) -> None:
        assert link.span
        span = passage.span_in_file((counted_from + link.span[0], counted_from + link.span[1]))
        self._found.links.append((span[0], link._replace(span=span)))

    def _look_up(self, undefined: list[Any], reference: Any) -> tuple[str, str] | None:
        """The parser asks about each label that it has no definition for. A block that is read apart has none."""
        if _label(reference["reference"]) in self._definitions:
            return "", ""
        if reference["link_type"] != "Shortcut":
            undefined.append(reference["span"])
        return None


def _destination(text: str, start: int, end: int) -> Span | None:
    match = _DESTINATION.search(text, start, end)
    return match and match.span(match.lastindex or 0)


def _unindented(text: str, start: int, end: int, indent: re.Pattern[str]) -> Splice:
    """The block's first line begins at `start`, after its indentation and any list's marker."""
    pieces: list[tuple[int, str]] = []
    for line in re.findall(r".*\n|.+", text[start:end]):
        cut = len(cast(re.Match[str], indent.match(line))[0]) if pieces or indent is _ALL_INDENTS else 0
        pieces.append((start + cut, line[cut:]))
        start += len(line)
    return Splice(pieces)


def _label(written: str) -> str:
    return " ".join(written.split()).casefold()


def _without_quote_marks(written: str, html: str) -> str:
    """Blank the ">" that opens each line of a tag inside a quotation, which would close the tag."""
    lines, own_lines = written.split("\n"), html.split("\n")
    if len(lines) != len(own_lines) or written == html:
        return written
    return "\n".join(
        own.rjust(len(line)) if line.endswith(own) else line for line, own in zip(lines, own_lines, strict=True)
    )
