"""A disk that can tell what has changed on it since it was looked at."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from linkcheck.files.disk import Disk
from linkcheck.files.tree import Entry
from linkcheck.model.paths import join

_Stamp = tuple[int, ...]


class WatchedDisk(Disk):
    """It still answers as it did before a change, so one that has any is to be replaced."""

    def __init__(self, targets: Iterable[str]) -> None:
        super().__init__(targets)
        self._stamps: dict[str, dict[str, _Stamp]] = {}  # By folder, and then by name.
        # The index, HEAD and the config in there say what is tracked, what has moved, and where it is published.
        for repository in filter(None, set(self._repositories.values())):
            if folder := repository.line("rev-parse", "--absolute-git-dir"):
                self._stamps[folder] = _stamps_in(folder)

    def entries(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._stamps:
            self._stamps[folder] = _stamps_in(folder)
        return super().entries(folder)

    def has_changed(self, below: str, but_for_the_text_of: Iterable[str] = ()) -> bool:
        """Folders above `below` are listed only on the way down, and what else happens in them does not count."""
        excused = set(but_for_the_text_of)
        for folder, before in self._stamps.items():
            if below != folder and below.startswith(join(folder, "")):
                continue
            now = _stamps_in(folder)
            if now.keys() != before.keys():
                return True
            if any(now[name] != before[name] and join(folder, name) not in excused for name in now):
                return True
        return False


def _stamps_in(folder: str) -> dict[str, _Stamp]:
    stamps: dict[str, _Stamp] = {}
    with suppress(OSError), os.scandir(folder) as found:
        for each in found:
            with suppress(OSError):
                status = None if each.is_dir(follow_symlinks=False) else each.stat(follow_symlinks=False)
                stamps[each.name] = (status.st_ino, status.st_size, status.st_ctime_ns) if status else ()
    return stamps
