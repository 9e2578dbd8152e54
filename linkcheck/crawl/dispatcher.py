"""Running jobs politely: limits, pauses and retries. Each job that is added gives exactly one outcome."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Iterable
from functools import partial
from time import monotonic

from linkcheck.crawl.frontier import Attempt, Frontier, Lane
from linkcheck.crawl.pace import Pace
from linkcheck.crawl.retries import asked_wait, back_off
from linkcheck.fetch.descriptors import affordable_concurrency
from linkcheck.fetch.fetcher import Fetcher
from linkcheck.model import urls
from linkcheck.model.limits import MAX_WAIT
from linkcheck.model.outcomes import Failure, Job, Outcome, Reply, Want, is_temporary
from linkcheck.model.reasons import Reason
from linkcheck.model.wording import describe
from linkcheck.options.settings import OTHER_PER_HOST, Settings
from linkcheck.parsing.reader import Download
from linkcheck.publishers.mounts import Mounts
from linkcheck.store.store import Store

_FILES_IN_FLIGHT = 512
_TIMEOUTS_OF_A_SILENT_HOST = 8
_TIMEOUTS_OF_A_HOST_THAT_ANSWERED = 32
_PAUSES_OF_ANOTHER_HOST = 4
_PAUSES_OF_THE_SITE = 6

log = logging.getLogger("linkcheck")


class Dispatcher:
    def __init__(self, settings: Settings, fetcher: Fetcher, mounts: Mounts, store: Store) -> None:
        self._settings, self._fetcher, self._mounts, self._store = settings, fetcher, mounts, store
        self._frontier = Frontier(affordable_concurrency(settings.concurrency))
        self._lanes: dict[str, Lane] = {}
        self._disk = Lane(_FILES_IN_FLIGHT, remote=False)
        self._in_flight: set[asyncio.Task[None]] = set()
        self._finished: deque[tuple[Job, Outcome] | Exception] = deque()
        self._changed = asyncio.Event()
        self.pending = 0  # Jobs that wait, are in flight, back off, or have not been handed back yet.

    def add(self, job: Job) -> None:
        self.pending += 1
        lane = self._disk if self._mounts.find(job.url) else self.lane_of(job.url, job.own)
        remembered = self._store.recall(job, self._fetcher.links_of) if lane.remote and not job.fresh else None
        if remembered:
            log.debug("%s: %s, from the store", urls.without_credentials(job.url), describe(remembered))
            self._finished.append((job, remembered))
        else:
            self._frontier.add(lane, Attempt(job))

    async def outcomes(self) -> AsyncIterator[tuple[Job, Outcome]]:
        """Yield outcomes until nothing is pending. The caller may add more jobs after each."""
        while self.pending:
            self._start_ready()
            if not self._finished:
                await self._wait()
            for _ in range(len(self._finished)):
                finished = self._finished.popleft()
                if isinstance(finished, Exception):
                    raise finished
                self.pending -= 1
                yield finished
            await asyncio.sleep(0)  # Remembered outcomes alone must not keep a signal from being heard.

    async def gather(self, jobs: Iterable[Job]) -> dict[str, Outcome]:
        for job in jobs:
            self.add(job)
        return {job.url: outcome async for job, outcome in self.outcomes()}

    def lane_of(self, url: str, own: bool) -> Lane:
        host = urls.split(url).host
        if host not in self._lanes:
            settings = self._settings.for_host(url)
            pace = Pace(settings.timeout) if own and not settings.per_host else None
            limit = pace.limit if pace else settings.per_host or OTHER_PER_HOST
            self._lanes[host] = Lane(limit, settings.delay / 1000, pace=pace)
        return self._lanes[host]

    async def aclose(self) -> None:
        for task in self._in_flight:
            task.cancel()
        await asyncio.gather(*self._in_flight, return_exceptions=True)

    def _start_ready(self) -> None:
        for lane, attempt in self._frontier.take_ready(monotonic()):
            if lane.remote:
                task = asyncio.create_task(self._try(lane, attempt))
                self._in_flight.add(task)
                task.add_done_callback(self._in_flight.discard)
            else:  # A file is never tried again, so it needs no task of its own.
                self._fetcher.read(attempt.job).add_done_callback(partial(self._take_a_file, attempt.job))

    def _take_a_file(self, job: Job, read: "asyncio.Future[Outcome]") -> None:
        self._frontier.release(self._disk)
        try:
            self._finish(job, read.result())
        except Exception as bug:
            self._finished.append(bug)
        self._changed.set()

    async def _wait(self) -> None:
        self._changed.clear()
        opening = self._frontier.next_opening()
        loop = asyncio.get_running_loop()
        alarm = None if opening is None else loop.call_later(opening - monotonic(), self._changed.set)
        await self._changed.wait()
        if alarm:
            alarm.cancel()

    async def _try(self, lane: Lane, attempt: Attempt) -> None:
        try:
            started = monotonic()
            fetched = lane.closed or await self._fetcher.fetch(attempt.job)
            _adapt(lane, fetched.reply if isinstance(fetched, Download) else fetched, started)
            self._frontier.release(lane)
            outcome = await self._read(lane, fetched) if isinstance(fetched, Download) else fetched
            self._retry_or_finish(lane, attempt, outcome)
        except Exception as bug:
            self._finished.append(bug)
        self._changed.set()

    async def _read(self, lane: Lane, download: Download) -> Outcome:
        """The host's next request need not wait for the parser."""
        lane.unread += 1
        self._changed.set()
        outcome = await self._fetcher.read(download)
        lane.unread -= 1
        return outcome

    def _retry_or_finish(self, lane: Lane, attempt: Attempt, outcome: Outcome) -> None:
        job, failures = attempt
        wait = back_off(failures)
        if (asked := asked_wait(outcome)) is not None:
            wait = max(wait, _pause(lane, asked, job.own))
        elif isinstance(outcome, Reply):
            lane.pauses = 0
        if outcome is not lane.closed and not job.own:
            _watch_for_silence(lane, outcome)
        may_retry = failures < self._settings.retries and lane.closed is None and job.want is not Want.LIKENESS
        if may_retry and is_temporary(outcome, self._settings.accepted_at(job.url)):
            log.debug("%s: %s, trying again in %.1f s", urls.without_credentials(job.url), describe(outcome), wait)
            asyncio.get_running_loop().call_later(
                wait, partial(self._retry, lane, Attempt(job._replace(fresh=True), failures + 1))
            )
        else:
            self._store.remember(job, outcome)
            self._finish(job, outcome)

    def _retry(self, lane: Lane, attempt: Attempt) -> None:
        self._frontier.add(lane, attempt)
        self._changed.set()

    def _finish(self, job: Job, outcome: Outcome) -> None:
        if log.isEnabledFor(logging.DEBUG):
            name = self._mounts.name(urls.without_credentials(job.url))
            log.debug("%s: %s", name, describe(outcome, self._mounts.name))
        self._finished.append((job, outcome))


