"""What git can say about the past of the files that are being checked."""

import os
from functools import cache

from linkcheck.errors import UsageError
from linkcheck.files.discovery import is_glob
from linkcheck.files.git import Repository
from linkcheck.files.revision import Revision
from linkcheck.files.tree import is_inside, join, repository_of
from linkcheck.targets import Targets

_USE_A_BASELINE = "Compare with an earlier report instead: --baseline FILE."


def revision_for(targets: Targets, name: str) -> Revision:
    """Return the revision that --since names, or say why the targets cannot be compared with it."""
    if targets.urls:
        raise UsageError(f"--since compares files, and a URL has no revisions. {_USE_A_BASELINE}")
    paths = {target: os.path.realpath(target) for target in targets.paths}
    root = repository_of(next(iter(paths.values())))
    repository = Repository(root) if root else None
    if repository and repository.trouble:
        raise UsageError(f"--since needs git, and {repository.trouble}.")
    tracked = repository.tracked if repository else set()
    for target, path in paths.items():
        untracked_folder = not is_glob(target) and os.path.isdir(path) and join(path, "") not in tracked
        if root is None or not is_inside(path, root) or untracked_folder:
            raise UsageError(f"--since needs files that git tracks, and {target} is not. {_USE_A_BASELINE}")
    assert repository
    if (commit := repository.commit(name)) is None:
        raise UsageError(f"--since: this clone has no revision '{name}'. Check the name, or fetch more history.")
    return Revision(repository, commit)


class Renames:
    def __init__(self, since: Revision | None) -> None:
        self._since = since
        self._repository = cache(Repository)

    def new_path(self, path: str) -> str | None:
        """Return where a file that is gone has been moved to."""
        if self._since and path in self._since.renames:
            return self._since.renames[path]
        root = repository_of(os.path.dirname(path))
        return self._repository(root).recent_renames.get(path) if root else None
