"""Telling old findings from new ones by the same check of a git revision."""

import os
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.problems import Problem
from linkcheck.model.reasons import Severity
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stop
from linkcheck.triage.compare.fixed import EarlierFinding
from linkcheck.triage.compare.renames import renamed_name, with_folders

if TYPE_CHECKING:
    from linkcheck.files.revision import Revision


@dataclass
class Earlier:
    """The same check, run offline on a revision."""

    site: Site
    mounts: Mounts
    problems: list[Problem]
    revision: "Revision"
    stopped: Stop | None

    def __post_init__(self) -> None:
        self.renames = self.revision.renames  # Old path to new.
        self.old_paths = {new: old for old, new in self.renames.items()}
        self.new_names = {os.path.relpath(old): os.path.relpath(new) for old, new in self.renames.items()}
        self.urls = {renamed_name(self.mounts.name(url), self.new_names): url for url in self.site.pages}
        self.hrefs_that_worked = cache(self._find_what_worked)
        self._new_paths = with_folders(self.renames)
        failures = (each for each in self.problems if each.severity is not Severity.NOTICE)
        self._faults = {(place.page, place.index): each.fault for each in failures for place in each.places}

    def file_behind(self, page_name: str, href: str, *, whatever_its_anchor: bool = False) -> str | None:
        """Return the file or folder to which a page's link led then, if it worked. Both are named as they are now."""
        address = self.hrefs_that_worked(page_name, whatever_its_anchor).get(href, "")
        if (host := self.mounts.find(address)) is None:
            return None
        # A folder on GitHub is its own address, although its README is what is read.
        path = host.path_of(
            address if isinstance(host, GitHubHost) and "?" not in address else self.site.trail(address).hops[-1]
        )
        return self._new_paths.get(path.rstrip("/"), path.rstrip("/")) + ("/" if path.endswith("/") else "")

    def _find_what_worked(self, page_name: str, whatever_its_anchor: bool = False) -> dict[str, str]:
        """Return the address to which each href of a page led in the revision. The page is named as it is now."""
        if (url := self.urls.get(page_name)) is None:
            return {}
        page = self.site.pages[url]
        links = enumerate(
            zip(page.written.hrefs(), map(self.site.addresses.by_number.__getitem__, page.addresses), strict=True)
        )
        return {
            href: to
            for index, (href, to) in links
            if isinstance(to, str)
            if (fault := self._faults.get((url, index))) is None or (whatever_its_anchor and fault.about_fragment)
        }


def compare_with_revision(problems: list[Problem], mounts: Mounts, earlier: Earlier) -> list[EarlierFinding]:
    """Mark the old places. Return the revision's problems, as they would be called now."""
    renamed, site, name_then, name_now = earlier.new_names, earlier.site, earlier.mounts.name, mounts.name

    @cache
    def links_then(page_name: str) -> set[tuple[str, str]]:
        page = site.pages.get(earlier.urls.get(page_name, ""))
        pairs = zip(page.addresses, page.fragments, strict=True) if page else ()
        links = [(site.addresses.by_number[each], site.fragments.by_number[fragment]) for each, fragment in pairs]
        return {(url, name) for url, anchor in links if isinstance(url, str) for name in (anchor, "")}

    known: dict[tuple[str, str], Severity] = {}
    moved_along = {}
    for problem in earlier.problems:
        for place in problem.places:
            page = renamed_name(name_then(place.page), renamed)
            known[problem.name, page] = known[renamed_name(problem.name, renamed), page] = problem.severity
            if page != name_then(place.page):  # A dead relative link names another path once its file has moved.
                moved_along[page, place.link and place.link.href, problem.fault.reason] = problem.name

    persisting = {}
    for problem in problems:
        # The revision was checked offline, where what has since been settled was only a warning.
        gravity = Severity.WARNING if problem.was_in_doubt else problem.severity
        for place in problem.places:
            page = name_now(place.page)
            if name := moved_along.get((page, place.link and place.link.href, problem.fault.reason)):
                persisting[name] = problem.name
            anchor = place.anchor if problem.fault.about_fragment else ""
            was_there = not problem.on_disk and (place.address, anchor) in links_then(page)
            before = known.get((name or problem.name, page))
            place.new = not (was_there or (before and before.is_at_least(gravity)))
    return [
        EarlierFinding(
            persisting.get(each.name) or renamed_name(each.name, renamed),
            each.fault.reason,
            [(renamed_name(name_then(at.page), renamed), at.link.href if at.link else "") for at in each.places],
        )
        for each in earlier.problems
    ]