def _adapt(lane: Lane, outcome: Outcome, started: float) -> None:
    if lane.pace is None:
        return
    if isinstance(outcome, Reply) and outcome.wait is not None and outcome.succeeded:
        # While few pages are known, as at the start, replies are quick whatever the server could bear.
        if lane.waiting:
            lane.pace.observe(started, outcome.wait, monotonic())
    elif isinstance(outcome, Failure) and outcome.reason is Reason.TIMEOUT:
        lane.pace.observe_a_timeout(started, monotonic())
    lane.limit = lane.pace.limit


def _pause(lane: Lane, asked: float, own: bool) -> float:
    """Leave a host alone as it asks, or for good once it has done nothing but ask. Return the seconds to wait."""
    now = monotonic()
    if now >= lane.paused_until:  # Requests that were in flight together are one refusal.
        lane.pauses += 1
    wait = max(asked, back_off(lane.pauses - 1))
    lane.pause(now + wait)
    lane.paused_until = lane.not_before
    if asked > MAX_WAIT:
        message = f"Not requested: its host asked for a wait of {asked:,.0f} s, and the limit is {MAX_WAIT} s."
        lane.closed = Failure(Reason.RATE_LIMITED, message)
    elif lane.pauses > (_PAUSES_OF_THE_SITE if own else _PAUSES_OF_ANOTHER_HOST):
        lane.closed = Failure(Reason.RATE_LIMITED, "Not requested: its host asked us to wait time after time.")
    return wait


def _watch_for_silence(lane: Lane, outcome: Outcome) -> None:
    if isinstance(outcome, Failure) and outcome.reason is Reason.TIMEOUT and outcome.status is None:
        lane.timeouts += 1
        if lane.timeouts >= (_TIMEOUTS_OF_A_HOST_THAT_ANSWERED if lane.has_answered else _TIMEOUTS_OF_A_SILENT_HOST):
            lane.closed = outcome._replace(temporary=False)
    elif isinstance(outcome, Reply):
        lane.has_answered, lane.timeouts = True, 0
