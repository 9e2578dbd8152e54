"""A tree with text over it that has not been saved."""

import errno
import os
from collections.abc import Collection, Iterable, Mapping

from linkcheck.files.tree import Entry, Tree, is_file, listing
from linkcheck.model.paths import ancestors, join

Texts = Mapping[str, bytes | None]  # By path. None stands for a file, or a folder, that is deleted.


class Overlay:
    def __init__(self, below: Tree, unsaved: Texts | None = None) -> None:
        self.below, self.has_untracked_files = below, below.has_untracked_files
        self.follow, self.repository = below.follow, below.repository
        self.unsaved = unsaved or {}

    @property
    def unsaved(self) -> Texts:
        return self._unsaved

    @unsaved.setter
    def unsaved(self, texts: Texts) -> None:
        self._unsaved = texts
        self._touched = {folder for path in texts for folder in ancestors(os.path.dirname(path))}
        self._listings: dict[str, Mapping[str, Entry]] = {}

    def entries(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._touched:
            return self.below.entries(folder)
        if folder not in self._listings:
            self._listings[folder] = self._list(folder)
        return self._listings[folder]

    def read(self, path: str) -> bytes:
        if not self.unsaved:
            return self.below.read(path)
        real = path if path in self.unsaved else self.follow(path)
        if real not in self.unsaved:
            return self.below.read(path)
        if (body := self.unsaved[real]) is None:
            raise FileNotFoundError(errno.ENOENT, "deleted", path)
        return body

    def tracked_with(self, folder: str, texts: Iterable[str]) -> list[str]:
        texts, repository = list(texts), self.repository(folder)
        found = [path for path in self.below.tracked_with(folder, texts) if path not in self.unsaved]
        for path, body in self.unsaved.items():
            if repository and body and path in repository.tracked and any(each.encode() in body for each in texts):
                found.append(path)
        return sorted(found)

    def ignored_below(self, folder: str) -> Collection[str]:
        return self.below.ignored_below(folder)

    def _list(self, folder: str) -> Mapping[str, Entry]:
        start, entries = join(folder, ""), dict(listing(self.below, folder))
        is_there = bool(entries)
        for path in (each for each in self.unsaved if each.startswith(start)):
            name, has_more, _ = path[len(start) :].partition("/")
            if self.unsaved[path] is not None:
                entries.setdefault(name, Entry.FOLDER if has_more else Entry.FILE)
            elif not has_more:
                entries.pop(name, None)
        return entries if entries or is_there else self.below.entries(folder)


def body_of(tree: Tree, path: str) -> bytes | None:
    """Return what `Texts` would have for a file as it is."""
    try:
        return tree.read(path) if is_file(tree, "/", path) else None
    except OSError:
        return None
