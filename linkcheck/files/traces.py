"""Whether code that changes links could mend one that misses. It cannot conjure up a page that nobody has written."""

import os
import re
from functools import cached_property

from linkcheck.files.tree import Tree
from linkcheck.files.walk import walk
from linkcheck.model import urls
from linkcheck.model.paths import unescape

_USUAL_ENDINGS = {"", ".html", ".md", ".mdx", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf"}
_PLAIN_PATH = re.compile(r"[\w./ +,()'-]*")
_FOLDERS_OWN_PAGE = re.compile(r"/(?:_?index|readme)$")


class Traces:
    """The names of a repository's files, wherever they lie and whatever their endings."""

    def __init__(self, tree: Tree, root: str) -> None:
        self._tree, self._root = tree, root

    def may_be_rewritten(self, href: str) -> bool:
        """Say whether an address is written unlike a link to a file or a page, or names one that lies elsewhere."""
        path = unescape(urls.without_query(href.strip())).rstrip("/")
        ending = os.path.splitext(path)[1].lower()
        is_usual = _PLAIN_PATH.fullmatch(path) and (ending in _USUAL_ENDINGS or ending in self._endings)
        return not is_usual or self.has(path)

    def has(self, path: str) -> bool:
        return _name_of(path) in self._names

    @cached_property
    def _paths(self) -> list[str]:
        return list(walk(self._tree, self._root, lambda name: True))

    @cached_property
    def _names(self) -> set[str]:
        return {*map(_name_of, self._paths), "", ".", ".."}

    @cached_property
    def _endings(self) -> set[str]:
        return {os.path.splitext(each)[1].lower() for each in self._paths}


def _name_of(path: str) -> str:
    return os.path.basename(_FOLDERS_OWN_PAGE.sub("", os.path.splitext(path.lower().rstrip("/"))[0]))
