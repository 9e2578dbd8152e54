"""Links to other hosts: those of a change, those that a rate limit left, and hosts with rules of their own."""

import json

import pytest

from linkcheck.model.errors import UsageError
from linkcheck.options import config
from linkcheck.results.formats import render_report
from tests.helpers import check, faults, finding, skips
from tests.imaginary import OTHER, Web, answer
from tests.loopback import Response, links


@pytest.fixture
def web(monkeypatch):
    return Web(monkeypatch)


def listed(*urls):
    return "".join(f"<{each}>\n\n" for each in urls)


@pytest.mark.parametrize(("name", "write"), [("a.md", listed), ("index.html", links), ("list.txt", listed)])
def test_a_change_requests_only_the_urls_that_it_adds_a_link_to(other, workspace, name, write):
    kept, twice, new = map(other.url, ("/kept", "/twice", "/new"))
    workspace.commit({name: write(kept, twice)})
    workspace.write({name: write(twice, new, kept, twice)})
    report = check(name, since="HEAD")
    assert (sorted(other.hits), skips(report, other)) == (["/new", "/twice"], {"/kept": "unchanged"})


def test_a_link_that_moves_to_another_file_is_unchanged_and_one_with_another_anchor_is_not(other, workspace):
    other.page("/page", '<p id="a">')
    workspace.commit({"a.md": listed(other.url("/dead"), other.url("/page#a")), "b.md": "# B"})
    workspace.write({"a.md": listed(other.url("/page#b")), "b.md": listed(other.url("/dead"))})
    assert faults(check(".", since="HEAD"), other) == {"/page#b": "missing-fragment"}


@pytest.mark.parametrize("is_there_before", [False, True])
def test_a_new_link_is_followed_to_an_unchanged_url(other, workspace, is_there_before):
    other.redirect("/short", "/dead")
    old = listed(other.url("/dead"), *[other.url("/short")] * is_there_before)
    workspace.commit({"a.md": old})
    workspace.write({"b.md": listed(other.url("/short"))})
    report = check(".", since="HEAD")
    assert (faults(report, other), skips(report, other)) == ({"/short": "not-found"}, {"/dead": "unchanged"})


def test_a_change_does_not_end_the_history_of_a_link_that_it_did_not_request(other, workspace):
    workspace.commit({"a.md": listed(other.url("/dead"))})
    for since in (None, "HEAD", None):
        report = check(".", since=since, store="links.db")
    assert finding(report, "/dead").history.runs == 2


@pytest.mark.parametrize("is_crawled", [False, True])
def test_what_a_rate_limit_left_is_counted_first_and_requested_first(site, other, workspace, is_crawled):
    urls = [other.url(f"/{number}") for number in range(9)]
    site.page("/", links(*urls))
    workspace.write({"a.md": listed(*urls)})
    limited = Response(status=429, headers={"Retry-After": "3600"})
    other.fallback = lambda request: limited if len(other.requests) > 3 else Response()
    answered = []
    for _ in range(3):
        other.requests.clear()
        report = check(site.url() if is_crawled else ".", store="links.db", cache_ttl=0, per_host=1)
        answered += [other.url(each.path) for each in other.requests[:3]]
    assert sorted(answered) == urls
    for name in ("text", "markdown"):
        assert "6 URLs could not be checked because of a rate limit" in render_report(name, report).split("\n")[0]


@pytest.mark.parametrize(
    ("url", "status", "result"),
    [
        ("https://youtu.be/abcdefghijk?t=3", 200, None),
        ("https://www.youtube.com/watch?list=x&v=abcdefghijk#t=3", 401, None),
        ("https://www.youtube-nocookie.com/embed/abcdefghijk", 400, ("not-found", "warning")),
        ("https://youtube.com/shorts/abcdefghijk", 403, ("blocked", "warning")),
        ("http://dx.doi.org/10.1000/182", 302, None),
        ("https://doi.org/10.1000/182", 404, ("not-found", "error")),
        ("https://discord.gg/tea", 404, ("not-found", "error")),
        ("https://discord.com/invite/tea", 500, ("server-error", "warning")),
    ],
)
def test_a_service_is_asked_where_its_page_says_nothing(web, workspace, url, status, result):
    web.fallback = lambda url: answer(status=status, headers={"Location": f"{OTHER}/publisher"})
    workspace.write({"a.md": listed(url)})
    assert [(each.reason, each.severity) for each in check(".", retries=0).findings] == ([result] if result else [])
    (question,) = web.requested
    assert question.endswith(("watch%3Fv%3Dabcdefghijk", "https://doi.org/10.1000/182", "/api/v9/invites/tea"))


def test_a_playlist_is_no_video(web, workspace):
    workspace.write({"a.md": listed(url := "https://www.youtube.com/embed/videoseries?list=x")})
    check(".")
    assert web.requested == [url]


def test_a_host_has_its_own_settings(site, other, workspace, cli):
    for server in (site, other):
        server.page("/wall", status=403)
        server.page("/slow", delay=0.4)
        server.pages("/app")
    table = f'[hosts."127.0.0.1:{other.port}"]\naccept = [403]\nfragments = false\nper-host = 1\n'
    urls = [server.url(path) for server in (site, other) for path in ("/wall", "/app#view", "/slow")]
    workspace.write({"a.md": listed(*urls), "linkcheck.toml": table})
    done = cli("--allow-private", "--retries=0", "--format=json", "--hosts", f"127.0.0.1:{other.port} timeout=0.2")
    found = {each["url"]: each["reason"] for each in json.loads(done.out)["findings"]}
    assert found == {urls[0]: "blocked", urls[1]: "missing-fragment", urls[5]: "timeout"}
    assert other.peak == 1


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("https://tea.org/ delay=1", "is not the name of one host"),
        ("tea.org header=x", "hosts: tea.org: header: a host has only accept, fragments, timeout, delay, per-host."),
        ("tea.org accept=4", "hosts: tea.org: accept: '4' is not a status"),
        ("tea.org", "say what to set for tea.org"),
    ],
)
def test_a_wrong_setting_for_a_host_is_named(line, complaint):
    with pytest.raises(UsageError, match=complaint):
        config.load({"hosts": [line]})


def test_lychees_table_of_hosts_applies(workspace):
    table = '[hosts."Tea.org"]\nconcurrency = 2\nrequest_interval = "1s"\nheaders = { a = "b" }\n'
    workspace.write({"lychee.toml": table})
    settings, _, (hint,) = config.load({})
    own, others = settings.for_host("https://tea.org/"), settings.for_host("https://www.tea.org/")
    assert (own.per_host, own.delay, others.per_host, others.delay) == (2, 1000, None, 0)
    assert hint.endswith('hosts."Tea.org".headers.')
