"""Where the outcomes of requests are kept.

A crawl is decided by its outcomes. To resume one, it is simply run again, and the store answers the jobs
that it has seen. Nothing else about the crawl needs to be saved.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from linkcheck.documents.document import Document
from linkcheck.model.outcomes import Job, Outcome, Reply
from linkcheck.model.packed_links import Links

LinksOf = Callable[[Document, str], Links]  # Resolves the links of a page from its base.


class Lasting(NamedTuple):
    """A finding that the runs in a row since a date have had."""

    name: str
    trouble: str
    since: str
    runs: int


class Store:
    """This one keeps nothing, as for a run without --store."""

    def __init__(self) -> None:
        self.hints: list[str] = []

    def recall(self, job: Job, links_of: LinksOf) -> Outcome | None:
        return None

    def remember(self, job: Job, outcome: Outcome) -> None: ...

    def note_the_login(self, *, held: bool) -> None:
        """Progress that was made while a login was lost is a guest's, and must not be resumed."""

    def finish(self, working: Iterable[tuple[str, Reply]], *, complete: bool) -> None:
        """Keep the working external links for later runs. A complete run has no progress left to keep."""

    def history_of(self, name: str, trouble: str) -> tuple[str, int] | None:
        """Return since when, and in how many earlier runs, a finding has had this trouble."""
        return None

    def rate_limited(self) -> Counter[str]:
        """Return for how many runs in a row a rate limit has left each URL unchecked."""
        return Counter()

    def keep_histories(self, findings: Iterable[Lasting], unasked: Iterable[str], *, complete: bool) -> None:
        """After a complete run, the findings that it did not have are forgotten, except those of `unasked` URLs."""

    def close(self) -> None: ...
