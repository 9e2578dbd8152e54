"""Tables that are drawn with lines: where they end, and what their cells hold."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width

from linkcheck.documents.rst.positions import without_margin

GRID_BORDER = r"\+-[-+]+-\+$"
SIMPLE_TOP = r"=+(?: +=+)+$"
Cell = tuple[int, list[str]]  # The index of its first line in the table, and its lines.


def table_at(lines: list[str], top: int) -> tuple[list[str], int]:
    """Return its lines, or none if it is not closed, and the index at which the page goes on."""
    if lines[top].startswith("+"):
        end = next((at for at in range(top, len(lines)) if not lines[at].startswith(("+", "|"))), len(lines))
        bottom = next((at for at in range(end - 1, top + 1, -1) if re.match(GRID_BORDER, lines[at])), None)
        return (lines[top : bottom + 1], bottom + 1) if bottom else ([], end)
    end = 0
    for at in (at for at in range(top + 1, len(lines)) if re.match(r"=[ =]*$", lines[at])):
        if len(lines[at]) != len(lines[top]):
            return [], at + 1
        if end or not any(lines[at + 1 : at + 2]):
            return lines[top : at + 1], at + 1
        end = at + 1
    return [], end or len(lines)


def cells_of(table: list[str]) -> list[Cell]:
    """A malformed table is shown as code, and has none."""
    return _in_a_grid(table) if table[0].startswith("+") else _in_columns(table)


def _in_a_grid(table: list[str]) -> list[Cell]:
    from docutils.parsers.rst.tableparser import GridTableParser, TableMarkupError
    from docutils.statemachine import StringList

    if any(len(_by_column(line)) != len(table[0]) or line[-1] not in "+|" for line in table):
        return []
    (block := StringList(table)).pad_double_width(GridTableParser.double_width_pad_char)
    try:
        _, head, body = GridTableParser().parse(block)
    except TableMarkupError:
        return []
    return [(cell[2], list(cell[3])) for row in head + body for cell in row if cell]


def _in_columns(table: list[str]) -> list[Cell]:
    """docutils has a parser for these too, but to import it loads all the rest, which slows a check of one page."""
    cells = []
    for first, lines, rule in _rows(table):
        columns = [each.span() for each in re.finditer(r"\S+", rule)]
        for (start, end), following in zip(columns, [*(start for start, _ in columns[1:]), None], strict=True):
            if following and any("".join(line[end:following]).strip() for line in lines):
                return []
            cells.append((first, without_margin(["".join(line[start:following]).rstrip() for line in lines])))
    return cells


def _rows(table: list[str]) -> Iterator[tuple[int, list[Sequence[str]], str]]:
    """A row begins with text in the first column. Its columns are those of the rule below it, or else of the top."""
    lines, width, first = list(map(_by_column, table)), table[0].index(" "), 0
    for at, line in enumerate(table):
        is_a_rule = re.match(r"-[ -]*$|=[ =]*$", line)
        if is_a_rule or line[:width].strip():
            if first:
                yield first, lines[first:at], line if is_a_rule else table[0]
            first = 0 if is_a_rule else at


def _by_column(line: str) -> Sequence[str]:
    """Return what stands in each column of the screen."""
    if line.isascii():
        return line
    columns: list[str] = []
    for character in line:
        if columns and combining(character):
            columns[-1] += character
        else:
            columns += [character, ""] if east_asian_width(character) in "WF" else [character]
    return columns
