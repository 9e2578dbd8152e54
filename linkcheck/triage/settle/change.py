"""Settling doubt by --since: what resolved at that revision and misses now was taken away by the change."""

from contextlib import suppress

from linkcheck.hosts.generated import GeneratedHost
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.doubt import made_certain
from linkcheck.model.doubts import BY_A_SCRIPT, Doubt, May
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.settle.case import Case, Verdict


def by_the_change(cases: list[Case], mounts: Mounts, earlier: Earlier) -> list[Verdict]:
    return [
        case.link.href in earlier.hrefs_that_worked(mounts.name(case.place.page))
        and not any(_was_brought(each, case, earlier) for each in case.problem.fault.doubts)
        and made_certain(case.problem.fault, "It worked before this change.")
        for case in cases
    ]


def _was_brought(doubt: Doubt, case: Case, earlier: Earlier) -> bool:
    """Say whether the change itself has brought the code that casts a doubt, or has altered it."""
    host, before = case.host, earlier.mounts.find(case.host.url)
    if doubt.by == BY_A_SCRIPT or not isinstance(before, GeneratedHost):
        return doubt.by == BY_A_SCRIPT or host.files.config is not None
    if doubt.plugin and host.files.has_file(code := host.files.path(doubt.plugin)):
        with suppress(OSError):
            if before.tree.read(code) != host.tree.read(code):
                return True
    if doubt.may is May.ANCHORS:
        path = host.path_of(case.place.address)
        return doubt not in earlier.site.content_of(before.url_of(earlier.old_paths.get(path, path))).doubts
    return doubt in host.model.doubts and doubt not in before.model.doubts
