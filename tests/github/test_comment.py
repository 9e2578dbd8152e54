import pytest

from tests.github.pull_requests import pull_request

EVENT = {"pull_request": {"number": 7}}


def test_each_job_and_its_targets_keep_their_own_comment(posting, github, workspace):
    workspace.write({"a.md": "[a](gone.md)", "b.md": "[b](lost.md)"})
    for job, target in [("one", "a.md"), ("one", "b.md"), ("two", "b.md"), ("one", "./a.md")]:
        posting({"comment": "true", "targets": target}, event=EVENT, GITHUB_JOB=job)
    assert github.writes == ["POST", "POST", "POST", "PATCH"]
    assert ["gone.md" in each["body"] for each in github.comments] == [True, False, False]
    assert "Checked `b.md` in the job `two`." in github.comments[2]["body"]


@pytest.mark.parametrize("login", ["github-actions[bot]", "a-person", "an-app[bot]"])
def test_the_comment_is_found_again_by_marker_and_author_on_any_page(posting, github, workspace, login):
    workspace.write({"a.md": "[a](gone.md)"})
    github.login = login
    posting({"comment": "true"}, event=EVENT)
    ours = github.comments.pop()
    for impostor in ["stranger", "other[bot]"] * 60:
        github.add(github.comments, impostor, body=ours["body"])
    github.comments.append(ours)
    workspace.write({"a.md": "".join(f"[a]({'x' * 200}{n}.md)\n" for n in range(400))})
    posting({"comment": "true"}, event=EVENT)
    assert [each for each in github.comments if "400 errors" in each["body"]] == [ours]


def test_the_comment_of_release_1_0_is_taken_over(posting, github, workspace):
    workspace.write({"a.md": ""})
    github.add(github.comments, body="<!-- linkcheck -->\n1 error")
    posting({"comment": "true"}, event=EVENT)
    assert github.writes == ["PATCH"]


def test_the_comment_is_first_posted_for_something_new_and_holds_only_that(posting, github, workspace):
    context = pull_request(workspace, {"a.md": "[a](backlog.md)"}, {"b.md": "Fine."}, {"c.md": ""})
    bodies = []
    for text in ("Fine.", "[b](mistyped.md)", "Fine again."):
        workspace.write({"b.md": text})
        assert "backlog.md" in posting({"comment": "true", "only-new": "true"}, **context).summary
        bodies += [each["body"] for each in github.comments]
    assert github.writes == ["POST", "PATCH"]
    assert [("mistyped.md" in each, "backlog" in each) for each in bodies] == [(True, False), (False, False)]
    assert "Nothing new is broken" in bodies[1]


@pytest.mark.parametrize("diff", ["false", "true"])
def test_a_cookie_that_is_set_during_the_run_is_in_nothing_that_the_step_writes(posting, github, workspace, site, diff):
    secret = "9f8c1d7e42b6a5039f8c"
    site.page("/", f'<a href="/gone?s={secret}">a</a>', headers={"Set-Cookie": f"session={secret}"})
    workspace.write({"a.md": f"[a](B.md) {secret}\n[b](B.md)\n", "b.md": ""})
    github.files = [{"filename": "a.md", "patch": f"@@ -0,0 +1,2 @@\n+[a](B.md) {secret}\n+[b](B.md)"}]
    inputs = {"targets": f"{site.url()}\na.md", "header": "X-Key: hunter22", "comment": "true", "suggest": "true"}
    step = posting(inputs | {"diff": diff}, event={"pull_request": {"number": 7, "head": {"sha": "head"}}})
    posted = str([each.body for each in github.server.requests])
    assert ["/gone?s=***" in posted, "[b](b.md)" in posted, "+[a](b.md) ***" in step.summary] == [True] * 3
    assert secret not in step.log + step.summary + posted
