"""How long each finding has lasted, by what the store remembers of earlier runs."""

from datetime import UTC, date, datetime

from linkcheck.judge.problems import Place
from linkcheck.judge.verdicts import Fault
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.report import History
from linkcheck.options.settings import Settings
from linkcheck.store.store import Lasting, Store

_SIGNS_OF_DEATH = (Reason.TIMEOUT, Reason.CONNECTION, Reason.SERVER_ERROR)
_FEWEST_RUNS = 3


def add_histories(places: list[Place], store: Store, settings: Settings) -> list[Lasting]:
    """Give each place its history. Return what the store is to keep of them."""
    if settings.store is None:
        return []
    today, lasting = datetime.now(UTC).date(), dict[tuple[str, str], Lasting]()
    names = set[str]()
    for place in sorted(places, key=lambda each: (each.severity.rank, each.fault.reason)):
        trouble = trouble_of(place.fault)
        if (place.name, trouble) not in lasting:
            # The store has one history for a name. That is the gravest trouble's, and any other adds its own to it.
            key = f"{place.name} {trouble}" if place.name in names else place.name
            since, runs = store.history_of(key, trouble) or (today.isoformat(), 0)
            lasting[place.name, trouble] = Lasting(key, trouble, since, runs + 1)
            names.add(place.name)
        _, _, since, runs = lasting[place.name, trouble]
        place.history = History(since=since, runs=runs)
        if _has_died(place.fault, runs, (today - date.fromisoformat(since)).days, settings):
            place.severity = Severity.ERROR
    return list(lasting.values())


def trouble_of(fault: Fault) -> str:
    """A history starts again when the trouble changes, but a dying host fails now one way and now another."""
    return "down" if fault.reason in _SIGNS_OF_DEATH else fault.reason


def _has_died(fault: Fault, runs: int, days: int, settings: Settings) -> bool:
    if settings.dead_after is None or fault.reason not in _SIGNS_OF_DEATH or fault.reason in settings.severity:
        return False
    return not fault.doubts and runs >= _FEWEST_RUNS and days >= settings.dead_after
