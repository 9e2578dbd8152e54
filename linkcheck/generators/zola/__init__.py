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
        files = self.files
        address = table(files.value(files.config)).get("base_url")
        files.content, files.built = files.path("content" if files.config else "."), files.path("public")
        self.model.publish_at(address)
        return bool(address) or not files.config

    def follow(self, link: Link, page: SourcePage, site: Preview) -> Destination:
        if link.href.startswith("@/"):  # It names a file in the content folder, and the build fails if there is none.
            return site.file(*self.files.beside(link.href[1:], page.path))
        return super().follow(link, page, site)


GENERATOR = Zola
