"""The pace against simulated servers, on a simulated clock."""

import heapq
import random
from statistics import median

import pytest

from linkcheck.crawl.pace import Pace
from tests.helpers import check
from tests.loopback import Response, links


def limits_against(workers, work, distance=0.0, pages=600):
    """Return the limit at each reply. `work` gives the seconds that a page takes a worker."""
    pace, free_at, in_flight, now, limits = Pace(timeout=20), [0.0] * workers, [], 0.0, []
    for page in range(pages):
        while len(in_flight) >= pace.limit:
            now, started = heapq.heappop(in_flight)
            pace.observe(started, now - started, now)
            limits.append(pace.limit)
        done = max(heapq.heappop(free_at), now) + work(page)
        heapq.heappush(free_at, done)
        heapq.heappush(in_flight, (done + distance, now))
    return limits


def test_a_server_that_only_adds_distance_gets_the_most_at_once():
    assert set(limits_against(100, lambda page: 0.001, distance=0.2)[30:]) == {32}


@pytest.mark.parametrize("workers", [1, 2, 4])
def test_a_small_server_is_not_crowded(workers):
    chance = random.Random(1)
    assert median(limits_against(workers, lambda page: chance.uniform(0.08, 0.16))) <= 2 * workers


def test_pages_that_are_simply_slower_are_not_taken_for_a_queue():
    assert limits_against(100, lambda page: 0.01 if page < 50 else 0.4)[-1] == 32


def test_a_timeout_halves_the_limit_once_for_the_requests_that_were_in_flight():
    pace = Pace(timeout=20)
    for _ in range(8):
        pace.observe_a_timeout(started=0, now=20)
    assert pace.limit == 4


def test_a_crawl_speeds_up_from_eight_unless_per_host_is_set(site):
    site.page("/", links(*(f"/{n}" for n in range(80))))
    site.fallback = lambda request: Response(f"<p>{len(site.requests) ** 3}", delay=0.15)
    check(site.url(), per_host=8)
    assert site.peak == 8
    check(site.url())
    assert site.peak > 8
