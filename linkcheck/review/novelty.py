"""Marking the places that were at fault before, so that they do not fail the run."""

import os
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from linkcheck.crawl.survey import Survey
from linkcheck.judge.problems import Problem
from linkcheck.model import Unfollowed
from linkcheck.reasons import Reason, Severity
from linkcheck.redaction import Secrets

if TYPE_CHECKING:
    from linkcheck.review.baseline import Baseline


class Earlier(NamedTuple):
    """The same check, run offline on a revision."""

    survey: Survey
    problems: list[Problem]
    renames: Mapping[str, str]  # Old path to new.


def compare_with_revision(problems: list[Problem], now: Survey, earlier: Earlier) -> set[str]:
    """Mark the old places. Return the names of the revision's problems, as they would be called now."""
    renamed = {os.path.relpath(old): os.path.relpath(new) for old, new in earlier.renames.items()}
    name_then, name_now = earlier.survey.scope.mounts.name, now.scope.mounts.name
    site = earlier.survey.site
    pages = {renamed_name(name_then(url), renamed): page for url, page in site.pages.items()}

    @cache
    def links_then(page_name: str) -> set[tuple[str, str]]:
        page = pages.get(page_name)
        pairs = zip(page.addresses, page.fragments, strict=True) if page else ()
        links = [(site.addresses.by_number[each], site.fragments.by_number[fragment]) for each, fragment in pairs]
        return {(url, name) for url, anchor in links if not isinstance(url, Unfollowed) for name in (anchor, "")}

    known: dict[tuple[str, str], Severity] = {}
    moved_along = {}
    for problem in earlier.problems:
        for place in problem.places:
            page = renamed_name(name_then(place.page), renamed)
            known[problem.name, page] = known[renamed_name(problem.name, renamed), page] = problem.severity
            if page != name_then(place.page):  # A dead relative link names another path once its file has moved.
                moved_along[page, place.href, problem.fault.reason] = problem.name

    persisting = {}
    for problem in problems:
        about_fragment = problem.fault.reason is Reason.MISSING_FRAGMENT
        for place in problem.places:
            page = name_now(place.page)
            if name := moved_along.get((page, place.href, problem.fault.reason)):
                persisting[name] = problem.name
            was_there = not problem.on_disk and (place.address, place.anchor * about_fragment) in links_then(page)
            before = known.get((name or problem.name, page))
            place.new = not (was_there or (before and before.is_at_least(problem.severity)))
    return {persisting.get(each.name) or renamed_name(each.name, renamed) for each in earlier.problems}


def compare_with_baseline(problems: list[Problem], now: Survey, baseline: "Baseline", secrets: Secrets) -> set[str]:
    """Mark the old places. Return the names of the baseline's findings."""
    for problem in problems:
        for place in problem.places:
            source = os.path.relpath(place.written.path) if place.traced and place.written else None
            page = secrets.hide(now.scope.mounts.name(place.page))
            place.new &= not baseline.knows(secrets.hide(problem.name), problem.severity, page, source)
    return baseline.urls


def renamed_name(name: str, renamed: Mapping[str, str]) -> str:
    path, mark, fragment = name.partition("#")
    return renamed.get(name) or renamed.get(path, path) + mark + fragment
