"""Noticing that the site would not be read, or that no target was checked, which makes a run incomplete."""

from linkcheck.crawl.retries import is_rate_limited
from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import format_named
from linkcheck.model.links import ASSET_ROLES
from linkcheck.model.outcomes import Failure, Kind, Outcome, Reply
from linkcheck.model.reasons import Skip, StopReason
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count

_FORMATS_OF_LISTS = ("sitemap", "spreadsheet")
_ENDINGS_OF_LISTS = (".txt", ".xml", ".xml.gz")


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


def unmatched_content(site: Site, scope: Scope, selector: str | None) -> Stop | None:
    def is_a_web_page(url: str) -> bool:
        reply, host = site.outcomes[url], scope.mounts.find(url)
        is_built = not (host and host.holds_sources)
        return bool(is_built and isinstance(reply, Reply) and reply.format and format_named(reply.format).is_web_page)

    if selector is None or any(is_a_web_page(url) and not site.content_of(url).lacks_content for url in site.pages):
        return None
    return (
        StopReason.START_FAILED,
        f"--content '{selector}' matches nothing on any HTML page, so nothing there was checked.",
    )


def nothing_read(site: Site, scope: Scope) -> Stop | None:
    """Notice that every file among the targets is unreadable. A revision may well have had no other."""
    documents = scope.files.documents
    if site.link_count or scope.start_pages or not documents or not scope.mounts.are_on_the_disk:
        return None
    causes = [_why_unread(site.outcomes.get(url)) for url in documents]
    if not all(causes):
        return None
    first = f"{scope.mounts.name(documents[0])}: {str(causes[0]).rstrip('.')}."
    return StopReason.START_FAILED, f"No target could be read, so no link was checked. {first}"


def _why_unread(outcome: Outcome | None) -> str | None:
    if isinstance(outcome, Reply) and outcome.content and outcome.format in ("pdf", "spreadsheet"):
        return outcome.content.unreadable  # Of a document that authors write, that is only ever a part.
    return outcome.message if isinstance(outcome, Failure) else None


def locked_list(site: Site, scope: Scope) -> Stop | None:
    """Notice that the site on which a list is checked asks for a login at each of its addresses."""
    if scope.origins.keys() == scope.crawled_origins.keys():
        return None
    ends = [site.trail(url).end for url in site.linked() if scope.is_on_a_lists_site(url)]
    replies = [each for each in ends if not isinstance(each, Skip)]
    if not replies or not all(isinstance(each, Reply) and (each.status == 401 or each.login) for each in replies):
        return None
    message = "The site asks for a login at every address of the list, so none was checked."
    return StopReason.START_FAILED, f"{message} Give a --header or --cookies that are still valid."


def private_list(site: Site, scope: Scope) -> Stop | None:
    """Notice a list among the targets of which nothing was checked, because its addresses are private."""
    lists = {url for url, page in site.pages.items() if page.kind is Kind.LIST}
    for url in sorted(lists.intersection(scope.files.documents) if scope.sitemaps else lists):
        addresses = map(site.addresses.by_number.__getitem__, site.pages[url].addresses)
        ends = [site.trail(each).end for each in addresses if isinstance(each, str)]
        if Skip.PRIVATE_ADDRESS in ends and all(isinstance(each, Skip) for each in ends) and _is_a_list(site, url):
            message = f"Nothing in {scope.mounts.name(url)} was checked, because its addresses are private."
            return StopReason.START_FAILED, f"{message} To request them, use --allow-private."
    return None


def _is_a_list(site: Site, url: str) -> bool:
    """Source code is read as a list is, and may well name nothing but localhost."""
    reply = site.outcomes[url]
    if (isinstance(reply, Reply) and reply.format in _FORMATS_OF_LISTS) or url.lower().endswith(_ENDINGS_OF_LISTS):
        return True
    return sum(map(len, site.pages[url].written.hrefs())) > 0.8 * site.content_of(url).size
