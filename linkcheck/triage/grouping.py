"""From places to findings, and the one cause behind many of those, so that reports can show them as one entry."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from linkcheck.judge.problems import Place, Problem
from linkcheck.model import github, urls
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File
from linkcheck.triage.edits import mark_other_views, sizes_of_pictures
from linkcheck.triage.survey import Survey

_SMALLEST_GROUP = 3
_OF_THE_HOST = {Reason.DNS, Reason.TLS, Reason.REFUSED, Reason.TIMEOUT, Reason.CONNECTION, Reason.BLOCKED}
_OF_THE_HOST |= {Reason.RATE_LIMITED, Reason.SERVER_ERROR, Reason.OUTSIDE_BASE, Reason.SOFT_404}


def problems_among(places: list[Place], survey: Survey) -> list[Problem]:
    """Return one problem for each url, reason and severity. Its new places come first."""
    name_of, alike = cache(survey.name_of), defaultdict(list)
    for place in places:
        alike[place.name, place.severity.rank, place.fault.reason].append(place)
    problems = []
    for _, members in sorted(alike.items(), key=lambda each: each[0]):
        mark_other_views(members, survey)
        members.sort(key=lambda place: (not place.new, place.is_repeated, name_of(place.page), place.index))
        target = members[0].target
        hops = (
            survey.crawled.trail(target).hops[1:] if isinstance(target, str) and not survey.is_on_disk(target) else []
        )
        problems.append(Problem(members, survey.is_on_disk(target), list(map(name_of, hops))))
    sizes = sizes_of_pictures(problems, survey.crawled)
    other_sizes = {id(each) for others in sizes.values() for each in others}
    _find_common_causes([each for each in problems if id(each) not in other_sizes], survey)
    for picture in (each for each in problems if id(each) in sizes):
        for problem in (picture, *sizes[id(picture)]):
            problem.group = picture.group or picture.name
    return problems


def _find_common_causes(problems: list[Problem], survey: Survey) -> None:
    alive = _folders_that_work(survey) if sum(each.fault.reason is Reason.NOT_FOUND for each in problems) > 1 else set()
    groups = defaultdict(list)
    for problem in problems:
        groups[_cause(problem, survey, alive), problem.fault.reason].append(problem)
    for (cause, reason), members in groups.items():
        is_one_anchor = len({each.name.partition("#")[2] for each in members}) == 1 and members[0].fault.about_fragment
        smallest = 2 if is_one_anchor or reason is Reason.NEEDS_BUILD else _SMALLEST_GROUP
        if cause and (len(members) >= smallest or reason is Reason.REMOVED_PAGE):
            if reason is Reason.NOT_FOUND:  # The innermost folder that holds them all says most.
                cause = max(set.intersection(*(set(_folders(each.name)) for each in members)), key=len)
            for problem in members:
                problem.group = cause


def _folders_that_work(survey: Survey) -> set[str]:
    outcomes, pages = survey.crawled.outcomes.items(), survey.workspace.pages
    crawled = {urls.folder(url) for url, outcome in outcomes if isinstance(outcome, Reply) and outcome.succeeded}
    files = {*pages, *(link.end for links in pages.values() for link in links)}
    names = {*map(survey.name_of, crawled), *(each.name.rpartition("/")[0] + "/" for each in files if each)}
    return {folder for name in names for folder in _folders(name)}


def _cause(problem: Problem, survey: Survey, alive: set[str]) -> str | None:
    reason, first = problem.fault.reason, problem.places[0]
    if reason is Reason.NOT_FOUND and not problem.redirects:
        return next((folder for folder in _folders(problem.name) if folder not in alive), None)
    if first.link and first.link.role in (Role.EMPTY_SOURCE, Role.MISSING_MAP):  # It may be in a template.
        return 'src=""' if first.link.role is Role.EMPTY_SOURCE else f'usemap="{first.link.href}"'
    if reason is Reason.MISSING_FRAGMENT:
        page = first.end or survey.end_of(first.target)
        return survey.name_of(page if isinstance(page, File) else survey.crawled.canonical_of(page))
    if reason is Reason.PACKAGE_README:
        return survey.name_of(first.page)
    if reason is Reason.ARCHIVED:
        return f"{github.SITE}/{github.split((problem.redirects or [problem.name])[-1])[0]}"
    if reason is Reason.LOCAL_FILE:
        return "file:" if problem.name.startswith("file:") else urls.origin(problem.name)
    if reason is Reason.NEEDS_BUILD:
        doubt = problem.fault.doubts[0]
        return doubt.plugin or doubt.ignored or doubt.by.rstrip(",")
    if (
        reason is Reason.REMOVED_PAGE
        and isinstance(first.page, File)
        and isinstance(first.page.publisher, GeneratedSite)
    ):
        return (first.page.publisher.model.origin or "") + first.page.publisher.model.base
    if reason in _OF_THE_HOST and urls.is_web(last_hop := (problem.redirects or [problem.name])[-1]):
        return urls.origin(last_hop)
    return None


def _folders(name: str) -> Iterable[str]:
    """Yield the folders that hold a URL or a path, outermost first, without the root of a host."""
    start = len(urls.origin(name)) + 1 if urls.is_web(name) else 0
    path = urls.without_query(name) if urls.is_web(name) else name
    return (path[: index + 1] for index in range(start, len(path)) if path[index] == "/")
