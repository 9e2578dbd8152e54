"""Which tree a run checks, and which revisions it compares that with."""

import os
from typing import NamedTuple

from linkcheck.files.disk import Disk
from linkcheck.files.git import Repository
from linkcheck.files.outputs import Outputs
from linkcheck.files.revision import Revision, Staged
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_glob, is_inside, join
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets

_USE_A_BASELINE = "Compare with an earlier report instead: --baseline FILE."
_NO_COMMIT = "Nothing is staged and no commit is being made, so every broken link counts, old ones too."


class Versions(NamedTuple):
    staged: Staged | None  # To be checked in place of the disk.
    earlier: list[Revision]  # A merge has several. The first is the one that the work has started from.
    hints: tuple[str, ...] = ()


def versions_for(settings: Settings, targets: Targets, outputs: Outputs) -> Versions:
    if settings.staged and (settings.fix or settings.diff):
        raise UsageError("--staged reads what git has staged, and fixes are made to files. Use --since HEAD for them.")
    repository = _repository_for(targets, "--staged" if settings.staged else "--since")
    if not settings.staged:
        return Versions(None, [_revision_for(repository, settings.since or "HEAD")])
    staged, head = Staged(repository, outputs), repository.commit("HEAD")
    # pre-commit stages nothing for a push or for --from-ref, and says what the change has started from.
    if since := settings.since or os.environ.get("PRE_COMMIT_FROM_REF"):
        return Versions(staged, [_revision_for(repository, since)])
    if head is None:  # Before the first commit, all is new.
        return Versions(staged, [])
    parents = [head, *repository.branches_being_merged()]
    if len(parents) == 1 and "GIT_INDEX_FILE" not in os.environ and not staged.differs_from_head():
        return Versions(staged, [], (_NO_COMMIT,))  # As under `pre-commit run --all-files`.
    return Versions(staged, [Revision(repository, each) for each in parents])


def _repository_for(targets: Targets, flag: str) -> Repository:
    """Return the targets' repository, or say why --since or --staged cannot work on them."""
    if targets.urls:
        raise UsageError(f"{flag} compares files, and a URL has no revisions. {_USE_A_BASELINE}")
    paths = {target: os.path.realpath(target) for target in targets.paths}
    repository = Disk().repository(next(iter(paths.values())))
    if repository and repository.trouble:
        raise UsageError(f"{flag} needs git, and {repository.trouble}.")
    if repository and flag == "--staged":
        repository.turn_to_the_coming_commit()
    for target, path in paths.items():
        is_folder = not is_glob(target) and os.path.isdir(path)
        inside = repository and is_inside(path, repository.root)
        if not (repository and inside) or (is_folder and join(path, "") not in repository.tracked):
            raise UsageError(f"{flag} needs files that git tracks, and {target} is not. {_USE_A_BASELINE}")
    assert repository
    return repository


def _revision_for(repository: Repository, name: str) -> Revision:
    """Return where the work has left the revision that --since names. What that has gained since does not count."""
    if (commit := repository.commit(name)) is None:
        raise UsageError(f"--since: this clone has no revision '{name}'. Check the name, or fetch more history.")
    return Revision(repository, repository.merge_base(commit) or commit)
