"""Zola, of which only the content folder and the links to its files are known."""

from linkcheck.configs.values import table
from linkcheck.generators.learning.learned import Learned
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model.destinations import Destination
from linkcheck.model.links import Link


class Zola(Learned):
    name = "Zola"

    def configure(self) -> bool:
        sources = self.sources
        address = table(sources.value(sources.config)).get("base_url")
        sources.content, sources.built = sources.path("content" if sources.config else "."), sources.path("public")
        sources.other_folders += map(sources.path, ("templates", "themes") if sources.config else ())
        self.model.publish_at(address)
        return bool(address) or not sources.config

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        if link.href.startswith("@/"):  # It names a file in the content folder, and the build fails if there is none.
            return preview.file(*self.sources.beside(link.href[1:], page.path)[:2])
        return super().follow(link, page, preview)


GENERATOR = Zola
