"""The parts of a site that work, and may have links that a crawl cannot read."""

from linkcheck.crawl.scope import Scope
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.outcomes import Kind, Reply


def unread_pdfs(crawled: Crawled, scope: Scope) -> set[str]:
    return {
        scope.mounts.name(url)
        for url, reply in crawled.outcomes.items()
        if isinstance(reply, Reply) and reply.kind is not Kind.PAGE and reply.succeeded
        if (reply.is_pdf or urls.without_query(url).lower().endswith(".pdf")) and scope.is_own(url)
        if not scope.is_on_a_lists_site(url)
    }


def unread_hash_routes(crawled: Crawled, scope: Scope) -> set[str]:
    """Only a page with scripts can show another view for such a fragment."""
    pages = ((crawled.trail(address).hops[-1], route) for address, route in crawled.hash_routes)
    return {
        f"{scope.mounts.name(url)}#{route}"
        for url, route in pages
        if url in crawled.pages and crawled.content_of(url).has_scripts
    }
