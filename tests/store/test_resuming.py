"""When saved progress is trusted."""

import sqlite3
from contextlib import closing

import pytest

from tests.helpers import check
from tests.loopback import links

FIRST, SECOND = ["Cookie: session=0a1b2c3d4e"], ["Cookie: session=9f8e7d6c5b"]


@pytest.fixture
def stopped_run(site):
    site.page("/", links("/a"))
    site.page("/a", links("/b"))
    site.page("/b")
    return lambda **settings: check(site.url(), store="links.db", **{"max_pages": 2} | settings)


def resume(site, **settings):
    return check(site.url(), store="links.db", resume=True, **settings)


def test_a_guests_progress_does_not_serve_a_logged_in_run(site, workspace, stopped_run):
    workspace.write({"jar": "127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\t0a1b2c3d4e\n"})
    stopped_run()
    with pytest.raises(ValueError, match="other cookies"):
        resume(site, cookies="jar")
    with pytest.raises(ValueError, match="other user:password@"):
        check(site.url().replace("//", "//me:secret@"), store="links.db", resume=True)


def test_progress_expires(site, stopped_run):
    stopped_run()
    report = resume(site, cache_ttl=0.001)
    assert (site.hits["/a"], "older than --cache-ttl" in report.hints[0]) == (2, True)


def test_a_new_session_goes_on_where_the_old_one_was_proved_to_hold(site, stopped_run):
    stopped_run(header=FIRST)
    assert (resume(site, header=SECOND).complete, site.hits["/a"]) == (True, 1)


@pytest.mark.parametrize(("header", "requests"), [(FIRST, 1), (SECOND, 2)])
def test_progress_that_was_not_proved_serves_only_its_own_session(site, stopped_run, header, requests):
    site.page("/b", delay=30)
    assert stopped_run(header=FIRST, max_pages=9, max_time=1.5).stopped.reason == "max-time"
    site.page("/b")
    assert (resume(site, header=header).complete, site.hits["/a"]) == (True, requests)


def test_progress_that_has_no_date_is_resumed(site, stopped_run):
    stopped_run()
    with closing(sqlite3.connect("links.db")) as database, database:
        database.execute("DELETE FROM run WHERE setting IN ('started', 'session', 'cookies')")
    assert (resume(site).complete, site.hits["/a"]) == (True, 1)
