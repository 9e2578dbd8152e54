"""From where a page's own publisher leads a link to where it leads in the whole run."""

from functools import cache

from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Moved, Remote, Unchecked
from linkcheck.model.links import Link, Syntax, is_a_placeholder
from linkcheck.model.reasons import Reason, Skip
from linkcheck.publishers.filters import FAULTY_ROLES, SKIPPED_ROLES, Filters
from linkcheck.publishers.github import Branch
from linkcheck.publishers.layout import Layout
from linkcheck.publishers.publisher import File, Publisher, Resolved

_SLIPS = {
    Syntax.UNDEFINED_REFERENCE: (
        Reason.UNDEFINED_REFERENCE,
        "It is shown as text, since no line defines '[label]: URL'.",
    ),
    Syntax.NOT_A_LINK: (Reason.NOT_A_LINK, "Its URL has a space, so it is shown as plain text."),
    Syntax.EMPTY_LINK: (Reason.EMPTY_LINK, "The link has no URL."),
}


class Resolver:
    def __init__(self, layout: Layout, filters: Filters) -> None:
        self._layout, self._filters = layout, filters
        self._whole = cache(self._look_up_whole)

    def ahead(self, destination: Destination) -> Destination:
        """Do as much of `resolve` as a fork can send back, which is all that names no other publisher."""
        if isinstance(destination, AsWritten):
            elsewhere, whole = self._whole(destination.href)
            return destination if elsewhere else whole
        return destination

    def resolve(self, page: File, link: Link, destination: Destination) -> Resolved:
        elsewhere = None
        match destination:
            case _ if link.syntax in _SLIPS:
                destination = _slip(page, link)
            case AsWritten(href):
                elsewhere, destination = self._whole(href)
            case Miss(
                str(url), reason=Reason.OUTSIDE_BASE, doubts=()
            ):  # Another of the repository's sites may be there.
                elsewhere, destination = self._layout.file_at(url, link.href.partition("#")[2]) or (None, destination)
        resolved = Resolved(link, elsewhere or page.publisher, destination)
        if link.role in FAULTY_ROLES:
            resolved = resolved._replace(destination=Miss(Local(page.path), *FAULTY_ROLES[link.role]))
        if link.role in SKIPPED_ROLES:
            return resolved._replace(destination=Unchecked(resolved.named, SKIPPED_ROLES[link.role]))
        return self._unless_excluded(resolved) if self._filters.excludes else resolved

    def _look_up_whole(self, href: str) -> tuple[Publisher | None, Destination]:
        """Return where an href leads that names its host, with the publisher there if that is one of this run's."""
        if is_a_placeholder(href):
            return None, Unchecked(href, Skip.TEMPLATE)
        written, mark, fragment = href.partition("#")
        address = self._filters.admit(written, urls.resolve_whole(written + mark))
        if fragment:
            address = self._filters.with_fragment(address, href)
        if not isinstance(address, str):
            return None, address
        if in_a_site := self._layout.file_at(address, fragment):
            return in_a_site
        if isinstance(branch := self._layout.mounts.find(address), Branch):
            return branch, branch.serve(branch.path_of(address), fragment)
        return None, Remote(address, fragment)

    def _unless_excluded(self, resolved: Resolved) -> Resolved:
        destination, named = resolved.destination, resolved.named
        if isinstance(destination, Remote):
            return resolved
        if self._filters.exclude(resolved.target) or self._filters.exclude(resolved.end or resolved.target):
            return resolved._replace(destination=Unchecked(named, Skip.EXCLUDED))
        if isinstance(named, Local):
            fragment = resolved.anchor if isinstance(destination, Found | Moved) else named.fragment
            fragment = fragment or resolved.link.href.partition("#")[2]
            if fragment and self._filters.exclude(resolved.target, fragment):
                return resolved._replace(destination=Unchecked(named, Skip.EXCLUDED))
        return resolved


def _slip(page: File, link: Link) -> Miss:
    reason, message = _SLIPS[link.syntax]
    if link.syntax is Syntax.NOT_A_LINK:
        named = Resolved(link, page.publisher, Publisher.follow(page.publisher, link, page.path)).named
        fragment = link.href.partition("#")[2]
        return Miss(named._replace(fragment=fragment) if isinstance(named, Local) else named, message, reason)
    return Miss(
        Local(page.path, f"[{link.href}]" if link.syntax is Syntax.UNDEFINED_REFERENCE else ""), message, reason
    )
