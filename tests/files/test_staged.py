"""--staged checks the tree that git would commit."""

import subprocess

import pytest

from tests.helpers import check


def new_errors(**settings):
    return [each.url for each in check(".", staged=True, **settings).findings if each.is_new]


def test_a_file_that_is_only_meant_to_be_added_is_missing_and_an_empty_one_is_there(workspace):
    workspace.commit({"a.md": "# Tea"})
    workspace.write({"a.md": "[a](later.md) [b](empty.md)", "later.md": "# Later", "empty.md": ""})
    workspace.git("add", "a.md", "empty.md")
    workspace.git("add", "--intent-to-add", "later.md")
    assert new_errors() == ["later.md"]


def test_a_submodule_has_its_files_and_is_not_read(workspace):
    workspace.write({"theme/logo.png": "x", "theme/README.md": "## Use\n\n[a](theirs.md)"})
    for command in (["init"], ["add", "."], ["commit", "--message=theme"]):
        workspace.git("-C", "theme", *command)
    workspace.commit({"a.md": "# Tea"})
    workspace.write({"a.md": "![a](theme/logo.png) [b](theme/README.md#use) ![c](theme/gone.png)"})
    workspace.git("add", "a.md")
    assert new_errors() == ["theme/gone.png"]


@pytest.fixture
def branches(workspace):
    workspace.commit({"a.md": "# Tea"})
    workspace.git("switch", "--create", "theirs")
    theirs = workspace.commit({"theirs.md": "[a](old.md)", "both.md": "theirs"})
    workspace.git("switch", "main")
    return theirs


def test_what_either_parent_of_a_merge_had_is_old(workspace, branches):
    workspace.commit({"ours.md": "[a](older.md)"})
    workspace.git("merge", "--no-commit", "theirs")
    assert new_errors() == []
    workspace.write({"a.md": "[a](new.md)"})
    workspace.git("add", "a.md")
    assert new_errors() == ["new.md"]


def test_a_merge_without_conflicts_names_its_other_parent_in_the_environment(workspace, branches, monkeypatch):
    workspace.git("checkout", "theirs", "--", ".")
    assert new_errors() == ["old.md"]
    monkeypatch.setenv(f"GITHEAD_{branches}", "theirs")
    assert new_errors() == []


def test_a_conflict_is_refused(workspace, branches):
    workspace.commit({"both.md": "ours"})
    with pytest.raises(subprocess.CalledProcessError):
        workspace.git("merge", "theirs")
    with pytest.raises(ValueError, match=r"both\.md has a conflict"):
        new_errors()


def test_with_nothing_staged_and_no_commit_under_way_old_breakage_counts(workspace, monkeypatch):
    first = workspace.commit({"a.md": "[a](old.md)"})
    workspace.commit({"b.md": "[a](new.md)"})
    assert new_errors() == ["new.md", "old.md"]
    with monkeypatch.context() as in_a_hook:  # As for `git commit --amend`.
        in_a_hook.setenv("GIT_INDEX_FILE", ".git/index")
        assert new_errors() == []
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", first)
    assert new_errors() == ["new.md"]
