"""The verdict on a miss that is in doubt. Nothing else makes a needs-build, or turns one into an error."""

from linkcheck.judge.verdicts import Fault
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.reasons import Reason


def unless_in_doubt(fault: Fault, doubts: tuple[Doubt, ...], anchor: str = "") -> Fault:
    """`doubts` are those that reach the miss."""
    if not doubts:
        return fault
    by = doubts[0].by
    message = {
        May.ROUTES: f"Not in the sources, but {by} may make it.",
        May.ANCHORS: f"The sources have no anchor '{anchor}', but {by} may make it.",
        May.LABELS: f"Not in the sources, but {by} may define it.",
        May.LINKS: f"Where it leads depends on {by}.",
    }[doubts[0].may]
    return Fault(Reason.NEEDS_BUILD, message, own=True, about_fragment=fault.about_fragment, doubts=doubts)


def broken_by_the_change(fault: Fault, name: str) -> Fault:
    """What worked before a change and misses now was taken away by it, whatever a build might make."""
    reason = Reason.MISSING_FRAGMENT if "#" in name else Reason.NOT_FOUND
    message = "It worked before this change, and the sources no longer have it."
    return Fault(reason, message, own=True, about_fragment=fault.about_fragment)
