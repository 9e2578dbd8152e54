"""How long each finding has lasted, by what the store remembers of earlier runs."""

from datetime import UTC, date, datetime

from linkcheck.judge.problems import Problem
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.report import History
from linkcheck.options.settings import Settings
from linkcheck.store.store import Lasting, Store

_SIGNS_OF_DEATH = (Reason.TIMEOUT, Reason.CONNECTION, Reason.SERVER_ERROR)
_FEWEST_RUNS = 3


def add_histories(problems: list[Problem], store: Store, settings: Settings) -> None:
    if settings.store is None:
        return
    today = datetime.now(UTC).date()
    for problem in problems:
        since, runs = store.history_of(problem.name, trouble_of(problem)) or (today.isoformat(), 0)
        problem.history = History(since=since, runs=runs + 1)
        if _has_died(problem, runs + 1, (today - date.fromisoformat(since)).days, settings):
            problem.severity = Severity.ERROR


def histories_of(problems: list[Problem]) -> list[Lasting]:
    return [
        Lasting(each.name, trouble_of(each), each.history.since, each.history.runs) for each in problems if each.history
    ]


def trouble_of(problem: Problem) -> str:
    """A history starts again when the trouble changes, but a dying host fails now one way and now another."""
    return "down" if problem.fault.reason in _SIGNS_OF_DEATH else problem.fault.reason


def _has_died(problem: Problem, runs: int, days: int, settings: Settings) -> bool:
    fault = problem.fault
    if settings.dead_after is None or fault.reason not in _SIGNS_OF_DEATH or fault.reason in settings.severity:
        return False
    return fault.at_most is Severity.ERROR and runs >= _FEWEST_RUNS and days >= settings.dead_after
