"""What git can say about files that have moved."""

import os
from collections import defaultdict
from collections.abc import Mapping

from linkcheck.files.disk import Disk
from linkcheck.files.git import Repository
from linkcheck.files.revision import Revision
from linkcheck.files.tree import Tree
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_glob, is_inside, join
from linkcheck.options.targets import Targets

_USE_A_BASELINE = "Compare with an earlier report instead: --baseline FILE."


def repository_for(targets: Targets, flag: str) -> Repository:
    """Return the targets' repository, or say why --since or --staged cannot work on them."""
    if targets.urls:
        raise UsageError(f"{flag} compares files, and a URL has no revisions. {_USE_A_BASELINE}")
    paths = {target: os.path.realpath(target) for target in targets.paths}
    repository = Disk().repository(next(iter(paths.values())))
    if repository and repository.trouble:
        raise UsageError(f"{flag} needs git, and {repository.trouble}.")
    if repository and flag == "--staged":
        repository.use_the_hooks_index()
    for target, path in paths.items():
        is_folder = not is_glob(target) and os.path.isdir(path)
        inside = repository and is_inside(path, repository.root)
        if not (repository and inside) or (is_folder and join(path, "") not in repository.tracked):
            raise UsageError(f"{flag} needs files that git tracks, and {target} is not. {_USE_A_BASELINE}")
    assert repository
    return repository


def revision_for(repository: Repository, name: str) -> Revision:
    """Return where the work has left the revision that --since names. What that has gained since does not count."""
    if (commit := repository.commit(name)) is None:
        raise UsageError(f"--since: this clone has no revision '{name}'. Check the name, or fetch more history.")
    return Revision(repository, repository.merge_base(commit) or commit)


def moved_to(tree: Tree, path: str) -> str | None:
    """Return where a file that is gone has been moved to."""
    repository = tree.repository(os.path.dirname(path))
    return repository.recent_renames.get(path) if repository else None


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
