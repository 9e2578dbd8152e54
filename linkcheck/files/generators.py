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
from linkcheck.files.git import Repository
from linkcheck.files.tree import Entry, Tree, ancestors, is_inside, join, listing, read_whole, repository_of


class Generator(NamedTuple):
    name: str
    config: str  # A pattern for the name of its config file.
    content: tuple[str, ...]  # Its content folders, from the config file's folder.
    built: str
    dialect: Dialect = Dialect()
    content_key: str | None = None  # A pattern for the config key that moves the content.
    telltale: str | None = None  # Sets its config apart from other files of the same name.
    more_content_key: str | None = None  # The same, for a key that adds to the content.
    tries_the_top: bool = False  # For "a/b.md", after the page's own folder.


_PYTHON_MARKDOWN = Dialect(slugs.python_markdown, admonitions=True)
_HYPHENATED = Dialect(slugs.hyphenated)
_UNINDENTED = r"(?<![ \t])"  # Plugins have keys of the same name.

GENERATORS = (
    Generator("MkDocs", r"mkdocs\.ya?ml", ("docs",), "site", _PYTHON_MARKDOWN, _UNINDENTED + "docs_dir"),
    Generator("Docusaurus", r"docusaurus\.config\.\w+", ("docs", "blog", "src/pages", "versioned_docs", "i18n"),
              "build", Dialect(mdx=True), more_content_key="path", tries_the_top=True),
    Generator("Hugo", r"hugo\.(toml|ya?ml|json)", ("content",), "public", Dialect(slugs.hugo), "contentDir"),
    Generator("Hugo", r"config\.(toml|ya?ml)", ("content",), "public", Dialect(slugs.hugo), "contentDir", "baseURL"),
    Generator("Astro", r"astro\.config\.\w+", ("src",), "dist"),
    Generator("VitePress", r"\.vitepress", (".",), ".vitepress/dist", _HYPHENATED),
    Generator("VuePress", r"\.vuepress", (".",), ".vuepress/dist", _HYPHENATED),
    Generator("mdBook", r"book\.toml", ("src",), "book", content_key="src"),
    Generator("Sphinx", r"conf\.py", (".",), "_build/html", _HYPHENATED, telltale="project|extensions"),
    Generator("Eleventy", r"\.eleventy\.js|eleventy\.config\.\w+", (".",), "_site", content_key="input"),
    Generator("Zola", r"(config|zola)\.toml", ("content",), "public", _HYPHENATED, telltale="base_url"),
    Generator("Jekyll", r"_config\.ya?ml", (".",), "_site", content_key=_UNINDENTED + "source"),
)  # fmt: skip
_ANY_CONFIG = re.compile("|".join(each.config for each in GENERATORS))
_SITE_FOLDER = "website"  # By custom, a config here builds the docs that lie beside it.


class Owner(NamedTuple):
    generator: Generator
    home: str  # The folder of its config file.
    content: str


class Owners:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._listing = tree, partial(listing, tree)
        self._claims = cache(lambda home: list(self._claims_from(home)))

    def of(self, folder: str, top: str) -> Owner | None:
        """Return the generator whose content holds `folder`, looking for config files as far up as `top`."""
        above = ancestors(folder, top)
        beside = [join(each, _SITE_FOLDER) for each in above if self._listing(each).get(_SITE_FOLDER) is Entry.FOLDER]
        claims = (owner for home in above + beside for owner in self._claims(home))
        return next((owner for owner in claims if is_inside(folder, owner.content)), None)

    def may_yet_find(self, owner: Owner, missing: str, written: str) -> bool:
        """Say whether the build may find a Markdown file that is `missing` from where a link has `written` it."""
        root = repository_of(owner.content)
        if root and is_inside(missing, owner.content) and Repository(root).would_ignore([missing]):
            return True  # A script writes it.
        folder, name = os.path.split(os.path.normpath(join(owner.content, written)))
        from_the_top = owner.generator.tries_the_top and not written.startswith(".")
        return from_the_top and is_inside(folder, owner.content) and name in self._listing(folder)

    def _claims_from(self, home: str) -> Iterator[Owner]:
        names = sorted(filter(_ANY_CONFIG.fullmatch, self._listing(home)))
        for generator, name in ((each, name) for each in GENERATORS for name in names):
            if not re.fullmatch(generator.config, name):
                continue
            config = self._text(home, name)
            if generator.telltale and not re.search(rf"(?im)^\s*(?:{generator.telltale})\s*[=:]", config):
                continue
            usual = _folders_in(config, generator.content_key) or generator.content
            for content in (*usual, *_folders_in(config, generator.more_content_key)):
                yield Owner(generator, home, os.path.normpath(os.path.join(home, content)))

    def _text(self, home: str, name: str) -> str:
        if self._listing(home)[name] is not Entry.FILE:
            return ""
        try:
            return decode(read_whole(self._tree, join(home, name)))[0]
        except UnreadableError:
            return ""


def _folders_in(config: str, key: str | None) -> list[str]:
    """Return the relative paths that a config gives for a key, whether it is YAML, TOML or JavaScript."""
    setting = rf"""(?m)(?:^|(?:dir|docs): *{{)[ \t]*{key}\s*[=:]\s*["']?([^"'#/\s][^"'#\r\n]*)"""
    return [each.strip() for each in re.findall(setting, config)] if key else []
