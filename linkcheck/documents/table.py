"""The rows and cells of a CSV file, whatever the separator and the quoting, with the position of each cell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from linkcheck.model.links import Span

_SEPARATORS = "\t;,|"  # A comma comes late, since files with other separators have it in their numbers.
_QUOTED = r'"(?P<quoted>[^"]*(?:""[^"]*)*)"'
_SAMPLE = 200_000
_HOST = r"(?:www\.[\w.-]+(?::\d+)?|(?:[\w-]+\.)+[a-z]{2,24}(?::\d+)?(?=/)|(?:localhost|[\d.]{7,15}):\d+)"
_START = rf"(?:https?://|(?<![\w:/.@-])(?:/|{_HOST}))"
_AN_ADDRESS = re.compile(rf"(?:https?://|/(?![\s*])|{_HOST}(?![^/?#]))(?:(?!\shttps?://)[^\r\n])*", re.IGNORECASE)
_NAMES_ADDRESSES = re.compile(
    r"(?<![a-z])(?:ur[li]|link|website|address|adresse|page|path|href|loc|seite)(?:e?s)?(?![a-z])"
)
_DECLARED_SEPARATOR = re.compile(rf'"?sep=([{_SEPARATORS}])"?[\r\n]')  # As Excel reads it.


class Cell(NamedTuple):
    text: str  # As it is written, between any quotes.
    span: Span

    @property
    def value(self) -> str:
        return self.text.replace('""', '"')

    @property
    def is_an_address(self) -> bool:
        """True of a URL, with or without its scheme, and of a path."""
        return _AN_ADDRESS.fullmatch(self.text) is not None


Row = dict[int, Cell]  # The cells that are not empty, by column.


class Table(NamedTuple):
    header: dict[int, str]  # The name of each column, in lower case.
    rows: list[Row]  # All that follow it.

    @property
    def columns_named_for_addresses(self) -> set[int]:
        return {column for column, name in self.header.items() if _NAMES_ADDRESSES.search(name)}


def read_table(text: str) -> Table:
    """A title and notes may stand above the header."""
    rows = list(_rows(text, _separator_of(text)))
    above = list(takewhile(lambda row: not any(map(_has_an_address, row.values())), rows))
    if not above or len(above) == len(rows):
        return Table({}, rows)
    # A row that gives no address may come right after the header, so the header is the first that is wide enough.
    width = min(len(rows[len(above)]), max(map(len, above)))
    wide = [index for index, row in enumerate(above) if len(row) >= width]
    index = next((each for each in wide if _names_addresses(above[each]) and not _is_a_note(above[each])), wide[0])
    return Table({column: _words_of(cell.value) for column, cell in rows[index].items()}, rows[index + 1 :])


def host_in_front(address: str) -> str | None:
    """Return the host with which an address begins that has no scheme, such as www.example.com/tea."""
    match = re.match(_HOST, address, re.IGNORECASE)
    return match[0] if match else None


def _has_an_address(cell: Cell) -> bool:
    return cell.is_an_address or "://" in cell.text


def _names_addresses(row: Row) -> bool:
    return any(_NAMES_ADDRESSES.search(_words_of(cell.value)) for cell in row.values())


def _is_a_note(row: Row) -> bool:
    return next(iter(row.values())).text.startswith("#")


def _words_of(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _rows(text: str, separator: str) -> Iterator[Row]:
    after = rf"(?P<after>[{separator}\r\n]|\Z)"
    row: Row = {}
    column = 0
    for match in re.finditer(rf"(?: *{_QUOTED} *|(?P<bare>[^{separator}\r\n]*)){after}", text):
        group = "bare" if match["quoted"] is None else "quoted"
        if written := match[group].strip():
            start = match.start(group) + match[group].index(written)
            row[column] = Cell(written, (start, start + len(written)))
        column += 1
        if not separator or match["after"] != separator:
            if row:
                yield row
            row, column = {}, 0


def _separator_of(text: str) -> str:
    """Return "" for a file of one column. csv.Sniffer is misled by a title above the table, and by addresses."""
    if declared := _DECLARED_SEPARATOR.match(text):
        return declared[1]
    has_an_address = re.compile(_START, re.IGNORECASE).search
    lines = re.sub(_QUOTED, _stand_in, text[:_SAMPLE]).splitlines()
    above = [each for each in takewhile(lambda line: not has_an_address(line), lines) if each.strip()]
    header = above[-1] if above else ""
    body = list(filter(has_an_address, lines))
    in_the_body = [each for each in _SEPARATORS if any(each in line for line in body)]
    in_every_row = [each for each in in_the_body if all(each in line for line in body)]
    if in_the_header := [each for each in in_the_body if each in header]:
        return next((each for each in in_the_header if each in in_every_row), in_the_header[0])
    if "\t" in in_the_body:
        return "\t"
    if len(header.split()) <= 2 and _NAMES_ADDRESSES.search(_words_of(header)):
        return ""
    before_addresses = Counter(re.findall(rf"([{_SEPARATORS}]) *{_START}", "\n".join(body)))
    if before_addresses and 2 * before_addresses.total() >= len(body):
        return str(before_addresses.most_common(1)[0][0])
    if header and len(body) == 1:
        return ""
    # In /cups;v=1 the mark begins a parameter.
    return next((each for each in in_every_row if not all(re.search(rf"[{each}]\w+=", line) for line in body)), "")


def _stand_in(quoted: re.Match[str]) -> str:
    """Return a cell that is as good for finding the separator, and has none inside."""
    return "http://" if re.search(_START, quoted[0], re.IGNORECASE) else re.sub(r"[\W_]+", " ", quoted[0])
