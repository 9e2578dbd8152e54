import asyncio
import json
import os
import subprocess
import sys

import pytest

import linkcheck
from linkcheck.model.crawled import Numbering
from tests.helpers import check, faults, finding, places, skips, suggestions, unused_port
from tests.loopback import Response, links


def test_each_address_is_requested_once_however_it_is_spelled(site):
    site.page("/", links("/faq#cost", "x/../faq#gone", "/"))
    site.page("/faq", '<h2 id="cost">' + links("/", "faq"))
    assert faults(check(site.url()), site) == {"/faq#gone": "missing-fragment"}
    assert site.hits["/"] == site.hits["/faq"] == 1


def test_a_finding_has_the_line_of_the_address_and_not_of_its_tag(site):
    site.page("/", '<!-- <a href="/gone"> -->\r<a\r\nhref="/gone"\n>')
    assert places(check(site.url()), "/gone") == [site.url("/:3")]


def test_the_crawl_outlasts_an_empty_queue(site):
    site.page("/", links("/slow"))
    site.page("/slow", links("/gone"), delay=0.2)
    assert faults(check(site.url(), concurrency=1), site) == {"/gone": "not-found"}


def test_only_the_start_folder_is_read_but_its_style_sheets_may_lie_anywhere(site, other):
    site.page("/docs/", '<link rel=stylesheet href="/a.css">' + links("/blog/#no", other.url()))
    site.page("/a.css", "p { background: url(gone.png) }", type="text/css")
    site.page("/blog/", links("/never"))
    other.page("/", links("/never"))
    assert faults(check(site.url("/docs/")), site) == {"/blog/#no": "missing-fragment", "/gone.png": "not-found"}


def test_depth_is_the_shortest_path_and_redirects_cost_none(site):
    site.page("/", links("/quick", "/moved"))
    site.page("/quick", links("/far", "/near"))
    site.page("/moved", status=302, headers={"Location": "/near"}, delay=0.2)
    site.page("/near", links("/gone"))
    site.page("/far", links("/never"))
    report = check(site.url(), depth=1)
    assert (faults(report, site), report.summary.unread, report.complete) == ({"/gone": "not-found"}, 1, True)


@pytest.mark.parametrize(("limit", "complete"), [(3, False), (4, True)])
def test_a_page_limit_reads_the_first_pages_in_order(site, limit, complete):
    site.page("/", links("/c", "/b", "/a"))
    for name, delay in (("a", 0.1), ("b", 0.05), ("c", 0)):
        site.page(f"/{name}", links(f"/gone-{name}"), delay=delay)
    report = check(site.url(), max_pages=limit)
    assert list(faults(report, site)) == ["/gone-a", "/gone-b", "/gone-c"][: limit - 1]
    assert report.complete is complete


def test_what_is_not_checked_is_listed_with_its_reason(site, other):
    site.page("/", "<form action=/send></form>" + links("tel:1", "/hidden", "/a#L1", "/out", "/loop" * 6))
    site.redirect("/out", other.url())
    report = check(site.url(), exclude=["hidden", "#L1"], external=False)
    expected = {"/send": "form", "tel:1": "scheme", "/hidden": "excluded", "/a#L1": "excluded", "/out": "external"}
    assert skips(report, site) == expected | {"/loop" * 6: "trap"}
    assert not other.requests
    assert not site.hits["/a"]


def test_no_answer_and_no_never_share_a_verdict(site):
    site.page("/", links("/gone", closed := f"http://127.0.0.1:{unused_port()}/"))
    report = check(site.url())
    found = [(each.verdict, each.status) for each in (finding(report, "/gone"), finding(report, closed))]
    assert found == [("broken", 404), ("unreachable", None)]


def test_a_fragment_found_late_costs_another_host_one_more_request(site, other):
    site.page("/", links(other.url("/p"), "/late"))
    site.page("/late", links(other.url("/p#yes"), other.url("/p#no")), delay=0.2)
    other.page("/p", '<meta http-equiv=refresh content="0; url=/q">')
    other.page("/q", "<p id=yes>" + links("/never"))
    report = check(site.url())
    assert (faults(report, other), report.summary.warnings) == ({"/p#no": "missing-fragment"}, 1)
    assert dict(other.hits) == {"/p": 2, "/q": 1}


