"""The links and anchors of a Markdown file, as GitHub renders it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from linkcheck.documents import slugs
from linkcheck.documents.autolinks import bare_links
from linkcheck.documents.dialects import Dialect, as_commonmark, unindented, without_jsx_lines
from linkcheck.documents.document import Document
from linkcheck.model import Role
from linkcheck.urls import is_absolute

_OPTIONS = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
_MAX_MDX_INDENTS = 8
_EXPLICIT_ID = re.compile(r"\{(?::|/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}]+?)(?:\s[^{}]*)?\}")
_DIRECTIVE = re.compile(r"(?:<!--|\{/\*)\s*linkcheck-(disable-next-line|disable|enable)\s*(?:-->|\*/\})")
_NEXT_LINE = re.compile(r"[^\r\n]*\s*[^\r\n]*")
_BEFORE_ADDRESS = re.compile(r"(?<!\\)\][(:][ \t]*(?:\r?\n[\s>]*)?<?")
# GitHub shows these as text. To an HTML parser they would swallow all that follows.
_FILTERED_TAG = re.compile(r"<(?:title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)>", re.I)
_JSX_ADDRESS = re.compile(r"""\b(href|src)=\{?["'`](https?://[^"'`\s]+)""")
GITHUB = Dialect()


class _Link(NamedTuple):
    shown_at: int  # A reference link is shown in one place and written in another.
    start: int
    href: str
    role: Role


def parse_markdown(text: str, dialect: Dialect = GITHUB) -> Document:
    source = as_commonmark(text, dialect)
    if dialect.mdx:
        markup, reading = _read_mdx(source)
    else:
        reading = _Reading(source)
        markup = reading.markup()
    links, anchors = reading.links, _anchors(reading, dialect)
    if markup:
        from linkcheck.documents.html import parse_html

        embedded = parse_html(markup, locate=True, components=dialect.mdx)
        links += _embedded_links(embedded, source, dialect)
        anchors += embedded.anchors
    if dialect.mdx:
        links = _with_jsx_addresses(links, reading)

    document = Document(anchors=anchors, title=next(iter(reading.headings), None))
    disabled = list(_disabled_ranges(text, reading.code + reading.indented))
    for link in sorted(links):
        ignored = any(link.shown_at in each or link.start in each for each in disabled)
        document.add(link.href, Role.IGNORED if ignored else link.role, link.start)
    return document


def heading_anchors(text: str) -> list[str]:
    return slugs.github(_Reading(as_commonmark(text, GITHUB)).headings)


class _Reading:
    """One pass over the parser's events."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.links: list[_Link] = []
        self.headings: list[str] = []
        self.named: list[str] = []  # Anchors other than those of headings.
        self.html: list[tuple[int, str]] = []
        self.code: list[tuple[int, int]] = []
        self.indented: list[tuple[int, int]] = []
        self._continuation_bytes = [match.start() for match in re.finditer(rb"[\x80-\xbf]", text.encode())]
        self._open: list[tuple[str, Any]] = []  # The links, images and code blocks around the event.
        self._heading: list[str] | None = None
        self._prose: list[tuple[str, int]] = []  # The parser splits text at any character that may be markup.
        self._reached = 0
        self._definitions: dict[str, Any] = {
            _label(label): each for label, each in pyromark.reference_definitions(text, options=_OPTIONS).items()
        }
        self._unused = dict(self._definitions)
        for event, span in pyromark.events_with_range(text, options=_OPTIONS):
            self._read(event, self._offset(span["start"]), self._offset(span["end"]))
        for definition in self._unused.values():
            start = self._address_after(self._offset(definition["span"]["start"]))
            self.links.append(_Link(start, start, definition["dest"], Role.PAGE))

    def markup(self) -> str:
        """Return the file's HTML at its own offsets, with spaces for everything else."""
        pieces, copied = [], 0
        for start, html in self.html:
            pieces += [" " * (start - copied), html]
            copied = start + len(html)
        return "".join(pieces)

    def _read(self, event: Any, start: int, end: int) -> None:
        name, value = _unpack(event)
        if name != "Text":
            self._end_prose()
        if name == "Start":
            self._start(*_unpack(value), start, end)
            self._reached = start
            return
        if name == "End":
            self._end(_unpack(value)[0], start)
        elif name in ("Text", "Code"):
            if self._heading is not None and not self._inside("Image"):
                self._heading.append(value)
            if name == "Code":
                self.code.append((start, end))
            elif not self._open:
                self._prose.append((value, start))
        elif name == "Html" or (name == "InlineHtml" and not _FILTERED_TAG.match(value)):
            self.html.append((start, _without_quote_marks(self.text[start:end], value)))
        self._reached = end

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in ("Link", "Image", "CodeBlock"):
            self._open.append((tag, details))
        if tag == "CodeBlock":
            (self.indented if details == "Indented" else self.code).append((start, end))
        elif tag == "Heading":
            self._heading = []
        elif tag == "FootnoteDefinition":
            self.named += [f"{prefix}{details}" for prefix in ("fn-", "fnref-", "fn:", "fnref:")]

    def _end(self, tag: str, start: int) -> None:
        if tag == "Heading":
            self.headings.append("".join(self._heading or ()))
            self._heading = None
        elif tag in ("Link", "Image", "CodeBlock"):
            _, details = self._open.pop()
            if tag != "CodeBlock" and not self._inside("Image"):  # An image's description is plain text.
                self._add_link(details, Role.PAGE if tag == "Link" else Role.ASSET, start)

    def _add_link(self, details: Any, role: Role, shown_at: int) -> None:
        href, style = details["dest_url"], details["link_type"]
        if style in ("Autolink", "Email"):
            start, href = shown_at + 1, f"mailto:{href}" if style == "Email" else href
        elif definition := self._definitions.get(label := _label(details["id"])):
            start = self._address_after(self._offset(definition["span"]["start"]))
            self._unused.pop(label, None)
        else:
            start = self._address_after(self._reached)
        self.links.append(_Link(shown_at, start, href, role))

    def _end_prose(self) -> None:
        pieces, self._prose = self._prose, []
        prose = "".join(piece for piece, _ in pieces)
        if "{" in prose:
            self.named += _EXPLICIT_ID.findall(prose)
        if "://" in prose or "www." in prose:
            in_file = [start + index for piece, start in pieces for index in range(len(piece))]
            self.links += [_Link(in_file[at], in_file[at], href, Role.PAGE) for href, at in bare_links(prose)]

    def _inside(self, tag: str) -> bool:
        return any(each == tag for each, _ in self._open)

    def _address_after(self, offset: int) -> int:
        opening = _BEFORE_ADDRESS.search(self.text, offset)
        return opening.end() if opening else offset

    def _offset(self, byte: int) -> int:
        return byte - bisect_left(self._continuation_bytes, byte)


def _unpack(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _without_quote_marks(written: str, html: str) -> str:
    """Blank the ">" that opens each line of a tag inside a quotation, which would close the tag."""
    lines, own_lines = written.split("\n"), html.split("\n")
    if len(lines) == 1 or len(lines) != len(own_lines):
        return written
    return "\n".join(
        own.rjust(len(line)) if line.endswith(own) else line for line, own in zip(lines, own_lines, strict=True)
    )


def _label(written: str) -> str:
    return " ".join(written.split()).casefold()


def _anchors(reading: _Reading, dialect: Dialect) -> list[str]:
    titles = [_EXPLICIT_ID.sub("", each).rstrip() if "{" in each else each for each in reading.headings]
    anchors = slugs.github(reading.headings) + reading.named
    if titles != reading.headings:
        anchors += slugs.github(titles)
    return anchors + (dialect.slugger(titles) if dialect.slugger else [])


def _read_mdx(source: str) -> tuple[str, _Reading]:
    """Read what lies between the components as Markdown, and give the components themselves as markup."""
    prose = without_jsx_lines(source)
    reading = _Reading(prose)
    for _ in range(_MAX_MDX_INDENTS):
        if reading.indented:
            reading = _Reading(unindented(reading.text, reading.indented))
    inline = reading.markup().ljust(len(source))
    merged = (whole if whole != left else tag for whole, left, tag in zip(source, prose, inline, strict=True))
    return "".join(merged).rstrip(), reading


def _embedded_links(embedded: Document, source: str, dialect: Dialect) -> Iterator[_Link]:
    for href, role, start in zip(embedded.hrefs, embedded.roles, embedded.starts, strict=True):
        if dialect.mdx and not is_absolute(href):
            # What a component makes of a relative address, or of an {expression}, only its code knows.
            in_component = source[source.rfind("<", 0, start) + 1].isupper()
            if in_component or href.startswith("{"):
                continue
        yield _Link(start, start, href, Role.RAW_PAGE if role is Role.PAGE else role)


def _with_jsx_addresses(links: list[_Link], reading: _Reading) -> list[_Link]:
    """Mend the links of components whose other properties are too odd for HTML, and so were read as text."""
    by_start = {match.start(2): match for match in _JSX_ADDRESS.finditer(reading.text)}
    return [link._replace(href=by_start[link.start][2]) if link.start in by_start else link for link in links]


def _disabled_ranges(text: str, code: list[tuple[int, int]]) -> Iterator[range]:
    disabled_at = None
    for directive in _DIRECTIVE.finditer(text):
        if any(start <= directive.start() < end for start, end in code):
            continue
        if directive[1] == "disable-next-line":
            next_line = _NEXT_LINE.match(text, directive.end())
            assert next_line
            yield range(*next_line.span())
        elif directive[1] == "disable":
            disabled_at = directive.end() if disabled_at is None else disabled_at
        elif disabled_at is not None:
            yield range(disabled_at, directive.start())
            disabled_at = None
    if disabled_at is not None:
        yield range(disabled_at, len(text))
