"""Absolute paths, with "/" between their names."""

import glob
import os
from urllib.parse import quote, unquote

STDIN = "-"


def join(folder: str, name: str) -> str:
    return f"{folder.rstrip('/')}/{name}"


def path_in(folder: str, name: str) -> str:
    """Return the path that a name means in a folder. It may have dots, or be a whole path."""
    return os.path.normpath(os.path.join(folder, name))


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(join(folder, ""))


def ancestors(folder: str, top: str = "/") -> list[str]:
    """Return the folder and those above it, nearest first, as far as `top`."""
    found = [folder]
    while folder not in (top, "/"):
        folder = folder.rpartition("/")[0] or "/"
        found.append(folder)
    return found


def repository_of(folder: str) -> str | None:
    return next((each for each in ancestors(folder) if os.path.lexists(join(each, ".git"))), None)


def is_glob(target: str) -> bool:
    return glob.has_magic(target) and not os.path.lexists(target)


def escape(path: str) -> str:
    """Spell a path as a browser does, so that most links name their file's one address directly."""
    return quote(_as_bytes(path), safe="/!$&'()*+,;=:@[]|")


def _as_bytes(path: str) -> bytes:
    try:
        return os.fsencode(path)
    except UnicodeEncodeError:  # A config may spell half of a surrogate pair, which no file's name has.
        return path.encode(errors="replace")


def unescape(path: str) -> str:
    return unquote(path, errors="surrogateescape")
