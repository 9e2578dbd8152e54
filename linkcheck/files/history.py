"""What git's history says of files that are no longer where they were."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from linkcheck.documents.formats import is_page
from linkcheck.files.renames import Rename, has_a_second_sign, paired
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.paths import join

if TYPE_CHECKING:
    from linkcheck.files.git import Repository

_COMMITS_SEARCHED = 100
# git finds a file that has kept its content or its name cheaply. It compares each of the others with every other,
# unless that makes more pairs than the square of this limit.
_RENAME_LIMIT = 200
_RENAMES = ("-r", "-z", "-M", f"-l{_RENAME_LIMIT}", "--raw", "--no-abbrev", "--diff-filter=ADR", "--no-ext-diff")
_MOST_NEW_FILES = 20_000  # More are a build's output, and no moved pages.


class _Change(NamedTuple):
    """The files that one commit has touched, each with the name of its object."""

    deleted: dict[str, str]
    added: dict[str, str]
    renamed: list[tuple[str, str, str, str]]  # The old and the new path, and then their objects.


class History:
    def __init__(self, repository: "Repository") -> None:
        self._git = repository

    def renames_since(self, commit: str, lacking: Iterable[str] = ()) -> dict[str, Rename]:
        """Return what has become of each file that was renamed. The content of `lacking` cannot be compared."""
        left_out = [f":(exclude,literal){os.path.relpath(path, self._git.root)}" for path in lacking]
        (staged,) = self._changes(self._git.fields("diff-index", "--cached", *_RENAMES, commit, "--", *left_out))
        renames = self._renames_in(staged)
        if self._git.is_about_to_commit:
            return renames
        # A file manager moves a file and stages nothing.
        deleted = {path: blob for path, blob in staged.deleted.items() if path not in renames}
        for name in (each for each in self._git.fields("ls-files", "-z", "--deleted") if "\n" not in each):
            deleted[join(self._git.root, name)] = f":0:{name}"  # As git calls the file in the index.
        old_paths = {rename.new: old for old, rename in renames.items()}
        for old, new in self._paired(deleted, self._new_files_like(deleted, staged.added.keys() - old_paths)).items():
            renames[old_paths.get(old, old)] = Rename(new, is_sure=True)
        return renames

    @cached_property
    def recent_moves(self) -> dict[str, str]:
        """Where each file is now that was surely moved in the last commits, or since."""
        # In a partial clone git stops at the first commit whose files it lacks. The newer ones still count.
        older = self._git.fields("diff-tree", "--stdin", *_RENAMES, stdin=self._recent_steps, partial=True)
        moves: dict[str, str] = {}
        for renames in (self.renames_since("HEAD"), *map(self._renames_in, self._changes(older))):
            for old, (new, is_sure) in renames.items():
                if is_sure:
                    moves.setdefault(old, moves.get(new, new))
        return moves

    @cached_property
    def recently_deleted(self) -> set[str]:
        """The files and folders that the last commits, or the index, have taken away."""
        deleted = ("-r", "-t", "-z", "--name-only", "--diff-filter=D")
        older = self._git.fields(
            "diff-tree", "--stdin", "--no-commit-id", *deleted, stdin=self._recent_steps, partial=True
        )
        return {join(self._git.root, each) for each in older} | set(
            self._git.paths("diff-index", "--cached", *deleted, "HEAD")
        )

    def shows_as_gone(self, path: str) -> bool:
        """Say whether something that is not on the disk has been moved or deleted, lately or not yet for good."""
        return path in self.recently_deleted or not self._git.tracked.isdisjoint((path, f"{path}/"))

    @cached_property
    def _recent_steps(self) -> bytes:
        """Each recent commit with its first parent, a pair on each line."""
        history = self._git.run("rev-list", "--first-parent", f"--max-count={_COMMITS_SEARCHED + 1}", "HEAD") or b""
        return b"".join(b"%s %s\n" % pair for pair in pairwise(history.split()))

    def _changes(self, printed: list[str]) -> list[_Change]:
        """Read a raw diff, or several that each follow the id of their commit."""
        changes, fields = [_Change({}, {}, [])], iter(printed)
        for field in fields:
            if not field.startswith(":"):
                changes.append(_Change({}, {}, []))
                continue
            _, _, before, after, status = field.split()
            path = join(self._git.root, next(fields, ""))
            if status == "D":
                changes[-1].deleted[path] = before
            elif status == "A":
                changes[-1].added[path] = after
            elif new := next(fields, None):
                changes[-1].renamed.append((path, join(self._git.root, new), before, after))
        return changes

    def _renames_in(self, change: _Change) -> dict[str, Rename]:
        renames = {}
        for old, new, before, after in change.renamed:
            is_sure = before == after or has_a_second_sign(old, new, partial(self._blobs, before, after))
            renames[old] = Rename(new, is_sure)
        if len(change.deleted) * len(change.added) > _RENAME_LIMIT**2:  # git has given up on these.
            deleted = {path: blob for path, blob in change.deleted.items() if is_page(path)}
            added = {path: partial(self._git.blob, blob) for path, blob in change.added.items() if is_page(path)}
            renames |= {old: Rename(new, is_sure=True) for old, new in self._paired(deleted, added).items()}
        return renames

    def _blobs(self, before: str, after: str) -> tuple[bytes, bytes]:
        return self._git.blob(before), self._git.blob(after)

    def _new_files_like(self, deleted: Iterable[str], added: Iterable[str]) -> dict[str, Callable[[], bytes]]:
        endings = {os.path.splitext(path)[1] for path in deleted}
        untracked = self._git.paths("ls-files", "-z", "--others", "--exclude-standard") if endings else []
        paths = (Path(each) for each in (*added, *untracked) if os.path.splitext(each)[1] in endings)
        plain = (each for each in paths if each.is_file() and not each.is_symlink())
        return {str(each): each.read_bytes for each in plain if each.stat().st_size <= MAX_PAGE_BYTES}

    def _paired(self, deleted: dict[str, str], added: Mapping[str, Callable[[], bytes]]) -> dict[str, str]:
        """`deleted` has the name of each file's object, and `added` a function that reads each file."""
        if not (deleted and added) or len(added) > _MOST_NEW_FILES:
            return {}
        try:
            return paired(
                {path: self._git.blob(name) for path, name in deleted.items()},
                {path: read() for path, read in added.items()},
            )
        except (KeyError, OSError):  # A partial clone cannot compare what it lacks.
            return {}
