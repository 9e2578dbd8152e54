import os
import signal
import time

import pytest

from tests.github.fake_github import answer
from tests.loopback import Response, links

EVENT = {"pull_request": {"number": 7, "head": {"sha": "0" * 40}}}


@pytest.fixture(autouse=True)
def document(workspace):
    workspace.write({"a.md": "[a](A.md)"})


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (answer({"message": "Resource not accessible by integration"}, 403), "'PERMISSION: write'"),
        (answer({"message": "Issues are disabled for this repo"}, 410), "Issues are disabled"),
        (answer({"message": "You have exceeded a secondary rate limit"}, 403), "rate limit is used up"),
        (answer({}, 429, retry_after=61), "rate limit is used up"),
        (answer({}, 403, x_ratelimit_remaining=0, x_ratelimit_reset=2**40), "rate limit is used up"),
        (answer([], Link='<http://127.0.0.1:1/>; rel="next"'), "another host"),
        (answer({}, 502), "502"),
        (Response("A proxy's page"), "no usable answer"),
        (Response(status=0), "no usable answer"),
    ],
)
@pytest.mark.parametrize("feature", ["comment", "suggest", "issue"])
def test_what_cannot_be_posted_only_warns(posting, github, feature, response, cause):
    github.server.fallback = lambda request: response
    step = posting({feature: "true", "fail-on": "never"}, event=None if feature == "issue" else EVENT)
    assert (step.code, step.outputs["errors"], github.writes) == (0, "1", [])
    assert step.annotations[-1].startswith("::warning")
    assert cause.replace("PERMISSION", "issues" if feature == "issue" else "pull-requests") in step.annotations[-1]


@pytest.mark.parametrize(
    "first",
    [answer({}, 403, retry_after=0), answer({}, 429, x_ratelimit_remaining=0, x_ratelimit_reset=1), answer({}, 503)],
)
def test_a_short_limit_or_outage_is_waited_out(posting, github, first):
    github.first_answers = [first]
    posting({"comment": "true"}, event=EVENT)
    assert len(github.comments) == 1


def test_the_wait_is_the_one_that_github_names(posting, github, monkeypatch):
    waits = []
    monkeypatch.setattr("linkcheck.github.api.Api._sleep", lambda api, seconds: waits.append(round(seconds, -1)))
    reset = answer({}, 403, x_ratelimit_remaining=0, x_ratelimit_reset=int(time.time()) + 32)
    github.first_answers = [answer({}, 429, retry_after=20), reset]
    posting({"comment": "true"}, event=EVENT)
    assert (waits, len(github.comments)) == ([20, 30], 1)


def test_nothing_more_is_asked_once_the_limit_is_used_up(posting, github):
    github.first_answers = [answer({}, 429)]
    posting({"comment": "true", "suggest": "true"}, event=EVENT)
    assert len(github.server.requests) == 1


def test_a_write_that_may_have_worked_is_not_repeated(posting, github):
    github.first_answers = [answer([]), answer({}, 502)]
    posting({"comment": "true"}, event=EVENT)
    assert github.writes == ["POST"]


def test_the_token_does_not_follow_a_redirect(posting, github, other):
    github.first_answers = [answer({}, 301, Location=other.url())]
    posting({"comment": "true"}, event=EVENT)
    assert [each.headers["Authorization"] for each in other.requests] == [None]


def test_a_cancelled_run_posts_nothing(posting, github, site):
    site.page("/", links("/gone", "/cancel"))
    site.routes["/cancel"] = lambda request: os.kill(os.getpid(), signal.SIGTERM) or Response(delay=30)
    step = posting({"targets": site.url(), "comment": "true"}, event=EVENT)
    assert (step.code, github.server.requests) == (3, [])
