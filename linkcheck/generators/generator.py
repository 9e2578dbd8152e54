"""The seam between a site generator and everything else."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from linkcheck.documents.document import Document
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SiteModel, SourcePage
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.destinations import Destination
from linkcheck.model.links import Link, Span
from linkcheck.model.redirects import Redirect

if TYPE_CHECKING:
    from linkcheck.generators.page_source import PageSource


class Generator(ABC):
    """Reads a config and gives a model of the site. It reads through `files`, and only declares its doubts."""

    name: ClassVar[str]

    def __init__(self, files: Sources) -> None:
        self.files, self.model = files, SiteModel()

    @abstractmethod
    def configure(self) -> bool:
        """Read the config, and set the folders of `files` and the model's address. Return False for a namesake.

        This also happens for a site that the run has no business with, so it reads no page.
        """

    @abstractmethod
    def build(self) -> None:
        """Fill in the model. This happens once, and before any page is read."""

    @abstractmethod
    def read_page(self, source: "PageSource") -> Document:
        """Return a page's links and the anchors that it will have, with those of what it includes."""

    @abstractmethod
    def follow(self, link: Link, page: SourcePage, site: Preview) -> Destination:
        """Say where a link leads. It is not asked about one that is ignored, or that names a scheme or a host."""

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        """Return what its own config needs so that a page's old address leads to a new page."""
        return None

    def target_span(self, href: str) -> Span:
        """Return the part of a link that names its target, which is all that a fix may change."""
        return 0, len(urls.without_query(href))
