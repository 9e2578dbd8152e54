"""Judging a #fragment, from the anchors that each document gave."""

import re

from linkcheck.judge.doubt import unless_in_doubt
from linkcheck.judge.verdicts import Fault
from linkcheck.model.anchors import anchor_in, has_anchor, is_line_anchor
from linkcheck.model.crawled import Crawled
from linkcheck.model.doubts import SCRIPTS, May, weigh
from linkcheck.model.outcomes import AnchorRule, Content, Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason
from linkcheck.model.wording import count

_SHOWN_LENGTH = 100
_PARAMETER = re.compile(r"\w+=")


def missing_anchor(crawled: Crawled, address: str, anchor: str) -> tuple[str, str, Reply] | None:
    """Return the anchor that a reader would look for in vain, with the page where they end up."""
    missed = None
    for trail in crawled.forwards(address):
        name = anchor if trail.fragment is None else anchor_in(trail.fragment)
        url, end = trail.hops[-1], trail.end
        if not name or not isinstance(end, Reply) or end.content is None or not end.kind.has_anchors:
            return None
        if has_anchor(name, url, end.content):
            return None
        missed = name, url, end
    return missed


def missing_fragment(name: str, content: Content, *, own: bool, status: int | None = None) -> Fault:
    """Return the fault of a link to an anchor that a document lacks."""
    shown = unescape(name)[:_SHOWN_LENGTH]
    message = f"The page has no anchor '{shown}'."
    if content.rule in (AnchorRule.LINES, AnchorRule.GITHUB) and is_line_anchor(name):
        message = f"The file has {count(content.line_count, 'line')}, and no '{name}'."
    fault = Fault(Reason.MISSING_FRAGMENT, message, own, status, about_fragment=True)
    if content.has_api_viewer:
        fault = fault.doubted(SCRIPTS, "The page's API viewer may draw it.")
    elif content.is_unfinished:
        advice = " To be sure, crawl the site with --render." if own else ""
        fault = fault.doubted(SCRIPTS, f"The page leaves a part to the browser, which may add it.{advice}")
    elif content.has_scripts and _PARAMETER.match(name):
        fault = fault.doubted(SCRIPTS, "The page's scripts may read it as parameters.")
    return unless_in_doubt(fault, weigh(content.doubts, May.ANCHORS, unescape(name)), shown)
