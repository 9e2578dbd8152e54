"""A spreadsheet saved as CSV. An address is a cell, and each row that gives none is counted."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_delimiters
from linkcheck.documents.plain_text import addresses_in_text, on_the_lines_at
from linkcheck.documents.table import Row, read_table
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind


class Spreadsheet(Format):
    name = "spreadsheet"
    kind = Kind.LIST

    def __init__(self, *, has_paths: bool = False) -> None:
        self._has_paths = has_paths

    def with_paths(self) -> Format:
        return Spreadsheet(has_paths=True)

    def parse(self, text: str) -> Document:
        table, links, gaps = read_table(text), [], []
        named = table.columns_named_for_addresses
        named = {column for row in table.rows for column in named & row.keys() if row[column].is_an_address}
        for row in table.rows:
            found = list(self._links_in(row, named))
            links += found
            if not found:
                gaps.append(next(iter(row.values())).span[0])
        document = Document().with_links(links)
        if links and gaps:
            document.unreadable = on_the_lines_at(gaps, text, "no URL", self._has_paths)
        return document

    def _links_in(self, row: Row, named: set[int]) -> Iterator[Link]:
        """A whole URL counts anywhere. What only resembles one counts where the header does not speak against it."""
        for column, cell in row.items():
            if not cell.is_an_address:
                yield from addresses_in_text(cell.text, cell.span[0])
                continue
            is_a_path = cell.text.startswith("/") and not cell.text.startswith("//")
            is_expected = column in named or (is_a_path and not named)
            if re.match("https?://", cell.text, re.IGNORECASE) or (is_expected and (self._has_paths or not is_a_path)):
                yield Link(cell.value, Role.PAGE, cell.span)

    def write(self, href: str, link: Link, spelling: str) -> str:
        return re.sub(
            r"[;,|]", lambda mark: mark[0] if mark[0] in spelling else quote(mark[0]), escape_delimiters(href)
        )


FORMAT = Spreadsheet()
