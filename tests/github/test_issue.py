import re

import pytest

from linkcheck.github.api import Api
from linkcheck.github.issue import keep_issue
from linkcheck.github.runner import Runner
from linkcheck.model.report import History
from tests.helpers import check
from tests.loopback import DROP, links


@pytest.fixture
def weekly(posting, github, site):
    def run(*hrefs, status=200, **inputs):
        site.page("/", links(*hrefs), status=status)
        posting({"targets": site.url(), "issue": "true", "retries": "0"} | inputs, GITHUB_EVENT_NAME="schedule")
        return [each["state"] for each in github.issues]

    return run


def test_errors_open_the_issue_and_a_clean_run_closes_it(weekly, github):
    assert weekly() == []
    assert weekly("/gone") == weekly("/lost") == ["open"]
    assert ["/lost" in github.issues[0]["body"], "/gone" in github.issues[0]["body"]] == [True, False]
    assert (weekly(), github.issues[0]["state_reason"]) == (["closed"], "completed")
    assert weekly("/gone") == ["closed", "open"]


def test_only_a_new_error_notifies(weekly, github):
    for hrefs in (["/a", "/b"], ["/a", "/b"], ["/a"], ["/a", "/c"], []):
        weekly(*hrefs)
        github.issues[0]["body"] = github.issues[0]["body"].replace("\n", "\r\n")
    (comment,) = github.comments
    assert ["/c" in comment["body"], "/a" in comment["body"]] == [True, False]


def test_an_unfinished_run_neither_closes_nor_forgets(weekly, github, site):
    site.pages("/next")
    weekly("/gone")
    assert weekly("/next", **{"max-pages": "1"}) == weekly("/next", **{"max-pages": "1"}) == ["open"]
    assert [github.issues[0]["body"].count(each) for each in ("is incomplete", "(not-found)")] == [1, 1]
    weekly("/gone")
    assert (github.comments, "is incomplete" in github.issues[0]["body"]) == ([], False)


def test_a_site_that_is_down_leaves_the_issue_open(weekly):
    assert weekly("/gone") == weekly(status=500) == ["open"]


def test_a_baseline_does_not_close_what_is_still_broken(weekly):
    weekly("/gone", output="last.json")
    assert weekly("/gone", baseline="last.json") == ["open"]
    assert weekly(baseline="last.json") == ["closed"]


def test_other_peoples_issues_and_other_jobs_are_left_alone(weekly, github, posting, workspace):
    weekly("/gone")
    ours = github.issues.pop()
    github.add(github.issues, "stranger", state="open", body=ours["body"])
    github.add(github.issues, state="open", body=ours["body"], pull_request={})
    github.add(github.issues, state="open", body=None)
    github.issues.append(ours)
    workspace.write({"a.md": ""})
    posting({"issue": "true"})
    assert ours["state"] == "open"
    assert weekly() == ["open", "open", "open", "closed"]


@pytest.mark.parametrize(
    "context",
    [
        {"event": {"pull_request": {"number": 7}}},
        {"event": {"repository": {"default_branch": "main"}}, "GITHUB_EVENT_NAME": "push", "GITHUB_REF_NAME": "topic"},
        {"GITHUB_EVENT_NAME": "merge_group"},
    ],
)
def test_a_proposed_change_does_not_touch_the_issue(posting, github, workspace, context):
    workspace.write({"a.md": "[a](gone.md)"})
    assert (posting({"issue": "true"}, **context).code, github.server.requests) == (1, [])


def test_very_many_errors_fit_and_are_not_announced_again(posting, github, workspace):
    workspace.write({"index.html": links(*(f"http://[{'é' * 99}{n}" for n in range(1800)))})
    steps = [posting({"issue": "true"}) for _ in range(2)]
    assert not any("Could not" in each for step in steps for each in step.annotations)
    assert (github.writes, "1,800 errors" in github.issues[0]["body"]) == (["POST", "PATCH"], True)


def test_the_issue_says_since_when_a_link_has_been_failing(github, workspace):
    workspace.write({"a.md": "[a](gone.md)"})
    report = check("a.md")
    report.findings[0] = report.findings[0].model_copy(update={"history": History(since="2026-12-01", runs=3)})
    variables = {"GITHUB_API_URL": github.server.origin, "GITHUB_REPOSITORY": "org/repo", "INPUT_TOKEN": "t0ken"}
    keep_issue(Api(Runner(variables), lambda: False), "key", report, lambda source: None, "")
    assert "Failing since 2026-12-01" in github.issues[0]["body"]


