"""Remembering where hrefs lead. A site repeats its menu, so most of a page's links have been resolved before."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple, cast

from linkcheck.model import urls
from linkcheck.model.destinations import Address

_MAX_REMEMBERED = 20_000
_Known = dict[str, Address]


class KnownHere(NamedTuple):
    """What is known to one page, by how much of the page's own address an href depends on."""

    folders: list[str]  # Those above the page, the nearest first.
    in_the_folder: _Known
    in_its_parent: _Known  # Many sites give each page a folder of its own.
    in_the_site: _Known

    def recall(self, hrefs: Sequence[str]) -> list[Address]:
        """Return the address of each href. The caller fills the gaps, which `gaps_in` finds."""
        addresses = map(self.in_the_folder.get, hrefs)
        for known in filter(None, (self.in_its_parent, self.in_the_site)):
            addresses = map(known.get, hrefs, addresses)
        return cast(list[Address], list(addresses))

    def part_for(self, href: str) -> _Known:
        if href.startswith("../"):
            return self.in_its_parent
        return self.in_the_site if href.startswith(("/", "https://", "http://")) else self.in_the_folder


def gaps_in(addresses: list[Address]) -> list[int]:
    return list(compress(count(), map(not_, addresses)))


class KnownLinks:
    def __init__(self) -> None:
        self._known: dict[tuple[str, str | None, str], _Known] = defaultdict(dict)
        self._links = 0

    def around(self, base: str, mounted_at: str | None) -> KnownHere:
        if not urls.is_web(base):
            return KnownHere([], {}, {}, {})
        folders, known = urls.folders_above(base), self._known
        return KnownHere(
            folders,
            known["./", mounted_at, folders[0]],
            known["../", mounted_at, folders[:2][-1]],
            known["/", mounted_at, folders[-1]],
        )

    def forget_if_full(self, new: int) -> None:
        """Call this after each page, with the number of links that it may have added."""
        self._links += 1 + new
        if self._links > _MAX_REMEMBERED:
            self._known.clear()
            self._links = 0
