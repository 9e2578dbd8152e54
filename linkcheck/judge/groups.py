"""Finding the one cause behind many problems, so that reports can show them as one entry."""

from collections import defaultdict
from collections.abc import Iterable

from linkcheck.crawl.scope import Scope
from linkcheck.judge.problems import Problem
from linkcheck.model import urls
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason
from linkcheck.model.site import Site

_SMALLEST_GROUP = 3
_OF_THE_HOST = {Reason.DNS, Reason.TLS, Reason.REFUSED, Reason.TIMEOUT, Reason.CONNECTION, Reason.BLOCKED}
_OF_THE_HOST |= {Reason.RATE_LIMITED, Reason.SERVER_ERROR, Reason.OUTSIDE_BASE, Reason.SOFT_404}


def assign_groups(problems: list[Problem], site: Site, scope: Scope) -> None:
    if len(problems) < 2:
        return
    working = (url for url, outcome in site.outcomes.items() if isinstance(outcome, Reply) and outcome.succeeded)
    alive = {each for url in set(map(urls.folder, working)) for each in _folders(scope.mounts.name(url))}
    causes = [_cause(problem, site, scope, alive) for problem in problems]
    groups = defaultdict(list)
    for problem, cause in zip(problems, causes, strict=True):
        groups[cause, problem.fault.reason].append(problem)
    for (cause, reason), members in groups.items():
        is_one_anchor = len({each.name.partition("#")[2] for each in members}) == 1 and members[0].fault.about_fragment
        if cause and len(members) >= (2 if is_one_anchor or reason is Reason.NEEDS_BUILD else _SMALLEST_GROUP):
            if reason is Reason.NOT_FOUND:  # The innermost folder that holds them all says most.
                shared = set.intersection(*(set(_folders(each.name)) for each in members))
                cause = max(shared, key=len)
            for problem in members:
                problem.group = cause


def _cause(problem: Problem, site: Site, scope: Scope, alive: set[str]) -> str | None:
    reason = problem.fault.reason
    if reason is Reason.NOT_FOUND and not problem.redirects:
        return next((folder for folder in _folders(problem.name) if folder not in alive), None)
    if reason is Reason.MISSING_FRAGMENT:
        return scope.mounts.name(site.canonical_of(site.trail(problem.places[0].address).hops[-1]))
    if reason is Reason.PACKAGE_README:
        return scope.mounts.name(problem.places[0].page)
    if reason is Reason.LOCAL_FILE:
        return "file:" if problem.name.startswith("file:") else urls.origin(problem.name)
    if reason is Reason.NEEDS_BUILD:
        return problem.fault.doubts[0].plugin or problem.fault.doubts[0].by.rstrip(",")
    if reason in _OF_THE_HOST and urls.is_web(last_hop := (problem.redirects or [problem.name])[-1]):
        return urls.origin(last_hop)
    return None


def _folders(name: str) -> Iterable[str]:
    """Yield the folders that hold a URL or a path, outermost first, without the root of a host."""
    start = len(urls.origin(name)) + 1 if urls.is_web(name) else 0
    path = urls.without_query(name) if urls.is_web(name) else name
    return (path[: index + 1] for index in range(start, len(path)) if path[index] == "/")
