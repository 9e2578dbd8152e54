"""Jupyter notebooks. Their Markdown cells are read, and spans are those in the file."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from linkcheck.documents import markdown, slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.json_strings import JsonString, as_json_text, strings_in
from linkcheck.documents.markdown.dialects import blank
from linkcheck.documents.positions import count_lines
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link
from linkcheck.model.outcomes import AnchorRule

# MathJax takes these for mathematics even without dollar signs.
_LATEX = re.compile(r"\\begin\{(\w+\*?)\}(?s:(?!\\begin\{\1\}).){0,10000}?\\end\{\1\}")


class Notebook(Format):
    name = "notebook"
    is_prose = True

    def parse(self, text: str) -> Document:
        document = Document(rule=AnchorRule.GITHUB, line_count=count_lines(text))
        links: list[Link] = []
        for lines in _markdown_cells(text):
            source = _LATEX.sub(lambda latex: blank(latex[0]), "".join(each.value for each in lines))
            cell = markdown.FORMAT.parse(source)
            links += _placed_in_the_file(cell.links, lines, text)
            document.anchors += cell.anchors
            document.headings += cell.headings
        # Jupyter keeps a heading's letters and punctuation. GitHub numbers repeats across the cells.
        document.anchors[:0] = [each.replace(" ", "-") for each in document.headings] + slugs.github(document.headings)
        document.title = next(iter(document.headings), None)
        return document.with_links(links)

    def write(self, href: str, link: Link, spelling: str) -> str:
        return as_json_text(markdown.FORMAT.write(href, link, spelling))


FORMAT = Notebook()


def as_one_text(text: str) -> tuple[str, Callable[[list[Link]], Iterator[Link]]]:
    """Return the Markdown of all the cells, and what turns the spans of links in that into those in the file."""
    lines = [each for cell in _markdown_cells(text) if cell for each in (*cell[:-1], _ending_a_block(cell[-1]))]
    return "".join(each.value for each in lines), lambda links: _placed_in_the_file(links, lines, text)


def _ending_a_block(line: JsonString) -> JsonString:
    return line._replace(value=line.value + "\n\n")


def _placed_in_the_file(links: list[Link], lines: list[JsonString], text: str) -> Iterator[Link]:
    starts = list(accumulate((len(each.value) for each in lines[:-1]), initial=0))
    escapes_in = cache(lambda index: lines[index].escapes(text))
    for link in links:
        if link.span is None:
            yield link
            continue
        index = bisect_right(starts, link.span[0]) - 1
        start, end = (offset - starts[index] for offset in link.span)
        if end > len(lines[index].value):
            end = start  # An address that is split over two strings has a place, but cannot be replaced.
        yield link._replace(span=(escapes_in(index).written_at(start), escapes_in(index).written_at(end)))


def _markdown_cells(text: str) -> list[list[JsonString]]:
    types, sources = {}, defaultdict(list)
    for string in strings_in(text):
        # The format before version 4 has its cells in worksheets.
        depth = 4 if string.keys[:1] == ("worksheets",) else 2
        cell, field = string.keys[:depth], string.keys[depth : depth + 1]
        if cell[depth - 2 : depth - 1] == ("cells",) and field == ("cell_type",):
            types[cell] = string.value
        elif field == ("source",):
            sources[cell].append(string)
    if not types and not re.search(r'"(?:cells|worksheets)"\s*:', text):
        raise UnreadableError("It is JSON, but not a notebook: it has no cells.")
    return [lines for cell, lines in sources.items() if types.get(cell) == "markdown"]
