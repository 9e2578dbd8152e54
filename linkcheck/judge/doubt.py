"""The verdict on a miss that is in doubt. Nothing else makes a needs-build, or turns one into an error."""

from linkcheck.judge.verdicts import WITHOUT_A_REQUEST, Fault
from linkcheck.model.destinations import Miss
from linkcheck.model.doubts import INTERSPHINX, Doubt, May
from linkcheck.model.reasons import Reason


def fault_of(miss: Miss) -> Fault:
    message = miss.message or WITHOUT_A_REQUEST.get(miss.reason, "")
    return unless_in_doubt(Fault(miss.reason, message, own=True), miss.doubts)


def unless_in_doubt(fault: Fault, doubts: tuple[Doubt, ...], anchor: str = "") -> Fault:
    """`doubts` are those that reach the miss."""
    if not doubts or doubts[0].may is None:
        return fault._replace(doubts=(*fault.doubts, *doubts))
    by = doubts[0].by
    message = {
        May.ROUTES: f"Not in the sources, but {by} may make it.",
        May.ANCHORS: f"The sources have no anchor '{anchor}', but {by} may make it.",
        May.LABELS: f"Not in the sources, but {by} may define it.",
        May.LINKS: f"Where it leads depends on {by}.",
    }[doubts[0].may]
    return Fault(
        Reason.NEEDS_BUILD,
        f"{message} {_advice(doubts[0])}",
        own=True,
        about_fragment=fault.about_fragment,
        doubts=doubts,
        if_certain=(fault.reason, fault.message),
    )


def with_evidence(fault: Fault, evidence: str) -> Fault:
    """`evidence` is a clause on why the doubt stands."""
    advice = _advice(fault.doubts[0])
    return fault._replace(
        message=f"{fault.message.removesuffix(advice)}It is only a warning because {evidence}. {advice}"
    )


def despite_the_doubt(fault: Fault) -> Fault:
    """Return the error for a link that nothing suggests any code makes. A build may still show that it works."""
    doubt = fault.doubts[0]
    declaring = f" If it does, say so for {doubt.plugin} under [plugins] in linkcheck.toml." if doubt.plugin else ""
    return made_certain(fault, f"Nothing suggests that {doubt.by} makes it.{declaring}")._replace(if_doubted=fault)


def made_certain(fault: Fault, why: str) -> Fault:
    """`why` is a sentence on what has settled the doubt."""
    reason, message = fault.if_certain or (fault.reason, fault.message)
    reason = Reason.NOT_FOUND if reason is Reason.OUTSIDE_BASE else reason
    return Fault(reason, f"{message} {why}".lstrip(), own=True, about_fragment=fault.about_fragment)


def _advice(doubt: Doubt) -> str:
    if doubt.by == INTERSPHINX:
        return "Its inventory settles that, if it may be requested."
    declaring = f", or say under [plugins] what {doubt.plugin} does" if doubt.plugin else ""
    return f"To settle that, check the built folder too{declaring}."
