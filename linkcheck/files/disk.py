"""The files that are on the disk now."""

import os
from collections.abc import Collection, Iterable, Mapping

from linkcheck.files.git import Repository
from linkcheck.files.outputs import Outputs
from linkcheck.files.tree import Entry
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.paths import ancestors, join

_MAX_LISTINGS = 2000  # Files are read folder by folder, so an old listing is seldom needed again.


class Disk:
    has_untracked_files = True

    def __init__(
        self, targets: Iterable[str] = (), piped: Mapping[str, bytes] | None = None, outputs: Outputs | None = None
    ) -> None:
        """Besides what is on the disk it has `piped`, and the tracked files that a sparse checkout lacks."""
        self._piped, self._outputs = piped or {}, outputs or Outputs()
        self._listings: dict[str, dict[str, Entry]] = {}
        self._only_in_git: dict[str, dict[str, Entry]] = {}
        self._repositories: dict[str, Repository | None] = {}
        for repository in filter(None, {self.repository(os.path.realpath(each)) for each in targets}):
            for path in repository.outside_sparse_checkout:
                self._add_from_git(path)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_listings": {}, "_repositories": {}}  # A worker process looks up only what it needs.

    def entries(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._listings:
            if len(self._listings) >= _MAX_LISTINGS:
                self._listings.clear()
            listed = dict(self._only_in_git.get(folder, ()))
            if not listed or os.path.isdir(folder):
                with os.scandir(folder) as found:
                    listed |= {each.name: kind for each in found if (kind := _entry_of(each))}
            piped = (os.path.basename(each) for each in self._piped if os.path.dirname(each) == folder)
            self._listings[folder] = listed | dict.fromkeys(piped, Entry.FILE)
        return self._listings[folder]

    def follow(self, symlink: str) -> str:
        return os.path.realpath(symlink)

    def read(self, path: str) -> bytes:
        if path in self._piped:
            return self._piped[path]
        with open(path, "rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            self._outputs.refuse_as_an_input(status)
            return file.readall() if status.st_size <= MAX_PAGE_BYTES else bytes(MAX_PAGE_BYTES + 1)

    def repository(self, path: str) -> Repository | None:
        if path not in self._repositories:
            nearest = next(filter(self._settles_the_repository, ancestors(path)), None)
            if nearest and nearest not in self._repositories:
                self._repositories[nearest] = Repository(nearest)
            self._repositories[path] = self._repositories[nearest] if nearest else None
        return self._repositories[path]

    def tracked_with(self, folder: str, texts: Iterable[str]) -> list[str]:
        return repository.files_with(texts) if (repository := self.repository(folder)) else []

    def ignored_below(self, folder: str) -> Collection[str]:
        if (repository := self.repository(folder)) is None:
            return ()
        # A folder that is itself ignored was named on purpose.
        return () if repository.ignores(join(folder, "")) else repository.ignored

    def _settles_the_repository(self, folder: str) -> bool:
        return folder in self._repositories or os.path.lexists(join(folder, ".git"))

    def _add_from_git(self, path: str) -> None:
        entry = Entry.NOT_CHECKED_OUT
        while entry is Entry.NOT_CHECKED_OUT or not os.path.isdir(path):
            path, name = os.path.split(path)
            self._only_in_git.setdefault(path, {})[name] = entry
            entry = Entry.FOLDER


def _entry_of(found: os.DirEntry[str]) -> Entry | None:
    if found.is_symlink():
        return Entry.SYMLINK
    # A pipe or a device is no document, and opening one could block for ever.
    return Entry.FOLDER if found.is_dir() else Entry.FILE if found.is_file() else None
