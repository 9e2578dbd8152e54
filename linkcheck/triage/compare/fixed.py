"""Which earlier findings are fixed. One that is missing from this run may merely not have been checked."""

import os
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from linkcheck.files.tree import look_up
from linkcheck.judge.problems import Place
from linkcheck.model import urls
from linkcheck.model.outcomes import Outcome, Reply
from linkcheck.model.paths import is_inside
from linkcheck.model.reasons import Reason, Skip
from linkcheck.options.secrets import Secrets
from linkcheck.publishers.publisher import Location
from linkcheck.triage.survey import Survey


class EarlierFinding(NamedTuple):
    """Its names are those that a report would give it now."""

    name: str
    reason: str
    links: list[tuple[str, str]]  # The page and the href of each.


class Recheck:
    """What this run can say about the links of earlier findings."""

    def __init__(self, survey: Survey, secrets: Secrets) -> None:
        self._survey, self._crawled, self._hide, settings = survey, survey.crawled, secrets.hide, survey.settings
        self._name = cache(lambda page: secrets.hide(survey.name_of(page)))
        self._checked_on = cache(self._find_what_was_checked)
        self._not_looked_for = {reason for reason, level in settings.severity.items() if level == "ignore"}
        if not settings.fragments:
            self._not_looked_for.add(Reason.MISSING_FRAGMENT)
        self._checks_fragments = settings.fragments

    def fixed_among(self, earlier: Iterable[EarlierFinding], left: list[Place], mended: list[Place]) -> list[str]:
        """`left` are the places that are still at fault, and `mended` those that --fix has written."""
        names = {self._hide(each.name) for each in left}
        if not (missing := [each for each in earlier if self._hide(each.name) not in names]):
            return []
        skipped = {self._hide(name) for name, _ in self._survey.judgement.skipped}
        failing, rewritten = (
            {(self._name(place.page), self._hide(place.link.href)) for place in places if place.link}
            for places in (left, mended)
        )

        def is_fixed(finding: EarlierFinding) -> bool:
            links = {(self._hide(page), self._hide(href)) for page, href in finding.links}
            if not (skipped.isdisjoint((finding.name, finding.name.partition("#")[0])) and failing.isdisjoint(links)):
                return False
            return all(self._is_checked_or_gone(finding, *each) for each in links - rewritten)

        return sorted({each.name for each in missing if is_fixed(each)})

    def _is_checked_or_gone(self, finding: EarlierFinding, page: str, href: str) -> bool:
        location = self._pages.get(page) or self._crawled.trail(page).hops[-1]
        if isinstance(location, str) and location not in self._crawled.pages:
            return self._is_gone(page)
        if (is_checked := self._checked_on(location).get(href)) is None:
            return True
        if finding.reason in self._not_looked_for:
            return False
        if finding.reason == Reason.NEEDS_BUILD and "#" in finding.name and not self._checks_fragments:
            return False
        return is_checked

    def _is_gone(self, page: str) -> bool:
        """Say whether a page that was not read has ceased to be part of the site."""
        if not urls.is_web(page):
            path = os.path.abspath(page)
            folders = [each for each in self._folders if is_inside(path, each)]
            try:
                return bool(folders) and look_up(self._survey.tree, max(folders), path) is None
            except OSError:
                return False
        if (end := self._crawled.trail(page).end) is Skip.NOT_REACHED:
            return (
                self._survey.crawl is not None
                and self._survey.crawl.scope.is_readable(page)
                and self._every_page_was_read
            )
        return _is_not_found(end)

    def _find_what_was_checked(self, page: Location) -> dict[str, bool]:
        return {self._hide(link.href): link.is_checked for link in self._survey.links_on(page)}

    @cached_property
    def _pages(self) -> dict[str, Location]:
        return {self._name(page): page for page in self._survey.pages}

    @cached_property
    def _folders(self) -> set[str]:
        layout = self._survey.layout
        return {each.folder for each in (*layout.mounts.all, *(file.publisher for file in layout.sources))}

    @cached_property
    def _every_page_was_read(self) -> bool:
        """If not, a page that the crawl did not reach may lie behind one that it did not read."""
        assert self._survey.crawl
        crawled, is_the_sites = self._crawled, self._survey.crawl.scope.is_in_the_start_folder
        skipped = (
            name for name, why in self._survey.judgement.skipped if why not in (Skip.FORM, Skip.HINT, Skip.ACTION)
        )
        ends = (crawled.trail(url).end for url in crawled.outcomes if is_the_sites(url))
        return not (crawled.unread - crawled.identities or any(map(is_the_sites, skipped))) and all(
            isinstance(end, Skip) or _is_not_found(end) or (isinstance(end, Reply) and end.succeeded) for end in ends
        )


def _is_not_found(end: Outcome) -> bool:
    return isinstance(end, Reply) and (end.status in (404, 410) or end.soft_404)
