"""A spreadsheet saved as CSV. An address is a cell, whatever the separator and the quoting."""

import re
from collections import Counter
from itertools import takewhile
from urllib.parse import quote

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_delimiters
from linkcheck.documents.plain_text import addresses_in_text
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind

_SEPARATORS = "\t;,|"  # A comma comes late, since files with other separators have it in their numbers.
_QUOTED = r'"(?P<quoted>[^"]*(?:""[^"]*)*)"'
_AN_ADDRESS = re.compile(r"\s*(https?://(?:[^\r\n]*\S)?)", re.IGNORECASE)


class Spreadsheet(Format):
    name = "spreadsheet"
    kind = Kind.LIST

    def parse(self, text: str) -> Document:
        links: list[Link] = []
        for cell in re.finditer(rf" *{_QUOTED}|(?P<bare>[^{_separator_of(text)}\r\n]+)", text):
            value, start = cell[cell.lastgroup or 0], cell.start(cell.lastgroup or 0)
            whole = _AN_ADDRESS.fullmatch(value.rstrip())
            if whole and not re.search(r"\shttps?://|\s\S*\s", whole[1]):
                links.append(
                    Link(whole[1].replace('""', '"'), Role.PAGE, (start + whole.start(1), start + whole.end(1)))
                )
            elif "://" in value:
                links += addresses_in_text(value, start)
        return Document().with_links(links)

    def write(self, href: str, link: Link, spelling: str) -> str:
        return re.sub(
            r"[;,|]", lambda mark: mark[0] if mark[0] in spelling else quote(mark[0]), escape_delimiters(href)
        )


FORMAT = Spreadsheet()


def _separator_of(text: str) -> str:
    """Return "" for a file of one column. csv.Sniffer is misled by a title above the table, and by addresses."""
    rows = re.sub(_QUOTED, lambda cell: "http://" if "://" in cell[0] else "", text[:200_000]).splitlines()
    with_addresses = [each for each in rows if "://" in each]
    header = next(
        (each for each in reversed(list(takewhile(lambda row: "://" not in row, rows))) if each.strip()), None
    )
    if before := Counter(re.findall(rf"([{_SEPARATORS}]) *https?://", "\n".join(with_addresses))).most_common(1):
        return str(before[0][0])
    in_every_row = [each for each in _SEPARATORS if all(each in row for row in with_addresses)]
    in_the_header = [
        each for each in _SEPARATORS if header and each in header and any(each in row for row in with_addresses)
    ]
    likeliest = [each for each in in_the_header if each in in_every_row] or in_the_header
    return next(iter(likeliest or (in_every_row if header is None or len(with_addresses) > 1 else ())), "")
