"""Listing the files below a folder, without those that git or the user leaves out."""

import os
import re
from collections.abc import Callable, Iterator, Sequence

from linkcheck.errors import UsageError
from linkcheck.files.git import Repository
from linkcheck.files.tree import Disk, Entry, Tree, ancestors, is_inside, join, repository_of

PathTest = Callable[[str], bool]  # A folder's path ends in a slash.


def walk(tree: Tree, folder: str, wanted: PathTest, excluded: PathTest | None = None) -> Iterator[str]:
    """Yield the files whose names are `wanted`, and any folder that cannot be listed, with a slash."""
    repository = repository_of(folder)
    yield from _walk(tree, folder, wanted, excluded or _nothing, git_ignores(tree, folder), repository)


def path_patterns(patterns: Sequence[str], folders: Sequence[str]) -> PathTest:
    """Match paths against gitignore patterns that are anchored at any of the folders."""
    if not patterns:
        return _nothing
    from pathspec import GitIgnoreSpec

    try:
        rules = GitIgnoreSpec.from_lines([each.removeprefix("./") for each in patterns], backend="simple")
    except (ValueError, re.error) as error:
        raise UsageError(f"exclude-path: {error}. Write it as in a .gitignore file.") from None

    def matches(path: str) -> bool:
        for top in folders:
            if is_inside(path, top) and path.rstrip("/") != top:
                above = [f"{each}/" for each in ancestors(os.path.dirname(path.rstrip("/")), top)[:-1]]
                if any(rules.match_file(each[len(top) :].lstrip("/")) for each in [*above, path]):
                    return True
        return False

    return matches


def git_ignores(tree: Tree, folder: str) -> PathTest:
    # A revision holds tracked files only, and a folder that is itself ignored was named on purpose.
    if not isinstance(tree, Disk) or (root := repository_of(folder)) is None:
        return _nothing
    ignored = Repository(root).ignored
    return _nothing if any(f"{each}/" in ignored for each in ancestors(folder, root)) else ignored.__contains__


def _walk(
    tree: Tree, top: str, wanted: PathTest, excluded: PathTest, ignored: PathTest, repository: str | None
) -> Iterator[str]:
    folders = [top]
    while folders:
        folder = folders.pop()
        try:
            entries = tree.entries(folder)
        except OSError:
            yield join(folder, "")
            continue
        if ".git" in entries and folder != top:
            # Inside a repository this is a submodule, whose files are another project's to mend.
            if repository is None:
                yield from walk(tree, folder, wanted, excluded)
            continue
        for name, entry in sorted(entries.items(), key=lambda each: each[0]):
            path = join(folder, name)
            if entry is Entry.FOLDER:
                hidden = name == "node_modules" or (name.startswith(".") and name != ".github")
                if not (hidden or excluded(f"{path}/") or ignored(f"{path}/")):
                    folders.append(path)
            elif wanted(name) and not (excluded(path) or ignored(path)):
                yield path


def _nothing(path: str) -> bool:
    return False
