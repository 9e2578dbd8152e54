"""Judging a #fragment, from the anchors that each document gave."""

import re

from linkcheck.crawl.scope import Scope
from linkcheck.judge.doubt import unless_in_doubt
from linkcheck.judge.verdicts import Fault
from linkcheck.model.anchors import anchor_in, has_anchor, is_line_anchor
from linkcheck.model.doubts import May, weigh
from linkcheck.model.outcomes import AnchorRule, Content, Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.site import Site
from linkcheck.model.wording import count

_SHOWN_LENGTH = 100
_PARAMETER = re.compile(r"\w+=")


def missing_anchor(site: Site, address: str, anchor: str) -> tuple[str, str, Reply] | None:
    """Return the anchor that a reader would look for in vain, with the page where they end up."""
    missed = None
    for trail in site.forwards(address):
        name = anchor if trail.fragment is None else anchor_in(trail.fragment)
        url, end = trail.hops[-1], trail.end
        if not name or not isinstance(end, Reply) or end.content is None or not end.kind.has_anchors:
            return None
        if has_anchor(name, url, end.content):
            return None
        missed = name, url, end
    return missed


def fragment_fault(site: Site, scope: Scope, address: str, anchor: str) -> Fault | None:
    if (missed := missing_anchor(site, address, anchor)) is None:
        return None
    name, url, page = missed
    content, shown = site.content_of(url), unescape(name)[:_SHOWN_LENGTH]
    message = f"The page has no anchor '{shown}'."
    if content.rule in (AnchorRule.LINES, AnchorRule.GITHUB) and is_line_anchor(name):
        message = f"The file has {count(content.line_count, 'line')}, and no '{name}'."
    doubt = _what_a_script_may_do(name, content)
    message, at_most = (f"{message} {doubt}", Severity.WARNING) if doubt else (message, Severity.ERROR)
    fault = Fault(Reason.MISSING_FRAGMENT, message, scope.is_own(url), page.status, at_most, about_fragment=True)
    return unless_in_doubt(fault, weigh(content.doubts, May.ANCHORS, unescape(name)), shown)


def _what_a_script_may_do(name: str, content: Content) -> str | None:
    if content.has_api_viewer:
        return "The page's API viewer may draw it."
    if content.has_scripts and _PARAMETER.match(name):
        return "The page's scripts may read it as parameters."
    return None
