"""reStructuredText, as GitHub renders it."""

from collections.abc import Iterator

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_ampersands, escape_delimiters
from linkcheck.documents.positions import count_lines
from linkcheck.documents.rst_outline import Outline, in_order
from linkcheck.model.links import Link
from linkcheck.model.outcomes import AnchorRule

_ADDRESSES = ("", "image", "html")  # With any other syntax, a link is a name that a generator looks up.


class ReStructuredText(Format):
    name = "rst"
    is_prose = True

    def parse(self, text: str) -> Document:
        from linkcheck.documents.rst_parser import parse_rst

        outline = parse_rst(text)
        used = {each.name for each in outline.directives}
        document = Document(
            anchors=[*slugs.github(outline.headings), *html_ids(outline)],
            headings=outline.headings,
            title=next(iter(outline.headings), None),
            rule=AnchorRule.GITHUB,
            line_count=count_lines(text),
            more_anchors_from=None
            if used.isdisjoint(("sectnum", "section-numbering"))
            else "the numbering of sections",
        )
        # Such a page is written for a tool that follows its includes, and they may define any name.
        undefined = [] if "include" in used else [each for each in outline.references if each.href not in outline.names]
        return document.with_links(in_order(outline.links + undefined))

    def write(self, href: str, link: Link, spelling: str) -> str:
        if link.syntax not in _ADDRESSES:
            return href
        href = escape_delimiters(href)
        if link.syntax == "html":
            return escape_ampersands(href, always="&amp;" in spelling)
        return f"{href[:-1]}\\_" if href.endswith("_") else href  # It would be a reference to a name.


FORMAT = ReStructuredText()


def html_ids(outline: Outline) -> Iterator[str]:
    """Yield the ids that docutils gives. Where it cannot use a name it counts, in a way that its versions differ on."""
    from docutils.nodes import make_id

    named = [make_id(each) for each in outline.headings + outline.labels]
    yield from filter(None, named + outline.ids)
    unnamed = len(named) - len(set(named) - {""})
    if unnamed or outline.ids:
        yield from (f"id{number + 1}" for number in range(len(named) + len(outline.references) + 3 * len(outline.ids)))
    yield from (f"section-{number + 1}" for number in range(named.count("")))
    yield from (each for each in slugs.numbered(filter(None, named)) if each not in outline.headings)
