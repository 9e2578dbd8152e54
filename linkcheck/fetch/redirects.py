"""Following redirects outside the crawl proper: to a start page, to robots.txt, or for a browser."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import TypeVar

from linkcheck.model.limits import MAX_REDIRECTS

_Answer = TypeVar("_Answer")


async def follow(
    starts: Iterable[str],
    ask: Callable[[list[str]], Awaitable[Mapping[str, _Answer]]],
    next_hop: Callable[[str, _Answer], str | None],
    limit: int = MAX_REDIRECTS,
) -> dict[str, tuple[str, _Answer]]:
    """Return the last hop of each start, with its answer. All the trails advance together, one hop at a time."""
    moving = {url: url for url in starts}
    ends: dict[str, tuple[str, _Answer]] = {}
    for _ in range(limit + 1):
        answers = await ask(sorted(set(moving.values())))
        ends |= {start: (url, answers[url]) for start, url in moving.items()}
        moving = {start: following for start, url in moving.items() if (following := next_hop(url, answers[url]))}
        if not moving:
            break
    return ends
