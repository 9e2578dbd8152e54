"""What git knows: ignore rules, revisions and renames. It is read with dulwich, so no git binary is needed."""

import errno
import os
import re
import stat
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import Self

from dulwich.diff_tree import CHANGE_RENAME, RenameDetector, tree_changes
from dulwich.errors import NotGitRepository, ObjectFormatException
from dulwich.ignore import IgnoreFilterManager
from dulwich.index import commit_index
from dulwich.object_store import MemoryObjectStore, OverlayObjectStore
from dulwich.objects import S_ISGITLINK, Blob, Commit, ObjectID, Tag, Tree
from dulwich.objectspec import AmbiguousShortId, parse_commit
from dulwich.repo import Repo

from linkcheck.files.tree import Entry, ancestors, is_inside, join

_STEP = re.compile(r"([~^])(\d*)")
_MAX_SYMLINKS = 40


def _open(root: str) -> Repo | None:
    try:
        return Repo(root)
    except (NotGitRepository, OSError):
        return None  # Such as a linked work tree, mounted in a container without its repository.


def ignore_test(root: str) -> Callable[[str], bool]:
    """Return a test for ignored paths. What is tracked counts, even if an ignore rule matches it."""
    repo = _open(root)
    rules = IgnoreFilterManager.from_repo(repo) if repo else IgnoreFilterManager(root, [], ignorecase=False)
    tracked = cache(lambda: tracked_paths(root))
    return lambda path: bool(rules.is_ignored(path[len(root) :].lstrip("/"))) and path not in tracked()


def tracked_paths(root: str) -> set[str]:
    """Return the files in the index, and the folders that hold them, with a slash."""
    repo = _open(root)
    indexed = repo.open_index() if repo and os.path.exists(repo.index_path()) else ()
    files = {join(root, os.fsdecode(path)) for path in indexed}
    folders = {os.path.dirname(path) for path in files}
    return files | {join(each, "") for folder in folders for each in ancestors(folder, root)}


class Revision:
    """A commit's files, as a tree at the paths of the work tree."""

    def __init__(self, repo: Repo, root: str, commit: Commit) -> None:
        self._repo, self.root, self._commit = repo, root, commit
        self._listings: dict[str, dict[str, tuple[int, ObjectID]]] = {}
        self._entries: dict[str, dict[str, Entry]] = {}

    @classmethod
    def find(cls, root: str, name: str) -> Self | None:
        """Return the revision that git would mean by `name`, or None if this clone lacks it."""
        start, steps = re.split(r"(?=[~^])|$", name, maxsplit=1)
        if (repo := _open(root)) is None or _STEP.sub("", steps):
            return None
        try:
            commit = _commit(repo, parse_commit(repo, (start if start != "@" else "HEAD").encode()).id)
            for step, count in _STEP.findall(steps):
                number = int(count or 1)
                for parent in [0] * number if step == "~" else [number - 1] * bool(number):
                    commit = _commit(repo, commit.parents[parent])
        except (KeyError, IndexError, ValueError, AmbiguousShortId, ObjectFormatException):
            return None
        return cls(repo, root, commit)

    @property
    def sha(self) -> str:
        return self._commit.id.decode()

    @property
    def parents(self) -> list[str]:
        return [each.decode() for each in self._commit.parents]

    def entries(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._entries:
            self._entries[folder] = {name: _entry(mode) for name, (mode, _) in self._listing(folder).items()}
        return self._entries[folder]

    def follow(self, symlink: str) -> str:
        for _ in range(_MAX_SYMLINKS):
            folder, name = os.path.split(symlink)
            if self.entries(folder).get(name) is not Entry.SYMLINK:
                break
            symlink = os.path.normpath(os.path.join(folder, os.fsdecode(self._blob(symlink))))
        return symlink

    def read(self, path: str) -> bytes:
        return self._blob(self.follow(path))

    def changed_since(self, earlier: Self) -> set[str]:
        changes = tree_changes(self._repo.object_store, earlier._commit.tree, self._commit.tree)
        return {join(self.root, os.fsdecode(each.new.path)) for each in changes if each.new and each.new.path}

    @cached_property
    def renames(self) -> dict[str, str]:
        """The files that have been renamed since this revision, committed or staged: old path to new."""
        scratch = MemoryObjectStore()  # The tree of the index must not be written to the repository.
        store = OverlayObjectStore([scratch, self._repo.object_store], add_store=scratch)
        index = self._repo.open_index()
        if index.has_conflicts():
            return {}
        detector = RenameDetector(store, rename_threshold=50)  # As git's own.
        try:
            changes = detector.changes_with_renames(self._commit.tree, commit_index(store, index))
        except KeyError:
            return {}  # A partial clone lacks the old contents.
        return {
            join(self.root, os.fsdecode(each.old.path)): join(self.root, os.fsdecode(each.new.path))
            for each in changes
            if each.type == CHANGE_RENAME and each.old and each.old.path and each.new and each.new.path
        }

    def history(self) -> Iterator[Self]:
        """Yield this revision and its first parents, as far back as the clone reaches."""
        revision: Self | None = self
        while revision:
            yield revision
            revision = self.find(self.root, revision.parents[0]) if revision.parents else None

    def _blob(self, path: str) -> bytes:
        folder, name = os.path.split(path)
        try:
            blob = self._repo[self._listing(folder)[name][1]]
        except KeyError:
            blob = None
        if not isinstance(blob, Blob):
            raise FileNotFoundError(errno.ENOENT, "not in the revision", path)
        return blob.data

    def _listing(self, folder: str) -> dict[str, tuple[int, ObjectID]]:
        if folder not in self._listings:
            tree = self._tree(folder)
            self._listings[folder] = {os.fsdecode(name): tree[name] for name in tree} if tree else {}
        return self._listings[folder]

    def _tree(self, folder: str) -> Tree | None:
        if not is_inside(folder, self.root):
            return None
        mode, sha = stat.S_IFDIR, self._commit.tree
        if folder != self.root:
            parent, name = os.path.split(folder)
            mode, sha = self._listing(parent).get(name, (0, sha))
        tree = self._repo[sha] if stat.S_ISDIR(mode) else None
        return tree if isinstance(tree, Tree) else None


def _commit(repo: Repo, sha: ObjectID) -> Commit:
    found = repo[sha]
    while isinstance(found, Tag):
        found = repo[found.object[1]]
    if not isinstance(found, Commit):
        raise KeyError(sha)
    return found


def _entry(mode: int) -> Entry:
    if stat.S_ISDIR(mode) or S_ISGITLINK(mode):
        return Entry.FOLDER
    return Entry.SYMLINK if stat.S_ISLNK(mode) else Entry.FILE
