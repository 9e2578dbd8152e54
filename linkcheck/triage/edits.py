"""Which places are one edit: the sizes of one picture, and one link in the several views of a page."""

from collections import defaultdict
from collections.abc import Hashable

from linkcheck.judge.problems import Place, Problem
from linkcheck.model import queries, urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.links import Role
from linkcheck.triage.survey import Survey

_MANY_VIEWS = 4  # So many addresses of a path that share a link are views of one list, whatever their titles.


def mark_other_views(places: list[Place], survey: Survey) -> None:
    """Of the addresses under which a page has a link, the main one, or else the shortest, stands for all."""
    crawled = survey.crawled
    by_path: dict[Hashable, dict[str, list[Place]]] = defaultdict(lambda: defaultdict(list))
    for place in places:
        if isinstance(place.page, str) and place.link and not survey.is_on_disk(place.page):
            main = _main_address(place.page, crawled)
            by_path[urls.without_query(main), queries.naming_parameters_of(main), place.new][place.page].append(place)
    for views in (each for each in by_path.values() if len(each) > 1):
        seen: set[str] = set()
        for page in sorted(views, key=lambda each: (crawled.canonical_of(each) != each, len(each), each)):
            signs = {_main_address(page, crawled), crawled.content_of(page).title or ""}
            is_repeated = not seen.isdisjoint(signs) or (bool(seen) and len(views) >= _MANY_VIEWS)
            seen |= signs
            for place in views[page]:
                place.is_repeated = is_repeated


def sizes_of_pictures(problems: list[Problem], crawled: Crawled) -> dict[int, list[Problem]]:
    """Return the problems of each picture's other sizes, by the id of the problem that stands for the picture."""
    first_with: dict[Hashable, Problem] = {}
    others = defaultdict(list)
    for problem in problems:
        pictures = [(place, picture) for place in problem.places if (picture := _picture_of(place, crawled))]
        first = next((first_with[each] for _, each in pictures if each in first_with), problem)
        if first is not problem:
            others[id(first)].append(problem)
        for place, picture in pictures:
            place.is_repeated |= picture in first_with
            first_with.setdefault(picture, first)
    return others


def _main_address(page: str, crawled: Crawled) -> str:
    """Some sites give every page the home page's canonical link, so it counts only with the same path or title."""
    named = crawled.canonical_of(page)
    has_the_title = crawled.content_of(named).title == crawled.content_of(page).title
    return urls.identity(named if has_the_title or urls.without_query(named) == urls.without_query(page) else page)


def _picture_of(place: Place, crawled: Crawled) -> Hashable | None:
    """Return what the addresses of one element share, if it has several."""
    if not (isinstance(place.page, str) and place.link):
        return None
    roles, first = crawled.pages[place.page].roles, place.index
    while first and roles[first] == Role.OTHER_SIZE:
        first -= 1
    has_sizes = roles[first + 1 : first + 2] == bytes([Role.OTHER_SIZE])
    return (place.page, first, place.fault.reason, place.severity, place.new) if has_sizes else None
