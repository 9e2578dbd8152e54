"""A commit's files, as a tree at the paths of the work tree."""

import errno
import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from linkcheck.documents.formats import is_prose
from linkcheck.files.git import Repository
from linkcheck.files.outputs import Outputs
from linkcheck.files.renames import Rename
from linkcheck.files.tree import Entry
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_inside, join

_MAX_SYMLINKS = 40
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
_SUBMODULE = "160000"
_ENTRIES = {"040000": Entry.FOLDER, _SUBMODULE: Entry.FOLDER, "120000": Entry.SYMLINK}


class Revision:
    """If a partial clone lacks something that is asked for, that is a UsageError and never a missing file."""

    has_untracked_files = False

    def __init__(self, repository: Repository, commit: str) -> None:
        self._repository, self.commit = repository, commit
        self._objects: dict[str, str] = {}
        self._submodules: dict[str, Revision] = {}  # Those that are checked out, by folder.

    def entries(self, folder: str) -> Mapping[str, Entry]:
        listings = self._listings
        if (submodule := self._submodule_with(folder)) is None:
            return listings.get(folder, {})
        return {**submodule.entries(folder), **listings.get(folder, {})}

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
    def renames(self) -> dict[str, Rename]:
        """The files that have been renamed since this revision, by their old paths."""
        lacking = [path for path in self._lacking if path not in self._repository.tracked]
        return self._repository.history.renames_since(self.commit, lacking)

    def differs_only_in_pages(self) -> bool:
        """Say whether every tracked file that has changed since this revision is a page or a picture."""
        git = self._repository
        unstaged = [] if git.is_about_to_commit else git.fields("ls-files", "-z", "--modified")
        changed = [*git.fields("diff-index", "--cached", "--name-only", "-z", self.commit), *unstaged]
        return all(is_prose(each) or each.lower().endswith(_PICTURES) for each in changed)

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
            if mode == _SUBMODULE:
                self._add_submodule(path, name_of_object, listings)
            elif listings[folder][name] is not Entry.FOLDER:
                self._objects[path] = name_of_object
                # What lies outside a sparse checkout is not read now, so it is not read in the revision either.
                if sparse and (path in sparse or not os.path.isdir(folder)):
                    listings[folder][name] = Entry.NOT_CHECKED_OUT
        return listings

    def _add_submodule(self, folder: str, commit: str, listings: dict[str, dict[str, Entry]]) -> None:
        if os.path.lexists(join(folder, ".git")):
            repository = Repository(folder)
            # A shallow submodule has only the commit that is checked out.
            if known := repository.commit(commit) or repository.commit("HEAD"):
                self._submodules[folder] = Revision(repository, known)
                listings[folder][".git"] = Entry.NOT_CHECKED_OUT  # This is how a walk knows it for one.

    def _submodule_with(self, path: str) -> "Revision | None":
        return next((revision for folder, revision in self._submodules.items() if is_inside(path, folder)), None)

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
        if submodule := self._submodule_with(path):
            return submodule.read(path)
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

    def __init__(self, repository: Repository, outputs: Outputs) -> None:
        super().__init__(repository, "--cached")  # As git's commands call the index.
        self._outputs = outputs

    def read(self, path: str) -> bytes:
        with suppress(OSError):
            self._outputs.refuse_as_an_input(os.stat(path))
        return super().read(path)

    def _list(self) -> Iterator[tuple[str, str, str]]:
        # The index also lists what is only meant to be added, which a commit leaves out.
        nothing = self._repository.line("hash-object", "-t", "tree", os.devnull) or ""
        flags = ("--cached", "--raw", "-z", "--no-abbrev", "--ita-invisible-in-index", "--ignore-submodules=none")
        fields = self._repository.fields("diff-index", *flags, nothing)
        for details, relative in zip(fields[::2], fields[1::2], strict=True):
            _, mode, _, name_of_object, status = details.split()
            if status == "U":
                raise UsageError(f"--staged: {relative} has a conflict, so git cannot commit yet. Resolve it first.")
            yield mode, name_of_object, relative
            while relative := os.path.dirname(relative):
                yield "040000", "", relative

    @cached_property
    def _lacking(self) -> set[str]:
        return set()

    def differs_from_head(self) -> bool:
        return self._repository.run("diff-index", "--cached", "--quiet", "--ita-invisible-in-index", "HEAD") is None
