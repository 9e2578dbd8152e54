"""A GitHub wiki, whose pages are linked by name wherever their files lie."""

import os
import re
from functools import cached_property

from linkcheck.documents.format import Format
from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Tree, listing
from linkcheck.files.walk import walk
from linkcheck.model import urls
from linkcheck.model.destinations import Destination, Unchecked, Works
from linkcheck.model.links import Link, Role, Syntax, is_a_placeholder
from linkcheck.model.paths import ancestors, escape, join, unescape
from linkcheck.model.reasons import Skip
from linkcheck.publishers.github import GitHub
from linkcheck.publishers.remotes import is_a_wiki

_PAGE_ENDINGS = (".md", ".markdown", ".rst", ".rest", ".adoc", ".asciidoc", ".textile", ".mediawiki", ".wiki", ".org")
_MADE_BY_GITHUB = ("_pages", "_history", "_new", "_edit", "_TOC_")
_WIKI = "https://github.invalid/owner/repository/wiki/"


class Wiki(GitHub):
    def format_of(self, path: str) -> Format | None:
        found = super().format_of(path)
        return found and found.in_a_wiki()

    def files_behind(self, path: str) -> list[str]:
        return [path if os.path.splitext(path)[1] else f"{path}.md"]

    def spell(self, path: str, like: Link, page: str) -> str | None:
        rest = like.href[len(urls.without_query(like.href)) :]
        if not is_prose(path):
            return escape(os.path.relpath(path, self.folder)) + rest
        name = os.path.splitext(os.path.basename(path))[0]
        return (name.replace("-", " ") if like.syntax is Syntax.WIKI else name) + rest

    @cached_property
    def _pages(self) -> dict[str, str]:
        """The path of each page, by its name as it is compared."""
        paths = walk(self.tree, self.folder, lambda name: name.lower().endswith(_PAGE_ENDINGS))
        return {_comparable(os.path.splitext(os.path.basename(path))[0]): path for path in paths}

    def follow(self, link: Link, page: str) -> Destination:
        written, _, fragment = link.href.strip().partition("#")
        is_name = link.syntax is Syntax.WIKI and "://" not in written
        if not written or is_a_placeholder(link.href) or (urls.is_absolute(written) and not is_name):
            return super().follow(link, page)
        url = _WIKI + escape(written) if is_name else urls.resolve(written, _WIKI) or ""
        if not url.startswith(_WIKI):
            return Unchecked(link.href, Skip.OUTSIDE_ROOT)  # It is one of the repository's other pages.
        # The home page is also shown at /wiki, without a slash, and from there "wiki/Page" works.
        wanted = unescape(urls.without_query(url).removeprefix(_WIKI)).removeprefix("wiki/").rstrip("/")
        if wanted.rpartition("/")[2] in _MADE_BY_GITHUB:
            return Works(link.href)
        path = self._pages.get(_comparable(wanted.rpartition("/")[2] or "Home")) or join(self.folder, wanted)
        if is_name and link.role is Role.PAGE and not os.path.splitext(path)[1]:
            path = join(self.folder, wanted.replace(" ", "-"))
        return self.serve(path, fragment.replace(" ", "-") if is_name else fragment)


def looks_like_a_wiki(tree: Tree, folder: str) -> bool:
    return {"Home.md", "_Sidebar.md"} <= listing(tree, folder).keys()


def _comparable(name: str) -> str:
    return re.sub(r"[ \u2010]", "-", name).casefold()


def wiki_around(tree: Tree, folder: str, root: str) -> str | None:
    if (repository := tree.repository(folder)) and is_a_wiki(repository):
        return root
    return next((each for each in ancestors(folder, root) if looks_like_a_wiki(tree, each)), None)
