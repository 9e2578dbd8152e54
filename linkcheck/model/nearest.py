"""The name that a wrong one was most likely meant to be."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Prefix

_WORTH_A_LOOK = 50  # A likeness of up to 100.
_LONG = 8  # A word of this many letters may have two slips.
_SHORTEST_STEM = 3
_ENDINGS = {"", "e", "s", "es", "y", "ies", "ed", "er", "ing", "ion", "ions", "ation", "uration", "ment"}
_CANDIDATES = 30
_COMPARED = 200


class Names:
    """Names to choose from. Among many, only those that share a rare piece with the wrong one are compared with it."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(set(names))
        self._by_piece: dict[str, list[str]] = defaultdict(list)
        self._by_lower_case: dict[str, list[str]] = defaultdict(list)
        for name in self._names:
            self._by_lower_case[name.lower()].append(name)
            for piece in _pieces(name) if len(self._names) > _COMPARED else ():
                self._by_piece[piece].append(name)

    def in_other_case(self, wrong: str) -> str | None:
        found = self._by_lower_case.get(wrong.lower(), [])
        return found[0] if len(found) == 1 else None

    def nearest(self, wrong: str) -> str | None:
        if len(self._names) <= _COMPARED:
            return nearest(wrong, self._names)
        likely: set[str] = set()
        for sharing in sorted((self._by_piece.get(each, []) for each in sorted(_pieces(wrong))), key=len):
            if len(likely) >= _COMPARED:
                break
            likely.update(sharing[:_COMPARED])
        return nearest(wrong, likely)


def nearest(wrong: str, names: Iterable[str]) -> str | None:
    """Prefer a name that has gained or lost words, then one with a slip of the pen.

    Whole names are a poor measure: "index-19" is much like "index-1", and has nothing to do with it.
    """
    ranked = list(alike(wrong, (each for each in names if each != wrong), _WORTH_A_LOOK))
    words = _words(wrong)
    for is_near in (_differ_by_whole_words, _differ_by_a_slip):
        for name in ranked:
            if is_near(words, _words(name)):
                return name
    return None


def alike(name: str, names: Iterable[str], least: int) -> Iterator[str]:
    """Yield the names that are most like one, whatever their case. `least` is a likeness of up to 100."""
    ranked = process.extract(
        name, sorted(names), scorer=fuzz.ratio, processor=str.lower, limit=_CANDIDATES, score_cutoff=least
    )
    return (each for each, _, _ in ranked)


def _pieces(name: str) -> set[str]:
    lowered = name.lower()
    return {lowered[start : start + 4] for start in range(max(len(lowered) - 3, 1))}


@lru_cache(maxsize=50_000)
def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _differ_by_whole_words(one: list[str], other: list[str]) -> bool:
    shorter, longer = sorted((one, other), key=len)
    remaining = iter(longer)
    # Without its last word, a name means something else. With one more, it is often the same heading.
    keeps_its_end = shorter is one or shorter[-1:] == longer[-1:]
    return bool(shorter) and keeps_its_end and all(word in remaining for word in shorter)


def _differ_by_a_slip(one: list[str], other: list[str]) -> bool:
    left, right = ("".join(word for word in this if word not in that) for this, that in ((one, other), (other, one)))
    if left.isdigit() and right.isdigit():
        return False
    stem = left[: Prefix.similarity(left, right)]
    if left == right or (len(stem) >= _SHORTEST_STEM and {left[len(stem) :], right[len(stem) :]} <= _ENDINGS):
        return True
    # Names that begin differently, as getData and setData do, are those of different things.
    begin_alike = stem or left[:2] == right[1::-1] or left[1:] == right or left == right[1:]
    slips = OSA.distance(left, right)
    return bool(begin_alike) and max(len(left), len(right)) > 2 and slips <= (2 if len(left) >= _LONG else 1)
