"""Telling old findings from new ones by the same check of a git revision."""

import os
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.doubt import broken_by_the_change
from linkcheck.judge.problems import Place, Problem
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stop
from linkcheck.options.settings import Settings
from linkcheck.triage.compare.fixed import EarlierFinding
from linkcheck.triage.compare.renames import renamed_name


class Earlier(NamedTuple):
    """The same check, run offline on a revision."""

    site: Site
    mounts: Mounts
    problems: list[Problem]
    renames: Mapping[str, str]  # Old path to new.
    stopped: Stop | None


def compare_with_revision(
    problems: list[Problem], mounts: Mounts, earlier: Earlier, settings: Settings
) -> list[EarlierFinding]:
    """Mark the old places. Return the revision's problems, as they would be called now."""
    renamed = {os.path.relpath(old): os.path.relpath(new) for old, new in earlier.renames.items()}
    name_then, name_now = earlier.mounts.name, mounts.name
    site = earlier.site
    pages = {renamed_name(name_then(url), renamed): page for url, page in site.pages.items()}

    @cache
    def links_then(page_name: str) -> set[tuple[str, str]]:
        page = pages.get(page_name)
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

    failed_then = {(name_then(place.page), place.index) for problem in earlier.problems for place in problem.places}
    urls_then = {renamed_name(name_then(url), renamed): url for url in site.pages}

    @cache
    def resolved_then(page_name: str) -> set[str]:
        """Return the hrefs of a page that led to a file in the revision."""
        page, old_name = pages.get(page_name), name_then(urls_then.get(page_name, ""))
        addresses = map(site.addresses.by_number.__getitem__, page.addresses) if page else ()
        links = enumerate(zip(page.written.hrefs() if page else (), addresses, strict=True))
        return {
            href
            for index, (href, address) in links
            if isinstance(address, str) and (old_name, index) not in failed_then
        }

    persisting = {}
    for problem in problems:
        if problem.fault.reason is Reason.NEEDS_BUILD:
            broken = [
                each for each in problem.places if each.link and each.link.href in resolved_then(name_now(each.page))
            ]
            _make_certain(problem, broken, settings)
        for place in problem.places:
            page = name_now(place.page)
            if name := moved_along.get((page, place.link and place.link.href, problem.fault.reason)):
                persisting[name] = problem.name
            anchor = place.anchor if problem.fault.about_fragment else ""
            was_there = not problem.on_disk and (place.address, anchor) in links_then(page)
            before = known.get((name or problem.name, page))
            place.new = not (was_there or (before and before.is_at_least(problem.severity)))
    return [
        EarlierFinding(
            persisting.get(each.name) or renamed_name(each.name, renamed),
            each.fault.reason,
            [(renamed_name(name_then(at.page), renamed), at.link.href if at.link else "") for at in each.places],
        )
        for each in earlier.problems
    ]


def _make_certain(problem: Problem, broken: list[Place], settings: Settings) -> None:
    fault = broken_by_the_change(problem.fault, problem.name)
    if broken and (level := settings.severity.get(fault.reason, "error")) != "ignore":
        problem.fault, problem.severity, problem.places, problem.group = fault, Severity(level), broken, None
