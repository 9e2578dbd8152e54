"""Documenter, for Julia. Its own references are left to its build, which stops on one that it cannot resolve."""

import re

from linkcheck.documents.document import Document
from linkcheck.generators.learning.learned import Learned
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model.destinations import Destination, Unchecked
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Link
from linkcheck.model.reasons import Skip

_SOURCE = re.compile(r'\bsource *= *"([^"$]+)"')
_REFERENCE = re.compile(r"@(?:ref|id|extref|cite)")
_OWN_ID = re.compile(r"\]\(@id +([^()]+)\)")
_WRITES_TEXT = re.compile(r"^```@(?:docs|autodocs|raw|eval|bibliography)", re.MULTILINE)


class Documenter(Learned):
    name = "Documenter"

    def configure(self) -> bool:
        sources, script = self.sources, self.sources.text(self.sources.config)
        if sources.config:
            named = _SOURCE.search(script)
            sources.content, sources.built = sources.path(named and named[1], "src"), sources.path("build")
        return "makedocs" in script or not sources.config

    def read_page(self, source: PageSource) -> Document:
        document = super().read_page(source)
        document.anchors += map(_slug, [*document.headings, *_OWN_ID.findall(source.text)])
        if block := _WRITES_TEXT.search(source.text):
            document.doubts += (Doubt(f"its {block[0][3:]} block", May.ANCHORS),)
        return document

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        return Unchecked(link.href, Skip.SCHEME) if _REFERENCE.match(link.href) else super().follow(link, page, preview)


GENERATOR = Documenter


def _slug(title: str) -> str:
    hyphenated = re.sub(r"\s+", "-", title.strip()).replace("&", "-and-")
    return re.sub("--+", "-", re.sub(r"[^\w!-/:;?@\[-\]{}-]|[$+]", "", hyphenated)).strip("-")
