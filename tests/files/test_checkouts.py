"""Repositories as git really makes them."""

import os
import shutil
from pathlib import Path

import pytest

from tests.helpers import check, faults, suggestions

FILLER = "Words that stay the same.\n" * 9


def with_a_renamed_file(workspace):
    workspace.commit({"a.md": "[a](docs/intro.md)", "docs/intro.md": FILLER, "src/x.py": "x"})
    workspace.git("mv", "docs/intro.md", "docs/welcome.md")
    workspace.commit({})


def clone(workspace, *options):
    workspace.git("config", "uploadpack.allowFilter", "true")
    workspace.git("clone", *options, f"file://{os.getcwd()}", "../clone")
    os.chdir("../clone")


@pytest.mark.parametrize("kind", ["sha256", "split index", "sparse index", "blobless"])
def test_any_repository_that_git_reads_is_compared(workspace, kind):
    if kind == "sha256":
        workspace.git("init", "--object-format=sha256")
    with_a_renamed_file(workspace)
    if kind == "split index":
        workspace.git("update-index", "--split-index")
    if kind == "sparse index":
        workspace.git("sparse-checkout", "set", "--sparse-index", "docs")
    if kind == "blobless":
        clone(workspace, "--filter=blob:none")
    report = check(".", since="HEAD^")
    assert (report.summary.errors, suggestions(report)) == (1, {"docs/intro.md": "docs/welcome.md"})


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_is_checked_and_what_it_lacks_is_neither_guessed_nor_fetched(workspace, left_out):
    workspace.commit({"a.md": "[b](b.md#setup)", "b.md": "# Setup"})
    workspace.git("rm", "b.md")
    workspace.commit({})
    clone(workspace, f"--filter={left_out}")
    assert faults(check(".")) == {"b.md": "not-found"}
    with pytest.raises(ValueError, match=r"partial clone lacks.*git diff"):
        check(".", since="HEAD^")
    workspace.git("diff", "HEAD^", "HEAD")
    assert check(".", since="HEAD^").summary.errors == 1


def test_a_tracked_file_outside_a_sparse_checkout_exists_and_is_counted(workspace):
    hrefs = "[a](../src/x.py#L9) [b](../src/deep/) [c](../src/deep/b.md#x) [d](../src/gone.py)"
    workspace.commit({"docs/a.md": hrefs, "src/x.py": "", "src/deep/b.md": ""})
    workspace.git("sparse-checkout", "set", "docs")
    report = check(".")
    assert (faults(report), report.summary.unread) == ({"src/gone.py": "not-found"}, 1)


def test_old_findings_stay_old_when_hundreds_of_edited_files_move(workspace):
    def page(number):
        return "".join(f"Line {line} of page {number}.\n" for line in range(6)) + f"[x](/gone{number}.md)\n"

    workspace.commit({f"docs/{n}.md": page(n) for n in range(210)})
    workspace.git("mv", "docs", "guide")
    workspace.commit({f"guide/{n}.md": page(n) + "Footer\n" for n in range(210)})
    assert check(".", since="HEAD^").summary.errors == 0


def test_a_file_that_moved_twice_is_followed(workspace):
    with_a_renamed_file(workspace)
    workspace.git("mv", "docs/welcome.md", "start.md")
    assert suggestions(check(".")) == {"docs/intro.md": "start.md"}


def test_without_git_files_are_still_checked(workspace, monkeypatch):
    with_a_renamed_file(workspace)
    monkeypatch.setenv("PATH", "")
    report = check(".")
    assert (list(faults(report)), "not installed" in report.hints[0]) == (["docs/intro.md"], True)
    with pytest.raises(ValueError, match="not installed"):
        check(".", since="HEAD")


def test_nothing_that_a_repository_configures_is_run(workspace):
    with_a_renamed_file(workspace)
    for key in ("core.fsmonitor", "diff.external"):
        workspace.git("config", key, f"{shutil.which('touch')} {os.getcwd()}/ran")
    assert check(".", since="HEAD^").summary.errors == 1
    assert not Path("ran").exists()
