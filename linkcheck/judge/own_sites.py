"""Judging a whole address under one of the repository's own sites, which that site's sources do not have."""

from typing import Protocol

from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.addresses import Ruling
from linkcheck.judge.verdicts import ERROR, WARNING, Fault
from linkcheck.model import urls
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason
from linkcheck.model.site import Site


class Before(Protocol):
    """The revision that --since names."""

    @property
    def mounts(self) -> Mounts: ...

    def file_behind(self, page_name: str, href: str) -> str | None:
        """Return the file or folder to which a page's link led then, if it worked."""


def lost_page(address: str, ruling: Ruling, site: Site, mounts: Mounts, before: Before | None) -> Ruling:
    """The published site is yesterday's, so its answer proves little. Yet something else may be published there."""
    if (found := mounts.site_at(address)) is None or mounts.previewed(address) or found[0].serves(found[1]):
        return ruling
    host, route = found
    miss, then = host.preview.missing_route(route), before and before.mounts.site_at(address)
    if before and then and before.mounts.previewed(address):
        is_certain = set(miss.doubts) <= set(then[0].model.doubts)
        message = f"{miss.message} It was there before this change."
        return Fault(Reason.NOT_FOUND, message, own=True, at_most=ERROR if is_certain else WARNING)
    hops, end, _ = site.trail(address)
    is_redirected = urls.split(hops[-1]).path.rstrip("/") != urls.split(address).path.rstrip("/")
    is_dead = isinstance(ruling, Fault) and ruling.reason is Reason.NOT_FOUND
    if is_dead or is_redirected or not host.is_gone(miss.url):
        return ruling
    message = f"{miss.message} Git shows its page as moved or deleted."
    if isinstance(end, Reply) and end.succeeded and not miss.doubts:
        return Fault(Reason.NOT_FOUND, message, own=True)
    return Fault(Reason.NOT_FOUND, f"{message} The published site may redirect it.", own=True, at_most=WARNING)
