"""The seam between a site generator and everything else."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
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

    def __init__(self, sources: Sources) -> None:
        self.sources, self.model = sources, SiteModel()

    @abstractmethod
    def configure(self) -> bool:
        """Read the config, and set the folders of `files` and the model's address. Return False for a namesake.

        This also happens for a site that the run has no business with, so it reads no page.
        """

    @abstractmethod
    def build(self) -> None:
        """Fill in the model. This happens once, and before any page is read."""

    def freeze(self) -> None:
        """Call this once the model is whole. From then on, whatever tries to change it or `files` raises."""
        self.model.freeze()
        self.sources.freeze()

    def exports(self, path: str, text: str) -> object:
        """Return all that the model, and the links of other pages, take from a file's text apart from its anchors.

        If that is equal before and after an edit, this generator is still right. It is asked after `build`.
        """
        is_a_page = path in self.model.pages or (path in self.model.left_out and is_prose(path))
        return text[: front_matter_end(text)] if is_a_page and path not in self.model.menus else text

    @abstractmethod
    def read_page(self, source: "PageSource") -> Document:
        """Return a page's links and the anchors that it will have, with those of what it includes.

        Like `follow`, it gives the same answer whichever pages were read before, and its troubles are in that answer.
        """

    @abstractmethod
    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        """Say where a link leads. It is not asked about one that is ignored, or that names a scheme or a host."""

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        """Return what its own config needs so that a page's old address leads to a new page."""
        return None

    def target_span(self, href: str) -> Span:
        """Return the part of a link that names its target, which is all that a fix may change."""
        return 0, len(urls.without_query(href))
