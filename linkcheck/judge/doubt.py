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
    by, ignored = doubts[0].by, doubts[0].ignored
    message = {
        May.ROUTES: f"This page or file is not in the sources, but {by} may generate it.",
        May.ANCHORS: f"The page's source has no anchor '{anchor}', but {by} may add it.",
        May.LABELS: f"No page defines this label, but {by} may.",
        May.LINKS: f"It may work once the site is built. That depends on {by}.",
    }[doubts[0].may]
    if ignored:
        message = f"This page or file is not in the sources. Git ignores {ignored}, so the build may generate it."
    return Fault(
        Reason.NEEDS_BUILD,
        message,
        own=True,
        about_fragment=fault.about_fragment,
        doubts=doubts,
        if_certain=(fault.reason, fault.message),
    )


def with_evidence(fault: Fault, evidence: str) -> Fault:
    """`evidence` is a clause on why the doubt stands."""
    return fault._replace(message=f"{fault.message} It is only a warning because {evidence}.")


def with_advice(fault: Fault, built_folder: str | None) -> Fault:
    if any(each.by == INTERSPHINX for each in fault.doubts):
        advice = "To be sure, run without --no-external, so that the other projects can be asked."
    elif built_folder:
        advice = f"To be sure, build the site and run 'linkcheck . {built_folder}'."
    else:
        advice = "To be sure, build the site and check that folder."
    return fault._replace(message=f"{fault.message} {advice}")


def despite_the_doubt(fault: Fault) -> Fault:
    """Return the error for a link that nothing suggests any code makes. A build may still show that it works."""
    doubt = fault.doubts[0]
    entry = f'''"{doubt.plugin}" = ["{doubt.may}"]'''
    declaring = f" If it does, add {entry} under [plugins] in linkcheck.toml." if doubt.plugin else ""
    return made_certain(fault, f"Nothing suggests that {doubt.by} adds it.{declaring}")._replace(if_doubted=fault)


def made_certain(fault: Fault, why: str) -> Fault:
    """`why` is a sentence on what has settled the doubt."""
    reason, message = fault.if_certain or (fault.reason, fault.message)
    reason = Reason.NOT_FOUND if reason is Reason.OUTSIDE_BASE else reason
    return Fault(reason, f"{message} {why}".lstrip(), own=True, about_fragment=fault.about_fragment)
