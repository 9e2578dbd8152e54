"""Zola, known only by its content folder."""

import tomllib
from contextlib import suppress
from typing import Self

from linkcheck.files.tree import Tree, read_text
from linkcheck.hosts.generators.approximate import Approximate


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


GENERATOR = Zola
