"""Who publishes each document of a run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from linkcheck.files.walk import PathTest
from linkcheck.model.destinations import Found, Moved
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.mounts import Mounts
from linkcheck.publishers.publisher import File


@dataclass
class Layout:
    sources: list[File]  # What authors edit. The workspace reads these.
    sites: list[GeneratedSite]  # With those that are only linked to.
    mounts: Mounts
    documents: list[str]  # The URLs of built pages and of lists. The crawl reads these.
    is_excluded: PathTest
    exports: Callable[[str, str], object]  # All that this layout takes from a document, given its path and its text.
    repository_url: str | None = None  # Where the targets' repository is on GitHub.
    unread: dict[str, set[str]] = field(default_factory=dict)  # The paths that are left out, by why.
    hints: list[str] = field(default_factory=list)
    package_readmes: set[File] = field(default_factory=set)
    unreadable: dict[File, str] = field(default_factory=dict)  # Why each config was given up on.

    @cached_property
    def published(self) -> list[GeneratedSite]:
        """The sites whose addresses are known, the deepest first."""
        return sorted(
            (each for each in self.sites if each.published_at), key=lambda each: -len(each.published_at or "")
        )

    def site_at(self, url: str) -> tuple[GeneratedSite, str] | None:
        """Return the repository's site under which a whole URL lies, and the route there."""
        return next(((site, route) for site in self.published if (route := site.route_at(url))), None)

    def file_at(self, url: str, fragment: str = "") -> tuple[GeneratedSite, Found | Moved] | None:
        """Return the repository's site that will serve a file at a whole URL, and that file."""
        return next(((site, found) for site in self.published if (found := site.file_at(url, fragment))), None)
