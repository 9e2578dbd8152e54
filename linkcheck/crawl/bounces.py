"""Watching a logged-in crawl for links that act although nothing in them says so.

Such a link does its work, and sends the visitor back to the page that held it. So one address of each new shape goes
first, and its like wait until the crawl has nothing else to do. The first is chosen in sorted order.
"""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from linkcheck.model import urls
from linkcheck.model.crawled import Crawled, Trail
from linkcheck.model.outcomes import Job, Reply
from linkcheck.model.wording import count

_TEMPORARY = (302, 303, 307)
_TRIES_WITHOUT_A_PAGE = 3  # A dead link shows little of its like, but a thousand must not go one by one.
_BOUNCES_SHOWN = 20
_WORDS_TO_BE_KNOWN_BY = 4
_MOST_WORDS = 16
_ID = "#"  # In a shape, it stands for whatever has a digit.


class BounceWatch:
    def __init__(self, crawled: Crawled) -> None:
        self._crawled = crawled
        self._held: dict[str, Job] = {}
        self._sent: dict[str, int] = {}  # How many pages had been read by then.
        self._read: dict[str, int] = {}  # Each page, by its turn.
        self._answers: Counter[str] = Counter()
        self._pages: Counter[str] = Counter()
        self._bounces: Counter[str] = Counter()
        self._sure_shapes: set[str] = set()  # Of the links that have bounced.
        self._bounced: dict[str, str] = {}  # Each link, and the page to which it led back.
        self._skipped = 0

    def note_a_page(self, url: str) -> None:
        self._read.setdefault(url, len(self._read))

    def forbids(self, url: str) -> bool:
        is_forbidden = bool(self._bounces) and any(self._acts(*each) for each in _shapes_of(url).items())
        self._skipped += is_forbidden
        return is_forbidden

    def holds(self, job: Job) -> bool:
        """Keep the job back, unless its shapes have proved harmless."""
        if self._untried_shapes(job.url):
            self._held[job.url] = job
            return True
        self._sent[job.url] = len(self._read)
        return False

    def release(self) -> Iterator[tuple[Job, bool]]:
        """Once all that was sent has its answer, yield the jobs whose turn it is, and whether each may be sent."""
        self._learn()
        on_trial: set[str] = set()
        for url in sorted(self._held):
            if self.forbids(url):
                yield self._held.pop(url), False
            elif on_trial.isdisjoint(untried := self._untried_shapes(url)):
                on_trial |= untried
                self._sent[url] = len(self._read)
                yield self._held.pop(url), True

    def hints(self) -> Iterator[str]:
        self._learn()
        for url, page in sorted(self._bounced.items())[:_BOUNCES_SHOWN]:
            yield f"{url} may have changed something: it was requested logged in, and redirected back to {page}."
        if self._bounced:
            unshown = len(self._bounced) - _BOUNCES_SHOWN
            more = f"So did {count(unshown, 'more link')}. " if unshown > 0 else ""
            like = f"Skipped {count(self._skipped, 'similar link')}. " if self._skipped else ""
            yield f"{more}{like}Check the account, and keep later runs from such links with --exclude."

    def _untried_shapes(self, url: str) -> set[str]:
        shapes = (each for each in _shapes_of(url) if not self._pages[each])
        return {each for each in shapes if self._bounces[each] or self._answers[each] < _TRIES_WITHOUT_A_PAGE}

    def _acts(self, shape: str, is_sure: bool) -> bool:
        """A withdrawn product may send its visitors back to the list. Its like are pages all the same."""
        needed = 1 if is_sure or shape in self._sure_shapes else 2
        return self._bounces[shape] >= self._pages[shape] + needed

    def _learn(self) -> None:
        for url, pages_read in self._sent.items():
            trail, shapes = self._crawled.trail(url), _shapes_of(url)
            self._answers.update(shapes.keys())
            if page := self._page_bounced_to(trail, pages_read):
                self._bounced[url] = page
                self._bounces.update(shapes.keys())
                self._sure_shapes.update(shape for shape, is_sure in shapes.items() if is_sure)
            elif isinstance(trail.end, Reply) and trail.end.succeeded:
                self._pages.update(shapes.keys())
        self._sent.clear()

    def _page_bounced_to(self, trail: Trail, pages_read: int) -> str | None:
        crawled, link = self._crawled, trail.hops[0]
        if isinstance(trail.end, Reply) and trail.end.login:
            return None
        is_temporary = False
        for hop, landing in zip(trail.hops, trail.hops[1:], strict=False):
            reply = crawled.outcomes[hop]
            is_temporary |= isinstance(reply, Reply) and reply.status in _TEMPORARY
            if not is_temporary or not urls.is_web(landing) or _only_completes(link, landing):
                continue
            for page in (landing, urls.without_query(landing)):  # As in /tea?added=1.
                was_read = self._read.get(page, pages_read) < pages_read
                if was_read and crawled.addresses.get(link) in crawled.pages[page].addresses:
                    return page
        return None


def _only_completes(link: str, landing: str) -> bool:
    """Say whether a redirect is like that from /account to /account/profile/, which every page's menu links to."""
    return "?" not in link and f"{landing}/".startswith(link.rstrip("/") + "/")


def _shapes_of(url: str) -> dict[str, bool]:
    """Return the address without its ids, and that again with each one of its words left open.

    A shape is sure if the open word cannot be the verb. It may be in /7/star or /star/tea, and not in /item/tea/star.
    """
    parts = urls.split(url)
    segments = parts.path.rstrip("/").split("/")[1:]
    parameters = sorted(pair.partition("=") for pair in parts.query[1:].split("&") if pair)
    frame = parts.origin + "".join(f"&{re.sub('[0-9]+', _ID, name)}" for name, _, _ in parameters)
    words = [*segments, *(value for _, _, value in parameters)][:_MOST_WORDS]
    words = [_ID if re.search("[0-9]", unquote(each)) else each for each in words]
    ids = [index for index, word in enumerate(words) if word == _ID]

    def left_open(*indexes: int) -> str:
        return " ".join([frame, *("*" if index in indexes else word for index, word in enumerate(words))])

    shapes = {left_open(): True}
    for index, word in enumerate(words):
        shapes[left_open(index)] = word == _ID or (index < len(segments) - 1 and not ids)
        # A random key may happen to have no digit, and a long address can hold two keys.
        if word != _ID and len(words) - len(ids) > _WORDS_TO_BE_KNOWN_BY:
            shapes |= {left_open(index, other): True for other in ids}
    return shapes
