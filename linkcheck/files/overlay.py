"""A tree with text over it that has not been saved."""

import errno
from collections.abc import Collection, Iterable, Mapping

from linkcheck.files.tree import Entry, Tree, listing
from linkcheck.model.paths import join


class Overlay:
    def __init__(self, below: Tree) -> None:
        self.below, self.has_untracked_files = below, below.has_untracked_files
        self.unsaved: dict[str, bytes | None] = {}  # None stands for a file that is deleted.
        self.follow, self.repository = below.follow, below.repository

    def entries(self, folder: str) -> Mapping[str, Entry]:
        if not self.unsaved:
            return self.below.entries(folder)
        start, entries = join(folder, ""), listing(self.below, folder)
        changed = dict(entries)
        for path in (each for each in self.unsaved if each.startswith(start)):
            name, has_more, _ = path[len(start) :].partition("/")
            if self.unsaved[path] is not None:
                changed.setdefault(name, Entry.FOLDER if has_more else Entry.FILE)
            elif not has_more:
                changed.pop(name, None)
        return changed or self.below.entries(folder)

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
