"""What all site generators share: a link that misses among the sources may still work in the built site."""

import os
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.documents.formats import is_prose
from linkcheck.documents.markdown import Markdown
from linkcheck.files.tree import Tree, read_text
from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.host import placeholder_url
from linkcheck.model import urls
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import is_inside, join
from linkcheck.model.reasons import Reason

UNINDENTED = r"(?<![ \t])"  # For a config key of which plugins have namesakes.


class Generator(GitHubHost):
    name: ClassVar[str]
    usual_content: ClassVar[tuple[str, ...]] = (".",)  # From the folder of its config.
    built: ClassVar[str]
    dialect: ClassVar[Dialect] = Dialect()
    content_key: ClassVar[str | None] = None  # A pattern for the config key that moves the content.
    required_key: ClassVar[str | None] = None  # Sets its config apart from other files of the same name.

    def __init__(self, tree: Tree, root: str, home: str, content: str) -> None:
        url = placeholder_url(zlib.crc32(os.fsencode(f"{self.name} {home} {content}")), root)
        super().__init__(tree, root, url, content if is_inside(content, root) else root)
        self.home, self.content = home, content

    @classmethod
    def found_by(cls, tree: Tree, config: str, root: str) -> list[Self]:
        home, text = os.path.dirname(config), read_text(tree, os.path.dirname(config), config) or ""
        folders = cls.content_folders(os.path.basename(config), text)
        return [cls(tree, root, home, os.path.normpath(os.path.join(home, each))) for each in folders]

    @classmethod
    def content_folders(cls, config_name: str, config: str) -> Sequence[str]:
        if cls.required_key and not re.search(rf"(?im)^\s*(?:{cls.required_key})\s*[=:]", config):
            return ()
        return (cls.content_key and folders_in(config, cls.content_key)) or cls.usual_content

    def hint(self) -> str:
        return (
            f"{self.name} builds {os.path.relpath(self.content)}/, and only the build knows its routes and anchors. "
            f"To check them all, build it and run: linkcheck {os.path.relpath(join(self.home, self.built))}"
        )

    def format_of(self, path: str) -> Format | None:
        found = super().format_of(path)
        return found.in_dialect(self.dialect) if isinstance(found, Markdown) else found

    def read(self, path: str, body: bytes, positions: Positions = Positions.IF_CHEAP) -> Document:
        return replace(super().read(path, body, positions), more_anchors_from=self.name)

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        return [self._unless_in_doubt(link, page) for link in document.links]

    def may_be_built(self, link: Link, missing: str) -> bool:
        """Say whether the build may serve a link to a file that the sources lack."""
        if link.role is not Role.PAGE or link.href.startswith("/") or not is_prose(missing):
            return True
        repository = self.tree.repository(self.content)
        return bool(repository and is_inside(missing, self.content) and repository.would_ignore(missing))

    def _unless_in_doubt(self, link: Link, page: str) -> Address:
        url = None if urls.is_absolute(link.href) else self.resolve(link.href, page)
        if url and url.startswith(self.url) and not self.has(url) and self.may_be_built(link, self.path_of(url)):
            message = f"Not in the sources, but {self.name} may make it. Check the built site."
            return Unfollowed(urls.without_fragment(url), Reason.NEEDS_BUILD, message)
        return link.href


def folders_in(config: str, key: str) -> list[str]:
    """Return the relative paths that a config gives for a key, whether it is YAML, TOML or JavaScript."""
    setting = rf"""(?m)(?:^|(?:dir|docs): *{{)[ \t]*{key}\s*[=:]\s*["']?([^"'#/\s][^"'#\r\n]*)"""
    return [each.strip() for each in re.findall(setting, config)]
