"""Renames are found in a commit of any size, without comparing each file with every other."""

import os
import shutil

from linkcheck.files.git import Repository
from linkcheck.files.similar import similar_files


def text(topic):
    return "A line that every page has.\n" + "".join(f"Line {line} is about {topic}.\n" for line in range(9))


def test_a_commit_that_replaces_many_files_keeps_the_renames_of_pages_and_of_unchanged_files(workspace):
    moved = {"old/page.md": text("tea"), "old/logo.svg": text("a logo"), "old/script.js": text("code")}
    first = workspace.commit({f"old/a{i}.md": text(f"old {i}") for i in range(210)} | moved)
    shutil.rmtree("old")
    moved = {"new/tea.md": text("tea") + "More.", "new/mark.svg": text("a logo"), "new/app.js": text("code") + "More."}
    workspace.commit({f"new/b{i}.md": text(f"new {i}") for i in range(210)} | moved)
    workspace.commit({"later.md": text("old 7") + "More."})  # Another commit's file is no candidate.
    repository = Repository(os.getcwd())
    expected = {"old/page.md": "new/tea.md", "old/logo.svg": "new/mark.svg"}  # Only git's slow search finds the script.

    def relative(renames):
        return {os.path.relpath(old): os.path.relpath(new) for old, new in renames.items()}

    assert relative(repository.recent_renames) == expected
    assert relative(repository.renames_since(first)) == expected | {"old/a7.md": "later.md"}


def test_each_file_is_read_a_few_times_however_many_there_are():
    deleted = {f"a{i}": text(i) for i in range(300)}
    added = {f"b{i}": text(i) + "More." for i in range(300)} | {"copy": text(0) + "Much, much more."}
    read = []
    pairs = dict(similar_files(deleted, added, lambda content: read.append(content) or content.encode()))
    assert pairs == {f"a{i}": f"b{i}" for i in range(300)}
    assert len(read) < 4 * 300
