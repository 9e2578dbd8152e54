"""A tree of files: the disk, or a git revision laid over the same paths. Paths are absolute."""

import errno
import os
import stat
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Protocol

from linkcheck.errors import UnreadableError
from linkcheck.model import MAX_PAGE_BYTES


class Entry(Enum):
    FILE = auto()
    FOLDER = auto()
    SYMLINK = auto()
    NOT_CHECKED_OUT = auto()  # A tracked file outside a sparse checkout. It exists, and cannot be read.
    OUTSIDE = auto()  # What a look-up finds where a symbolic link leaves the root.


class Tree(Protocol):
    def entries(self, folder: str) -> Mapping[str, Entry]:
        """List a folder, by exact names. Raises OSError."""

    def follow(self, symlink: str) -> str:
        """Return the path that a symbolic link finally names."""

    def read(self, path: str) -> bytes:
        """Return a file's bytes, or just more than MAX_PAGE_BYTES of them. Raises OSError."""


class Disk:
    def __init__(self, not_checked_out: Iterable[str] = ()) -> None:
        self._listings: dict[str, dict[str, Entry]] = {}
        self._only_in_git: dict[str, dict[str, Entry]] = {}
        for path in not_checked_out:
            entry = Entry.NOT_CHECKED_OUT
            while entry is Entry.NOT_CHECKED_OUT or not os.path.isdir(path):
                path, name = os.path.split(path)
                self._only_in_git.setdefault(path, {})[name] = entry
                entry = Entry.FOLDER

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_listings": {}}  # A worker process lists only the folders that it needs.

    def entries(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._listings:
            listed = dict(self._only_in_git.get(folder, ()))
            if not listed or os.path.isdir(folder):
                with os.scandir(folder) as found:
                    listed |= {each.name: kind for each in found if (kind := _entry_of(each))}
            self._listings[folder] = listed
        return self._listings[folder]

    def follow(self, symlink: str) -> str:
        return os.path.realpath(symlink)

    def read(self, path: str) -> bytes:
        with open(path, "rb") as file:
            details = os.fstat(file.fileno())
            size = details.st_size if stat.S_ISREG(details.st_mode) else MAX_PAGE_BYTES  # A pipe has no size.
            return file.read(min(size, MAX_PAGE_BYTES) + 1)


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


def join(folder: str, name: str) -> str:
    return f"{folder.rstrip('/')}/{name}"


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(join(folder, ""))


def ancestors(folder: str, top: str = "/") -> list[str]:
    """Return the folder and those above it, nearest first, as far as `top`."""
    found = [folder]
    while found[-1] not in (top, "/"):
        found.append(os.path.dirname(found[-1]))
    return found


def repository_of(folder: str) -> str | None:
    return next((each for each in ancestors(folder) if os.path.lexists(join(each, ".git"))), None)


def is_in_repository(path: str) -> bool:
    """Say whether a path, with its links followed, is among the files of the working directory's repository."""
    real, here = os.path.realpath(path), os.getcwd()
    root = repository_of(here) or here
    return is_inside(real, root) and ".git" not in real[len(root) :].lower().split("/")


def _entry_of(found: os.DirEntry[str]) -> Entry | None:
    if found.is_symlink():
        return Entry.SYMLINK
    # A pipe or a device is no document, and opening one could block for ever.
    return Entry.FOLDER if found.is_dir() else Entry.FILE if found.is_file() else None
