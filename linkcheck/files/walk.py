"""Listing the files below a folder, without those that git or the user leaves out."""

import os
import re
from collections.abc import Callable, Iterator, Sequence

from linkcheck.files.tree import Entry, Tree
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import ancestors, join
from linkcheck.model.patterns import gitignore_test

PathTest = Callable[[str], bool]  # A folder's path ends in a slash.
_REGEX = "regex:"


def walk(
    tree: Tree, folder: str, wanted: PathTest, excluded: PathTest | None = None, hidden: list[str] | None = None
) -> Iterator[str]:
    """Yield the files whose names are `wanted`, and any folder that cannot be listed, with a slash.

    The hidden folders that it passes over are added to `hidden`.
    """
    ignored, in_repository = tree.ignored_below(folder), tree.repository(folder) is not None
    folders = [folder]
    while folders:
        here = folders.pop()
        try:
            entries = tree.entries(here)
        except OSError:
            yield join(here, "")
            continue
        if ".git" in entries and here != folder:
            # Inside a repository this is a submodule, whose files are another project's to mend.
            if not in_repository:
                yield from walk(tree, here, wanted, excluded)
            continue
        for name in sorted(entries):
            path = join(here, name)
            if entries[name] is Entry.FOLDER:
                if name in (".git", "node_modules") or f"{path}/" in ignored or (excluded and excluded(f"{path}/")):
                    continue
                if name == ".github" or not name.startswith("."):
                    folders.append(path)
                elif hidden is not None:
                    hidden.append(path)
            elif wanted(name) and not (path in ignored or (excluded and excluded(path))):
                yield path


def path_patterns(patterns: Sequence[str], folders: Sequence[str]) -> PathTest:
    """Match paths against gitignore patterns that are anchored at any of the folders.

    A pattern that begins with "regex:" is searched for in the path from the first folder.
    """
    if not patterns:
        return _nothing
    try:
        regexes = [re.compile(each.removeprefix(_REGEX)) for each in patterns if each.startswith(_REGEX)]
        globs = [each.removeprefix("./") for each in patterns if not each.startswith(_REGEX)]
        is_ignored = gitignore_test(globs)
    except (ValueError, re.error) as error:
        raise UsageError(f"exclude-path: {error}. Write it as in a .gitignore file.") from None

    tops = set(folders)

    def matches(path: str) -> bool:
        if any(each.search(path.removeprefix(join(folders[0], ""))) for each in regexes):
            return True
        for top in tops.intersection(ancestors(path)):
            if path.rstrip("/") != top:
                above = [f"{each}/" for each in ancestors(os.path.dirname(path.rstrip("/")), top)[:-1]]
                if any(is_ignored(each[len(top) :].lstrip("/")) for each in [*above, path]):
                    return True
        return False

    return matches


def _nothing(path: str) -> bool:
    return False
