"""The anchors that GitHub and site generators give to headings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

Slugger = Callable[[Iterable[str]], list[str]]

# Circled and squared letters are symbols to Unicode, but GitHub keeps them.
_LETTER_LIKE = re.compile("[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]")


def github(headings: Iterable[str]) -> list[str]:
    return _numbered(("".join(filter(_github_keeps, each.lower())).replace(" ", "-") for each in headings), "-")


def python_markdown(headings: Iterable[str]) -> list[str]:
    plain = (unicodedata.normalize("NFKD", each).encode("ascii", "ignore").decode() for each in headings)
    words = (re.sub(r"[^\w\s-]", "", each).strip().lower() for each in plain)
    return _numbered((re.sub(r"[-\s]+", "-", each) for each in words), "_")


def words_only(headings: Iterable[str]) -> list[str]:
    words = (re.sub(r"[^\w -]", "", each.lower()) for each in headings)
    return _numbered((each.replace(" ", "-") or "heading" for each in words), "-")


def hyphenated(headings: Iterable[str]) -> list[str]:
    """Every run of punctuation becomes one hyphen."""
    plain = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", each)) for each in headings)
    return _numbered((re.sub(r"[\W_]+", "-", each.lower()).strip("-") for each in plain), "-")


def _github_keeps(character: str) -> bool:
    category = unicodedata.category(character)
    return (
        category[0] in "LM"
        or category in ("Nd", "Nl", "Pc")
        or character in " -"
        or _LETTER_LIKE.match(character) is not None
    )


def _numbered(slugs: Iterable[str], separator: str) -> list[str]:
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for slug in slugs:
        unique = slug
        while unique in taken:
            repeats[slug] += 1
            unique = f"{slug}{separator}{repeats[slug]}"
        taken[unique] = None
    return list(taken)
