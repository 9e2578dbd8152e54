"""What code that is not run may do. Generators declare doubts, and `judge.doubt` gives a miss in doubt its verdict."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from linkcheck.model.patterns import linear, matches


class May(StrEnum):
    ROUTES = "routes"  # It may add pages and files.
    ANCHORS = "anchors"
    LINKS = "links"  # It may change where a link leads.


class Doubt(NamedTuple):
    by: str  # As a sentence names it: "the plugin rss".
    may: May = May.ROUTES
    reach: str = ""  # A pattern for the start of the routes, or the anchors, that it may add.
    unless: str | None = None  # Likewise for those among them that it cannot.


BY_A_SCRIPT = "a script, since git ignores this path,"


def weigh(doubts: Iterable[Doubt], may: May, name: str) -> tuple[Doubt, ...]:
    """Return the doubts that could mend a missing route or anchor. A reach that cannot be tried takes in everything."""
    return tuple(
        each
        for each in doubts
        if each.may is may
        and (matches(each.reach, name) or linear(each.reach) is None)
        and not (each.unless and matches(each.unless, name))
    )
