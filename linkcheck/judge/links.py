"""Going over every link of a site, and gathering those that are at fault or were skipped."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from linkcheck import logins, urls
from linkcheck.crawl.scope import Scope
from linkcheck.documents.parsing import kind_of_file
from linkcheck.files.generators import Owner
from linkcheck.files.mounts import Mount, unescape
from linkcheck.judge.fragments import fragment_fault
from linkcheck.judge.groups import assign_groups
from linkcheck.judge.problems import Place, Problem
from linkcheck.judge.verdicts import WITHOUT_A_REQUEST, Fault, fault_in, soft_404
from linkcheck.model import Address, Failure, Kind, Reply, Role, Unfollowed
from linkcheck.reasons import Reason, Severity, Skip, Verdict
from linkcheck.settings import Settings
from linkcheck.site import Page, Site, Trail

_PERMANENT = (301, 308)


@dataclass(slots=True)
class Tally:
    count: int
    first_page: str


class Judgement(NamedTuple):
    problems: list[Problem]
    skipped: dict[tuple[str, Skip], Tally]


def judge(site: Site, scope: Scope, settings: Settings) -> Judgement:
    court = _Court(site, scope, settings)
    endings = [court.ending_of(address) for address in site.addresses.by_number]
    anchors = [court.anchors_at(address) for address in site.addresses.by_number]
    names = site.fragments.by_number
    for url, page in site.pages.items():
        # This runs for every link of the site, so all that is not plainly fine is left to the court.
        doubts = [
            (index, endings[number])
            for index, (number, fragment) in enumerate(zip(page.addresses, page.fragments, strict=True))
            if endings[number] is not None or (fragment and names[fragment] not in anchors[number])
        ]
        if doubts:
            court.hear(url, page, doubts)
    court.hear_unlinked_documents()
    problems = sorted(court.problems.values(), key=lambda problem: problem.name)
    assign_groups(problems, site, scope)
    return Judgement(problems, court.skipped)


def permanent_hops(site: Site, trail: Trail) -> list[str]:
    """Return where the trail's opening run of permanent redirects leads, hop by hop."""
    replies = (each for hop in trail.hops if isinstance(each := site.outcomes.get(hop), Reply))
    return [each.location for each in takewhile(lambda reply: reply.status in _PERMANENT, replies) if each.location]


class _Court:
    def __init__(self, site: Site, scope: Scope, settings: Settings) -> None:
        self._site, self._scope, self._mounts = site, scope, scope.mounts
        self._accepted, self._overrides = settings.accepted_statuses, settings.severity
        self._name = cache(self._mounts.name)
        self._fragment_fault = cache(lambda address, anchor: fragment_fault(site, scope, address, anchor))
        self.problems: dict[str, Problem] = {}
        self.skipped: dict[tuple[str, Skip], Tally] = {}

    def ending_of(self, address: Address) -> Fault | Skip | None:
        """Judge an address, whatever links to it."""
        if isinstance(address, Unfollowed):
            reason = address.reason
            return reason if isinstance(reason, Skip) else Fault(reason, WITHOUT_A_REQUEST[reason], own=True)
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

    def hear(self, url: str, page: Page, doubts: list[tuple[int, Fault | Skip | None]]) -> None:
        mount, hrefs = self._mounts.find(url), cache(page.hrefs.unpack)
        for index, ending in doubts:
            address = self._site.addresses.by_number[page.addresses[index]]
            anchor = self._site.fragments.by_number[page.fragments[index]]
            linked = address if isinstance(address, str) else address.url
            if anchor and (ending is None or (isinstance(ending, Fault) and ending.verdict is Verdict.MOVED)):
                ending = self._fragment_fault(linked, anchor) or ending
            if ending is None:
                continue
            name = self._name_of(linked, anchor, ending)
            if mount and mount.is_published_site and _unchecked_beside(mount, linked, ending):
                ending = ending if urls.is_absolute(hrefs()[index]) else _outside_base(mount)
            if isinstance(ending, Skip):
                self._skip(name, ending, url)
                continue
            place = Place(url, index, hrefs()[index], linked, anchor, page.lines[index] if page.lines else None)
            if mount and mount.owner and self._only_the_build_knows(mount.owner, place, page.roles[index], ending):
                message = f"Not in the sources, but {mount.owner.generator.name} may make it. Check the built site."
                ending = Fault(Reason.NEEDS_BUILD, message, own=True)
            self._add(name, ending, place)

    def hear_unlinked_documents(self) -> None:
        """A document that was to be read, and could not be, is a problem even if nothing links to it."""
        for url in self._unread_documents():
            ending, name = self.ending_of(url), self._name(url)
            if isinstance(ending, Skip):
                self.skipped.setdefault((name, ending), Tally(1, name))
            elif ending and ending.verdict is not Verdict.MOVED and name not in self.problems:
                self._add(name, ending, Place(url, None, name, url))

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

    def _name_of(self, linked: str, anchor: str, ending: Fault | Skip) -> str:
        if not isinstance(ending, Fault) or ending.reason is not Reason.MISSING_FRAGMENT:
            return self._name(linked)
        if self._mounts.holds(linked):
            return f"{self._name(self._site.trail(linked).hops[-1])}#{unescape(anchor)}"
        return urls.resolve(f"#{anchor}", linked) or linked

    def _lands_on_not_found_page(self, trail: Trail) -> bool:
        origin = self._scope.origin_of(trail.hops[0])
        if origin is None or origin.not_found_landing is None or self._scope.is_homepage(trail.hops[0]):
            return False
        first, *later = map(urls.without_query, trail.hops)
        return origin.not_found_landing in later and origin.not_found_landing.rstrip("/") != first.rstrip("/")

    def _only_the_build_knows(self, owner: Owner, place: Place, role: int, fault: Fault) -> bool:
        if fault.reason not in (Reason.NOT_FOUND, Reason.MISSING_FRAGMENT) or urls.is_absolute(place.href):
            return False
        names_markdown = kind_of_file(urls.without_query(place.address)) is Kind.MARKDOWN
        if fault.reason is Reason.NOT_FOUND and role == Role.PAGE and names_markdown and not place.href.startswith("/"):
            mount, written = self._mounts.find(place.address), unescape(urls.without_query(place.href))
            return bool(mount and self._scope.files.owners.may_yet_find(owner, mount.path_of(place.address), written))
        return self._mounts.holds(place.address)


def _unchecked_beside(mount: Mount, linked: str, ending: Fault | Skip) -> bool:
    """Say whether a link stays on a folder's host, leaves its base path, and got no answer there."""
    unanswered = ending.verdict is Verdict.UNREACHABLE if isinstance(ending, Fault) else False
    unasked = ending in (Skip.EXTERNAL, Skip.PRIVATE_ADDRESS)
    return (unanswered or unasked) and linked.startswith(urls.origin(mount.url) + "/")


def _outside_base(mount: Mount) -> Fault:
    base = urls.split(mount.url).path
    return Fault(
        Reason.OUTSIDE_BASE, f"It leads out of {base}, where the site is published, and was not checked.", True
    )
