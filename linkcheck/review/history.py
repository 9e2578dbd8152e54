"""What git can say about the past of the files that are being checked."""

import os
from itertools import islice

from linkcheck.errors import UsageError
from linkcheck.files.discovery import is_glob
from linkcheck.files.git import Revision, tracked_paths
from linkcheck.files.tree import Entry, is_inside, join, look_up, repository_of
from linkcheck.targets import Targets

_COMMITS_SEARCHED = 100
_USE_A_BASELINE = "Compare with an earlier report instead: --baseline FILE."


def revision_for(targets: Targets, name: str) -> Revision:
    """Return the revision that --since names, or say why the targets cannot be compared with it."""
    if targets.urls:
        raise UsageError(f"--since compares files, and a URL has no revisions. {_USE_A_BASELINE}")
    paths = {target: os.path.realpath(target) for target in targets.paths}
    root = repository_of(next(iter(paths.values())))
    tracked = tracked_paths(root) if root else set()
    for target, path in paths.items():
        untracked_folder = not is_glob(target) and os.path.isdir(path) and join(path, "") not in tracked
        if root is None or not is_inside(path, root) or untracked_folder:
            raise UsageError(f"--since needs files that git tracks, and {target} is not. {_USE_A_BASELINE}")
    assert root
    if (revision := Revision.find(root, name)) is None:
        raise UsageError(f"--since: this clone has no revision '{name}'. Check the name, or fetch more history.")
    return revision


class Renames:
    def __init__(self, since: Revision | None) -> None:
        self._since = since
        self._recent: dict[str, list[Revision]] = {}

    def new_path(self, path: str) -> str | None:
        """Return where a file that is gone has been moved to."""
        if self._since and path in self._since.renames:
            return self._since.renames[path]
        if (root := repository_of(os.path.dirname(path))) is None:
            return None
        if root not in self._recent:
            head = Revision.find(root, "HEAD")
            self._recent[root] = list(islice(head.history(), _COMMITS_SEARCHED)) if head else []
        last = next((each for each in self._recent[root] if look_up(each, root, path) is Entry.FILE), None)
        return last.renames.get(path) if last else None
