"""Source code, which is searched for the addresses of the repository's own sites and for no others."""

import re
from collections.abc import Iterable

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_named, is_page
from linkcheck.documents.marks import with_marks
from linkcheck.files.tree import Tree
from linkcheck.model import urls
from linkcheck.model.text import decode
from linkcheck.publishers.github import GitHub

# Files that a program keeps. They may name the site, and are not for people to edit.
_WRITTEN_BY_A_TOOL = re.compile(
    r"(?:cache\.json|lock\.(?:json|ya?ml)|\.(?:lock|log|map|snap|min\.\w+))$", re.IGNORECASE
)


def may_be_code(path: str) -> bool:
    return not (is_page(path) or _WRITTEN_BY_A_TOOL.search(path))


class SourceCode(GitHub):
    holds_code = True

    def __init__(self, tree: Tree, folder: str, sites: Iterable[str]) -> None:
        super().__init__(tree, folder)
        self._sites = tuple(sites)

    def format_of(self, path: str) -> Format | None:
        return format_named("plain_text")

    def read(self, path: str, body: bytes) -> Document:
        from linkcheck.documents.plain_text import addresses_in_text

        text = decode(body).text
        links = addresses_in_text(text, is_code=True)
        own = (each for each in links if f"{urls.without_query(each.href)}/".startswith(self._sites))
        return Document().with_links(with_marks(text, own))
