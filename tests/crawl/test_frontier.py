from linkcheck.crawl.frontier import Attempt, Frontier, Lane
from linkcheck.model.outcomes import Job, Want


def frontier_with(lane, jobs):
    frontier = Frontier(concurrency=100)
    for number in range(jobs):
        frontier.add(lane, Attempt(Job(f"http://site.test/{number}", Want.STATUS), 0))
    return frontier


def test_a_host_runs_ahead_of_the_parser_but_only_so_far():
    lane = Lane(limit=4)
    frontier = frontier_with(lane, jobs=100)
    while started := list(frontier.take_ready(now=0)):
        assert len(started) <= lane.limit
        for _ in started:
            frontier.release(lane)
            lane.unread += 1
    assert lane.unread == lane.limit + 16
    assert frontier.next_opening() is None

    lane.unread -= 1
    assert len(list(frontier.take_ready(now=0))) == 1
