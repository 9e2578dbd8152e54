"""What git can say about files that have moved."""

import os
from collections.abc import Mapping

from linkcheck.files.disk import Disk
from linkcheck.files.revision import Revision
from linkcheck.files.tree import Tree
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_glob, is_inside, join
from linkcheck.options.targets import Targets

_USE_A_BASELINE = "Compare with an earlier report instead: --baseline FILE."


def revision_for(targets: Targets, name: str) -> Revision:
    """Return the revision that --since names, or say why the targets cannot be compared with it."""
    if targets.urls:
        raise UsageError(f"--since compares files, and a URL has no revisions. {_USE_A_BASELINE}")
    paths = {target: os.path.realpath(target) for target in targets.paths}
    repository = Disk().repository(next(iter(paths.values())))
    if repository and repository.trouble:
        raise UsageError(f"--since needs git, and {repository.trouble}.")
    for target, path in paths.items():
        is_folder = not is_glob(target) and os.path.isdir(path)
        inside = repository and is_inside(path, repository.root)
        if not (repository and inside) or (is_folder and join(path, "") not in repository.tracked):
            raise UsageError(f"--since needs files that git tracks, and {target} is not. {_USE_A_BASELINE}")
    assert repository
    if (commit := repository.commit(name)) is None:
        raise UsageError(f"--since: this clone has no revision '{name}'. Check the name, or fetch more history.")
    return Revision(repository, commit)


def moved_to(tree: Tree, path: str, since: Revision | None = None) -> str | None:
    """Return where a file that is gone has been moved to."""
    if since and path in since.renames:
        return since.renames[path]
    repository = tree.repository(os.path.dirname(path))
    return repository.recent_renames.get(path) if repository else None


def renamed_name(name: str, renamed: Mapping[str, str]) -> str:
    path, mark, fragment = name.partition("#")
    return renamed.get(name) or renamed.get(path, path) + mark + fragment
