"""Links to github.com, by a stand-in for its GraphQL API."""

import json
import re

import pytest

from linkcheck.fetch.graphql import API
from linkcheck.fetch.transport import Transport
from tests.imaginary import answer

HUB = "https://github.com"
TOKEN = "ghs_t0ken"
FILES = {"main:": None, "main:boil.py": "a\nb\nc\n", "main:docs/how to.md": "# Green tea\n", "main:docs": None}


class GitHub:
    """Every repository has FILES and the issues 1 to 9. Every page is a 404 unless a test says otherwise."""

    def __init__(self):
        self.queries, self.pages, self.page_status, self.refusal = [], [], 404, lambda query: None

    async def attempt(self, transport, job, parts, limit_for, headers, body, rerouted):
        assert (TOKEN in str(headers)) == (job.url == API)
        if job.url != API:
            self.pages.append(job.url.removeprefix(HUB))
            return answer(status=self.page_status)
        assert transport._tls is not False
        self.queries.append(sent := json.loads(body))
        fields = re.findall(r"q(\d+): repository\(.*?\) \{ (\w+)", sent["query"])
        data = {f"q{number}": self._repository(sent["variables"], number, first) for number, first in fields}
        return self.refusal(sent["query"]) or answer(json.dumps({"data": data}))

    def _repository(self, variables, number, first_field):
        owner, name, argument = (variables.get(key + number) for key in ("owner", "name", "argument"))
        if name == "deleted":
            return None
        if first_field == "nameWithOwner":
            flags = {"isPrivate": "private" in name, "isArchived": name == "archived"}
            return {"nameWithOwner": f"{owner}/{name.removeprefix('old-')}".title(), **flags}
        is_there = argument in FILES or argument in range(1, 10)
        return {"found": {"__typename": "Any", "text": FILES.get(argument)} if is_there else None}


@pytest.fixture
def hub(monkeypatch):
    github = GitHub()
    monkeypatch.setattr(Transport, "_attempt", lambda *details: github.attempt(*details))
    monkeypatch.setenv("GH_TOKEN", TOKEN)
    return github


@pytest.fixture
def run(workspace, cli):
    def report_on(paths, *flags):
        workspace.write({"a.md": "".join(f"<{HUB}{each}>\n\n" for each in paths)})
        return json.loads(cli("--format=json", "--retries=0", *flags).out)

    return report_on


def faults(report):
    return {each["url"].removeprefix(HUB): each["reason"] for each in report["findings"]}


def test_what_the_api_finds_needs_no_page(hub, run):
    paths = ["", "#readme", "/pull/3#issuecomment-1", "/tree/main/docs/", "/blob/main/docs/how%20to.md#green-tea"]
    assert faults(run([f"/me/tea{each}" for each in paths], "--insecure")) == {}
    assert (hub.pages, len(hub.queries)) == ([], 2)


def test_lines_headings_and_files_that_are_gone_need_no_page(hub, run):
    gone = {
        "/me/tea/blob/main/boil.py#L4": "missing-fragment",
        "/me/tea/blob/main/docs/how%20to.md#black-tea": "missing-fragment",
        "/me/tea/blob/main/gone.md": "not-found",
    }
    assert (faults(run([*gone, "/me/tea/blob/main/boil.py#L1-L3"])), hub.pages) == (gone, [])


def test_the_page_has_the_last_word_where_it_may_know_better(hub, run):
    paths = ["/me/deleted", "/me/tea/blob/master/boil.py", "/me/tea/issues/77", "/me/tea/wiki"]
    assert faults(run(paths)) == dict.fromkeys(paths, "not-found")
    hub.page_status = 200
    assert faults(run(paths)) == {}


def test_renamed_and_archived_repositories_are_notices(hub, run):
    report = run(["/me/old-tea/issues/3", "/me/archived"])
    assert faults(report) == {"/me/archived": "archived", "/me/old-tea/issues/3": "permanent-redirect"}
    assert (report["findings"][1]["occurrences"][0]["suggestion"], hub.pages) == (f"{HUB}/Me/Tea/issues/3", [])


@pytest.mark.parametrize(("checked", "reasons"), [("open", ["blocked"] * 2), ("private", ["missing-fragment"])])
def test_only_a_private_repository_learns_of_another(hub, run, workspace, checked, reasons):
    workspace.commit({"b.md": ""})
    workspace.git("remote", "add", "origin", f"{HUB}/me/{checked}")
    report = run(["/me/private-plans/blob/main/docs/how%20to.md#green-te", "/me/private-plans/issues/1"])
    assert list(faults(report).values()) == reasons
    assert ("green-tea" in str(report)) == ("how to.md" in str(hub.queries)) == (checked == "private")


def test_a_links_text_is_never_part_of_a_query(hub, run):
    run(["/me/tea/blob/main/%22)%7Bviewer", "/me/tea/releases/tag/viewer%22"])
    assert "viewer" in str(hub.queries)
    assert not any("viewer" in each["query"] for each in hub.queries)


def test_three_thousand_links_cost_under_a_hundred_points(hub, run):
    assert faults(run([f"/maker{number}/tea/blob/main/boil.py#L2" for number in range(3000)])) == {}
    assert (len(hub.queries), hub.pages) == (90, [])


def test_a_query_that_takes_too_long_is_halved(hub, run):
    hub.refusal = lambda query: query.count("repository(") > 30 and answer(status=502)
    assert (faults(run([f"/maker{number}/tea" for number in range(60)])), hub.pages) == ({}, [])


@pytest.mark.parametrize(
    ("refusal", "hint"),
    [
        (answer('{"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}'), "is used up"),
        (answer(status=401), "did not accept the token"),
        (answer(status=502), "answered 502"),
        (answer("<html>"), "no usable answer"),
        (answer('{"data": {"q0": {"found": null}}, "errors": [{"type": "FORBIDDEN", "path": ["q0", "found"]}]}'), ""),
    ],
)
def test_an_api_that_fails_calls_no_link_broken(hub, run, refusal, hint):
    hub.refusal, hub.page_status = lambda query: "boil" in str(hub.queries[-1]) and refusal, 200
    report = run(["/me/tea/blob/main/boil.py"])
    assert (faults(report), len(hub.pages), hint in str(report["hints"])) == ({}, 1, True)


@pytest.mark.parametrize(("name", "server"), [("GITHUB_SERVER_URL", "https://git.corp"), ("GH_HOST", "corp.ghe.com")])
def test_the_token_of_another_server_is_not_sent(hub, run, monkeypatch, name, server):
    monkeypatch.setenv(name, server)
    run(["/me/tea"])
    assert (hub.queries, hub.pages) == ([], ["/me/tea"])
