"""From the lines of a block, which have lost their margin, back to offsets in the file."""

import re
from bisect import bisect_right
from itertools import accumulate

from linkcheck.documents.rst.outline import Excerpt
from linkcheck.documents.splice import Splice

_TAB_WIDTH = 8
_NOWHERE = -(2**40)
# docutils would end a line at these too, and an editor does not.
_AS_SPACES = re.compile("[\v\f\x1c\x1d\x1e\x85\u2028\u2029\0]")


class Block:
    """Lines without their indentation, their list markers or the cells beside them."""

    def __init__(self, lines: list[tuple[int, str]], has_room: bool) -> None:
        self._splice, self._has_room = Splice((origin, f"{line}\n") for origin, line in lines), has_room
        self.text = self._splice.text[:-1]

    def excerpt(self, start: int, end: int) -> Excerpt:
        if not self.text or min(span := self._splice.original((start, end))) < 0:
            return Excerpt(self.text[start:end], None)
        return Excerpt(self.text[start:end], span if self._has_room else (span[0], span[0]))

    def whole(self) -> Excerpt:
        return self.excerpt(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))


class SourceLines:
    def __init__(self, text: str, start: int) -> None:
        self._written = _AS_SPACES.sub(" ", text).splitlines(keepends=True)
        self._starts = list(accumulate(map(len, self._written), initial=start))
        self.lines = [line.expandtabs(_TAB_WIDTH).rstrip() for line in self._written]
        self.has_room = True  # False where an address of another length would break the markup.
        self._read_up_to: dict[int, int] = {}  # The cells of a row are read from left to right.

    def block(self, lines: list[str], first: int) -> Block:
        """`first` counts from 0."""
        return Block([self._find(line, first + index) for index, line in enumerate(lines)], self.has_room)

    def _find(self, part: str, index: int) -> tuple[int, str]:
        """Return the offset of a part of a line, and the part with its tabs."""
        if not 0 <= index < len(self.lines):
            return _NOWHERE, part
        line, written, part = self.lines[index], self._written[index], part.strip()
        if self.has_room and line.endswith(part):
            start = len(line) - len(part)
        else:
            start = line.find(part, self._read_up_to.get(index, 0))
        if start < 0:
            return _NOWHERE, part
        self._read_up_to[index] = end = start + len(part)
        if "\t" in written:
            columns = list(accumulate(written, _column_after, initial=0))
            start, end = bisect_right(columns, start) - 1, bisect_right(columns, end) - 1
        return self._starts[index] + start, written[start:end]


def without_margin(lines: list[str]) -> list[str]:
    margin = min([len(line) - len(line.lstrip()) for line in lines if line], default=0)
    return [line[margin:] for line in lines]


def _column_after(column: int, character: str) -> int:
    return column + _TAB_WIDTH - column % _TAB_WIDTH if character == "\t" else column + 1
