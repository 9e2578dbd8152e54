"""Markdown, as GitHub renders it or in a site generator's dialect."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import cast

from linkcheck.documents import html, slugs
from linkcheck.documents.dialects import Dialect, as_commonmark
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_ampersands, escape_delimiters
from linkcheck.documents.markdown_events import EXPLICIT_ID, read_events
from linkcheck.documents.positions import count_lines
from linkcheck.documents.splice import Splice
from linkcheck.model import urls
from linkcheck.model.links import Link, Role, Span
from linkcheck.model.outcomes import AnchorRule

_DIRECTIVE = re.compile(r"(?:<!--|\{/\*)\s*linkcheck-(disable-next-line|disable|enable)\s*(?:-->|\*/\})")
_NEXT_LINE = re.compile(r"[^\r\n]*\s*[^\r\n]*")
_MAY_HOLD_LINKS = re.compile(r"=|@import|url\(", re.IGNORECASE)
_GITHUB = Dialect()


class Markdown(Format):
    name = "markdown"
    is_prose = True

    def __init__(self, dialect: Dialect = _GITHUB) -> None:
        self._dialect = dialect

    def in_dialect(self, dialect: Dialect) -> "Markdown":
        return Markdown(dialect._replace(mdx=dialect.mdx or self._dialect.mdx))

    def generously(self) -> Format:
        return self.in_dialect(Dialect(admonitions=True))

    def parse(self, text: str) -> Document:
        dialect, directives = self._dialect, list(_DIRECTIVE.finditer(text)) if "linkcheck-" in text else []
        source, tags = as_commonmark(text, dialect)
        found = read_events(source, indented_code=not dialect.mdx, with_code=bool(directives))
        titles = [each.text for each in found.headings]
        document = Document(rule=AnchorRule.GITHUB, line_count=count_lines(text), title=next(iter(titles), None))
        document.anchors = self._heading_anchors(titles) + found.explicit_ids
        document.anchors += [prefix + each for each in found.footnotes for prefix in ("fn-", "fnref-", "fn:", "fnref:")]
        if _MAY_HOLD_LINKS.search((markup := Splice(sorted(tags + found.html))).text):
            embedded = html.FORMAT.parse(markup.text, components=dialect.mdx)
            document.anchors += embedded.anchors
            found.links += self._embedded_links(embedded, markup)
        found.links.sort(key=lambda each: each[0])
        edges = _edges_of_disabled(text, directives, sorted(found.code))
        return document.with_links(
            link._replace(role=Role.IGNORED) if edges and _is_disabled(edges, shown_at, link) else link
            for shown_at, link in found.links
        )

    def write(self, href: str, link: Link, spelling: str) -> str:
        href = escape_delimiters(href).replace("|", "%7C")
        if href.count("(") != href.count(")") or ")(" in href:
            href = href.replace("(", "%28").replace(")", "%29")
        return escape_ampersands(href, always="&amp;" in spelling)

    def _heading_anchors(self, headings: list[str]) -> list[str]:
        titles = [EXPLICIT_ID.sub("", each).rstrip() if "{" in each else each for each in headings]
        anchors = slugs.github(headings) + (slugs.github(titles) if titles != headings else [])
        return anchors + (self._dialect.slugger(titles) if self._dialect.slugger else [])

    def _embedded_links(self, embedded: Document, markup: Splice) -> Iterator[tuple[int, Link]]:
        for link in embedded.links:
            if link.span is None:
                continue
            if self._dialect.mdx and not urls.is_absolute(link.href):
                # What a component makes of a relative address, or of an {expression}, only its code knows.
                in_component = markup.text[markup.text.rfind("<", 0, link.span[0]) + 1].isupper()
                if in_component or link.href.startswith("{"):
                    continue
            span = markup.original(link.span)
            yield span[0], link._replace(span=span, role=Role.RAW_PAGE if link.role is Role.PAGE else link.role)


FORMAT = Markdown()


def _edges_of_disabled(text: str, directives: list[re.Match[str]], code: list[Span]) -> list[int]:
    """Return the offsets at which checking is turned off and on again, in turn."""
    edges: list[int] = []
    for directive in directives:
        code_before = bisect_right(code, (directive.start(), len(text)))
        if code_before and directive.start() <= code[code_before - 1][1]:
            continue
        is_disabled = len(edges) % 2 == 1
        if directive[1] == ("enable" if is_disabled else "disable"):
            edges.append(max(directive.end(), *edges[-1:], 0))
        elif directive[1] == "disable-next-line" and not is_disabled:
            start, end = cast(re.Match[str], _NEXT_LINE.match(text, directive.end())).span()
            edges += [max(start, *edges[-1:], 0), end]
    return edges


def _is_disabled(edges: list[int], shown_at: int, link: Link) -> bool:
    return any(bisect_right(edges, offset) % 2 for offset in (shown_at, *(link.span or ())[:1]))
