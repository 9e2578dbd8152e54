"""Going over every link of a site, and gathering those that are at fault or were skipped."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import compress, count
from typing import NamedTuple

from linkcheck.crawl.scope import Scope
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.addresses import AddressJudge, Ruling
from linkcheck.judge.fragments import fragment_fault
from linkcheck.judge.groups import assign_groups
from linkcheck.judge.lists import ListJudge
from linkcheck.judge.own_sites import Before
from linkcheck.judge.problems import ICONS, Place, Problem, severity_of
from linkcheck.judge.uses import UseJudge
from linkcheck.judge.verdicts import Fault
from linkcheck.model import urls
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Failure
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Severity, Skip, Verdict
from linkcheck.model.site import Page, Site
from linkcheck.options.settings import Settings

_LACKS_ICONS = Fault(
    Reason.MISSING_FRAGMENT,
    "Pages use icons that they do not hold. Their scripts may supply them.",
    own=True,
    at_most=Severity.WARNING,
    about_fragment=True,
)


@dataclass(slots=True)
class Tally:
    count: int
    first_page: str


class Judgement(NamedTuple):
    problems: list[Problem]
    skipped: dict[tuple[str, Skip], Tally]


def judge(site: Site, scope: Scope, settings: Settings, before: Before | None = None) -> Judgement:
    addresses, uses = AddressJudge(site, scope, settings.accepted_statuses), UseJudge(site, scope, before)
    gathered = _Gathered(site, scope, settings, uses)
    rulings = [addresses.ruling_on(address) for address in site.addresses.by_number]
    unsound = {number for number, ruling in enumerate(rulings) if ruling is not None}
    misses, lists = _FragmentMisses(site), ListJudge(site, scope, addresses, settings.site_url)
    partials = _partials(site, scope.mounts)
    for url, page in site.pages.items():
        # This runs for every link of the site, so it is left to sets and iterators.
        doubts = {*uses.suspects(url, page), *compress(count(), map(unsound.__contains__, page.addresses))}
        doubts.update(misses.on(page))
        in_a_list = lists.rulings_on(url, page)
        doubts.update(index for index, ruling in in_a_list.items() if ruling)
        if doubts and url not in partials:
            usual = {index: rulings[page.addresses[index]] for index in sorted(doubts)}
            gathered.add_links(url, page, {index: in_a_list.get(index, ruling) for index, ruling in usual.items()})
    # A document that was to be read, and could not be, is a problem even if nothing links to it.
    for url in _unread_documents(site, scope):
        gathered.add_document(url, addresses.ruling_on(url, is_a_target=True))
    in_part = {url: why for url in site.pages if (why := site.content_of(url).unreadable)}
    for url, why in (in_part | scope.files.unreadable).items():
        message = f"It could not be read: {why[0].lower()}{why[1:].rstrip('.')}."
        gathered.add_document(url, Fault(Reason.UNREADABLE, message, own=True, at_most=Severity.WARNING))
    problems = sorted(gathered.problems.values(), key=lambda problem: problem.name)
    assign_groups(problems, site, scope)
    return Judgement(problems, gathered.skipped)


class _FragmentMisses:
    """A quick sieve. What it lets through is looked at properly."""

    def __init__(self, site: Site) -> None:
        self._names = site.fragments.by_number
        self._anchors: dict[int, Collection[str]] = {}
        for number in site.linked_with_fragment:
            address = site.addresses.by_number[number]
            trail = site.trail(address) if isinstance(address, str) else None
            self._anchors[number] = site.content_of(trail.hops[-1]).anchors if trail and trail.fragment is None else ()

    def on(self, page: Page) -> list[int]:
        names, anchors, addresses, fragments = self._names, self._anchors, page.addresses, page.fragments
        return [each for each in compress(count(), fragments) if names[fragments[each]] not in anchors[addresses[each]]]


def _partials(site: Site, mounts: Mounts) -> set[str]:
    """Return the documents that are there only to be included. Their links count where they are included."""
    paths = {path for url in site.pages for path in site.content_of(url).included or ()}
    hosts = ((url, path, mounts.find(url)) for path in paths for url in mounts.urls_of(path))
    return {url for url, path, host in hosts if host and host.is_only_a_partial(path)}


def _unread_documents(site: Site, scope: Scope) -> Iterator[str]:
    yield from (url for url in scope.files.documents if url not in site.pages)
    yield from scope.dead_targets
    for url, declared in scope.sitemaps.items():
        end = site.trail(url).end
        if declared or (isinstance(end, Failure) and end.reason is not Reason.NOT_FOUND):
            yield url


class _Gathered:
    def __init__(self, site: Site, scope: Scope, settings: Settings, uses: UseJudge) -> None:
        self._site, self._mounts, self._uses, self._overrides = site, scope.mounts, uses, settings.severity
        self._name = cache(self._mounts.name)
        self._fragment_fault = cache(partial(fragment_fault, site, scope))
        self.problems: dict[str, Problem] = {}
        self.skipped: dict[tuple[str, Skip], Tally] = {}

    def add_links(self, url: str, page: Page, doubts: dict[int, Ruling]) -> None:
        links: dict[int, Link] = {}

        def link_at(index: int) -> Link:
            if not links:
                links.update(page.links(doubts))
            return links[index]

        for index, ruling in doubts.items():
            address = self._site.addresses.by_number[page.addresses[index]]
            anchor = self._site.fragments.by_number[page.fragments[index]]
            linked = address if isinstance(address, str) else address.url
            is_sound = ruling is None or (isinstance(ruling, Fault) and ruling.verdict is Verdict.MOVED)
            if anchor and is_sound and isinstance(address, str):
                ruling = self._fragment_fault(linked, anchor) or ruling
            if isinstance(address, str) or isinstance(ruling, Fault):
                ruling = self._uses.ruling_on(url, partial(link_at, index), page.roles[index], linked, ruling)
            if isinstance(ruling, Skip):
                self._skip(self._name(linked), ruling, url)
            elif ruling:
                link = link_at(index)
                name = self._name_of(linked, anchor, ruling)
                if ruling.about_fragment and self._may_be_a_scripts_icon(url, link):
                    host = self._mounts.find(url)
                    name, ruling = self._name(host.url if host else f"{urls.origin(url)}/") + ICONS, _LACKS_ICONS
                self._add(name, ruling, Place(url, index, link, linked, anchor, link.line))

    def _may_be_a_scripts_icon(self, page: str, link: Link) -> bool:
        return link.role is Role.ASSET and link.href.startswith("#") and self._site.content_of(page).has_scripts

    def add_document(self, url: str, ruling: Ruling) -> None:
        name = self._name(url)
        if isinstance(ruling, Skip):
            self.skipped.setdefault((name, ruling), Tally(1, name))
        elif ruling and ruling.verdict is not Verdict.MOVED and name not in self.problems:
            self._add(name, ruling, Place(url, 0, None, url))

    def _add(self, name: str, fault: Fault, place: Place) -> None:
        if (severity := severity_of(fault, self._overrides)) is None:
            return
        problem = self.problems.get(name)
        # One file may be certainly missing for one page, and only in doubt for another. The graver is reported.
        if problem is None or (severity.rank, fault.reason) < (problem.severity.rank, problem.fault.reason):
            on_disk = self._mounts.holds(place.address)
            redirects = [] if on_disk else list(map(self._name, self._site.trail(place.address).hops[1:]))
            problem = self.problems[name] = Problem(name, on_disk, fault, severity, redirects)
        if (severity, fault.reason) == (problem.severity, problem.fault.reason):
            problem.places.append(place)

    def _skip(self, name: str, reason: Skip, page: str) -> None:
        page_name = self._name(page)
        tally = self.skipped.get((name, reason)) or self.skipped.setdefault((name, reason), Tally(0, page_name))
        tally.count += 1
        tally.first_page = min(tally.first_page, page_name)

    def _name_of(self, linked: str, anchor: str, fault: Fault) -> str:
        if self._mounts.holds(linked):
            if fault.about_fragment:
                return f"{self._name(self._site.trail(linked).hops[-1])}#{unescape(anchor)}"
            return self._name(linked) + unescape("".join(linked.partition("#")[1:]))
        if not fault.about_fragment:
            return linked
        # The same page under another query, which lacks the anchor too, is the same fault.
        canonical = self._site.canonical_of(linked)
        is_the_same = urls.without_query(canonical) == urls.without_query(linked) and self._fragment_fault(
            canonical, anchor
        )
        return urls.resolve(f"#{anchor}", canonical if is_the_same else linked) or linked
