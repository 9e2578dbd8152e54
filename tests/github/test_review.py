import re

import pyromark
import pytest

from linkcheck.github.checkout import open_checkout
from linkcheck.github.line_fixes import line_fixes
from linkcheck.github.runner import Runner
from linkcheck.model.stopping import Stopper
from linkcheck.options.secrets import Secrets
from tests.github.pull_requests import pull_request
from tests.helpers import check

FILLER = "".join(f"line {n}\n" for n in range(9))
TARGETS = {"guide.md": "", "set&up.md": ""}


@pytest.fixture
def propose(workspace, github, posting):
    """Open a pull request. Return a function that runs the step on it."""

    def open_pull_request(base, head, meanwhile=None):
        context = pull_request(workspace, TARGETS | base, head, meanwhile or {"other.md": ""})
        for name in head:
            patch = workspace.git("diff", "topic^", "topic", "--", name)
            github.files.append({"filename": name, "patch": patch[patch.index("@@") :]})
        github.head = workspace.git("rev-parse", "topic")
        return lambda inputs={}, **more: posting({"suggest": "true"} | inputs, **context, **more)

    return open_pull_request


def offered(github):
    fence = re.compile(r"^(`{3,})suggestion\n(.*)\n\1\Z", re.MULTILINE)
    return [(each["path"], each["line"], fence.search(each["body"])[2]) for each in github.review_comments]


def test_the_edits_of_a_line_are_one_comment_and_are_offered_once(propose, github):
    step = propose({}, {"a.md": "🙂 [a](Guide.md) `Guide.md` <a href='Set&amp;up.md'>b</a> [c](nothing.md)\n"})
    step()
    step()
    step(GITHUB_JOB="another")
    assert offered(github) == [("a.md", 1, "🙂 [a](guide.md) `Guide.md` <a href='set&amp;up.md'>b</a> [c](nothing.md)")]
    assert [(each["commit_id"], each["event"]) for each in github.reviews] == [(github.head, "COMMENT")]


def test_only_lines_in_the_diff_get_one(propose, github):
    text = f"[far](Guide.md)\n{FILLER}[near](Guide.md)\n"
    step = propose({"a.md": text, "b.md": text}, {"a.md": f"{text}[new](Guide.md)", "huge.md": text})
    del github.files[1]["patch"]
    step()
    assert offered(github) == [("a.md", 11, "[near](guide.md)"), ("a.md", 12, "[new](guide.md)")]


@pytest.mark.parametrize("depth", [1, 2])
def test_lines_are_the_heads_although_the_base_has_moved_them(propose, github, workspace, tmp_path, depth):
    step = propose({"a.md": FILLER}, {"a.md": f"{FILLER}[a](Guide.md)\nlast\n"}, {"a.md": f"first\n{FILLER}"})
    workspace.git("clone", f"--depth={depth}", (tmp_path / "workspace").as_uri(), tmp_path / "outer/sub")
    step({"targets": "sub"}, GITHUB_WORKSPACE=str(tmp_path / "outer"))
    assert offered(github) == [("a.md", 10, "[a](guide.md)")]


def test_a_byte_order_mark_stays_and_line_ends_are_left_to_github(propose, github):
    propose({}, {"a.md": "\ufeff[a](Guide.md)\r\n[b](Guide.md)\r\nend"})()
    assert offered(github) == [("a.md", 1, "\ufeff[a](guide.md)"), ("a.md", 2, "[b](guide.md)")]


def test_a_line_that_github_shows_otherwise_gets_none(propose, github):
    step = propose({}, {"a.md": "[a](Guide.md)\n"})
    github.files[0]["patch"] += " and more"
    step()
    assert github.writes == []


def test_text_cannot_leave_the_fence(propose, github):
    propose({}, {"a.md": "See [```` @team ````](Guide.md) ```\n"})()
    shown = pyromark.html(github.review_comments[0]["body"])
    assert shown.endswith('<code class="language-suggestion">See [```` @team ````](guide.md) ```\n</code></pre>\n')
    assert "`````suggestion" in github.review_comments[0]["body"]


def test_a_line_with_a_secret_is_not_repeated(propose, github):
    propose({}, {"a.md": "[a](Guide.md) hunter22\n"})({"header": "h.example=X-Key: hunter22"})
    assert github.writes == []


def test_a_stale_suggestion_goes_unless_it_was_answered_or_is_another_jobs(propose, github):
    step = propose({}, {"a.md": "[a](Guide.md)\n[b](Guide.md)\n"})
    step()
    answered = github.review_comments[1]
    reply = github.add(github.review_comments, "author", body=answered["body"], in_reply_to_id=answered["id"])
    step({"exclude": "Guide"}, GITHUB_JOB="another")
    step({"exclude": "Guide", "max-pages": "1"})
    assert github.writes == ["POST"]
    step({"exclude": "Guide"})
    assert github.review_comments == [answered, reply]


def test_of_two_equal_lines_the_mended_one_loses_its_comment(propose, github, workspace):
    step = propose({}, {"a.md": "[a](Guide.md)\n[a](Guide.md)\n"})
    step()
    workspace.write({"a.md": "[a](guide.md)\n[a](Guide.md)\n"})
    step()
    assert (offered(github), len(github.reviews)) == ([("a.md", 2, "[a](guide.md)")], 1)


def test_a_suggestion_whose_line_has_moved_is_not_offered_again(propose, github):
    step = propose({}, {"a.md": "[a](Guide.md)\n"})
    step()
    github.review_comments[0]["line"] = None
    step()
    assert github.writes == ["POST"]


def test_the_run_of_an_earlier_commit_posts_nothing(propose, github):
    step = propose({}, {"a.md": "[a](Guide.md)\n"})
    github.head = "0" * 40
    step()
    assert github.writes == []


def test_a_review_is_kept_small_and_the_next_run_goes_on(propose, github):
    step = propose({}, {"a.md": "".join(f"[{n}](Guide.md)\n" for n in range(35))})
    for _ in range(3):
        step()
    assert [len(each["comments"]) for each in github.reviews] == [30, 5]
    assert "other 5" in github.reviews[0]["body"]


def test_a_link_that_needs_another_fix_on_each_page_gets_none(workspace):
    workspace.write(TARGETS | {"a.md": "[a](Guide.md)"})
    report = check("a.md")
    places = report.findings[0].occurrences
    places.append(places[0])
    with open_checkout(Runner({}), [], Stopper()) as checkout:
        assert [each.after for each in line_fixes(report, checkout, Secrets())] == ["[a](guide.md)"]
        places.append(places[0].model_copy(update={"suggestion": "../guide.md"}))
        assert list(line_fixes(report, checkout, Secrets())) == []
