"""What git can say about files that have moved."""

import os
from collections import defaultdict
from collections.abc import Mapping

from linkcheck.files.tree import Tree


def moved_to(tree: Tree, path: str) -> str | None:
    """Return where a file that is gone has been moved to."""
    repository = tree.repository(os.path.dirname(path))
    return repository.history.recent_moves.get(path) if repository else None


def with_folders(renames: Mapping[str, str]) -> dict[str, str]:
    """Add each folder whose moved files all went to one other folder. No folder's path ends in a slash."""
    folders = defaultdict(set)
    for old, new in renames.items():
        while (old := os.path.dirname(old)) != (new := os.path.dirname(new)) and "/" not in (old, new):
            folders[old].add(new)
            if os.path.basename(old) != os.path.basename(new):
                break
    return {old: min(new) for old, new in folders.items() if len(new) == 1} | dict(renames)


def renamed_name(name: str, renamed: Mapping[str, str]) -> str:
    path, mark, fragment = name.partition("#")
    return renamed.get(name) or renamed.get(path, path) + mark + fragment
