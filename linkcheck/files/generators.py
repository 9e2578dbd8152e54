"""What is known about each site generator, and which of them owns a folder of Markdown."""

import os
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.text import decode
from linkcheck.errors import UnreadableError
from linkcheck.files.tree import Entry, Tree, ancestors, is_inside, join, read_whole
from linkcheck.files.walk import git_ignores


class Generator(NamedTuple):
    name: str
    config: str  # A pattern for the name of its config file.
    content: tuple[str, ...]  # Its content folders, from the config file's folder.
    built: str
    dialect: Dialect = Dialect()
    content_key: str | None = None  # The config key that moves the content folder.
    telltale: str | None = None  # Sets its config apart from other files of the same name.


_PYTHON_MARKDOWN = Dialect(slugs.python_markdown, admonitions=True)
_DOCUSAURUS_CONTENT = ("docs", "blog", "src/pages", "versioned_docs", "i18n")

GENERATORS = (
    Generator("MkDocs", r"mkdocs\.ya?ml", ("docs",), "site", _PYTHON_MARKDOWN, "docs_dir"),
    Generator("Docusaurus", r"docusaurus\.config\.\w+", _DOCUSAURUS_CONTENT, "build", Dialect(mdx=True)),
    Generator("Hugo", r"hugo\.(toml|ya?ml|json)", ("content",), "public", Dialect(slugs.hugo), "contentDir"),
    Generator("Hugo", r"config\.(toml|ya?ml)", ("content",), "public", Dialect(slugs.hugo), "contentDir", "baseURL"),
    Generator("Astro", r"astro\.config\.\w+", ("src",), "dist"),
    Generator("VitePress", r"\.vitepress", (".",), ".vitepress/dist", Dialect(slugs.hyphenated)),
    Generator("mdBook", r"book\.toml", ("src",), "book", content_key="src"),
    Generator("Sphinx", r"conf\.py", (".",), "_build/html", Dialect(slugs.hyphenated), None, "project|extensions"),
    Generator("Eleventy", r"\.eleventy\.js|eleventy\.config\.\w+", (".",), "_site", content_key="input"),
    Generator("Zola", r"(config|zola)\.toml", ("content",), "public", Dialect(slugs.hyphenated), None, "base_url"),
    Generator("VuePress", r"\.vuepress", (".",), ".vuepress/dist", Dialect(slugs.hyphenated)),
    Generator("Jekyll", r"_config\.ya?ml", (".",), "_site", content_key="source"),
)  # fmt: skip
_ANY_CONFIG = re.compile("|".join(each.config for each in GENERATORS))


class Owner(NamedTuple):
    generator: Generator
    home: str  # The folder of its config file.
    content: str


class Owners:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._claims: dict[str, list[Owner]] = {}
        self._ignores_in = cache(partial(git_ignores, tree))

    def of(self, folder: str, top: str) -> Owner | None:
        """Return the generator whose content holds `folder`, looking for config files as far up as `top`."""
        for home in ancestors(folder, top):
            if home not in self._claims:
                self._claims[home] = list(self._claims_from(home))
            for owner in self._claims[home]:
                if is_inside(folder, owner.content):
                    return owner
        return None

    def is_written_by_the_build(self, path: str) -> bool:
        """Say whether git ignores a path among a generator's content, as it does a page that a script puts there."""
        folders = {owner.content for claims in self._claims.values() for owner in claims}
        return any(is_inside(path, each) and self._ignores_in(each)(path) for each in folders)

    def _claims_from(self, home: str) -> Iterator[Owner]:
        names = sorted(filter(_ANY_CONFIG.fullmatch, self._tree.entries(home)))
        for generator, name in ((each, name) for each in GENERATORS for name in names):
            if not re.fullmatch(generator.config, name):
                continue
            config = self._text(home, name)
            if generator.telltale and not re.search(rf"(?im)^\s*(?:{generator.telltale})\s*[=:]", config):
                continue
            setting = rf"""(?m)(?:^|\bdir: *{{)\s*{generator.content_key}\s*[=:]\s*["']?([^"'#\r\n]+)"""
            moved = re.search(setting, config) if generator.content_key else None
            for content in (moved[1].strip(),) if moved else generator.content:
                yield Owner(generator, home, os.path.normpath(os.path.join(home, content)))

    def _text(self, home: str, name: str) -> str:
        if self._tree.entries(home)[name] is not Entry.FILE:
            return ""
        try:
            return decode(read_whole(self._tree, join(home, name)))[0]
        except UnreadableError:
            return ""
