"""Nuxt Content, of which only the content folder is known."""

from linkcheck.generators.learning.learned import Learned


class Nuxt(Learned):
    name = "Nuxt"

    def configure(self) -> bool:
        sources = self.sources
        sources.content = sources.path("content" if sources.config else ".")
        return sources.has_folder(sources.content)


GENERATOR = Nuxt
