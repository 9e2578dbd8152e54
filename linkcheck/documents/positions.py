"""Between offsets in a text and its lines and columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, takewhile


class Lines:
    """Lines and columns count characters from 1."""

    def __init__(self, text: str) -> None:
        if "\r" in text:
            text = text.replace("\r\n", " \n").replace("\r", "\n")
        self._starts = list(accumulate([len(line) + 1 for line in text.split("\n")[:-1]], initial=0))

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + column - 1


class Escapes:
    """From an offset in a decoded value to the offset in the text where it is written."""

    def __init__(self, start: int, escapes: Iterable[tuple[tuple[int, int], int]]) -> None:
        """Each escape is its span in the text, and the number of characters that it stands for."""
        self._offsets: list[int] = []
        self._shifts = [start]
        for (first, last), length in escapes:
            self._offsets.append(first - self._shifts[-1])
            self._shifts.append(self._shifts[-1] + last - first - length)

    def written_at(self, offset: int) -> int:
        return offset + self._shifts[bisect_left(self._offsets, offset)]


def count_lines(text: str) -> int:
    ends = text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)
    return ends if text.endswith(("\n", "\r")) or not text else ends + 1


def shared_length(one: str, other: str) -> int:
    """Return the offset at which two texts begin to differ."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
