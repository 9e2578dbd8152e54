"""Settling doubt by what a build serves: a folder among the targets, or the published site."""

from linkcheck.crawl.run import Crawl
from linkcheck.judge.addresses import AddressJudge
from linkcheck.judge.doubt import made_certain
from linkcheck.judge.fragments import missing_anchor
from linkcheck.judge.verdicts import Fault, is_sound
from linkcheck.model import urls
from linkcheck.model.outcomes import Failure, Reply, Want
from linkcheck.model.paths import escape
from linkcheck.model.reasons import Reason
from linkcheck.publishers.static import StaticFolder
from linkcheck.triage.settle.case import Case, Settled
from linkcheck.triage.survey import Survey

_NOWHERE = "linkcheck-asks-for-a-page-that-cannot-exist/"


def by_the_built_folder(cases: list[Case], survey: Survey) -> Settled:
    built = {each.folder: each for each in survey.mounts.all if isinstance(each, StaticFolder)}
    with_folders = [(case, built[case.site.sources.built]) for case in cases if case.site.sources.built in built]
    addresses = [_address(folder.url, case.route) for case, folder in with_folders]
    answers = survey.ask(dict.fromkeys(filter(None, addresses), Want.ANCHORS)) if any(addresses) else None
    for (case, folder), address in zip(with_folders, addresses, strict=True):
        if address is None or answers is None:  # What the link became is checked on the built page.
            page = survey.file_of(case.place.page)
            own_page = _address(folder.url, case.site.route_behind(page.path) if page else None)
            if own_page and folder.answers(own_page):
                yield case, None
        elif _serves(answers, address, folder.url):
            message = f"The built page has no anchor '{case.anchor}'."
            lacks_it = missing_anchor(answers.crawled, address, case.anchor)
            yield case, Fault(Reason.MISSING_FRAGMENT, message, True, about_fragment=True) if lacks_it else None
        elif isinstance(answers.crawled.trail(address).end, Failure) and not case.fault.about_fragment:
            yield case, made_certain(case.fault, "The built folder lacks it too.")


def by_the_published_site(cases: list[Case], survey: Survey) -> Settled:
    """What it lacks may be deployed with this very change, so it makes nothing certain."""
    asked = []
    for case in cases:
        top, address = case.site.published_at, _address(case.site.published_at, case.route)
        if top and address and not case.site.is_gone(case.path):
            asked.append((case, top, address))
    if not asked:
        return
    wants = {top + _NOWHERE: Want.STATUS for _, top, _ in asked} | {address: Want.ANCHORS for *_, address in asked}
    answers = survey.ask(wants)
    for case, top, address in asked:
        # A site that may answer everything proves only the anchors that it shows.
        probe = answers.crawled.trail(top + _NOWHERE).end
        has_real_404s = isinstance(probe, Reply) and probe.status in (404, 410)
        is_proof = _serves(answers, address, top) and (case.anchor or has_real_404s)
        if is_proof and not missing_anchor(answers.crawled, address, case.anchor):
            yield case, None


def _address(top: str | None, route: str | None) -> str | None:
    return top + escape(route[1:]) if top and route else None


def _serves(answers: Crawl, address: str, top: str) -> bool:
    hops, end, _ = answers.crawled.trail(address)
    if not (isinstance(end, Reply) and end.succeeded):
        return False
    homes = {urls.identity(top), urls.identity(f"{top}index.html"), f"{urls.origin(top)}/"}
    is_sent_home = urls.identity(urls.without_query(hops[-1])) in homes and urls.identity(address) not in homes
    return not is_sent_home and is_sound(AddressJudge(answers.crawled, answers.scope).verdict_on(address))
