"""Which addresses are one page, and which of them stands for the others."""

from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.outcomes import Kind


def main_addresses(crawled: Crawled, start_pages: list[str]) -> dict[str, str]:
    """Map each page that was read to the main address among its aliases, which may be its own."""
    pages = sorted(url for url, page in crawled.pages.items() if page.kind is Kind.PAGE)
    canonical = {url: _canonical_of(crawled, url) for url in pages}
    named_by_others, starts = set(canonical.values()), set(start_pages)
    merged_into = {url: url for url in pages}  # A union-find forest.

    def main_of(url: str) -> str:
        while merged_into[url] != url:
            merged_into[url] = merged_into[merged_into[url]]
            url = merged_into[url]
        return url

    def rank(url: str) -> tuple[bool, bool, bool, bool, int, str]:
        names_another = canonical[url] not in (None, url)
        return (
            names_another,
            url not in named_by_others,
            url not in starts,
            crawled.content_of(url).noindex,
            len(url),
            url,
        )

    first_with: dict[str, str] = {}
    for url in pages:
        keys = filter(None, (urls.identity(url), crawled.content_of(url).digest))
        for other in filter(None, (canonical[url], *(first_with.setdefault(key, url) for key in keys))):
            better, worse = sorted((main_of(url), main_of(other)), key=rank)
            merged_into[worse] = better
    return {url: main_of(url) for url in pages}


def _canonical_of(crawled: Crawled, url: str) -> str | None:
    """Return the page that a page forwards to, or calls canonical, if that has been read."""
    content = crawled.content_of(url)
    if (named := content.forward or content.canonical) is None:
        return None
    target = crawled.trail(urls.without_fragment(named)).hops[-1]
    return target if target in crawled.pages and crawled.pages[target].kind is Kind.PAGE else None
