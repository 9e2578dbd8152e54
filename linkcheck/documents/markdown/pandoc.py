"""The Markdown of Quarto and of R Markdown, which has Pandoc's anchors."""

import re

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import Markdown
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Syntax

_ATTRIBUTES = re.compile(r"(?<!\s)\s*+\{[^{}]*\}\s*$")
_OWN_ID = re.compile(
    r"\{[^{}\n]{0,500}?#([\w:.-]+)|^#\| *label: *[\"']?([\w:.-]+)|^```+\{\w+[ ,]+([\w.-]+)", re.MULTILINE
)
_ADDS_TEXT = re.compile(r"\{\{< *(?:include|embed)\b|\bchild *[=:]|\basis\b|^listing:", re.MULTILINE)


class Pandoc(Markdown):
    name = "pandoc"
    links_to_built_pages = True

    def parse(self, text: str) -> Document:
        document = super().parse(text)
        titles = [_ATTRIBUTES.sub("", each) for each in document.headings]
        document.anchors += slugs.numbered(map(_identifier, titles))
        document.anchors += (name for found in _OWN_ID.findall(text) for name in found if name)
        if _ADDS_TEXT.search(text):
            document.doubts += (Doubt("what its code or its includes add", May.ANCHORS),)
        # A heading's text is a label too, in a book even another chapter's, and [@a][@b] are citations.
        return document.with_links(each for each in document.links if each.syntax is not Syntax.UNDEFINED_REFERENCE)


FORMAT = Pandoc(Dialect(math=True, spaces_in_addresses=True))


def _identifier(heading: str) -> str:
    words = re.sub(r"[^\w\s.-]", "", heading.lower()).split()
    return re.sub(r"^[\W\d_]+", "", "-".join(words)) or "section"
