"""Markdown, as GitHub renders it or in a site generator's dialect."""

import re
from collections.abc import Iterator
from html import unescape as unescape_entities
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote

from linkcheck.documents import marks, slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_ampersands, escape_delimiters
from linkcheck.documents.markdown.dialects import Dialect, as_commonmark
from linkcheck.documents.markdown.events import EXPLICIT_ID, Heading, read_events
from linkcheck.documents.positions import count_lines
from linkcheck.documents.splice import Splice
from linkcheck.model import urls
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.outcomes import AnchorRule

_MAY_HOLD_LINKS = re.compile(r"=|@import|url\(", re.IGNORECASE)
_COMPONENT = re.compile(r"(</?)[A-Z]")
_HTML_HEADING = re.compile(
    r"(?is)<!--.*?(?:-->|$)|<h(?P<level>[1-6])\b[^<>]*>(?P<words>(?:(?!<h[1-6]).){0,3000}?)</h[1-6]"
)
_HOLDS_ONLY_TEXT = re.compile(
    r"(?i)<(?P<end>/)?(?P<name>script|style|iframe|title|textarea|noembed|noframes|plaintext)(?=[\s/>])"
)
_NAME = re.compile(r"""<[a-z]\w*(?:\s[^<>]{0,500}?)?\sname\s*=\s*["']?([^\s"'<>]+)""")  # On GitHub it is an anchor.
_TAG_NAME = re.compile(r"<([\w.]+)")
_IN_MARKDOWN = {Role.PAGE: Role.RAW_PAGE, Role.FRAME: Role.RAW_PAGE, Role.IMAGE: Role.ASSET, Role.CODE: Role.ASSET}
_GITHUB = Dialect(math=True, html_headings=True)


class Parsed(NamedTuple):
    document: Document  # Its anchors are only the ids in its HTML, since each Host makes its own of the rest.
    headings: list[Heading]
    explicit_ids: list[str]  # Each {#id}, wherever it stands.
    footnotes: list[str]
    html: str  # All its tags.


def parse_markdown(text: str, dialect: Dialect) -> Parsed:
    directives = list(marks.IN_MARKDOWN.finditer(text)) if "check-" in text else []
    source, tags = as_commonmark(text, dialect)
    found = read_events(source, dialect, with_code=bool(directives))
    markup = Splice(sorted(tags + found.html))
    if dialect.html_headings:
        found.headings = sorted([*found.headings, *_html_headings(markup, text)])
    titles = [each.text for each in found.headings]
    document = Document(headings=titles, title=next(iter(titles), None))
    if _MAY_HOLD_LINKS.search(markup.text):
        from linkcheck.documents import html

        has_components = dialect.mdx or dialect.components
        # Under its own name, a component such as <Link> or <Title> would be parsed as the HTML element.
        renamed = _COMPONENT.sub(r"\1q", markup.text) if has_components else markup.text
        embedded = html.FORMAT.parse(_without_open_ends(renamed), components=has_components)
        document.anchors = embedded.anchors
        found.links += _embedded_links(embedded, markup, has_components)
    found.links.sort(key=lambda each: each[0])
    found.links = _without_stand_ins(found.links, text)
    edges = marks.edges_of_disabled(text, directives, sorted(found.code))
    document.with_links(
        link._replace(role=Role.IGNORED) if edges and marks.is_disabled(edges, link, shown_at) else link
        for shown_at, link in found.links
    )
    return Parsed(document, found.headings, found.explicit_ids, found.footnotes, markup.text)


class Markdown(Format):
    name = "markdown"
    is_prose = True

    def __init__(self, dialect: Dialect = _GITHUB) -> None:
        self._dialect = dialect

    def generously(self) -> Format:
        return Markdown(self._dialect._replace(admonitions=True))

    def in_a_wiki(self) -> Format:
        return Markdown(self._dialect._replace(wiki_links=True))

    def parse(self, text: str) -> Document:
        document, _, explicit_ids, footnotes, tags = parse_markdown(text, self._dialect)
        titles = [EXPLICIT_ID.sub("", each).rstrip() if "{" in each else each.strip() for each in document.headings]
        document.anchors[:0] = slugs.github(document.headings)
        document.anchors += explicit_ids + _NAME.findall(tags)
        document.anchors += [prefix + each for each in footnotes for prefix in ("fn-", "fnref-", "fn:", "fnref:")]
        document.headings, document.rule, document.line_count = titles, AnchorRule.GITHUB, count_lines(text)
        # What a component makes of a relative address, only its code knows.
        return document.with_links(
            each for each in document.links if each.syntax is not Syntax.COMPONENT or urls.is_absolute(each.href)
        )

    def write(self, href: str, link: Link, spelling: str) -> str:
        if link.syntax is Syntax.WIKI:
            return re.sub(r"[\[\]|]", lambda mark: quote(mark[0]), href)
        href = escape_delimiters(href).replace("|", "%7C")
        if href.count("(") != href.count(")") or ")(" in href:
            href = href.replace("(", "%28").replace(")", "%29")
        return escape_ampersands(href, always="&amp;" in spelling)


FORMAT = Markdown()


def _without_stand_ins(links: list[tuple[int, Link]], text: str) -> list[tuple[int, Link]]:
    """The all-contributors bot writes its table anew each time, with #kind-name where it has no page to link to."""
    start, end = text.find("ALL-CONTRIBUTORS-LIST:START"), text.find("ALL-CONTRIBUTORS-LIST:END")
    return [
        (at, link._replace(role=Role.TEMPLATE) if 0 <= start < at < end and link.href.startswith("#") else link)
        for at, link in links
    ]


def _without_open_ends(markup: str) -> str:
    """To an HTML parser, all that follows a <script> or an <iframe /> that is never closed would be its text."""
    tags = list(_HOLDS_ONLY_TEXT.finditer(markup))
    pairs = pairwise(sorted(tags, key=lambda each: each["name"].lower()))
    closed = {tag.start() for tag, after in pairs if after["end"] and after["name"].lower() == tag["name"].lower()}
    return _HOLDS_ONLY_TEXT.sub(
        lambda tag: tag[0] if tag["end"] or tag.start() in closed else "<embed".ljust(len(tag[0])), markup
    )


def _html_headings(markup: Splice, text: str) -> Iterator[Heading]:
    for tags in _HTML_HEADING.finditer(markup.text):
        if tags["level"]:  # Between its tags there may be Markdown, which the markup lacks.
            written = text[markup.origin(tags.start("words") - 1) + 1 : markup.origin(tags.end("words"))]
            shown = unescape_entities(re.sub(r"<[^<>]*>", "", written))
            yield Heading(markup.origin(tags.start()), int(tags["level"]), shown, written)


def _embedded_links(embedded: Document, markup: Splice, has_components: bool) -> Iterator[tuple[int, Link]]:
    for link in embedded.links:
        if link.span is None or (has_components and "{}" in link.href):
            continue
        tag = _TAG_NAME.match(markup.text, max(markup.text.rfind("<", 0, link.span[0]), 0)) if has_components else None
        component = tag[1] if tag and tag[1][0].isupper() else ""
        span, syntax = markup.original(link.span), Syntax.COMPONENT if component else Syntax.HTML
        yield (
            span[0],
            link._replace(span=span, syntax=syntax, role=_IN_MARKDOWN.get(link.role, link.role), component=component),
        )
