"""Judging an address by where it leads, whatever links to it."""

import re
from collections.abc import Callable

from linkcheck.crawl.scope import Scope
from linkcheck.judge.doubt import fault_of
from linkcheck.judge.verdicts import Fault, Verdict, fault_in, soft_404
from linkcheck.model import github, logins, urls
from linkcheck.model.actions import looks_like_an_action
from linkcheck.model.crawled import PERMANENT, Crawled, Trail
from linkcheck.model.destinations import Address, Miss, Unchecked
from linkcheck.model.known_hosts import sells_domains, shortens_addresses
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason, Skip

_SAYS_NOTHING = re.compile(r"(?:index|default|home|main|start|welcome)(?:\.\w+)?|[a-z]{2}(?:[-_][a-z]{2,4})?", re.I)


class AddressJudge:
    def __init__(
        self, crawled: Crawled, scope: Scope, accepted_at: Callable[[str], frozenset[int]] = lambda url: frozenset()
    ) -> None:
        self._crawled, self._scope, self._accepted_at = crawled, scope, accepted_at

    def verdict_on(self, address: Address, *, is_a_target: bool = False) -> Verdict:
        if isinstance(address, Miss):
            return fault_of(address)
        if not isinstance(address, str):
            return address.reason if isinstance(address, Unchecked) else None
        if address in self._crawled.unchanged:
            return Skip.UNCHANGED
        trail = self._crawled.trail(address)
        if len(trail.hops) == 1:
            return self._at_the_end(trail, is_a_target) or self._if_archived(address)
        statuses = [each.status for hop in trail.hops if isinstance(each := self._crawled.outcomes.get(hop), Reply)]
        last_status, own = next(filter(None, reversed(statuses)), None), self._scope.is_own(address)
        if any(map(sells_domains, filter(urls.is_web, trail.hops))) and not sells_domains(address):
            return Fault(Reason.SOFT_404, "It redirects to a page that offers the domain for sale.", own, last_status)
        if isinstance(trail.end, Reply) and trail.end.login and logins.is_sent_to_log_in(address, trail.hops[-1]):
            return Fault(Reason.BLOCKED, "It redirects to a login page.", own, last_status)
        if verdict := self._at_the_end(trail, is_a_target):
            return verdict._replace(status=verdict.status or last_status) if isinstance(verdict, Fault) else verdict
        if self._lands_on_not_found_page(trail):
            return soft_404(last_status)
        if statuses[0] and trail.fragment is None and _is_sent_home(address, trail.hops[-1]):
            return Fault(
                Reason.SOFT_404, "It redirects to a home page, so what it named may be gone.", own, last_status
            )
        if statuses[0] in PERMANENT and statuses[0] not in self._accepted_at(address):
            message = f"It has moved permanently ({statuses[0]}) to {self._crawled.permanent_hops(address)[-1]}."
            return Fault(Reason.PERMANENT_REDIRECT, message, own, last_status)
        return self._if_archived(trail.hops[-1])

    def _at_the_end(self, trail: Trail, is_a_target: bool) -> Verdict:
        if isinstance(trail.end, Skip):
            return trail.end
        url = trail.hops[-1]
        fault = fault_in(trail.end, is_a_target or self._scope.is_own(url), self._accepted_at(url))
        if fault and fault.status == 404 and self._may_need_a_github_login(url):
            return Fault(Reason.BLOCKED, "GitHub answers 404, which may only mean that one must sign in.", False, 404)
        return fault

    def _may_need_a_github_login(self, url: str) -> bool:
        if github.is_for_members(url):
            return True
        if repository := self._crawled.repositories.get(github.split(url)[0]):
            return repository.is_private
        if not github.has_the_same_owner(url, self._scope.layout.repository_url):
            return False
        front = self._crawled.trail(github.front_page_of(url) or url).end
        return not (isinstance(front, Reply) and front.succeeded)

    def _if_archived(self, url: str) -> Fault | None:
        repository = self._crawled.repositories.get(github.split(url)[0]) if self._crawled.repositories else None
        if repository and repository.is_archived:
            return Fault(
                Reason.ARCHIVED, "Its owner has archived the repository, so it is no longer maintained.", False, 200
            )
        return None

    def _lands_on_not_found_page(self, trail: Trail) -> bool:
        origin = self._scope.origin_of(trail.hops[0])
        if origin is None or origin.not_found_landing is None or self._scope.is_homepage(trail.hops[0]):
            return False
        first, *later = map(urls.without_query, trail.hops)
        return origin.not_found_landing in later and origin.not_found_landing.rstrip("/") != first.rstrip("/")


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
