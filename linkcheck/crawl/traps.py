"""Keeping a crawl out of calendars, edit histories and other pages that differ only by their query without end.

Such pages say that they are not worth keeping. Their links to more of their kind are held back until the rest of the
crawl is done, and then let through in sorted order, so that the same site always gives the same report.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from urllib.parse import unquote

from linkcheck.model import urls
from linkcheck.model.outcomes import Content

_DISOWNED_PER_PATH = 50
_FRUITLESS_IN_A_ROW = 50
_FILTERS = 3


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
        held = {url for url in addresses if _has_filters(url) and may_hold(url)}
        self.held |= held
        return [url for url in addresses if url not in held] if held else addresses

    def note(self, url: str, found: list[str]) -> None:
        """`found` are the page's links that no earlier page had."""
        path, _, query = url.partition("?")
        if query:
            self._read[path].update(query.split("&"))
        if url in self._combinations:
            is_fruitful = any(_is_news(each, path) for each in found)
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


def _marks_of(content: Content) -> set[str]:
    marks = {"noindex": content.noindex, "nofollow": content.nofollow, "canonical": content.canonical}
    return {name for name, is_set in marks.items() if is_set}


def _has_filters(url: str) -> bool:
    return "?" in url and url.count("&") >= _FILTERS - 1


def _is_news(link: str, path: str) -> bool:
    """A link to log in and come back is new on each page, and so are the filters of a sister list."""
    elsewhere, _, query = link.partition("?")
    return elsewhere != path and not _has_filters(link) and urls.split(path).path not in unquote(unquote(query))
