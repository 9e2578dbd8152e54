"""A document's links in bulk. Only findings need them as they were written, so that part is kept compressed."""

import marshal
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from linkcheck.model.destinations import Address
from linkcheck.model.links import Link, Role, Syntax

_ROLES, _SYNTAXES = tuple(Role), tuple(Syntax)
_SYNTAX = 3  # Its place among the details.
_PAGES_FOR_A_PRECEDENT = 128
_LONGEST_PRECEDENT = 30_000  # zlib looks back no further.


class PackedLinks(NamedTuple):
    own: bytes
    precedent: bytes  # Many pages share it. `own` only points to the runs of links that are here too, such as a menu.

    def hrefs(self) -> list[str]:
        hrefs: list[str] = self._columns()[0]
        return hrefs

    def hrefs_lines_and_texts(self) -> tuple[list[str], Sequence[int | None], Sequence[str | None]]:
        hrefs, *details = self._columns()
        _, lines, texts, *_ = details or [[None] * len(hrefs)] * 3
        return hrefs, lines, texts

    def unpack(self, roles: bytes, indexes: Iterable[int] | None = None) -> dict[int, Link]:
        hrefs, *details = self._columns()
        if len(details) > _SYNTAX:
            details[_SYNTAX] = list(map(_SYNTAXES.__getitem__, details[_SYNTAX]))
        return {
            index: Link(hrefs[index], _ROLES[roles[index]], *[column[index] for column in details])
            for index in (range(len(hrefs)) if indexes is None else indexes)
        }

    def _columns(self) -> Any:
        return marshal.loads(zlib.decompressobj(zdict=_expanded(self.precedent)).decompress(self.own))


class Packer:
    """Packs each page against a recent one, so that what they have in common is kept once."""

    def __init__(self) -> None:
        self._packed = 0
        self._primed = zlib.compressobj(), b""

    def pack(self, hrefs: list[str], details: Sequence[Any]) -> PackedLinks:
        """`details` are a column for each field of a Link from `span` on, as far as the parser gave them."""
        columns = marshal.dumps([hrefs, *details], 2)
        if self._packed % _PAGES_FOR_A_PRECEDENT == 0:
            model = columns[:_LONGEST_PRECEDENT]
            window = max(12, (len(model) + 1000).bit_length())  # Copying larger tables would take longest.
            self._primed = zlib.compressobj(1, wbits=window, memLevel=5, zdict=model), zlib.compress(model, 1)
        self._packed += 1
        primed, precedent = self._primed
        packer = primed.copy()
        return PackedLinks(packer.compress(columns) + packer.flush(), precedent)


def details_of(links: Sequence[Link]) -> list[Sequence[object]]:
    details: list[Any] = [*zip(*links, strict=True)][2:]
    if details:
        details[_SYNTAX] = bytes(details[_SYNTAX])  # An enum cannot be marshalled.
    return details


def details_on_the_web(lines: Sequence[int | None], texts: Sequence[str | None]) -> list[Sequence[object]]:
    return [[None] * len(lines), lines, texts]


class Links(NamedTuple):
    """A document's links, as columns in document order."""

    addresses: list[Address]
    fragments: list[str]
    roles: bytes
    written: PackedLinks


_expanded = lru_cache(16)(zlib.decompress)
