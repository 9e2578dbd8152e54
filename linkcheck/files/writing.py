"""Writing a file whole or not at all, and never through a symbolic link."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from linkcheck.model.errors import UsageError


def check_writable(path: Path) -> None:
    """Refuse a path that writing would fail on, before any work is spent on its contents."""
    # A link above the working directory, such as /tmp on macOS, is the machine's and not a checkout's.
    here = Path.cwd()
    whole = here / path
    for part in (whole, *(each for each in whole.parents if here in each.parents)):
        if part.is_symlink():
            raise UsageError(f"cannot write {path}: {part.name} is a symbolic link. Remove it, or write elsewhere.")
    if whole.is_dir():
        raise UsageError(f"cannot write {path}: it is a folder. Name a file.")
    if whole.exists() and not whole.is_file():
        raise UsageError(f"cannot write {path}: it is a pipe or a device. Name a file.")
    if whole.exists() and not (whole.stat().st_mode & 0o222 and os.access(whole, os.W_OK)):
        raise UsageError(f"cannot write {path}: it is read-only.")
    existing = next(each for each in whole.parents if each.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise UsageError(f"cannot write {path}: {existing} is not a folder that you may write in.")


def make_folders(path: Path) -> None:
    """Make the folders that `path` needs."""
    for folder in reversed(path.absolute().parents):
        if not folder.exists():
            folder.mkdir(exist_ok=True)
            hand_over(folder)


def hand_over(path: Path) -> None:
    """Give what root has made in somebody's folder, as in a container, to that folder's owner."""
    owner = path.absolute().parent.stat()
    _set_owner(path, owner)


def write_file(path: Path, content: bytes) -> None:
    """Replace or make the file. One that is replaced keeps its mode and its owner."""
    check_writable(path)
    draft = path.with_name(f".linkcheck-{os.urandom(6).hex()}")
    try:
        make_folders(path)
        with draft.open("xb") as file:
            file.write(content)
        if path.exists():
            _set_owner(draft, path.stat())
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        else:
            hand_over(draft)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise UsageError(f"cannot write {path}: {error.strerror}.") from None


def _set_owner(path: Path, like: os.stat_result) -> None:
    with suppress(OSError):  # Only root may give files away, and not on every file system.
        os.chown(path, like.st_uid, like.st_gid, follow_symlinks=False)
