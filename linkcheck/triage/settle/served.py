"""Settling doubt by what a build serves: a folder among the targets, or the published site."""

from linkcheck.hosts.host import Host
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.doubt import made_certain
from linkcheck.judge.fragments import missing_anchor
from linkcheck.judge.verdicts import Fault
from linkcheck.model.outcomes import Failure, Reply, Want
from linkcheck.model.paths import escape
from linkcheck.model.reasons import Reason
from linkcheck.model.site import Ask, Site
from linkcheck.triage.settle.case import Case, Verdict

_NOWHERE = "linkcheck-asks-for-a-page-that-cannot-exist/"


async def by_the_built_folder(cases: list[Case], mounts: Mounts, ask: Ask) -> list[Verdict]:
    built = {each.folder: each for each in mounts.hosts if not each.holds_sources}
    folders = [built.get(case.host.files.built or "") for case in cases]
    addresses = [
        _address(folder.url if folder else None, case.route) for case, folder in zip(cases, folders, strict=True)
    ]
    answers = await ask({each: Want.ANCHORS for each in addresses if each}) if any(addresses) else Site()
    return [_in_the_build(*each, answers) for each in zip(cases, folders, addresses, strict=True)]


async def by_the_published_site(cases: list[Case], ask: Ask) -> list[Verdict]:
    """What it lacks may be deployed with this very change, so it makes nothing certain."""
    addresses = [
        None if case.host.is_gone(case.place.address) else _address(case.host.published_at, case.route)
        for case in cases
    ]
    tops = {case.host.published_at for case, address in zip(cases, addresses, strict=True) if address}
    wants = {f"{top}{_NOWHERE}": Want.STATUS for top in tops} | {each: Want.ANCHORS for each in addresses if each}
    answers = await ask(wants) if wants else Site()
    # A site that answers everything proves only the anchors that it shows.
    return [
        bool(
            address
            and _serves(answers, address)
            and (case.anchor or not _serves(answers, f"{case.host.published_at}{_NOWHERE}"))
            and not missing_anchor(answers, address, case.anchor)
        )
        for case, address in zip(cases, addresses, strict=True)
    ]


def _in_the_build(case: Case, folder: Host | None, address: str | None, answers: Site) -> Verdict:
    if folder is None:
        return False
    own_page = _address(folder.url, case.host.route_behind(case.place.page))
    if address is None:  # What the link became is checked on the built page.
        return bool(own_page and folder.has(own_page))
    if _serves(answers, address):
        if not missing_anchor(answers, address, case.anchor):
            return True
        return Fault(
            Reason.MISSING_FRAGMENT, f"The built page has no anchor '{case.anchor}'.", True, about_fragment=True
        )
    is_lacking = isinstance(answers.trail(address).end, Failure) and not case.problem.fault.about_fragment
    return is_lacking and made_certain(case.problem.fault, "The built folder lacks it too.")


def _address(top: str | None, route: str | None) -> str | None:
    return top + escape(route[1:]) if top and route else None


def _serves(answers: Site, address: str) -> bool:
    end = answers.trail(address).end
    return isinstance(end, Reply) and end.succeeded and not end.login
