"""only-new on the shallow checkout that a runner makes."""

import json
import os
import signal
import subprocess
import tempfile

import pytest

from tests.github.git_server import LOGIN, TOKEN, GitServer
from tests.github.pull_requests import pull_request
from tests.loopback import Response, links

NOTHING = "0" * 40
OLD = {"docs/a.md": "[a](old.md)\n"}


@pytest.fixture
def origin(serve, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("linkcheck.github.remote._PAUSE", 0)
    monkeypatch.setattr("linkcheck.github.remote._DEPTHS", (2, 2**31 - 1))
    return GitServer(serve(), workspace, tmp_path)


@pytest.fixture
def run(action, origin):
    def check(context, *options, inputs=None, commit=None, sparse=None):
        variables = origin.check_out(commit or context["GITHUB_SHA"], *options, sparse=sparse)
        before = snapshot(origin.checkout / ".git")
        step = action({"only-new": "true", "token": TOKEN} | (inputs or {}), **variables | context)
        assert snapshot(origin.checkout / ".git") == before
        assert not any(secret in step.log + step.summary for secret in (TOKEN, LOGIN))
        if step.code != 2:
            findings = json.loads((origin.checkout / "linkcheck-report.json").read_text())["findings"]
            step.new = [os.path.basename(each["url"]) for each in findings if each["occurrences"][0]["new"]]
        return step

    return check


def snapshot(folder):
    return {each: (each.stat().st_mtime_ns, each.is_file() and each.read_bytes()) for each in folder.rglob("*")}


def push(workspace, before, *, forced=False):
    event = {"before": before, "forced": forced, "repository": {"default_branch": "main"}}
    branch, sha = workspace.git("branch", "--show-current"), workspace.git("rev-parse", "HEAD")
    return {"event": event, "GITHUB_EVENT_NAME": "push", "GITHUB_REF_NAME": branch, "GITHUB_SHA": sha}


def broken(name):
    return {f"docs/{name}-page.md": f"[x]({name}.md)"}


def a_pull_request(workspace):
    text = OLD["docs/a.md"] + "line\n" * 9
    theirs = {"docs/a.md": f"[b](theirs.md)\n\n{text}", "other/b.md": "Changed."}
    return pull_request(workspace, {"docs/a.md": text, "other/b.md": ""}, {"docs/a.md": f"{text}[c](new.md)\n"}, theirs)


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_a_pull_request_is_compared_with_its_base_and_annotated_on_its_head(run, workspace, hashes):
    workspace.git("init", f"--object-format={hashes}")
    step = run(a_pull_request(workspace))
    assert (step.code, step.new) == (1, ["new.md"])
    assert "file=docs/a.md,line=11," in step.annotations[0]


def test_annotations_are_on_the_heads_lines_without_only_new(run, workspace):
    step = run(a_pull_request(workspace), inputs={"only-new": "false"})
    assert [each for each in step.annotations if "new.md" in each and "line=11," in each]


@pytest.mark.parametrize("depth", [1, 2])
def test_a_sparse_checkout_gets_the_old_text_of_what_changed(run, workspace, depth):
    assert run(a_pull_request(workspace), f"--depth={depth}", "--filter=blob:none", sparse="docs").new == ["new.md"]


@pytest.mark.parametrize("event", ["pull_request", "pull_request_target"])
def test_a_checkout_of_the_head_is_compared_with_where_it_forked(run, workspace, event):
    context = pull_request(workspace, OLD, broken("new"), {"docs/a.md": "Fixed on main."})
    context["event"]["pull_request"]["base"]["sha"] = workspace.git("rev-parse", "HEAD^")
    head = workspace.git("rev-parse", "topic")
    assert run(context | {"GITHUB_EVENT_NAME": event}, commit=head).new == ["new.md"]


def test_a_merge_queue_is_compared_with_a_base_that_lies_deep(run, workspace):
    base, _, head = (workspace.commit(each) for each in (OLD, broken("one"), broken("two")))
    context = {"event": {"merge_group": {"base_sha": base}}, "GITHUB_EVENT_NAME": "merge_group", "GITHUB_SHA": head}
    assert run(context).new == ["one.md", "two.md"]


def test_a_push_answers_for_all_its_commits_and_its_renames_are_followed(run, workspace):
    before = workspace.commit({"docs/a.md": "Words that stay.\n" * 9 + "[a](old.md)"})
    workspace.git("mv", "docs/a.md", "docs/moved.md")
    workspace.commit(broken("one") | {"docs/moved.md": "# Title\n" + workspace.read("docs/moved.md")})
    workspace.commit(broken("two"))
    assert run(push(workspace, before)).new == ["one.md", "two.md"]


@pytest.mark.parametrize("whole", [False, True])
def test_a_new_branch_is_compared_with_where_it_left_the_default_one(run, origin, workspace, whole):
    workspace.commit(OLD)
    workspace.git("branch", "topic")
    for number in range(3):
        workspace.commit({"docs/a.md": f"Fixed on main, {number}."})
    workspace.git("switch", "topic")
    workspace.commit(broken("new"))
    options = ["+refs/heads/*:refs/remotes/origin/*"] if whole else []
    assert run(push(workspace, NOTHING), *options).new == ["new.md"]
    assert bool(origin.server.requests) != whole


@pytest.mark.parametrize("branch", ["main", "unrelated"])
def test_everything_is_new_in_the_first_push_of_a_history(run, workspace, branch):
    workspace.commit(OLD)
    if branch != "main":
        workspace.git("switch", "--orphan", branch)
        workspace.commit(OLD | {"b.md": ""})
    assert run(push(workspace, NOTHING)).new == ["old.md"]


def test_a_force_push_answers_for_the_commits_that_it_rewrote(run, workspace):
    workspace.commit(OLD)
    before = workspace.commit(broken("amended"))
    workspace.git("commit", "--amend", "--message=reworded")
    assert run(push(workspace, before, forced=True)).new == ["amended.md"]


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_rebase_does_not_answer_for_the_default_branch(run, workspace, is_kept):
    workspace.commit(OLD)
    workspace.git("switch", "--create", "topic")
    before = workspace.commit(broken("ours"))
    workspace.git("switch", "main")
    workspace.commit(broken("theirs"))
    workspace.git("rebase", "main", "topic")
    workspace.git("switch", "main")
    for number in range(3):
        workspace.commit({"later.md": str(number)})
    workspace.git("switch", "topic")
    assert run(push(workspace, before if is_kept else "1" * 40, forced=True)).new == ["ours.md"]


def test_a_force_push_to_the_default_branch_is_never_compared_with_itself(run, workspace):
    workspace.commit(OLD)
    assert run(push(workspace, "1" * 40, forced=True)).code == 2


@pytest.fixture
def a_push(workspace):
    before = workspace.commit(OLD)
    workspace.commit({"docs/a.md": "[a](old.md) and more."})
    return push(workspace, before)


def test_a_push_that_checks_a_site_needs_no_history(run, origin, a_push, site):
    site.page("/", links("/gone"))
    assert (run(a_push, inputs={"targets": site.url()}).new, origin.server.requests) == (["gone"], [])


def test_a_fetch_that_is_refused_names_fetch_depth(run, a_push):
    step = run(a_push, inputs={"token": "another"})
    assert (step.code, "fetch-depth: 0" in step.annotations[0], "git says" in step.annotations[0]) == (2, True, True)


def test_a_fetch_is_tried_again(run, origin, a_push):
    outage = [Response(status=502)]
    origin.server.fallback = lambda request: outage.pop() if outage else origin.answer(request)
    assert run(a_push).code == 0


@pytest.mark.parametrize("said", ["cancelled", "took more than"])
def test_a_fetch_that_hangs_is_ended(run, origin, a_push, monkeypatch, said):
    def hang(request):
        if said == "cancelled":
            os.kill(os.getpid(), signal.SIGTERM)
        return Response(delay=20)

    origin.server.fallback = hang
    monkeypatch.setattr("linkcheck.github.remote._TIMEOUT", 20 if said == "cancelled" else 0.5)
    assert said in run(a_push).annotations[0]


def test_the_token_does_not_follow_a_redirect(run, origin, a_push, other):
    origin.server.fallback = lambda request: Response(status=301, headers={"Location": other.url(request.path)})
    assert (run(a_push).code, other.requests) == (2, [])


def test_the_jobs_settings_for_git_neither_show_nor_divert_the_token(run, origin, a_push, other, tmp_path, monkeypatch):
    (tmp_path / "config").write_text(f'[url "{other.origin}"]\ninsteadOf = {origin.server.origin}\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_TRACE_CURL", str(tmp_path / "trace"))
    assert (run(a_push).code, other.requests, (tmp_path / "trace").exists()) == (0, [], False)


def test_the_token_is_in_no_argument_and_nothing_is_left_behind(run, a_push, tmp_path, monkeypatch):
    commands, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda command, **more: commands.append(command) or start(command, **more))
    (temporary := tmp_path / "a:temporary folder").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    assert run(a_push).code == 0
    assert [word in str(commands) for word in ("--filter=blob:none", TOKEN, LOGIN)] == [True, False, False]
    assert (list(temporary.iterdir()), os.environ.get("GIT_ALTERNATE_OBJECT_DIRECTORIES")) == ([], None)
