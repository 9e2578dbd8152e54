"""Documents whose text is shown in another folder than the one that they lie in."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Entry, Tree, listing
from linkcheck.files.walk import walk
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, join

_TEMPLATE = re.compile(r"(?i)(?<![a-z])(?:templates?|tmpl|tpl)(?![a-z])")
_CHANGELOG_ENTRY = re.compile(
    r"(?i)(?:^|/)\.?(?:changelogs?(?:\.d)?|changes|changesets?|news(?:\.d|fragments)|unreleased)/(?!readme\.)[^/]+$"
)
_MAX_NAMESAKES = 5  # A name that more files have, such as index.md, says nothing.


def is_a_changelog_entry(name: str) -> bool:
    return _CHANGELOG_ENTRY.search(name) is not None


def linked_readmes(tree: Tree, root: str) -> dict[str, str]:
    """Return a README that is a symbolic link, with the file that it names. The front page shows that text."""
    links = (join(root, name) for name, entry in listing(tree, root).items() if entry is Entry.SYMLINK)
    return {each: tree.follow(each) for each in links if is_a_readme(each) and is_prose(each)}


class Elsewhere:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def places_of(self, page: str) -> Iterator[str]:
        """Yield the paths at which a script may put a page's text."""
        sources, name = self._sources, os.path.relpath(page, self._sources.root)
        if _TEMPLATE.search(name) or is_a_changelog_entry(name):
            yield from (join(each, "_") for each in ancestors(os.path.dirname(page), sources.root)[1:])
        # A longer file of the same name that has all of this one's text was made from it.
        namesakes = self._by_name[os.path.basename(page)]
        if 1 < len(namesakes) <= _MAX_NAMESAKES:
            own = sources.text(page)
            yield from (each for each in namesakes if _is_a_part(own, sources.text(each)))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in walk(self._sources.tree, self._sources.root, is_prose):
            paths[os.path.basename(path)].append(path)
        return paths


def _is_a_part(text: str, whole: str) -> bool:
    return text != whole and text in whole
