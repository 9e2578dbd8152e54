import pytest

from linkcheck.github.api import Api
from linkcheck.github.issue import keep_issue
from linkcheck.github.runner import Runner
from linkcheck.model.report import History
from tests.helpers import check
from tests.loopback import links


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
