"""A spreadsheet saved as CSV. An address is a cell, whatever the separator and the quoting."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import quote

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_delimiters
from linkcheck.documents.plain_text import addresses_in_text
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind

_SEPARATORS = "\t;,|"  # A comma comes late, since files with other separators have it in their numbers.
_QUOTED = r'"(?P<quoted>[^"]*(?:""[^"]*)*)"'
_START, _START_OF_A_PATH_TOO = r"https?://", r"(?:https?://|(?<![\w:/.-])/(?!/))"


class Spreadsheet(Format):
    name = "spreadsheet"
    kind = Kind.LIST

    def __init__(self, start: str = _START) -> None:
        """`start` is a pattern for how an address begins."""
        self._start = start

    def with_paths(self) -> "Spreadsheet":
        return Spreadsheet(_START_OF_A_PATH_TOO)

    def parse(self, text: str) -> Document:
        return Document().with_links(link for row in self.rows(text) for link in row)

    def rows(self, text: str) -> Iterator[list[Link]]:
        """Yield the addresses in each row that has any."""
        row: list[Link] = []
        an_address = re.compile(rf"\s*({self._start}(?:[^\r\n]*\S)?)", re.IGNORECASE)
        cells = rf" *{_QUOTED}|(?P<bare>[^{_separator_of(text, self._start)}\r\n]+)|(?P<end>[\r\n]+|\Z)"
        for cell in re.finditer(cells, text):
            value, start = cell[cell.lastgroup or 0], cell.start(cell.lastgroup or 0)
            if cell.lastgroup == "end" and row:
                yield row
                row = []
            elif (whole := an_address.fullmatch(value.rstrip())) and not re.search(r"\shttps?://", whole[1]):
                row.append(Link(whole[1].replace('""', '"'), Role.PAGE, (start + whole.start(1), start + whole.end(1))))
            elif "://" in value:
                row += addresses_in_text(value, start)

    def write(self, href: str, link: Link, spelling: str) -> str:
        return re.sub(
            r"[;,|]", lambda mark: mark[0] if mark[0] in spelling else quote(mark[0]), escape_delimiters(href)
        )


FORMAT = Spreadsheet()


def _separator_of(text: str, start: str) -> str:
    """Return "" for a file of one column. csv.Sniffer is misled by a title above the table, and by addresses."""
    has_one = re.compile(start, re.IGNORECASE).search
    rows = re.sub(_QUOTED, lambda cell: "http://" if has_one(cell[0]) else "", text[:200_000]).splitlines()
    with_addresses = list(filter(has_one, rows))
    header = next(
        (each for each in reversed(list(takewhile(lambda row: not has_one(row), rows))) if each.strip()), None
    )
    if before := Counter(re.findall(rf"([{_SEPARATORS}]) *{start}", "\n".join(with_addresses))).most_common(1):
        return str(before[0][0])
    in_every_row = [each for each in _SEPARATORS if all(each in row for row in with_addresses)]
    in_the_header = [
        each for each in _SEPARATORS if header and each in header and any(each in row for row in with_addresses)
    ]
    likeliest = [each for each in in_the_header if each in in_every_row] or in_the_header
    return next(iter(likeliest or (in_every_row if header is None or len(with_addresses) > 1 else ())), "")
