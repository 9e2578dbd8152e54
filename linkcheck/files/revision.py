"""A commit's files, as a tree at the paths of the work tree."""

import errno
import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from linkcheck.files.git import Repository
from linkcheck.files.tree import Entry
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_inside, join

_MAX_SYMLINKS = 40
_ENTRIES = {"040000": Entry.FOLDER, "160000": Entry.FOLDER, "120000": Entry.SYMLINK}


class Revision:
    """If a partial clone lacks something that is asked for, that is a UsageError and never a missing file."""

    def __init__(self, repository: Repository, commit: str) -> None:
        self._repository, self.commit = repository, commit
        self._objects: dict[str, str] = {}

    def entries(self, folder: str) -> Mapping[str, Entry]:
        return self._listings.get(folder, {})

    def follow(self, symlink: str) -> str:
        for _ in range(_MAX_SYMLINKS):
            folder, name = os.path.split(symlink)
            if self.entries(folder).get(name) is not Entry.SYMLINK:
                break
            symlink = os.path.normpath(os.path.join(folder, os.fsdecode(self._content(symlink))))
        return symlink

    def read(self, path: str) -> bytes:
        return self._content(self.follow(path))

    @cached_property
    def renames(self) -> dict[str, str]:
        """The files that have been renamed since this revision, committed or staged: old path to new."""
        lacking = [path for path in self._lacking if path not in self._repository.tracked]
        return self._repository.renames_since(self.commit, lacking)

    def repository(self, path: str) -> Repository | None:
        return self._repository if is_inside(path, self._repository.root) else None

    def tracked_with(self, folder: str, texts: Iterable[str]) -> list[str]:
        return self._repository.files_with(texts, self.commit)

    def ignored_below(self, folder: str) -> Collection[str]:
        return ()  # A revision holds tracked files only.

    @cached_property
    def _listings(self) -> dict[str, dict[str, Entry]]:
        sparse = set(self._repository.outside_sparse_checkout)
        listings: dict[str, dict[str, Entry]] = defaultdict(dict)
        for mode, name_of_object, relative in self._list():
            folder, name = os.path.split(path := join(self._repository.root, relative))
            listings[folder][name] = _ENTRIES.get(mode, Entry.FILE)
            if listings[folder][name] is not Entry.FOLDER:
                self._objects[path] = name_of_object
                # What lies outside a sparse checkout is not read now, so it is not read in the revision either.
                if sparse and (path in sparse or not os.path.isdir(folder)):
                    listings[folder][name] = Entry.NOT_CHECKED_OUT
        return listings

    def _list(self) -> Iterator[tuple[str, str, str]]:
        """Yield the mode, the object and the path of each file and folder."""
        if (listed := self._repository.run("ls-tree", "-r", "-t", "-z", self.commit)) is None:
            raise self._lacks("the folders")
        for line in os.fsdecode(listed).split("\0")[:-1]:
            details, _, relative = line.partition("\t")
            mode, _, name_of_object = details.split()
            yield mode, name_of_object, relative

    @cached_property
    def _lacking(self) -> set[str]:
        """The files whose content a partial clone has not fetched."""
        listed = self._repository.line("rev-list", "--objects", "--missing=print", "--quiet", f"{self.commit}^{{tree}}")
        missing = {each.removeprefix("?") for each in (listed or "").split()}
        return {path for path, name in self._objects.items() if name in missing} if self._listings else set()

    def _content(self, path: str) -> bytes:
        if path in self._lacking:
            raise self._lacks(os.path.relpath(path))
        if path not in self._objects:
            raise FileNotFoundError(errno.ENOENT, "not in the revision", path)
        try:
            return self._repository.blob(self._objects[path])
        except KeyError:
            raise self._lacks(os.path.relpath(path)) from None

    def _lacks(self, what: str) -> UsageError:
        commit = self.commit[:12]
        return UsageError(
            f"this partial clone lacks {what} of revision {commit}, so old findings cannot be told from new ones. "
            f"Fetch them first with 'git diff {commit} HEAD >/dev/null', or check out without a filter."
        )


class Staged(Revision):
    """The files of the commit that is about to be made."""

    def __init__(self, repository: Repository) -> None:
        super().__init__(repository, "--cached")  # As git's commands call the index.

    def _list(self) -> Iterator[tuple[str, str, str]]:
        for line in os.fsdecode(self._repository.run("ls-files", "--stage", "-z") or b"").split("\0")[:-1]:
            details, _, relative = line.partition("\t")
            mode, name_of_object, _ = details.split()
            yield mode, name_of_object, relative
            while relative := os.path.dirname(relative):
                yield "040000", "", relative

    @cached_property
    def _lacking(self) -> set[str]:
        return set()
