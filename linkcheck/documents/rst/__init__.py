"""reStructuredText, as GitHub renders it."""

from collections.abc import Iterator

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_ampersands, escape_delimiters
from linkcheck.documents.marks import with_marks
from linkcheck.documents.positions import count_lines
from linkcheck.documents.rst.outline import Outline, in_order
from linkcheck.model.links import Link, Syntax
from linkcheck.model.outcomes import AnchorRule

_FEW = 2


class ReStructuredText(Format):
    name = "rst"
    is_prose = True

    def parse(self, text: str) -> Document:
        from linkcheck.documents.rst.parser import parse_rst

        outline = parse_rst(text)
        document = Document(
            anchors=[*slugs.github(outline.headings), *_numbered_slugs(outline), *html_ids(outline)],
            headings=outline.headings,
            title=next(iter(outline.headings), None),
            rule=AnchorRule.GITHUB,
            line_count=count_lines(text),
        )
        return document.with_links(with_marks(text, in_order(outline.links + _undefined(outline))))

    def write(self, href: str, link: Link, spelling: str) -> str:
        if link.syntax.is_a_name or link.syntax is Syntax.UNDEFINED_REFERENCE:
            return href
        href = escape_delimiters(href)
        if link.syntax is Syntax.HTML:
            return escape_ampersands(href, always="&amp;" in spelling)
        return f"{href[:-1]}\\_" if href.endswith("_") else href  # It would be a reference to a name.


FORMAT = ReStructuredText()


def _undefined(outline: Outline) -> list[Link]:
    """A page with includes, or with many such references, is a part of a larger document that defines them."""
    used = {each.href for each in outline.references}
    missing = used - outline.names
    is_a_part = len(missing) > max(_FEW, len(used) // 3) or any(each.name == "include" for each in outline.directives)
    return [] if is_a_part else [each for each in outline.references if each.href in missing]


def _numbered_slugs(outline: Outline) -> Iterator[str]:
    """The sectnum directive puts a number before each heading. A title and a subtitle may or may not count."""
    numbering = next((each for each in outline.directives if each.name in ("sectnum", "section-numbering")), None)
    if numbering is None:
        return
    start = numbering.option("start")
    for uncounted in range(3):
        counts = [int(start) - 1 if start.isdecimal() and len(start) < 9 else 0]
        for level, heading in zip(outline.levels, outline.headings, strict=True):
            if (depth := level - uncounted) > 0:
                counts = (counts + [0] * depth)[:depth]
                counts[-1] += 1
                yield slugs.github_slug("".join(map(str, counts)) + heading)


def html_ids(outline: Outline) -> Iterator[str]:
    """Yield the ids that docutils gives. Where it cannot use a name it counts, in a way that its versions differ on."""
    from docutils.nodes import make_id

    named = [make_id(each) for each in outline.headings + outline.labels]
    yield from filter(None, named + outline.ids)
    unnamed = len(named) - len(set(named) - {""})
    if unnamed or outline.ids:
        yield from (f"id{number + 1}" for number in range(len(named) + len(outline.references) + 3 * len(outline.ids)))
    yield from (f"section-{number + 1}" for number in range(named.count("")))