def test_twenty_redirects_are_allowed_from_wherever_a_link_joins_them(site):
    site.page("/", links("/0", "/late"))
    site.page("/late", links("/10"), delay=0.3)
    for number in range(30):
        site.redirect(f"/{number}", f"/{number + 1}")
    site.pages("/30")
    assert faults(check(site.url()), site) == {"/0": "redirect-loop"}


def test_a_permanent_redirect_suggests_only_as_far_as_it_is_permanent(site):
    site.page("/", links("old#x"))
    site.redirect("/old", "/new", 301)
    site.redirect("/new", "/today")
    site.page("/today", "<p id=x>")
    report = check(site.url())
    assert finding(report, "/old").redirects == [site.url("/new"), site.url("/today")]
    assert suggestions(report) == {"old#x": "new#x"}


def test_a_preview_server_answers_for_the_published_site(site):
    site.page("/", links("https://published.example/docs/a#no"))
    site.pages("/a")
    report = check(site.url(), site_url="https://published.example/docs/", external=False)
    assert faults(report) == {"https://published.example/docs/a#no": "missing-fragment"}


def test_a_site_that_redirects_everything_home_is_noticed(site):
    site.page("/", links("/gone", "/index.html", "/real"))
    site.pages("/real")
    site.fallback = lambda request: Response(status=302, headers={"Location": "/"})
    assert faults(check(site.url()), site) == {"/gone": "soft-404"}


def test_a_start_page_of_scripts_alone_gets_a_hint(site):
    site.page("/", "<div id=app></div><script>start()</script>")
    assert "--render" in check(site.url()).hints[0]


def test_a_time_limit_names_what_was_not_reached(site):
    site.page("/", links("/stuck"))
    site.page("/stuck", delay=30)
    report = check(site.url(), max_time=1.5)
    assert (report.stopped.reason, report.exit_code("never")) == ("max-time", 3)
    assert skips(report, site) == {"/stuck": "not-reached"}


def test_a_bug_in_a_worker_ends_the_run_and_does_not_hang_it(site, monkeypatch):
    monkeypatch.setattr("linkcheck.parsing.reader.Reader.read", lambda self, task: 1 / 0)
    site.pages("/")
    assert check(site.url()).stopped.reason == "internal-error"


async def test_cancelling_leaves_no_task_behind(site):
    site.page("/", delay=30)
    before = asyncio.all_tasks()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(linkcheck.check(linkcheck.Settings(targets=[site.url()])), 0.5)
    assert asyncio.all_tasks() == before


def test_worker_processes_give_the_same_report_and_end_with_the_run(workspace, monkeypatch):
    workspace.write({f"out/{n}.html": "<p>text" * 500 + links(f"{n + 1}.html#no") for n in range(600)})
    monkeypatch.setattr("linkcheck.parsing.pool.usable_cpus", lambda: 1)
    alone = check("out")
    monkeypatch.setattr("linkcheck.parsing.pool.usable_cpus", lambda: 2)
    assert check("out").findings == alone.findings
    listing = subprocess.run(
        ["ps", "-A", "-ww", "-o", "ppid=,args="], capture_output=True, text=True, check=True
    ).stdout
    assert not [line for line in listing.splitlines() if line.split()[0] == str(os.getpid()) and "worker" in line]


@pytest.mark.parametrize(
    ("setup", "forks"),
    [
        ("os.register_at_fork(after_in_parent=lambda: print('forked', file=sys.stderr))", 2),
        ("os.fork = lambda: os.close(-1)", 0),
        ("linkcheck.parsing.processes.serve = lambda *_: os._exit(0)", 0),
    ],
)
def test_a_crawl_forks_its_workers_before_it_has_threads_or_else_does_without(site, setup, forks):
    site.page("/", links("/gone", "/a#no"))
    site.page("/a", "text")
    program = (
        f"import os, sys, linkcheck.parsing.pool as pool, linkcheck.cli.main; pool.usable_cpus = lambda: 2; {setup}"
    )
    command = [sys.executable, "-c", f"{program}; linkcheck.cli.main.run()", site.url(), "--format", "json"]

    run = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)

    assert run.stderr.count("forked") == forks
    assert [each["url"] for each in json.loads(run.stdout)["findings"]] == [site.url("/a#no"), site.url("/gone")]


@pytest.mark.parametrize("count", [2**8, 2**8 + 1, 2**16, 2**16 + 1])
def test_numbers_stay_whole_when_they_outgrow_their_width(count):
    numbering = Numbering()
    assert list(numbering.narrowed(numbering.numbers_of(map(str, range(count))))) == list(range(count))
