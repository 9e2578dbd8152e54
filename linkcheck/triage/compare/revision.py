"""Telling old findings from new ones by the same check of a git revision."""

import os
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

from linkcheck.judge.problems import Place
from linkcheck.judge.verdicts import is_sound
from linkcheck.model.reasons import Reason, Severity, StopReason
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.github import GitHub
from linkcheck.publishers.publisher import Location
from linkcheck.triage.compare.fixed import EarlierFinding
from linkcheck.triage.compare.renames import renamed_name, with_folders
from linkcheck.triage.survey import Survey

if TYPE_CHECKING:
    from linkcheck.files.revision import Revision


class Earlier:
    """The same check, run offline on a revision. Its pages go by the names that they have now."""

    def __init__(self, survey: Survey, revision: "Revision") -> None:
        self.survey, self.revision = survey, revision
        self.renames = {old: new for old, (new, _) in revision.renames.items()}
        # A revision may well have had nothing to read.
        self.stopped = survey.stopped if survey.stopped and survey.stopped[0] is not StopReason.START_FAILED else None
        self.old_paths = {new: old for old, new in self.renames.items()}
        self._new_names = {os.path.relpath(old): os.path.relpath(new) for old, new in self.renames.items()}
        self.pages = {self._name_now(page): page for page in survey.pages}
        # A target that the revision did not have yet is no finding of the revision's.
        self._places = [
            each for each in survey.judgement.places if each.link or each.fault.reason is not Reason.NOT_FOUND
        ]
        failing = (each for each in self._places if each.link and not is_sound(each.fault))
        self._faults = {
            (each.page, each.index): each.fault for each in failing if each.fault.reason is not Reason.PACKAGE_README
        }
        self._sure_paths = with_folders({old: new for old, (new, is_sure) in revision.renames.items() if is_sure})
        self.links_that_worked = cache(self._find_what_worked)
        self._outside_links_on = cache(self._find_outside_links)

    def file_behind(self, page_name: str, href: str, *, whatever_its_anchor: bool = False) -> str | None:
        """Return the file or folder to which a page's link led then, if it worked. Both are named as they are now."""
        target = self.links_that_worked(page_name, whatever_its_anchor).get(href)
        file = self.survey.file_of(target) if target else None
        # A folder on GitHub is its own address, although its README is what is read.
        if target and file and not isinstance(file.publisher, GitHub):
            file = self.survey.file_of(self.survey.end_of(target))
        if file is None:
            return None
        path = file.path.rstrip("/")
        return self._sure_paths.get(path, path) + ("/" if file.path.endswith("/") else "")

    def same_site(self, site: GeneratedSite) -> GeneratedSite | None:
        return next((each for each in self.survey.layout.sites if each.identity == site.identity), None)

    def mark_old(self, now: Survey) -> list[EarlierFinding]:
        """Mark the places that the revision had. Return its findings, as they would be called now."""
        known: dict[tuple[str, str], list[Severity]] = defaultdict(list)
        moved_along = {}
        for place in self._places:
            page = self._name_now(place.page)
            for name in {place.name, renamed_name(place.name, self._new_names)}:
                known[name, page].append(place.severity)
            if page != self.survey.name_of(
                place.page
            ):  # A dead relative link names another path once its file has moved.
                moved_along[page, _href(place), place.fault.reason] = place.name

        persisting = {}
        for place in now.judgement.places:
            page = now.name_of(place.page)
            if name_then := moved_along.get((page, _href(place), place.fault.reason)):
                persisting[name_then] = place.name
            # The revision was checked offline, where what has since been settled was only a warning.
            gravity = Severity.WARNING if place.was_in_doubt or place.fault.if_doubted else place.severity
            was_as_grave = any(each.is_at_least(gravity) for each in known.get((name_then or place.name, page), ()))
            anchor = place.anchor if place.fault.about_fragment else ""
            was_there = not now.is_on_disk(place.target) and (place.target, anchor) in self._outside_links_on(page)
            place.new = place.new and not (was_there or was_as_grave)

        findings: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for place in self._places:
            name = persisting.get(place.name) or renamed_name(place.name, self._new_names)
            findings[name, place.fault.reason].append((self._name_now(place.page), _href(place)))
        return [EarlierFinding(name, reason, links) for (name, reason), links in findings.items()]

    def _name_now(self, page: Location) -> str:
        return renamed_name(self.survey.name_of(page), self._new_names)

    def _find_what_worked(self, page_name: str, whatever_its_anchor: bool = False) -> dict[str, Location | None]:
        """Return where each href of a page led that worked in the revision."""
        page, worked = self.pages.get(page_name), {}
        for index, link in enumerate(self.survey.links_on(page) if page else ()):
            fault = self._faults.get((page or "", index))
            if link.is_checked and (fault is None or (whatever_its_anchor and fault.about_fragment)):
                worked[link.href] = link.target
        return worked

    def _find_outside_links(self, page_name: str) -> set[tuple[Location | None, str]]:
        links = self.survey.links_on(self.pages[page_name]) if page_name in self.pages else ()
        return {(link.target, anchor) for link in links for anchor in (link.anchor, "")}


def _href(place: Place) -> str:
    return place.link.href if place.link else ""
