"""Noticing that the site would not be read, or that no target was checked, which makes a run incomplete."""

from linkcheck.crawl.retries import is_rate_limited
from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import format_named
from linkcheck.model.crawled import Crawled
from linkcheck.model.links import ASSET_ROLES
from linkcheck.model.outcomes import Kind, Reply
from linkcheck.model.reasons import Skip, StopReason
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count
from linkcheck.options.settings import Settings

_FORMATS_OF_LISTS = ("sitemap", "spreadsheet")
_ENDINGS_OF_LISTS = (".txt", ".xml", ".xml.gz")


def refused_pages(crawled: Crawled, scope: Scope, settings: Settings) -> Stop | None:
    refused = {url for url, outcome in crawled.outcomes.items() if is_rate_limited(outcome, settings.accepted_at(url))}
    refused = {url for url in refused if scope.is_readable(url) or url in scope.sitemaps}
    if not refused:
        return None
    # An image that was refused hides no links, so only what is linked to as a page counts.
    links = (link for page in crawled.pages.values() for link in zip(page.addresses, page.roles, strict=True))
    linked = (
        crawled.addresses.by_number[each] for each in {number for number, role in links if role not in ASSET_ROLES}
    )
    unread = refused & {crawled.trail(each).hops[-1] for each in (*linked, *scope.sitemaps) if isinstance(each, str)}
    if not unread:
        return None
    message = f"The site asked us to wait, and {count(len(unread), 'page')} stayed unread, such as {min(unread)}."
    return StopReason.RATE_LIMITED, f"{message} Try later, or more slowly with --delay."


def unmatched_content(crawled: Crawled, scope: Scope, selector: str | None) -> Stop | None:
    def is_a_web_page(url: str) -> bool:
        reply, mount = crawled.outcomes[url], scope.mounts.find(url)
        is_built = not (mount and mount.holds_sources)
        return bool(is_built and isinstance(reply, Reply) and reply.format and format_named(reply.format).is_web_page)

    if selector is None or any(
        is_a_web_page(url) and not crawled.content_of(url).lacks_content for url in crawled.pages
    ):
        return None
    return (
        StopReason.START_FAILED,
        f"--content '{selector}' matches nothing on any HTML page, so nothing there was checked.",
    )


def locked_list(crawled: Crawled, scope: Scope) -> Stop | None:
    """Notice that the site on which a list is checked asks for a login at each of its addresses."""
    if scope.origins.keys() == scope.crawled_origins.keys():
        return None
    ends = [crawled.trail(url).end for url in crawled.linked() if scope.is_on_a_lists_site(url)]
    replies = [each for each in ends if not isinstance(each, Skip)]
    if not replies or not all(isinstance(each, Reply) and (each.status == 401 or each.login) for each in replies):
        return None
    message = "The site asks for a login at every URL of the list, so none was checked."
    return StopReason.START_FAILED, f"{message} Give a --header or --cookies that are still valid."


def private_list(crawled: Crawled, scope: Scope) -> Stop | None:
    """Notice a list among the targets of which nothing was checked, because its addresses are private."""
    lists = {url for url, page in crawled.pages.items() if page.kind is Kind.LIST}
    for url in sorted(lists.intersection(scope.layout.documents) if scope.sitemaps else lists):
        addresses = map(crawled.addresses.by_number.__getitem__, crawled.pages[url].addresses)
        ends = [crawled.trail(each).end for each in addresses if isinstance(each, str)]
        if Skip.PRIVATE_ADDRESS in ends and all(isinstance(each, Skip) for each in ends) and _is_a_list(crawled, url):
            message = f"Nothing in {scope.mounts.name(url)} was checked, because its addresses are private."
            return StopReason.START_FAILED, f"{message} To request them, use --allow-private."
    return None


def _is_a_list(crawled: Crawled, url: str) -> bool:
    """Source code is read as a list is, and may well name nothing but localhost."""
    reply = crawled.outcomes[url]
    if (isinstance(reply, Reply) and reply.format in _FORMATS_OF_LISTS) or url.lower().endswith(_ENDINGS_OF_LISTS):
        return True
    return sum(map(len, crawled.pages[url].written.hrefs())) > 0.8 * crawled.content_of(url).size
