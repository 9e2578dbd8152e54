"""Tables that are drawn with lines: where they end, and what their cells hold."""

import re

GRID_BORDER = r"\+-[-+]+-\+$"
SIMPLE_TOP = r"=+(?: +=+)+$"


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


def cells_of(table: list[str]) -> list[tuple[int, list[str]]]:
    """Return the lines of each cell, with the index of the first. A malformed table is shown as code, and has none."""
    from docutils.parsers.rst import tableparser
    from docutils.statemachine import StringList
    from docutils.utils import strip_combining_chars

    block, is_a_grid = StringList(table), table[0].startswith("+")
    block.pad_double_width(tableparser.TableParser.double_width_pad_char)
    if is_a_grid and any(len(strip_combining_chars(line)) != len(table[0]) or line[-1] not in "+|" for line in block):
        return []
    try:
        _, head, body = (tableparser.GridTableParser if is_a_grid else tableparser.SimpleTableParser)().parse(block)
    except tableparser.TableMarkupError:
        return []
    return [(cell[2], list(cell[3])) for row in head + body for cell in row if cell]
