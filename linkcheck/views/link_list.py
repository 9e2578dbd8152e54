"""The links of some pages, resolved and not checked: what `linkcheck links` shows."""

from collections.abc import Iterator
from typing import NamedTuple

from linkcheck.crawl.run import Crawl
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.doubt import unless_in_doubt
from linkcheck.judge.verdicts import Fault
from linkcheck.model import urls
from linkcheck.model.destinations import Address, Miss, Unchecked
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.site import Site
from linkcheck.parsing.resolver import resolve_in
from linkcheck.triage.locate.source_file import written_in_page


class ListedLink(NamedTuple):
    href: str
    url: str | None
    identity: str | None
    line: int | None
    reason: str | None


class ListedPage(NamedTuple):
    page: str
    status: int | None
    base: str
    links: list[ListedLink]


def list_links(found: Crawl, start_urls: list[str]) -> tuple[list[ListedPage], list[str]]:
    """Return the pages, and a sentence for each reason why the list is not whole."""
    site, name = found.site, found.scope.mounts.name
    named = [*start_urls, *sorted(found.scope.files.documents, key=name)]
    pages, failures = [], [found.stopped[1]] if found.stopped else []
    for url in dict.fromkeys(site.trail(each).hops[-1] for each in named):
        outcome = site.outcomes.get(url)
        if isinstance(outcome, Failure) and found.scope.mounts.holds(url):
            failures.append(f"{name(url)}: {outcome.message}")
        status = outcome.status if isinstance(outcome, Reply | Failure) else None
        links = list(_links(site, found.scope.mounts, url)) if url in site.pages else []
        pages.append(ListedPage(name(url), status, name(site.base_of(url)), links))
    return pages, failures


def _links(site: Site, mounts: Mounts, page_url: str) -> Iterator[ListedLink]:
    page = site.pages[page_url]
    written = written_in_page(site, mounts, page_url, range(len(page.addresses)))
    for index, link in page.links().items():
        href, in_file = link.href, written.get(index)
        address = site.addresses.by_number[page.addresses[index]]
        reason = _why_not_followed(address)
        line = in_file.line if in_file else link.line
        url = resolve_in(mounts.find(page_url), href, site.base_of(page_url))
        if mounts.is_in_sources(decided := address if isinstance(address, str) else address.url):
            anchor = site.fragments.by_number[page.fragments[index]]
            url = f"{decided}#{anchor}" if anchor else decided
        if url is None or reason in (Reason.INVALID_URL, Skip.TEMPLATE):
            yield ListedLink(href, None, None, line, reason)
        elif mounts.holds(url):
            fragment = unescape("".join(url.partition("#")[1:]))
            yield ListedLink(href, mounts.name(url) + fragment, mounts.name(url).rstrip("/"), line, reason)
        else:
            yield ListedLink(href, url, urls.identity(url) if urls.is_web(url) else None, line, reason)


def _why_not_followed(address: Address) -> Reason | Skip | None:
    if isinstance(address, Miss):
        return unless_in_doubt(Fault(address.reason, "", own=True), address.doubts).reason
    return address.reason if isinstance(address, Unchecked) else None
