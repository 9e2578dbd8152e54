"""Docusaurus."""

import os
from collections.abc import Sequence

from linkcheck.documents.dialects import Dialect
from linkcheck.files.tree import is_file
from linkcheck.hosts.generators.generator import Generator, folders_in
from linkcheck.model import urls
from linkcheck.model.links import Link
from linkcheck.model.paths import join, unescape


class Docusaurus(Generator):
    name, built, dialect = "Docusaurus", "build", Dialect(mdx=True)

    @classmethod
    def content_folders(cls, config_name: str, config: str) -> Sequence[str]:
        return ("docs", "blog", "src/pages", "versioned_docs", "i18n", *folders_in(config, "path"))

    def may_be_built(self, link: Link, missing: str) -> bool:
        from_the_top = os.path.normpath(join(self.content, unescape(urls.without_query(link.href))))
        found_there = not link.href.startswith(".") and is_file(self.tree, self.content, from_the_top)
        return found_there or super().may_be_built(link, missing)


GENERATOR = Docusaurus
