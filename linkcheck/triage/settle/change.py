"""Settling doubt by --since: what resolved at that revision and misses now was taken away by the change."""

from linkcheck.judge.doubt import made_certain
from linkcheck.judge.problems import Place
from linkcheck.judge.verdicts import Fault
from linkcheck.model.doubts import BY_A_SCRIPT, UNSEEN, Doubt, May
from linkcheck.model.reasons import Reason
from linkcheck.publishers.publisher import File
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.settle.case import Case, Settled
from linkcheck.triage.survey import Survey

_WORKED = "It worked before this change."


def by_the_change(cases: list[Case], survey: Survey, earlier: Earlier) -> Settled:
    for case in cases:
        if case.link.href in earlier.links_that_worked(survey.name_of(case.place.page)):
            was_brought = any(_was_brought(each, case, earlier) for each in case.fault.doubts)
            if not was_brought:
                yield case, made_certain(case.fault, _WORKED)
            elif case.place.fault.if_doubted:  # That the page gave way to code is evidence enough.
                yield case, case.fault


def broken_by_the_change(place: Place, survey: Survey, earlier: Earlier) -> Fault | None:
    """Some faults are certain, or worth failing a run for, only if the link led to a file before the change."""
    leaves_the_base = place.fault.reason is Reason.OUTSIDE_BASE
    if not (place.link and (leaves_the_base or place.fault.doubts == (UNSEEN,))):
        return None
    if not earlier.file_behind(survey.name_of(place.page), place.link.href):
        return None
    message = "It led to a page before this change, and now leads out of the path where the site is published."
    return Fault(Reason.NOT_FOUND, message, own=True) if leaves_the_base else made_certain(place.fault, _WORKED)


def _was_brought(doubt: Doubt, case: Case, earlier: Earlier) -> bool:
    """Say whether the change itself has brought the code that casts a doubt, or has altered it."""
    site, before = case.site, earlier.same_site(case.site)
    if doubt.by == BY_A_SCRIPT or before is None:
        return doubt.by == BY_A_SCRIPT or site.sources.config is not None
    code = site.sources.path(doubt.plugin) if doubt.plugin else None
    if before.sources.text(code) != site.sources.text(code):
        return True
    if doubt.may is May.ANCHORS:
        return doubt not in earlier.survey.content_of(File(before, earlier.old_paths.get(case.path, case.path))).doubts
    return doubt in site.model.doubts and doubt not in before.model.doubts
