"""A text put together from pieces of another, which remembers where each piece came from."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from linkcheck.model.links import Span


class Splice:
    def __init__(self, pieces: Iterable[tuple[int, str]]) -> None:
        """Each piece is its offset in the original, and its text."""
        pieces = list(pieces)
        self.text = "".join(text for _, text in pieces)
        self._origins = [origin for origin, _ in pieces]
        self._starts = list(accumulate((len(text) for _, text in pieces[:-1]), initial=0))

    def origin(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._origins[piece] + offset - self._starts[piece]

    def original(self, span: Span) -> Span:
        start, end = span
        return self.origin(start), self.origin(end - 1) + 1 if end > start else self.origin(start)
