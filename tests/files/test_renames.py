"""Which files count as moved, and which of those moves a fix may follow."""

import os
import shutil
from pathlib import Path

import pytest

from linkcheck.files.git import Repository
from linkcheck.files.renames import paired

LICENCE = "<!--\n" + "".join(f"Paragraph {number} of the terms of use.\n" for number in range(30)) + "-->\n"


def text(topic):
    return f"# {topic}\n\nA line that every page has.\n" + "".join(
        f"Line {line} is about {topic}.\n" for line in range(9)
    )


def moves():
    found = Repository(os.getcwd()).history.recent_moves
    return {os.path.relpath(old): os.path.relpath(new) for old, new in found.items()}


def test_a_commit_that_replaces_many_files_keeps_the_renames_of_pages_and_of_unchanged_files(workspace):
    moved = {"old/page.md": text("tea"), "old/logo.svg": text("a logo"), "old/script.js": text("code")}
    workspace.commit({f"old/a{i}.md": text(f"old {i}") for i in range(210)} | moved)
    shutil.rmtree("old")
    moved = {"new/tea.md": text("tea") + "More.", "new/mark.svg": text("a logo"), "new/app.js": text("code") + "More."}
    workspace.commit({f"new/b{i}.md": text(f"new {i}") for i in range(210)} | moved)
    workspace.commit({"later.md": text("old 7") + "More."})  # Another commit's file is no candidate.
    assert moves() == {"old/page.md": "new/tea.md", "old/logo.svg": "new/mark.svg"}


@pytest.mark.parametrize(
    ("new", "content", "is_sure"),
    [
        pytest.param("b.md", "# Pots\n\nWash them.\n", True, id="the same title"),
        pytest.param("care/pots.md", "# Teapots\n\nWash them.\n", True, id="the same name"),
        pytest.param("pots/index.md", "# Teapots\n\nWash them.\n", True, id="a folder of that name"),
        pytest.param("jobs.md", "# Jobs\n\nWe hire.\n", False, id="only the same licence"),
    ],
)
def test_likeness_needs_a_second_sign(workspace, new, content, is_sure):
    first = workspace.commit({"pots.md": LICENCE + "# Pots\n\nRinse them.\n"})
    Path("pots.md").unlink()
    workspace.commit({new: LICENCE + content})
    assert moves() == ({"pots.md": new} if is_sure else {})
    assert list(Repository(os.getcwd()).history.renames_since(first).values()) == [(os.path.abspath(new), is_sure)]


@pytest.mark.parametrize("staged", [[], ["a.md"], ["guide/b.md"]])
def test_a_move_counts_however_little_of_it_is_staged(workspace, staged):
    workspace.commit({"a.md": text("tea")})
    Path("a.md").unlink()
    workspace.write({"guide/b.md": text("tea") + "More.", "other.md": text("coffee")})
    workspace.git("add", "--all", "--", *staged) if staged else None
    assert moves() == {"a.md": "guide/b.md"}


def test_a_file_is_paired_only_with_the_one_that_shares_a_sign_and_is_alike():
    tea = text("tea").encode()
    assert paired({"a.md": tea}, {"b.md": tea, "c.md": tea}) == {}
    assert paired({"a.md": tea}, {"b.md": b"# tea\n" + b"All else is new.\n" * 9}) == {}
    assert paired({"a.md": b""}, {"b.md": b""}) == {}
