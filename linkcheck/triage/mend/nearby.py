"""Looking for the file that a dead link meant."""

import os
import re
import sys
from collections import defaultdict
from enum import Enum, auto
from functools import cache, lru_cache, partial
from typing import NamedTuple

from linkcheck.files.git import Repository
from linkcheck.files.revision import Revision
from linkcheck.files.testdata import is_test_data
from linkcheck.files.tree import Entry, Tree, is_file, look_up
from linkcheck.files.walk import walk
from linkcheck.model import urls
from linkcheck.model.nearest import Names
from linkcheck.model.paths import is_inside, join, unescape
from linkcheck.triage.compare.renames import with_folders

# Many folders have a file of such a name, so the name alone does not say which one was meant.
_COMMON_NAMES = {"index", "_index", "readme", "license", "licence", "changelog", "contributing", "makefile", "notice"}
_COMMON_NAMES |= {"authors", "copying", "dockerfile", "main", "__init__", "package", "config", "overview", "summary"}


class Clue(Enum):
    LETTER_CASE = auto()
    RENAME = auto()
    FOLDERS_IN_FRONT = auto()
    NAME = auto()
    SPELLING = auto()

    @property
    def is_certain(self) -> bool:
        return self in (Clue.LETTER_CASE, Clue.RENAME, Clue.FOLDERS_IN_FRONT)


class Better(NamedTuple):
    href: str
    is_certain: bool
    clue: Clue | None = None
    restores: bool = False


@lru_cache(1024)  # A menu repeats its broken link on every page.
def tail_of(href: str, *, html_is_a_route: bool) -> str | None:
    """Return a link's path without its leading dots, or None if it may name a route and not a file."""
    path = unescape(urls.without_query(href))
    ending = os.path.splitext(path)[1].lower()
    if urls.is_absolute(href) or path.startswith("/") or not ending or (ending == ".html" and html_is_a_route):
        return None
    return re.sub(r"^(?:\.\.?/)+", "", path)


class Nearby:
    def __init__(self, tree: Tree, since: Revision | None) -> None:
        self._tree, self._since = tree, since
        self._by_lower_case: dict[str, dict[str, set[str]]] = {}
        self._by_stem, self._stems = cache(self._group_by_stem), cache(self._stems_with)
        self._moves = cache(self._find_moves)
        self._files = cache(partial(_FilesByName, tree))

    def find(self, root: str, path: str, tail: str | None) -> tuple[str, Clue] | None:
        """Return the likeliest path below `root` for one that does not exist. `tail` is from `tail_of`."""
        try:
            if (cased := self._in_its_letter_case(root, path)) and cased != path:
                return cased, Clue.LETTER_CASE
            if (moved := self.moved_to(path)) and is_inside(moved, root) and look_up(self._tree, root, moved):
                return moved, Clue.RENAME
            folder, name = os.path.split(path)
            is_common = os.path.splitext(name)[0].lower() in _COMMON_NAMES
            namesakes = self._files(root).named(name)
            ending_alike = [each for each in namesakes if tail and each.endswith(f"/{tail}")]
            if len(ending_alike) == 1 and (tail != name or not is_common):
                # The namesake of a deleted file was there beside it, and is likely to be another file.
                # So is one in a second folder of the name that the link gives, however short git's history is.
                names_its_folder = tail != name and look_up(self._tree, root, folder) is Entry.FOLDER
                is_another = names_its_folder or self._was_deleted(path)
                return ending_alike[0], Clue.NAME if is_another else Clue.FOLDERS_IN_FRONT
            if not name or is_common:
                return None
            if namesakes:
                return (namesakes[0], Clue.NAME) if len(namesakes) == 1 else None
            if look_up(self._tree, root, folder) is Entry.FOLDER:
                near = self._misspelled(name, folder)
                return (join(folder, near), Clue.SPELLING) if near else None
        except OSError:
            pass  # A folder that cannot be listed has a finding of its own.
        return None

    def moved_to(self, path: str) -> str | None:
        """Return where git shows that a file or a folder has gone."""
        moved = self._moves(self._tree.repository(os.path.dirname(path)))[0].get(path.rstrip("/"))
        return moved and moved + ("/" if path.endswith("/") else "")

    def moved_from(self, path: str) -> str | None:
        return self._moves(self._tree.repository(os.path.dirname(path)))[1].get(path)

    def _was_deleted(self, path: str) -> bool:
        repository = self._tree.repository(os.path.dirname(path))
        was_there = self._since is not None and os.path.basename(path) in self._since.entries(os.path.dirname(path))
        return was_there or (repository is not None and repository.history.shows_as_gone(path))

    def _find_moves(self, repository: Repository | None) -> tuple[dict[str, str], dict[str, str]]:
        renames = dict(repository.history.recent_moves) if repository else {}
        if self._since:
            renames |= {old: new for old, (new, is_sure) in self._since.renames.items() if is_sure}
        # Of a file's earlier names the newest comes first.
        return with_folders(renames), {new: old for old, new in reversed(renames.items())}

    def _in_its_letter_case(self, root: str, path: str) -> str | None:
        here = root
        for name in filter(None, path.removeprefix(root).split("/")):
            if look_up(self._tree, root, here) is not Entry.FOLDER:
                return None
            matches = {name} if name in self._tree.entries(here) else self._spellings_in(here)[name.lower()]
            if len(matches) != 1:
                return None
            here = join(here, next(iter(matches)))
        return join(here, "") if path.endswith("/") else here

    def _spellings_in(self, folder: str) -> dict[str, set[str]]:
        if folder not in self._by_lower_case:
            spellings = self._by_lower_case[folder] = defaultdict(set)
            for name in self._tree.entries(folder):
                for spelling in (name, name.removesuffix(".html")):
                    spellings[spelling.lower()].add(spelling)
        return self._by_lower_case[folder]

    def _misspelled(self, name: str, folder: str) -> str | None:
        stem, ending = os.path.splitext(name)
        if same_stem := [each for each in self._by_stem(folder).get(stem, ()) if each != name]:
            return same_stem[0] if len(same_stem) == 1 else None
        near = self._stems(folder, ending).nearest(stem)
        return near and near + ending

    def _group_by_stem(self, folder: str) -> dict[str, list[str]]:
        by_stem = defaultdict(list)
        for name in self._tree.entries(folder):
            by_stem[os.path.splitext(name)[0]].append(name)
        return by_stem

    def _stems_with(self, folder: str, ending: str) -> Names:
        return Names(each.removesuffix(ending) for each in self._tree.entries(folder) if each.endswith(ending))


class _FilesByName:
    """A site may have a million files, most with a name of their own, so such a one costs no list and no path."""

    def __init__(self, tree: Tree, root: str) -> None:
        self._tree, self._root = tree, root
        self._first_folder: dict[str, str] = {}
        self._later_folders: dict[str, list[str]] = defaultdict(list)
        for path in walk(tree, root, lambda name: True):
            if not is_test_data(path, root):
                folder, name = os.path.split(path)
                if name in self._first_folder:
                    self._later_folders[name].append(sys.intern(folder))
                else:
                    self._first_folder[name] = sys.intern(folder)

    def named(self, name: str) -> list[str]:
        folders = [self._first_folder[name], *self._later_folders.get(name, ())] if name in self._first_folder else []
        return [path for each in folders if is_file(self._tree, self._root, path := join(each, name))]
