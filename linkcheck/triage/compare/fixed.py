"""Which earlier findings are fixed. One that is missing from this run may merely not have been checked."""

import os
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from linkcheck.crawl.scope import Scope
from linkcheck.files.tree import look_up
from linkcheck.judge.links import Judgement
from linkcheck.model import urls
from linkcheck.model.destinations import Address, Works
from linkcheck.model.outcomes import Outcome, Reply
from linkcheck.model.paths import is_inside
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.site import Site
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings


class EarlierFinding(NamedTuple):
    """Its names are those that a report would give it now."""

    name: str
    reason: str
    links: list[tuple[str, str]]  # The page and the href of each.


class Recheck:
    """What this run can say about the links of earlier findings."""

    def __init__(self, judgement: Judgement, site: Site, scope: Scope, settings: Settings, secrets: Secrets) -> None:
        self._judgement, self._site, self._scope, self._hide = judgement, site, scope, secrets.hide
        self._name = cache(lambda url: secrets.hide(scope.mounts.name(url)))
        self._links_on = cache(self._find_links)
        self._not_looked_for = {reason for reason, level in settings.severity.items() if level == "ignore"}
        if not settings.fragments:
            self._not_looked_for.add(Reason.MISSING_FRAGMENT)
        self._checks_fragments = settings.fragments

    def fixed_among(self, earlier: Iterable[EarlierFinding]) -> list[str]:
        problems = self._judgement.problems
        names = {self._hide(each.name) for each in problems}
        if not (missing := [each for each in earlier if self._hide(each.name) not in names]):
            return []
        skipped = {self._hide(name) for name, _ in self._judgement.skipped}
        places = (place for each in problems for place in each.places)
        failing = {(self._name(place.page), self._hide(place.link.href)) for place in places if place.link}

        def is_fixed(finding: EarlierFinding) -> bool:
            links = {(self._hide(page), self._hide(href)) for page, href in finding.links}
            if not (skipped.isdisjoint((finding.name, finding.name.partition("#")[0])) and failing.isdisjoint(links)):
                return False
            return all(self._is_checked_or_gone(finding, *each) for each in links)

        return sorted({each.name for each in missing if is_fixed(each)})

    def _is_checked_or_gone(self, finding: EarlierFinding, page: str, href: str) -> bool:
        url = self._pages.get(page) or self._site.trail(page).hops[-1]
        if url not in self._site.pages:
            return self._is_gone(page)
        if (address := self._links_on(url).get(href)) is None:
            return True
        if finding.reason in self._not_looked_for:
            return False
        if finding.reason == Reason.NEEDS_BUILD and "#" in finding.name and not self._checks_fragments:
            return False
        if not isinstance(address, str):
            return isinstance(address, Works)
        end = self._site.trail(address).end
        return isinstance(end, Reply) and not (end.lacks_anchors and "#" in finding.name)

    def _is_gone(self, page: str) -> bool:
        """Say whether a page that was not read has ceased to be part of the site."""
        if not urls.is_web(page):
            path = os.path.abspath(page)
            hosts = [host for host in self._scope.mounts.hosts if is_inside(path, host.folder)]
            try:
                return bool(hosts) and look_up(hosts[0].tree, hosts[0].folder, path) is None
            except OSError:
                return False
        if (end := self._site.trail(page).end) is Skip.NOT_REACHED:
            return self._scope.is_readable(page) and self._every_page_was_read
        return _is_not_found(end)

    def _find_links(self, url: str) -> dict[str, Address]:
        page = self._site.pages[url]
        addresses = map(self._site.addresses.by_number.__getitem__, page.addresses)
        return dict(zip(map(self._hide, page.written.hrefs()), addresses, strict=True))

    @cached_property
    def _pages(self) -> dict[str, str]:
        return {self._name(url): url for url in self._site.pages}

    @cached_property
    def _every_page_was_read(self) -> bool:
        """If not, a page that the crawl did not reach may lie behind one that it did not read."""
        site, is_the_sites = self._site, self._scope.is_in_the_start_folder
        skipped = (name for name, why in self._judgement.skipped if why not in (Skip.FORM, Skip.HINT, Skip.ACTION))
        ends = (site.trail(url).end for url in site.outcomes if is_the_sites(url))
        return not (site.unread - site.identities or any(map(is_the_sites, skipped))) and all(
            isinstance(end, Skip) or _is_not_found(end) or (isinstance(end, Reply) and end.succeeded) for end in ends
        )


def _is_not_found(end: Outcome) -> bool:
    return isinstance(end, Reply) and (end.status in (404, 410) or end.soft_404)
