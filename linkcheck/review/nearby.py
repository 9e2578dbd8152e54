"""Looking for the file that a dead link meant."""

import os
from collections import defaultdict
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from linkcheck.files.tree import Entry, Tree, is_inside, join, look_up, repository_of
from linkcheck.files.walk import walk
from linkcheck.review.nearest import nearest

if TYPE_CHECKING:
    from linkcheck.files.git import Revision
    from linkcheck.review.history import Renames

_SAYS_NOTHING = ("index.", "_index.", "readme.")


class Clue(Enum):
    LETTER_CASE = auto()
    RENAME = auto()
    NAME = auto()
    SPELLING = auto()


class Nearby:
    def __init__(self, tree: Tree, since: "Revision | None") -> None:
        self._tree, self._since = tree, since
        self._by_lower_case: dict[str, dict[str, set[str]]] = {}
        self._by_name: dict[str, dict[str, list[str]]] = {}

    def find(self, root: str, path: str) -> tuple[str, Clue] | None:
        """Return the likeliest path below `root` for one that does not exist."""
        try:
            if (cased := self._in_its_letter_case(root, path)) and cased != path:
                return cased, Clue.LETTER_CASE
            if repository_of(root) and (moved := self._renames.new_path(path)) and self._is_file(root, moved):
                return moved, Clue.RENAME
            folder, name = os.path.split(path)
            if not name or name.lower().startswith(_SAYS_NOTHING):
                return None
            if namesakes := self._files_named(root, name):
                return (namesakes[0], Clue.NAME) if len(namesakes) == 1 else None
            if look_up(self._tree, root, folder) is Entry.FOLDER:
                near = self._misspelled(name, list(self._tree.entries(folder)))
                return (join(folder, near), Clue.SPELLING) if near else None
        except OSError:
            pass  # A folder that cannot be listed has a finding of its own.
        return None

    @cached_property
    def _renames(self) -> "Renames":
        from linkcheck.review.history import Renames

        return Renames(self._since)

    def _in_its_letter_case(self, root: str, path: str) -> str | None:
        here = root
        for name in filter(None, path.removeprefix(root).split("/")):
            if look_up(self._tree, root, here) is not Entry.FOLDER:
                return None
            matches = {name} if name in self._tree.entries(here) else self._spellings_in(here)[name.lower()]
            if len(matches) != 1:
                return None
            here = join(here, next(iter(matches)))
        return here + "/" * path.endswith("/")

    def _spellings_in(self, folder: str) -> dict[str, set[str]]:
        if folder not in self._by_lower_case:
            spellings = self._by_lower_case[folder] = defaultdict(set)
            for name in self._tree.entries(folder):
                for spelling in (name, name.removesuffix(".html")):
                    spellings[spelling.lower()].add(spelling)
        return self._by_lower_case[folder]

    def _misspelled(self, name: str, names: list[str]) -> str | None:
        stem, ending = os.path.splitext(name)
        if same_stem := [each for each in names if os.path.splitext(each)[0] == stem and each != name]:
            return same_stem[0] if len(same_stem) == 1 else None
        near = nearest(stem, [each.removesuffix(ending) for each in names if each.endswith(ending) and each != name])
        return near and near + ending

    def _files_named(self, root: str, name: str) -> list[str]:
        if root not in self._by_name:
            self._by_name[root] = defaultdict(list)
            for path in walk(self._tree, root, lambda name: True):
                self._by_name[root][os.path.basename(path)].append(path)
        return [each for each in self._by_name[root].get(name, ()) if self._is_file(root, each)]

    def _is_file(self, root: str, path: str) -> bool:
        return is_inside(path, root) and look_up(self._tree, root, path) is Entry.FILE
