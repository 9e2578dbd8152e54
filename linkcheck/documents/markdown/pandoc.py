"""The Markdown of Quarto and of R Markdown, which has Pandoc's anchors."""

import re
from bisect import bisect

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import Markdown, Parsed, parse_markdown
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import EXPLICIT_ID, Heading
from linkcheck.documents.positions import count_lines
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Syntax
from linkcheck.model.outcomes import AnchorRule

_ATTRIBUTES = re.compile(r"(?<!\s)\s*+\{[^{}]*\}\s*$")
_OWN_ID = re.compile(
    r"\{[^{}\n]{0,500}?#([\w:.-]+)|^#\| *label: *[\"']?([\w:.-]+)|^```+\{\w+[ ,]+([\w.-]+)", re.MULTILINE
)
_ADDS_TEXT = re.compile(r"\{\{< *(?:include|embed)\b|\bchild *[=:]|\basis\b|^listing:", re.MULTILINE)
_FOR_GITHUB = re.compile(r"github_document|\bformat:\s+gfm\b")
_DIV = re.compile(r"^ *:{3,}[ \t]*(.*?)[ \t\r:]*$", re.MULTILINE)
DIALECT = Dialect(math=True, spaces_in_addresses=True)


class Pandoc(Markdown):
    name = "pandoc"
    links_to_built_pages = True

    def parse(self, text: str) -> Document:
        if _FOR_GITHUB.search(text):
            return super().parse(text)
        document = as_pandoc_reads(parse_markdown(text, DIALECT), text)
        document.rule, document.line_count = AnchorRule.GITHUB, count_lines(text)
        return document


FORMAT = Pandoc(DIALECT)


def as_pandoc_reads(parsed: Parsed, text: str) -> Document:
    document, titles = parsed.document, _titles_of_boxes(parsed.headings, text)
    unnamed = (each.text for each in parsed.headings if each not in titles and not EXPLICIT_ID.search(each.text))
    document.anchors += slugs.numbered(_identifier(_ATTRIBUTES.sub("", each)) for each in unnamed)
    document.anchors += (name for found in _OWN_ID.findall(text) for name in found if name)
    document.anchors += (f"{kind}{number + 1}" for number in range(len(parsed.footnotes)) for kind in ("fn", "fnref"))
    if _ADDS_TEXT.search(text):
        document.doubts += (Doubt("what its code or its includes add", May.ANCHORS),)
    # A heading's text is a label too, in a book even another chapter's, and [@a][@b] are citations.
    return document.with_links(each for each in document.links if each.syntax is not Syntax.UNDEFINED_REFERENCE)


def _titles_of_boxes(headings: list[Heading], text: str) -> set[Heading]:
    """Return the headings that Quarto turns into the title of a callout or of a tab, which has no id."""
    titles, opened, starts = set(), [], [each.start for each in headings]
    for fence in _DIV.finditer(text):
        if fence[1]:
            opened.append(fence)
        elif opened:
            div = opened.pop()
            inside = headings[bisect(starts, div.end()) : bisect(starts, fence.start())]
            if inside and "panel-tabset" in div[1]:
                titles |= {each for each in inside if each.level == inside[0].level}
            elif inside and "callout" in div[1] and not text[div.end() : inside[0].start].strip():
                titles.add(inside[0])
    return titles


def _identifier(heading: str) -> str:
    words = re.sub(r"[^\w\s.-]", "", heading.lower()).split()
    return re.sub(r"^[\W\d_]+", "", "-".join(words)) or "section"
