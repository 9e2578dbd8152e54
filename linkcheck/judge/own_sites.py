"""Judging a whole address under one of the repository's own sites, which that site's sources do not have."""

from typing import NamedTuple

from linkcheck.judge.verdicts import Fault, Verdict
from linkcheck.model import urls
from linkcheck.model.destinations import Miss
from linkcheck.model.doubts import UNKNOWN_SERVER, UNKNOWN_TOOL, Doubt
from linkcheck.model.reasons import Reason


class LostPage(NamedTuple):
    miss: Miss
    is_gone: bool  # git shows its file as moved or deleted.
    doubts_before: tuple[Doubt, ...] | None  # Those of the site at the revision of --since, if that had the page.


def verdict_on_a_lost_page(url: str, lost: LostPage, verdict: Verdict, last_hop: str, *, is_served: bool) -> Verdict:
    """The published site is yesterday's, so its answer proves little. Yet something else may be published there."""
    miss = lost.miss
    if lost.doubts_before is not None:
        fault = Fault(Reason.NOT_FOUND, f"{miss.message} It was there before this change.", own=True)
        return fault if set(miss.doubts) <= set(lost.doubts_before) else fault.doubted(UNKNOWN_TOOL)
    is_redirected = urls.split(last_hop).path.rstrip("/") != urls.split(url).path.rstrip("/")
    is_dead = isinstance(verdict, Fault) and verdict.reason is Reason.NOT_FOUND
    if is_dead or is_redirected or not lost.is_gone:
        return verdict
    fault = Fault(Reason.NOT_FOUND, f"{miss.message} Git shows its page as moved or deleted.", own=True)
    if is_served and not miss.doubts:
        return fault
    return fault.doubted(UNKNOWN_SERVER, "The published site may redirect it.")
