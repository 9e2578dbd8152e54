"""Noticing Markdown that is written for a site generator which linkcheck does not know, or was not told of."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable

from linkcheck.documents.formats import is_prose
from linkcheck.hosts.host import Host
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.doubt import unless_in_doubt
from linkcheck.judge.problems import Place, Problem
from linkcheck.model import urls
from linkcheck.model.doubts import Doubt
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.site import Site
from linkcheck.options.settings import Settings

_FEWEST_MISSES = 10


def doubt_unknown_sites(
    problems: list[Problem], site: Site, mounts: Mounts, is_gone: Callable[[Host, str], bool], settings: Settings
) -> None:
    """Turn the misses of such a tree into one group of warnings. `is_gone` says whether git knew the file."""
    misses = [
        (problem, place, host)
        for problem in problems
        if problem.on_disk and problem.fault.reason is Reason.NOT_FOUND and problem.severity is Severity.ERROR
        for place in problem.places
        if place.link and (host := mounts.find(place.page)) and host.may_be_an_unknown_site
    ]
    routes = Counter(urls.folder(place.page) for _, place, _ in misses if _looks_like_a_route(place))
    if routes.total() < _FEWEST_MISSES or not (trees := _trees(routes, _local_links(site, mounts), mounts)):
        return
    in_doubt: dict[str, dict[int, str]] = defaultdict(dict)
    for problem, place, host in misses:
        tree = next((each for each in _folders_above(place.page, mounts) if each in trees), None)
        from_the_top = (
            place.link and place.link.href.startswith("/") and not is_prose(urls.without_query(place.link.href))
        )
        if tree and (_looks_like_a_route(place) or from_the_top) and not is_gone(host, place.address):
            in_doubt[problem.name][id(place)] = mounts.name(tree)
    for problem in [each for each in problems if each.name in in_doubt]:
        if certain := [place for place in problem.places if id(place) not in in_doubt[problem.name]]:
            problem.places = certain
            continue
        problem.group = min(in_doubt[problem.name].values())
        message = (
            "These look like the routes of a site generator. Name it, as in "
            f"--generator {problem.group.rstrip('/')}=mkdocs, or say =other or =github."
        )
        problem.fault = unless_in_doubt(problem.fault, (Doubt("a generator that is not known"),))._replace(
            message=message
        )
        level = settings.severity.get(Reason.NEEDS_BUILD, problem.fault.severity)
        problem.severity = Severity.NOTICE if level == "ignore" else Severity(level)
    if settings.severity.get(Reason.NEEDS_BUILD) == "ignore":
        problems[:] = [each for each in problems if each.fault.reason is not Reason.NEEDS_BUILD]


def _looks_like_a_route(place: Place) -> bool:
    path = urls.without_query(place.link.href.strip()) if place.link else ""
    ending = os.path.splitext(path.rpartition("/")[2])[1]
    return bool(path) and not urls.is_absolute(path) and (ending in ("", ".html") or not ending[1:].isalpha())


def _local_links(site: Site, mounts: Mounts) -> Counter[str]:
    """Count the links to other files, by the folder of their page."""
    local: Counter[str] = Counter()
    for url, page in site.pages.items():
        if (host := mounts.find(url)) and host.may_be_an_unknown_site:
            addresses = map(site.addresses.by_number.__getitem__, page.addresses)
            local[urls.folder(url)] += sum(
                isinstance(each, str) and each != url and each.startswith(host.url) for each in addresses
            )
    return local


def _trees(misses: Counter[str], local: Counter[str], mounts: Mounts) -> set[str]:
    """Return the highest folders in which most local links are such misses, each cut down to where those are."""
    missed_below: Counter[str] = Counter()
    local_below: Counter[str] = Counter()
    for folder, number in local.items():
        for each in _folders_above(folder, mounts):
            missed_below[each] += misses[folder]
            local_below[each] += number
    likely = {
        each for each, number in missed_below.items() if number >= _FEWEST_MISSES and 2 * number > local_below[each]
    }
    # A README above the site, with a dead link of its own, is no part of it.
    held_by_one_subfolder = {
        above
        for each in likely
        for above in _folders_above(each, mounts)[1:]
        if missed_below[above] - missed_below[each] < _FEWEST_MISSES
        and (host := mounts.find(above))
        and (above == host.url or missed_below[above] == missed_below[each])
    }
    likely -= held_by_one_subfolder
    return {each for each in likely if likely.isdisjoint(_folders_above(each, mounts)[1:])}


def _folders_above(url: str, mounts: Mounts) -> list[str]:
    host = mounts.find(url)
    return [each for each in urls.folders_above(url) if host and each.startswith(host.url)]
