"""Quarto, of which only the project's folder, its address and the files that it leaves out are known."""

import os

from linkcheck.configs.values import table
from linkcheck.generators.learning.learned import Learned
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model.destinations import Destination, Found, Miss
from linkcheck.model.links import Link
from linkcheck.model.paths import join

_ENDINGS = (".qmd", ".md", ".ipynb", ".Rmd")


class Quarto(Learned):
    name = "Quarto"

    def configure(self) -> bool:
        settings = table(self.sources.value(self.sources.config))
        project = table(settings, "project")
        self.sources.built = self.sources.path(project.get("output-dir"), "_book" if "book" in settings else "_site")
        self.model.publish_at((table(settings, "website") or table(settings, "book")).get("site-url"))
        return True

    def build(self) -> None:
        super().build()
        for path in list(self.model.pages):
            # Such a file is there to be included, and its links start from the page that does so.
            if "/_" in path.removeprefix(self.sources.content):
                del self.model.pages[path]
                self.model.left_out[path] = "its name, or its folder's, begins with an underscore"
            elif os.path.basename(path).lower() == "readme.md":
                self.model.read_elsewhere.add(path)

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        """A link may name a page's source or what it becomes, and a slash stands for the project's folder."""
        path, fragment, _ = self.sources.beside(link.href, page.path)
        stems = (path.removesuffix(".html"), join(path, "index"))
        sources = [path, *(stem + each for stem in stems for each in _ENDINGS)]
        if "{" not in link.href and (found := self.sources.first_file(sources)):
            return Found(found, fragment)
        missed = super().follow(link, page, preview)
        is_drawn_by_code = isinstance(missed, Miss) and not missed.doubts and "_files/" in link.href
        return missed.doubted("the code in a page") if isinstance(missed, Miss) and is_drawn_by_code else missed


GENERATOR = Quarto
