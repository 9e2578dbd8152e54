"""The anchors that GitHub and site generators give to headings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

_NOT_IN_A_WORD = re.compile(r"[^\w -]")
# Circled and squared letters are symbols to Unicode, but GitHub keeps them.
_LETTER_LIKE = re.compile("[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]")


def github(headings: Iterable[str]) -> list[str]:
    return numbered(map(github_slug, headings))


def github_slug(heading: str) -> str:
    lowered = heading.lower()
    kept = _NOT_IN_A_WORD.sub("", lowered) if lowered.isascii() else "".join(filter(_github_keeps, lowered))
    return kept.replace(" ", "-")


def hyphenated(headings: Iterable[str]) -> list[str]:
    """Every run of punctuation becomes one hyphen."""
    plain = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", each)) for each in headings)
    return numbered((re.sub(r"[\W_]+", "-", each.lower()).strip("-") for each in plain), "-")


@cache
def _github_keeps(character: str) -> bool:
    category = unicodedata.category(character)
    return (
        category[0] in "LM"
        or category in ("Nd", "Nl", "Pc")
        or character in " -"
        or _LETTER_LIKE.match(character) is not None
    )


def numbered(slugs: Iterable[str], separator: str = "-") -> list[str]:
    """Tell repeats apart: x, x-1, x-2."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for slug in slugs:
        unique = slug
        while unique in taken:
            repeats[slug] += 1
            unique = f"{slug}{separator}{repeats[slug]}"
        taken[unique] = None
    return list(taken)
