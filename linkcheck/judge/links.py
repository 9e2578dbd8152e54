"""Going over every link of a site, and gathering those that are at fault or were skipped."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from linkcheck.crawl.scope import Scope
from linkcheck.hosts.host import Host
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.fragments import fragment_fault
from linkcheck.judge.groups import assign_groups
from linkcheck.judge.problems import Place, Problem
from linkcheck.judge.verdicts import WITHOUT_A_REQUEST, Fault, fault_in, soft_404
from linkcheck.model import logins, urls
from linkcheck.model.links import Address, Unfollowed
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Severity, Skip, Verdict
from linkcheck.model.site import Page, Site, Trail
from linkcheck.options.settings import Settings

_PERMANENT = (301, 308)


@dataclass(slots=True)
class Tally:
    count: int
    first_page: str


class Judgement(NamedTuple):
    problems: list[Problem]
    skipped: dict[tuple[str, Skip], Tally]


def judge(site: Site, scope: Scope, settings: Settings) -> Judgement:
    judging = _Judge(site, scope, settings)
    verdicts = [judging.verdict_on(address) for address in site.addresses.by_number]
    anchors = [judging.anchors_at(address) for address in site.addresses.by_number]
    names = site.fragments.by_number
    partials = _partials(site, scope.mounts)
    for url, page in site.pages.items():
        # This runs for every link of the site, so all that is not plainly fine is looked at afterwards.
        doubts = [
            (index, verdicts[number])
            for index, (number, fragment) in enumerate(zip(page.addresses, page.fragments, strict=True))
            if verdicts[number] is not None or (fragment and names[fragment] not in anchors[number])
        ]
        if doubts and url not in partials:
            judging.add_links(url, page, doubts)
    judging.add_unread_documents()
    problems = sorted(judging.problems.values(), key=lambda problem: problem.name)
    assign_groups(problems, site, scope)
    return Judgement(problems, judging.skipped)


def _partials(site: Site, mounts: Mounts) -> set[str]:
    """Return the documents that are there only to be included. Their links count where they are included."""
    including = {url: included for url in site.pages if (included := site.content_of(url).included)}
    paths = {path for included in including.values() for path in included}
    return {
        url
        for path in paths
        for url in mounts.urls_of(path)
        if (host := mounts.find(url)) and host.is_only_a_partial(path)
    }


def permanent_hops(site: Site, trail: Trail) -> list[str]:
    """Return where the trail's opening run of permanent redirects leads, hop by hop."""
    replies = (each for hop in trail.hops if isinstance(each := site.outcomes.get(hop), Reply))
    return [each.location for each in takewhile(lambda reply: reply.status in _PERMANENT, replies) if each.location]


