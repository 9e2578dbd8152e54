"""How long a finding has lasted, and when another host counts as dead."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from linkcheck.triage.compare import history
from tests.helpers import check
from tests.loopback import DROP

FIRST_DAY = datetime(2026, 12, 1, tzinfo=UTC)


@pytest.fixture
def run_on(workspace, other, monkeypatch):
    """Check one link on a day, counted from the first, with the status that it answers then. Return its finding."""
    workspace.write({"a.md": f"<{other.url()}>"})

    def run(day, status, **settings):
        monkeypatch.setattr(history, "datetime", SimpleNamespace(now=lambda zone: FIRST_DAY + timedelta(days=day)))
        other.page("/", status=status)
        report = check(".", **{"store": "store.db", "retries": 0, "cache_ttl": 0} | settings)
        return next(iter(report.findings), None)

    return run


def lasted(found):
    return found.history.since, found.history.runs


def test_without_a_store_there_is_no_history(run_on):
    assert run_on(0, 404, store=None).history is None


def test_a_history_has_the_first_date_and_the_count_of_the_runs_in_a_row(run_on):
    assert [lasted(run_on(day, 404)) for day in (0, 4)] == [("2026-12-01", 1), ("2026-12-01", 2)]


@pytest.mark.parametrize("between", [200, 403, 503])
def test_a_history_starts_again_after_a_run_without_that_trouble(run_on, between):
    run_on(0, 404)
    run_on(1, between)
    assert lasted(run_on(2, 404)) == ("2026-12-03", 1)


def test_a_host_that_fails_in_one_way_or_another_for_long_enough_is_dead(run_on):
    runs = [(0, 503), (1, DROP), (6, 408), (7, 500)]
    assert [run_on(*each, dead_after=7).severity for each in runs] == ["warning", "warning", "warning", "error"]


def test_it_takes_three_runs_to_call_a_host_dead(run_on):
    assert [run_on(day, 503, dead_after=7).severity for day in (0, 30, 60)] == ["warning", "warning", "error"]


@pytest.mark.parametrize(
    ("status", "settings"),
    [
        pytest.param(503, {}, id="not asked for"),
        pytest.param(403, {"dead_after": 0}, id="it only turns crawlers away"),
        pytest.param(407, {"dead_after": 0}, id="the trouble is on our side"),
        pytest.param(503, {"dead_after": 0, "severity": {"server-error": "warning"}}, id="its severity is set"),
    ],
)
def test_when_a_lasting_warning_stays_a_warning(run_on, status, settings):
    assert {run_on(day, status, **settings).severity for day in (0, 30, 60)} == {"warning"}


def test_a_store_keeps_its_word_for_a_failing_host_from_release_to_release(run_on):
    run_on(0, 503)
    with closing(sqlite3.connect("store.db")) as database:
        assert database.execute("SELECT trouble FROM history").fetchall() == [("down",)]
