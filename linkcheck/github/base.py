"""Which commit a pull request, a merge group or a push is compared with."""

import re

from linkcheck.files.git import Repository
from linkcheck.github.remote import FetchError, Remote
from linkcheck.github.runner import Runner


def base_of(runner: Runner, git: Repository, remote: Remote) -> str | None:
    """Return None if nothing came before the event, so that everything is new."""
    if runner.is_pull_request:
        return _base_of_pull_request(runner, git, remote)
    if runner.event_name == "merge_group":
        return _required(commit_id(runner.event("merge_group", "base_sha")))
    if runner.event_name == "push":
        return _base_of_push(runner, remote)
    return None


def commit_id(text: str | None) -> str | None:
    """GitHub writes zeros for "no commit"."""
    return text if text and re.fullmatch("[0-9a-f]{40,64}", text) and text.strip("0") else None


def _base_of_pull_request(runner: Runner, git: Repository, remote: Remote) -> str:
    """Prefer the test merge's first parent, since the base that the event names can be older than that."""
    checked_out, head = _required(git.commit("HEAD")), commit_id(runner.event("pull_request", "head", "sha"))
    parents = git.parents(checked_out)
    test_merge = (commit_id(runner.sha) or checked_out) if runner.event_name == "pull_request" else None
    if len(parents) == 2 and (checked_out == test_merge or parents[1] == head):
        return parents[0]

    # The job has checked out the head, or has made commits of its own.
    base = commit_id(runner.event("pull_request", "base", "sha"))
    if test_merge:
        remote.fetch(test_merge)
        parents = git.parents(test_merge)
        base = parents[0] if len(parents) == 2 else base
    base = _required(base)
    if test_merge and git.is_ancestor(test_merge, checked_out):
        return base
    return remote.last_shared_commit(head or checked_out, [base]) or base


def _base_of_push(runner: Runner, remote: Remote) -> str | None:
    if runner.event("before") is None:
        return None
    before = commit_id(runner.event("before"))
    if before and runner.event("forced") != "True":
        return before

    pushed = _required(commit_id(runner.sha or runner.event("after")))
    default = runner.event("repository", "default_branch")
    # The default branch already has what was pushed to it.
    branches = [f"refs/heads/{default}"] if default and default != runner.base_branch else []
    if before is None:
        return remote.last_shared_commit(pushed, branches) if branches else None
    # What a rebase brought in from the default branch is not the push's doing.
    try:
        return remote.last_shared_commit(pushed, [before, *branches]) or before
    except FetchError:  # The server need not keep a commit that a force push has replaced.
        if not branches:
            raise
        return remote.last_shared_commit(pushed, branches)


def _required(commit: str | None) -> str:
    if commit is None:
        raise FetchError("neither the event nor the checkout names it")
    return commit