class _Judge:
    def __init__(self, site: Site, scope: Scope, settings: Settings) -> None:
        self._site, self._scope, self._mounts = site, scope, scope.mounts
        self._accepted, self._overrides = settings.accepted_statuses, settings.severity
        self._name = cache(self._mounts.name)
        self._fragment_fault = cache(lambda address, anchor: fragment_fault(site, scope, address, anchor))
        self.problems: dict[str, Problem] = {}
        self.skipped: dict[tuple[str, Skip], Tally] = {}

    def verdict_on(self, address: Address) -> Fault | Skip | None:
        """Judge an address, whatever links to it."""
        if isinstance(address, Unfollowed):
            if (reason := address.reason) is None:
                return None
            return (
                reason
                if isinstance(reason, Skip)
                else Fault(reason, address.message or WITHOUT_A_REQUEST[reason], own=True)
            )
        trail = self._site.trail(address)
        if isinstance(trail.end, Skip):
            return trail.end
        fault = fault_in(trail.end, self._scope.is_own(trail.hops[-1]), self._accepted)
        if len(trail.hops) == 1:
            return fault
        statuses = [each.status for hop in trail.hops if isinstance(each := self._site.outcomes[hop], Reply)]
        last_status = next(filter(None, reversed(statuses)), None)
        if isinstance(trail.end, Reply) and trail.end.login and logins.is_sent_to_log_in(address, trail.hops[-1]):
            return Fault(Reason.BLOCKED, "It redirects to a login page.", self._scope.is_own(address), last_status)
        if fault:
            return fault._replace(status=fault.status or last_status)
        if self._lands_on_not_found_page(trail):
            return soft_404(last_status)
        if statuses[0] in _PERMANENT and statuses[0] not in self._accepted:
            message = f"It has moved for good ({statuses[0]}) to {permanent_hops(self._site, trail)[-1]}."
            return Fault(Reason.PERMANENT_REDIRECT, message, self._scope.is_own(address), last_status)
        return None

    def anchors_at(self, address: Address) -> Collection[str]:
        trail = self._site.trail(address) if isinstance(address, str) else None
        if trail and trail.fragment is None and isinstance(trail.end, Reply) and trail.end.content:
            return trail.end.content.anchors
        return ()

    def add_links(self, url: str, page: Page, doubts: list[tuple[int, Fault | Skip | None]]) -> None:
        host, links = self._mounts.find(url), cache(lambda: page.links(index for index, _ in doubts))
        for index, verdict in doubts:
            address = self._site.addresses.by_number[page.addresses[index]]
            anchor = self._site.fragments.by_number[page.fragments[index]]
            linked = address if isinstance(address, str) else address.url
            if (
                anchor
                and isinstance(address, str)
                and (verdict is None or (isinstance(verdict, Fault) and verdict.verdict is Verdict.MOVED))
            ):
                verdict = self._fragment_fault(linked, anchor) or verdict
            if verdict is None:
                continue
            name = self._name_of(linked, anchor, verdict)
            if host and host.site_url and _unchecked_beside(host, linked, verdict):
                verdict = verdict if urls.is_absolute(links()[index].href) else _outside_base(host)
            if isinstance(verdict, Skip):
                self._skip(name, verdict, url)
                continue
            self._add(name, verdict, Place(url, index, links()[index], linked, anchor, links()[index].line))

    def add_unread_documents(self) -> None:
        """A document that was to be read, and could not be, is a problem even if nothing links to it."""
        for url in self._unread_documents():
            verdict, name = self.verdict_on(url), self._name(url)
            if isinstance(verdict, Skip):
                self.skipped.setdefault((name, verdict), Tally(1, name))
            elif verdict and verdict.verdict is not Verdict.MOVED and name not in self.problems:
                self._add(name, verdict, Place(url, 0, None, url))

    def _unread_documents(self) -> Iterator[str]:
        yield from (url for url in self._scope.files.documents if url not in self._site.pages)
        for url, declared in self._scope.sitemaps.items():
            end = self._site.trail(url).end
            if declared or (isinstance(end, Failure) and end.reason is not Reason.NOT_FOUND):
                yield url

    def _add(self, name: str, fault: Fault, place: Place) -> None:
        if (level := self._overrides.get(fault.reason, fault.severity)) == "ignore":
            return
        severity, problem = Severity(level), self.problems.get(name)
        # One file may be certainly missing for one page, and only in doubt for another. The graver is reported.
        if problem is None or (severity.rank, fault.reason) < (problem.severity.rank, problem.fault.reason):
            on_disk = self._mounts.holds(place.address)
            redirects = [] if on_disk else list(map(self._name, self._site.trail(place.address).hops[1:]))
            problem = self.problems[name] = Problem(name, on_disk, fault, severity, redirects)
        if (severity, fault.reason) == (problem.severity, problem.fault.reason):
            problem.places.append(place)

    def _skip(self, name: str, reason: Skip, page: str) -> None:
        tally = self.skipped.setdefault((name, reason), Tally(0, self._name(page)))
        tally.count += 1
        tally.first_page = min(tally.first_page, self._name(page))

    def _name_of(self, linked: str, anchor: str, verdict: Fault | Skip) -> str:
        if not isinstance(verdict, Fault) or not verdict.about_fragment:
            fragment = unescape("".join(linked.partition("#")[1:])) if self._mounts.holds(linked) else ""
            return self._name(linked) + fragment
        if self._mounts.holds(linked):
            return f"{self._name(self._site.trail(linked).hops[-1])}#{unescape(anchor)}"
        return urls.resolve(f"#{anchor}", linked) or linked

    def _lands_on_not_found_page(self, trail: Trail) -> bool:
        origin = self._scope.origin_of(trail.hops[0])
        if origin is None or origin.not_found_landing is None or self._scope.is_homepage(trail.hops[0]):
            return False
        first, *later = map(urls.without_query, trail.hops)
        return origin.not_found_landing in later and origin.not_found_landing.rstrip("/") != first.rstrip("/")


def _unchecked_beside(host: Host, linked: str, verdict: Fault | Skip) -> bool:
    """Say whether a link stays on a folder's host, leaves its base path, and got no answer there."""
    unanswered = verdict.verdict is Verdict.UNREACHABLE if isinstance(verdict, Fault) else False
    unasked = verdict in (Skip.EXTERNAL, Skip.PRIVATE_ADDRESS)
    return (unanswered or unasked) and linked.startswith(urls.origin(host.url) + "/")


def _outside_base(host: Host) -> Fault:
    base = urls.split(host.url).path
    return Fault(
        Reason.OUTSIDE_BASE, f"It leads out of {base}, where the site is published, and was not checked.", True
    )
