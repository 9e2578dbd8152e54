"""Keeping a crawl out of calendars, edit histories and other pages that differ only by their query without end.

Such pages say that they are not worth keeping. Their links to more of their kind are held back until the rest of the
crawl is done, and then let through in sorted order, so that the same site always gives the same report.
"""

from collections import Counter
from collections.abc import Iterable

from linkcheck.model import urls
from linkcheck.model.outcomes import Content

_DISOWNED_PER_PATH = 50


class QueryTraps:
    def __init__(self) -> None:
        self._disowned: Counter[str] = Counter()  # By path.
        self.held: set[str] = set()

    def note(self, url: str, content: Content) -> bool:
        """Say whether a page disowns its address, by noindex, nofollow or a canonical link to another."""
        disowns = bool(content.noindex or content.nofollow or content.canonical)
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


def busiest_path(addresses: Iterable[str]) -> str | None:
    """Return the path with the most queries, or else the folder with the most addresses."""
    paths = Counter(urls.split(url).path for url in addresses)
    if not paths:
        return None
    path, number = min(paths.items(), key=lambda each: (-each[1], each[0]))
    folders = Counter(each.rstrip("/").rpartition("/")[0] + "/" for each in paths)
    folder, in_folder = min(folders.items(), key=lambda each: (-each[1], each[0]))
    return f"{path}?" if number > 1 and number >= in_folder else folder