LIMITED = {"status": 429, "headers": {"Retry-After": "3600"}}


@pytest.mark.parametrize("answer", [LIMITED, {"status": 503}, {"status": 403}, {"status": 400}, {"status": DROP}])
def test_an_error_stays_until_its_link_works(weekly, github, other, answer):
    def run(**response):
        other.page("/page", "Text", **response)
        return weekly(other.url("/page"), **{"allow-private": "true"})

    assert run(status=404) == run(**answer) == run(**answer) == ["open"]
    assert f"fixed\n\n- `{other.url('/page')}` in " in github.issues[0]["body"]
    assert (run(status=404), github.comments) == (["open"], [])
    assert run(**answer) == ["open"]
    assert run(status=200) == ["closed"]


def test_a_skipped_link_stays_with_its_line_until_it_is_gone_or_excluded(posting, github, workspace, other):
    def run(*paths, **inputs):
        workspace.write({"a.md": "".join(f"<{other.url(path)}>\n" for path in paths)})
        posting({"issue": "true", "allow-private": "true"} | inputs)
        return github.issues[0]["state"]

    assert run("/one", "/two") == run("/one", "/two", external="false") == "open"
    assert all(each in github.issues[0]["body"] for each in ("Still open: 2", "(skipped: external)", "a.md:2:2"))
    assert run("/two", external="false") == "open"
    assert "Still open: 1" in github.issues[0]["body"]
    assert run("/two", external="false", exclude="two") == "closed"


@pytest.mark.parametrize(
    ("failing", "answer"), [("/near", LIMITED), ("/far", {"status": 401}), ("/far", {"status": 500})]
)
def test_an_error_on_a_page_that_could_not_be_read_stays(weekly, github, site, failing, answer):
    pages = {"/near": links("/far"), "/far": links("/gone")}
    for broken in (None, failing, None):
        for path, body in pages.items():
            site.page(path, body, **(answer if path == broken else {}))
        assert weekly("/near") == ["open"]
    assert not any("/gone" in each["body"] for each in github.comments)


def test_a_missing_anchor_stays_while_its_page_cannot_be_read(weekly, site):
    site.page("/page", "Text")
    weekly("/page#part")
    site.page("/page", status=401)
    assert weekly("/page#part") == ["open"]
    site.page("/page", '<p id="part">')
    assert weekly("/page#part") == ["closed"]


def test_a_form_that_is_sent_to_the_page_does_not_keep_its_fixed_error(weekly, posting, github, site):
    weekly("/gone")
    site.page("/", '<form action="/"></form>')
    posting({"targets": site.url(), "issue": "true"})
    assert github.issues[0]["state"] == "closed"


def test_a_push_keeps_the_issues_errors_in_sight_and_adds_its_own(posting, github, workspace):
    before = workspace.commit({"a.md": "[a](old.md)"})
    posting({"issue": "true", "only-new": "true"}, GITHUB_EVENT_NAME="schedule")
    after = workspace.commit({"b.md": "[b](new.md)"})
    posting({"issue": "true", "only-new": "true"}, event={"before": before}, GITHUB_EVENT_NAME="push", GITHUB_SHA=after)
    assert ["2 errors" in github.issues[0]["body"], "old finding" in github.issues[0]["body"]] == [True, False]
    assert ["new.md" in each["body"] and "old.md" not in each["body"] for each in github.comments] == [True]


def test_a_push_that_moves_a_broken_link_neither_opens_nor_closes_the_issue(posting, github, workspace):
    def move(old, new):
        before = workspace.git("rev-parse", "HEAD")
        workspace.git("mv", old, new)
        context = {"event": {"before": before}, "GITHUB_EVENT_NAME": "push", "GITHUB_SHA": workspace.commit({})}
        assert posting({"issue": "true", "only-new": "true"}, **context).code == 0
        return [each["state"] for each in github.issues]

    workspace.commit({"one/a.md": "[a](gone.md)"})
    assert move("one", "two") == []
    posting({"issue": "true"}, GITHUB_EVENT_NAME="schedule")
    assert move("two", "three") == ["open"]


def test_an_issue_that_remembers_only_urls_is_read(weekly, github, other):
    weekly(other.url("/page"), **{"allow-private": "true"})
    github.issues[0]["body"] = re.sub(r":[0-9a-f]{8} -->", " -->", github.issues[0]["body"])
    other.page("/page", **LIMITED)
    assert (weekly(other.url("/page"), **{"allow-private": "true"}), github.comments) == (["open"], [])
