"""The name that a wrong one was most likely meant to be."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_ALIKE = 70  # Of 100.
_WORTH_A_LOOK = 50
_CANDIDATES = 100


def nearest(wrong: str, names: Iterable[str]) -> str | None:
    """Prefer a name that has gained or lost words, then one with a slip of the pen.

    Whole names are a poor measure: "index-19" is much like "index-1", and has nothing to do with it.
    """
    ranked = process.extract(
        wrong, sorted(names), scorer=fuzz.ratio, processor=str.lower, limit=_CANDIDATES, score_cutoff=_WORTH_A_LOOK
    )
    words = _words(wrong)
    for is_near in (_differ_by_whole_words, _differ_by_a_slip):
        for name, _, _ in ranked:
            if is_near(words, _words(name)):
                return name
    return None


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
    return not (left.isdigit() and right.isdigit()) and fuzz.ratio(left, right) >= _ALIKE
