"""Keeping a crawl out of calendars, edit histories and other pages that differ only by their query without end.

Such pages say that they are not worth keeping. Their links to more of their kind are held back until the rest of the
crawl is done, and then let through in sorted order, so that the same site always gives the same report.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from urllib.parse import unquote, unquote_plus

from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.outcomes import Content, Kind, Reply
from linkcheck.model.queries import combines_filters, naming_parameters_of, parameters_of

_DISOWNED_PER_PATH = 50
_FRUITLESS_IN_A_ROW = 50
_EXPORTS_SAMPLED = 10
_FORMAT = re.compile(r"_?(?:format|export|output|download)\b")


class QueryTraps:
    def __init__(self) -> None:
        self._disowned: Counter[str] = Counter()  # By path.
        self._usual_marks: dict[str, set[str]] = defaultdict(set)  # By origin.
        self.held: set[str] = set()

    def note_a_start_page(self, url: str, content: Content) -> None:
        """A staging site marks every page, so there a mark tells no trap from an article."""
        self._usual_marks[urls.origin(url)] |= _marks_of(content)

    def note(self, url: str, content: Content) -> bool:
        """Say whether a page disowns its address, by noindex, nofollow or a canonical link to another."""
        marks = _marks_of(content)
        disowns = bool(marks and marks - self._usual_marks[urls.origin(url)])
        if disowns and "?" in url:
            self._disowned[urls.without_query(url)] += 1
        return disowns

    def release(self) -> list[str]:
        """Return the held addresses that may still be visited."""
        room = {path: _DISOWNED_PER_PATH - number for path, number in self._disowned.items()}
        released = []
        for url in sorted(self.held):
            path = urls.without_query(url)
            if (left := room.get(path, _DISOWNED_PER_PATH)) > 0:
                room[path] = left - 1
                released.append(url)
        self.held.difference_update(released)
        return released


class FilterTraps:
    """A list with filters has an address for each combination of them, and soon shows nothing new."""

    def __init__(self) -> None:
        self._read: dict[str, set[str]] = defaultdict(set)  # Each name=value, by path.
        self._fruitless: Counter[str] = Counter()
        self._combinations: set[str] = set()  # Those that were let through although they had no new value.
        self.held: set[str] = set()

    def hold(self, addresses: list[str], may_hold: Callable[[str], bool]) -> list[str]:
        """Keep those that combine several filters, and return the others."""
        held = {url for url in addresses if combines_filters(url) and may_hold(url)}
        self.held |= held
        return [url for url in addresses if url not in held] if held else addresses

    def note(self, url: str, found: list[str]) -> None:
        """`found` are the page's links that no earlier page had."""
        path, _, query = url.partition("?")
        if query:
            self._read[path].update(query.split("&"))
        if url in self._combinations:
            is_fruitful = any(_is_news(each, url) for each in found)
            self._fruitless[path] = 0 if is_fruitful else self._fruitless[path] + 1

    def release(self) -> list[str]:
        """Return the held addresses that have a new value, and as many of the others as may still be visited."""
        released, tried = [], Counter[str]()
        for url in sorted(self.held):
            path, _, query = url.partition("?")
            if self._read[path].issuperset(query.split("&")):
                if self._fruitless[path] + tried[path] >= _FRUITLESS_IN_A_ROW:
                    continue
                tried[path] += 1
                self._combinations.add(url)
            self._read[path].update(query.split("&"))
            released.append(url)
        self.held.difference_update(released)
        return released


class ExportTraps:
    """Each view of a list has its own link to download it, or to get its feed. A sample speaks for them all."""

    def __init__(self) -> None:
        self._samples: dict[str, list[str]] = defaultdict(list)  # By path.
        self.held: set[str] = set()
        self.skipped: set[str] = set()

    def hold(self, page: str, found: list[str], links: Iterable[object], may_hold: Callable[[str], bool]) -> list[str]:
        """Keep those of a page's new links that may be its exports. Return the others, with any that it frees."""
        freed = [url for each in (self.held, self.skipped) if each for url in each.intersection(links)]
        freed = sorted(url for url in freed if not _carries_the_view(url, page))
        self.held.difference_update(freed)
        self.skipped.difference_update(freed)
        if "?" in page:
            self.held.update(url for url in found if _carries_the_view(url, page) and may_hold(url))
        return [url for url in found if url not in self.held] + freed if self.held or freed else found

    def take_samples(self) -> list[str]:
        taken = []
        for url in sorted(self.held):
            samples = self._samples[urls.without_query(url)]
            if len(samples) < _EXPORTS_SAMPLED:
                samples.append(url)
                taken.append(url)
        self.held.difference_update(taken)
        return taken

    def release(self, crawled: Crawled) -> list[str]:
        """Return the held addresses whose samples were pages, or differ in their answers. The rest are skipped."""
        alike = {path for path, samples in self._samples.items() if _are_alike_and_no_pages(samples, crawled)}
        self.skipped.update(url for url in self.held if urls.without_query(url) in alike)
        released, self.held = sorted(self.held - self.skipped), set()
        return released


def _carries_the_view(link: str, page: str) -> bool:
    """Say whether a link passes the whole query of a list's view on to another path, or adds a format to it."""
    view, carried = parameters_of(page), parameters_of(link)
    if not (view and view <= carried) or naming_parameters_of(link):
        return False
    return urls.without_query(link) != urls.without_query(page) or any(map(_FORMAT.match, carried - view))


def _are_alike_and_no_pages(samples: list[str], crawled: Crawled) -> bool:
    ends = [crawled.trail(url).end for url in samples]
    replies = [each for each in ends if isinstance(each, Reply) and not (each.succeeded and each.kind is Kind.PAGE)]
    return len(replies) == len(ends) and len({each.status for each in replies}) == 1


def _marks_of(content: Content) -> set[str]:
    marks = {"noindex": content.noindex, "nofollow": content.nofollow, "canonical": content.canonical}
    return {name for name, is_set in marks.items() if is_set}


def _is_news(link: str, page: str) -> bool:
    """New on each view, but no news, are a sister list's filters, and a link that repeats the view's path or values."""
    elsewhere, _, query = link.partition("?")
    if (
        elsewhere == urls.without_query(page)
        or combines_filters(link)
        or urls.split(page).path in unquote(unquote(query))
    ):
        return False
    values = {unquote_plus(each.partition("=")[2]) for each in parameters_of(page)}
    return bool(naming_parameters_of(link)) or values.isdisjoint(
        re.split(r"[\s=&]+", unquote_plus(query)) if query else ()
    )
