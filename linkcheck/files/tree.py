"""A tree of files: the disk, or a git revision laid over the same paths. Paths are absolute."""

import errno
import os
from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import Protocol

from linkcheck.files.git import Repository
from linkcheck.model.errors import UnreadableError
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.paths import is_inside, join


class Entry(Enum):
    FILE = auto()
    FOLDER = auto()
    SYMLINK = auto()
    NOT_CHECKED_OUT = auto()  # A tracked file outside a sparse checkout. It exists, and cannot be read.
    OUTSIDE = auto()  # What a look-up finds where a symbolic link leaves the root.


class Tree(Protocol):
    has_untracked_files: bool  # So it may have what git ignores, and this machine's secrets.

    def entries(self, folder: str) -> Mapping[str, Entry]:
        """List a folder, by exact names. Raises OSError."""

    def follow(self, symlink: str) -> str:
        """Return the path that a symbolic link finally names."""

    def read(self, path: str) -> bytes:
        """Return a file's bytes, or just more than MAX_PAGE_BYTES of them. Raises OSError."""

    def repository(self, path: str) -> Repository | None:
        """Return the git repository that a path lies in."""

    def tracked_with(self, folder: str, texts: Iterable[str]) -> list[str]:
        """Return the text files of a folder's repository that git tracks, and that hold any of the texts."""

    def ignored_below(self, folder: str) -> Collection[str]:
        """Return the paths that git ignores. A folder, with a slash, stands for all that it holds."""


def look_up(tree: Tree, root: str, path: str, follow: bool = True) -> Entry | None:
    """Find `path` below `root` name by name, so that letter case counts on any file system."""
    here, entry = root, Entry.FOLDER
    for name in filter(None, path.removeprefix(root).split("/")):
        if entry is not Entry.FOLDER or (found := tree.entries(here).get(name)) is None:
            return None
        here, entry = join(here, name), found
        if entry is Entry.SYMLINK:
            here = tree.follow(here)
            if not is_inside(here, root):
                return Entry.OUTSIDE
            if not follow or (found := look_up(tree, root, here, follow=False)) is None:
                return None
            entry = found
    return entry


def listing(tree: Tree, folder: str) -> Mapping[str, Entry]:
    """List a folder that is only being searched, so that one which cannot be listed is as good as empty."""
    try:
        return tree.entries(folder)
    except OSError:
        return {}


def read_whole(tree: Tree, path: str) -> bytes:
    try:
        body = tree.read(path)
    except OSError as error:
        raise UnreadableError(f"The file cannot be read: {os.strerror(error.errno or errno.EIO)}.") from None
    if len(body) > MAX_PAGE_BYTES:
        raise UnreadableError(f"The file is larger than the limit of {MAX_PAGE_BYTES >> 20} MiB.")
    return body


def is_file(tree: Tree, root: str, path: str) -> bool:
    try:
        return is_inside(path, root) and look_up(tree, root, path) is Entry.FILE
    except OSError:
        return False
