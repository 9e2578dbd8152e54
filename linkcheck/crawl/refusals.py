"""Noticing that the site would not be read, which makes a run incomplete."""

from linkcheck.crawl.retries import is_rate_limited
from linkcheck.crawl.scope import Scope
from linkcheck.model.links import ASSET_ROLES
from linkcheck.model.reasons import StopReason
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count


def refused_pages(site: Site, scope: Scope, accepted: frozenset[int]) -> Stop | None:
    refused = {url for url, outcome in site.outcomes.items() if is_rate_limited(outcome, accepted)}
    refused = {url for url in refused if scope.is_readable(url) or url in scope.sitemaps}
    if not refused:
        return None
    # An image that was refused hides no links, so only what is linked to as a page counts.
    links = (link for page in site.pages.values() for link in zip(page.addresses, page.roles, strict=True))
    linked = (site.addresses.by_number[each] for each in {number for number, role in links if role not in ASSET_ROLES})
    unread = refused & {site.trail(each).hops[-1] for each in (*linked, *scope.sitemaps) if isinstance(each, str)}
    if not unread:
        return None
    message = f"The site asked us to wait, and {count(len(unread), 'page')} stayed unread, such as {min(unread)}."
    return StopReason.RATE_LIMITED, f"{message} Try later, or more slowly with --delay."
