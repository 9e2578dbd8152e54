"""One pass over the events of the Markdown parser."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, cast

import pyromark
from pyromark import Options

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.markdown_prose import links_in_prose
from linkcheck.documents.markdown_slips import undefined_label
from linkcheck.documents.splice import Splice
from linkcheck.model.links import MAX_TEXT, Link, Role, Span
from linkcheck.model.reasons import Reason

_OPTIONS = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
_MAX_INDENTS = 12
EXPLICIT_ID = re.compile(r"\{(?::|/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}]+?)(?:\s[^{}]*)?\}")
_DESTINATION = re.compile(r"(?<!\\)\][(:][ \t\v\f]*(?:\r?\n[ \t\v\f>]*)?(?:<((?:\\.|[^\\>])*)>|([^ \t\v\f\r\n]*))")
# GitHub shows these as text. To an HTML parser they would swallow all that follows.
_FILTERED_TAG = re.compile(r"<(?:title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)>", re.I)
_COMMENT_LABELS = ("//", "comment")  # As in "[//]: remember", which is how Markdown hides a remark.
_INDENT = re.compile(r"[> ]*?(?:    |\t)|")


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
    found, offsets = Contents(), _Offsets(text)
    definitions = {
        _label(label): Link(each["dest"], Role.PAGE, _destination(text, offsets.of(each["span"]["start"]), len(text)))
        for label, each in (pyromark.reference_definitions(text, options=_OPTIONS) if "]:" in text else {}).items()
    }
    reader = _Reader(found, definitions, dialect, with_code)
    reader.read(text, int)
    for label, link in definitions.items():
        if label not in reader.used and label not in _COMMENT_LABELS:
            found.links.append((link.span[0] if link.span else 0, link))
    return found


class _Offsets:
    """The parser counts bytes. Offsets that are near each other cost little to convert."""

    def __init__(self, text: str) -> None:
        self._bytes, self._byte, self._character = text.encode(), 0, 0
        self.of: Callable[[int], int] = int if text.isascii() else self._convert

    def _convert(self, byte: int) -> int:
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

    def read(self, text: str, in_file: Callable[[int], int], depth: int = 0) -> None:
        """`in_file` gives the file's offset for one in `text`."""
        found, offset = self._found, _Offsets(text).of
        around: list[_Open] = []
        words: list[str] = []
        previous: Any = None
        event: Any
        undefined: list[Any] = []
        on_undefined = partial(self._look_up, undefined) if depth or "][" in text else None
        # This runs for every event, and nearly all are text or the edge of a paragraph.
        for event, span in pyromark.events_with_range(
            text, options=self._options, merge_text=True, broken_link_callback=on_undefined
        ):
            if type(event) is not dict:
                pass
            elif (value := event.get("Text")) is not None:
                if around:
                    words.append(value)
                if ("://" in value or "www." in value or "{" in value or "]" in value) and (
                    not around or around[-1][0] == "Heading"
                ):
                    self._read_prose(value, text, (offset(span["start"]), offset(span["end"])), in_file)
            elif (value := event.get("Start")) is not None:
                if type(value) is dict:
                    ((tag, details),) = value.items()
                    if tag in ("Link", "Image", "Heading", "CodeBlock"):
                        around.append((tag, details, len(words)))
                    elif tag == "FootnoteDefinition":
                        found.footnotes.append(details)
            elif (value := event.get("End")) is not None:
                if around and (value in ("Link", "Image", "CodeBlock") or "Heading" in value):
                    tag, details, first_word = around.pop()
                    if tag == "CodeBlock":
                        self._read_code(details, text, offset, span, in_file, depth)
                    elif tag == "Heading":
                        start, level = offset(span["start"]), int(details["level"][1])
                        markup = text[start : offset(span["end"])]
                        found.headings.append(Heading(in_file(start), level, "".join(words[first_word:]), markup))
                    elif not around or all(each[0] != "Image" for each in around):  # A description is plain text.
                        text_end = span["start"] if previous["start"] == span["start"] else previous["end"]
                        offsets = offset(span["start"]), offset(text_end), offset(span["end"])
                        self._add_link(details, tag, "".join(words[first_word:])[:MAX_TEXT], text, offsets, in_file)
                    # An image's description names the link around it, but is no part of a heading.
                    if not around or (tag == "Image" and around[0][0] == "Heading"):
                        del words[first_word:]
            elif (value := event.get("Code") or event.get("InlineMath")) is not None:
                if around:
                    words.append(value)
                if self._with_code:
                    found.code.append((in_file(offset(span["start"])), in_file(offset(span["end"]) - 1)))
            elif (value := event.get("Html") or event.get("InlineHtml")) and (
                "Html" in event or not _FILTERED_TAG.match(value)
            ):
                start = offset(span["start"])
                found.html.append((in_file(start), _without_quote_marks(text[start : offset(span["end"])], value)))
            previous = span
        for span in undefined:
            if link := undefined_label(text, (offset(span["start"]), offset(span["end"]))):
                self._add_at_its_span(link, in_file)

    def _add_link(
        self,
        details: Any,
        tag: str,
        shown: str,
        text: str,
        offsets: tuple[int, int, int],
        in_file: Callable[[int], int],
    ) -> None:
        (start, text_end, end), href, style = offsets, details["dest_url"], details["link_type"]
        role = Role.PAGE if tag == "Link" else Role.ASSET
        if definition := details["id"] and self._definitions.get(label := _label(details["id"])):
            self.used.add(label)
            link = definition._replace(role=role, text=shown)
        else:
            span = (start + 1, end - 1) if style in ("Autolink", "Email") else _destination(text, text_end, end - 1)
            syntax = Reason.EMPTY_LINK.value if not href and shown.strip() and text[start + 1] != "!" else ""
            href = f"mailto:{href}" if style == "Email" else href
            link = Link(href, role, span and _moved(span, in_file), None, shown, syntax)
        self._found.links.append((in_file(start), link))

    def _read_prose(self, shown: str, text: str, span: Span, in_file: Callable[[int], int]) -> None:
        self._found.explicit_ids += EXPLICIT_ID.findall(shown)
        for link in links_in_prose(text, *span, self._dialect):
            self._add_at_its_span(link, lambda at: in_file(span[0] + at))

    def _read_code(
        self, style: Any, text: str, offset: Callable[[int], int], span: Any, in_file: Callable[[int], int], depth: int
    ) -> None:
        if style == "Indented" and not self._indented_code and depth < _MAX_INDENTS:
            start, pieces = text.rfind("\n", 0, offset(span["start"])) + 1, []
            for line in re.findall(r".*\n|.+", text[start : offset(span["end"])]):
                indent = len(cast(re.Match[str], _INDENT.match(line))[0])
                pieces.append((start + indent, line[indent:]))
                start += len(line)
            block = Splice(pieces)
            self.read(block.text, lambda at: in_file(block.origin(at)), depth + 1)
        elif self._with_code:
            self._found.code.append((in_file(offset(span["start"])), in_file(offset(span["end"]) - 1)))

    def _add_at_its_span(self, link: Link, in_file: Callable[[int], int]) -> None:
        assert link.span
        self._found.links.append((in_file(link.span[0]), link._replace(span=_moved(link.span, in_file))))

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


def _moved(span: Span, in_file: Callable[[int], int]) -> Span:
    start = in_file(span[0])
    return start, start + span[1] - span[0]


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
