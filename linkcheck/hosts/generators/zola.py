"""Zola, of which only the content folder and the links to its files are known."""

import tomllib
from contextlib import suppress
from typing import Self

from linkcheck.documents.document import Document
from linkcheck.files.tree import Tree, read_text
from linkcheck.hosts.generators.approximate import Approximate
from linkcheck.model.links import Address


class Zola(Approximate):
    name = "Zola"
    usual_content, usual_output = "content", "public"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            if address := tomllib.loads(read_text(tree, root, config) or "").get("base_url"):
                (site,) = super().found_by(tree, root, config)
                site.publish_at(address)
                return [site]
        return []

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        addresses = zip(document.links, super().rewrite(document, page) or (), strict=True)
        return [self._source_named_by(link.href) or address for link, address in addresses]

    def _source_named_by(self, href: str) -> str | None:
        """@/a/b.md names a file in the content folder, and the build fails if there is none."""
        return self.resolve(href[1:], self.url) if href.startswith("@/") else None


GENERATOR = Zola
