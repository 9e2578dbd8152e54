"""Telling which link of a source became which link of a built page."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

_NOT_A_LETTER = re.compile(r"[\W_]+")


class Traits(NamedTuple):
    """What a link keeps when its page is built."""

    target: str
    label: str  # From `label_of`, and empty if it is not known.

    def may_read_like(self, other: "Traits") -> bool:
        return self.label in other.label or other.label in self.label


def label_of(text: str | None) -> str:
    """Return a link's text without what a generator may change: case, spaces and punctuation."""
    return _NOT_A_LETTER.sub("", text or "").casefold()


def pair(built: Sequence[Traits], authored: Sequence[Traits]) -> dict[int, int]:
    """Return the index in the source for each index in the page that is beyond doubt.

    Links that are alike are paired in order, but only if the page and the source have equally many of them.
    Where a menu leads to the same target, they have not, and only the label or the links around can tell.
    """
    pairs: dict[int, int] = {}

    def pair_alike(likeness: Callable[[Traits], Hashable], *, by_neighbours: bool) -> None:
        sources = {index: index for index in pairs.values()}
        in_page = _groups(built, pairs, likeness, by_neighbours)
        for trait, in_source in _groups(authored, sources, likeness, by_neighbours).items():
            if len(in_page.get(trait, ())) == len(in_source):
                pairs.update(zip(in_page[trait], in_source, strict=True))

    for by_neighbours in (False, True):
        pair_alike(lambda link: link.label and link, by_neighbours=by_neighbours)
        pair_alike(lambda link: link.target, by_neighbours=by_neighbours)
    return pairs


def _groups(
    links: Sequence[Traits], paired: dict[int, int], likeness: Callable[[Traits], Hashable], by_neighbours: bool
) -> dict[Hashable, list[int]]:
    """Group the indexes of the links that are not paired yet. `paired` has the others' indexes in the source."""
    indexes = range(len(links))
    before, after = (_last_paired(each, paired) if by_neighbours else {} for each in (indexes, reversed(indexes)))
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, link in enumerate(links):
        if index not in paired and (trait := likeness(link)):
            groups[trait, before.get(index), after.get(index)].append(index)
    return groups


def _last_paired(indexes: Iterable[int], paired: dict[int, int]) -> dict[int, int | None]:
    found, last = {}, None
    for index in indexes:
        found[index] = last = paired.get(index, last)
    return found
