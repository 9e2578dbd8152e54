import json
import random
import resource
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import pytest

from linkcheck import Report
from tests.helpers import COMMAND, ROOT, check, faults, skips
from tests.loopback import Response, links


def test_only_working_links_to_other_hosts_are_remembered(site, other):
    site.page("/", links("/own", *(other.url(path) for path in ("/ok", "/gone", "/moved", "/to-gone"))))
    site.pages("/own")
    other.pages("/ok")
    other.redirect("/moved", "/ok")
    other.redirect("/to-gone", "/gone")
    first, second = (check(site.url(), store="s.db") for _ in range(2))
    assert faults(first) == faults(second)
    assert (dict(other.hits), site.hits["/own"]) == ({"/ok": 1, "/moved": 1, "/gone": 2, "/to-gone": 2}, 2)
    check(site.url(), store="s.db", cache_ttl=0)
    assert other.hits["/ok"] == 2


def test_remembered_anchors_vouch_for_a_fragment_but_never_against_one(workspace, other):
    for anchors, fragment, requests in (("a", "a", 1), ("a", "a", 1), ("ab", "b", 2)):
        other.page("/", "".join(f"<p id={each}>" for each in anchors))
        workspace.write({"a.md": other.url(f"/#{fragment}")})
        assert (check("a.md", store="s.db").findings, other.hits["/"]) == ([], requests)


def test_no_secret_is_stored_even_by_an_unfinished_run(site, other):
    other.pages("/")
    site.page("/", links("/a", "/stuck"))
    site.page("/a", links("/?key=header-secret", other.url().replace("//", "//me:link-secret@")))
    site.page("/stuck", delay=30)
    check(site.url().replace("//", "//me:url-secret@"), store="s.db", header=["X-Key: header-secret"], max_time=1.5)
    stored = Path("s.db").read_bytes()
    assert b"/stuck" in stored
    assert b"secret" not in stored


def test_a_store_of_format_1_still_resumes_and_vouches(workspace):
    """Its run stopped after reading the start page. Nothing listens on these ports, so all must come from it."""
    shutil.copy(ROOT / "tests/fixtures/store-1.db", "s.db")
    report = check("http://127.0.0.1:1/", store="s.db", resume=True, cache_ttl=1e10)
    expected = {"/gone": "not-found", "/#no": "missing-fragment", "/stuck": "refused"}
    assert faults(report) == {f"http://127.0.0.1:1{path}": reason for path, reason in expected.items()}
    workspace.write({"a.md": "http://127.0.0.1:2/page#anchor"})
    assert check("a.md", store="s.db", cache_ttl=1e10).findings == []


@pytest.mark.parametrize(("change", "cause"), [("user_version = 99", "newer"), ("application_id = 7", "not a store")])
def test_a_newer_or_foreign_database_is_refused_untouched(workspace, change, cause):
    workspace.write({"a.md": ""})
    check("a.md", store="s.db")
    with closing(sqlite3.connect("s.db")) as database:
        database.execute(f"PRAGMA {change}")
    before = Path("s.db").read_bytes()
    with pytest.raises(ValueError, match=cause):
        check("a.md", store="s.db")
    assert Path("s.db").read_bytes() == before


def test_a_second_run_is_refused_and_so_is_resuming_with_other_settings(site):
    started = threading.Event()
    site.routes["/"] = lambda request: started.set() or Response(delay=30)
    with subprocess.Popen([*COMMAND, site.url(), "--store=s.db", "--allow-private"]) as first:
        assert started.wait(20)
        with pytest.raises(ValueError, match="in use"):
            check(site.url(), store="s.db")
        first.kill()
    with pytest.raises(ValueError, match="other depth"):
        check(site.url(), store="s.db", resume=True, depth=1)


def test_a_disk_that_fills_costs_the_store_and_not_the_result(site):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    site.page("/", links(*(f"mailto:{n}" for n in range(5000)), "/gone"))
    command = [*COMMAND, site.url(), "--store=s.db", "--format=json"]
    report = json.loads(subprocess.run(command, preexec_fn=limit_file_size, capture_output=True).stdout)
    assert (report["summary"]["errors"], "s.db failed" in report["hints"][0]) == (1, True)
    with closing(sqlite3.connect("s.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.parametrize("seed", range(2))
def test_a_crawl_that_is_killed_at_random_resumes_to_the_same_findings(site, other, seed):
    chance, size, due = random.Random(seed), 90, threading.Event()
    kill_at = [size]

    def answer(request):
        if not request.path[1:].isdigit() or (page := int(request.path[1:])) >= size:
            return Response(status=404)
        if page >= kill_at[0]:
            due.set()
        return Response(links(f"/{page + 1}", f"/{page // 2}#no{page % 7}", other.url(f"/{page % 5}")), delay=0.03)

    site.fallback = answer
    command = [*COMMAND, site.url("/0"), "--allow-private", "--store=s.db", "--resume", "--format=json"]
    for kill_at[0] in [*sorted(chance.sample(range(size - 20), 2)), size - 10]:
        due.clear()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            assert due.wait(30)
            process.kill()
    site.requests.clear()
    resumed = Report.model_validate_json(subprocess.run(command, capture_output=True).stdout)
    assert len(site.requests) < size
    assert [each.model_copy(update={"history": None}) for each in resumed.findings] == check(site.url("/0")).findings


def test_a_resumed_page_is_resolved_again_from_its_base(site):
    site.page("/", links("/docs/a", "/last"))
    site.page("/docs/a", '<base href="/other/">\n<a href="gone#top">Tea</a><form action="send"></form>')
    site.pages("/last")
    assert not check(site.url(), store="s.db", max_pages=2).complete
    resumed = check(site.url(), store="s.db", resume=True)
    assert site.hits["/docs/a"] == 1
    assert (faults(resumed, site), skips(resumed, site)) == ({"/other/gone": "not-found"}, {"/other/send": "form"})
    assert [(each.line, each.text) for each in resumed.findings[0].occurrences] == [(2, "Tea")]


def test_a_link_that_is_not_unicode_does_not_stop_the_store(site):
    site.page("/", '<link rel="manifest" href="/a.webmanifest">')
    site.page("/a.webmanifest", '{"start_url": "/\\ud800"}', type="application/manifest+json")
    assert check(site.url(), store="s.db").findings == check(site.url()).findings
