"""Judging a #fragment, from the anchors that each document gave."""

from linkcheck.anchors import anchor_in, has_anchor, is_line_anchor
from linkcheck.crawl.scope import Scope
from linkcheck.files.mounts import unescape
from linkcheck.judge.verdicts import Fault
from linkcheck.model import KINDS_WITH_ANCHORS, Content, Kind, Reply
from linkcheck.reasons import Reason
from linkcheck.site import Site
from linkcheck.wording import count

_SHOWN_LENGTH = 100


def missing_anchor(site: Site, address: str, anchor: str) -> tuple[str, str, Reply] | None:
    """Return the anchor that a reader would look for in vain, with the page where they end up."""
    missed = None
    for trail in site.forwards(address):
        name = anchor if trail.fragment is None else anchor_in(trail.fragment)
        url, end = trail.hops[-1], trail.end
        if not name or not isinstance(end, Reply) or end.content is None or end.kind not in KINDS_WITH_ANCHORS:
            return None
        if has_anchor(name, url, end.kind, end.content):
            return None
        missed = name, url, end
    return missed


def fragment_fault(site: Site, scope: Scope, address: str, anchor: str) -> Fault | None:
    if (missed := missing_anchor(site, address, anchor)) is None:
        return None
    name, url, page = missed
    message = f"The page has no anchor '{unescape(name)[:_SHOWN_LENGTH]}'."
    if page.kind in (Kind.SOURCE, Kind.MARKDOWN) and is_line_anchor(name):
        message = f"The file has {count((page.content or Content(0)).line_count, 'line')}, and no '{name}'."
    return Fault(Reason.MISSING_FRAGMENT, message, scope.is_own(url), page.status)
