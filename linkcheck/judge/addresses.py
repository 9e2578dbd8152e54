"""Judging an address by where it leads, whatever links to it."""

import re
from itertools import takewhile

from linkcheck.crawl.scope import Scope
from linkcheck.judge.doubt import unless_in_doubt
from linkcheck.judge.verdicts import WITHOUT_A_REQUEST, Fault, fault_in, soft_404
from linkcheck.model import logins, urls
from linkcheck.model.actions import looks_like_an_action
from linkcheck.model.destinations import Address, Miss, Unchecked
from linkcheck.model.known_hosts import may_need_a_github_login, sells_domains, shortens_addresses
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.site import Site, Trail

_PERMANENT = (301, 308)
_SAYS_NOTHING = re.compile(r"(?:index|default|home|main|start|welcome)(?:\.\w+)?|[a-z]{2}(?:[-_][a-z]{2,4})?", re.I)

Ruling = Fault | Skip | None  # None if all is well.


class AddressJudge:
    def __init__(self, site: Site, scope: Scope, accepted: frozenset[int]) -> None:
        self._site, self._scope, self._accepted = site, scope, accepted

    def ruling_on(self, address: Address, *, is_a_target: bool = False) -> Ruling:
        if isinstance(address, Miss):
            message = address.message or WITHOUT_A_REQUEST.get(address.reason, "")
            return unless_in_doubt(Fault(address.reason, message, own=True), address.doubts)
        if not isinstance(address, str):
            return address.reason if isinstance(address, Unchecked) else None
        trail = self._site.trail(address)
        if len(trail.hops) == 1:
            return self._at_the_end(trail, is_a_target)
        statuses = [each.status for hop in trail.hops if isinstance(each := self._site.outcomes.get(hop), Reply)]
        last_status, own = next(filter(None, reversed(statuses)), None), self._scope.is_own(address)
        if any(map(sells_domains, filter(urls.is_web, trail.hops))) and not sells_domains(address):
            return Fault(Reason.SOFT_404, "It redirects to a seller of domains.", own, last_status)
        if isinstance(trail.end, Reply) and trail.end.login and logins.is_sent_to_log_in(address, trail.hops[-1]):
            return Fault(Reason.BLOCKED, "It redirects to a login page.", own, last_status)
        if ruling := self._at_the_end(trail, is_a_target):
            return ruling._replace(status=ruling.status or last_status) if isinstance(ruling, Fault) else ruling
        if self._lands_on_not_found_page(trail):
            return soft_404(last_status)
        if statuses[0] and trail.fragment is None and _is_sent_home(address, trail.hops[-1]):
            return Fault(
                Reason.SOFT_404, "It redirects to a home page, so what it named may be gone.", own, last_status
            )
        if statuses[0] in _PERMANENT and statuses[0] not in self._accepted:
            if self._scope.mounts.is_in_sources(address):
                message = f"It works only through the site's redirect to {self._scope.mounts.name(trail.hops[-1])}."
                return Fault(Reason.PERMANENT_REDIRECT, message, own)
            message = f"It has moved for good ({statuses[0]}) to {permanent_hops(self._site, trail)[-1]}."
            return Fault(Reason.PERMANENT_REDIRECT, message, own, last_status)
        return None

    def _at_the_end(self, trail: Trail, is_a_target: bool) -> Ruling:
        if isinstance(trail.end, Skip):
            return trail.end
        fault = fault_in(trail.end, is_a_target or self._scope.is_own(trail.hops[-1]), self._accepted)
        if fault and fault.status == 404 and may_need_a_github_login(trail.hops[-1], self._scope.files.repository_url):
            return Fault(Reason.BLOCKED, "GitHub answers 404, which may only mean that one must sign in.", False, 404)
        return fault

    def _lands_on_not_found_page(self, trail: Trail) -> bool:
        origin = self._scope.origin_of(trail.hops[0])
        if origin is None or origin.not_found_landing is None or self._scope.is_homepage(trail.hops[0]):
            return False
        first, *later = map(urls.without_query, trail.hops)
        return origin.not_found_landing in later and origin.not_found_landing.rstrip("/") != first.rstrip("/")


def permanent_hops(site: Site, trail: Trail) -> list[str]:
    """Return where the trail's opening run of permanent redirects leads, hop by hop."""
    replies = (each for hop in trail.hops if isinstance(each := site.outcomes.get(hop), Reply))
    return [each.location for each in takewhile(lambda reply: reply.status in _PERMANENT, replies) if each.location]


def _is_sent_home(linked: str, landing: str) -> bool:
    start, end = urls.split(linked), urls.split(landing)
    names, names_at_the_end = (
        [name for name in each.path.split("/") if name and not _SAYS_NOTHING.fullmatch(name)] for each in (start, end)
    )
    is_deep = len(names) > 1 or any(re.search(r"-.*-|\.\w+$", each) for each in names)
    if not is_deep or names_at_the_end or shortens_addresses(linked) or looks_like_an_action(start.path, start.query):
        return False
    # A project that has moved from /projects/kettle to kettle.example has a home page of its own now.
    last_name = re.sub(r"\.\w+$|[\W_]", "", names[-1].lower())
    return last_name not in re.sub(r"[\W_]", "", end.host + end.query).lower()
