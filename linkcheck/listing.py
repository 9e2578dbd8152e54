"""The links of some pages, resolved and not checked: what `linkcheck links` shows."""

from collections.abc import Iterator
from typing import NamedTuple

from linkcheck import urls
from linkcheck.context import Context
from linkcheck.crawl.coordinator import Coordinator
from linkcheck.crawl.store import MemoryStore
from linkcheck.crawl.survey import Survey, survey
from linkcheck.files.discovery import disk_for
from linkcheck.files.mounts import unescape
from linkcheck.model import Failure, Reply, Unfollowed
from linkcheck.reasons import Reason, Skip
from linkcheck.review.source_file import written_in_page
from linkcheck.settings import Settings
from linkcheck.targets import classify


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


async def list_links(settings: Settings, context: Context) -> tuple[list[ListedPage], list[str]]:
    """Return the pages, and a sentence for each reason why the list is not whole."""
    context.stopper.start(settings.max_time)
    targets = classify(settings.targets)
    found = await survey(settings, targets, disk_for(targets.paths), MemoryStore(), context, Coordinator.read_only)
    site, name = found.site, found.scope.mounts.name
    named = [*targets.start_urls, *sorted(found.scope.files.documents, key=name)]
    pages, complaints = [], [found.stopped[1]] if found.stopped else []
    for url in dict.fromkeys(site.trail(each).hops[-1] for each in named):
        outcome = site.outcomes.get(url)
        if isinstance(outcome, Failure) and found.scope.mounts.holds(url):
            complaints.append(f"{name(url)}: {outcome.message}")
        status = outcome.status if isinstance(outcome, Reply | Failure) else None
        links = list(_links(found, url)) if url in site.pages else []
        pages.append(ListedPage(name(url), status, name(site.base_of(url)), links))
    return pages, complaints


def _links(found: Survey, page_url: str) -> Iterator[ListedLink]:
    site, mounts = found.site, found.scope.mounts
    page = site.pages[page_url]
    written = written_in_page(found, page_url, range(len(page.addresses)))
    for index, href in enumerate(page.hrefs.unpack()):
        address = site.addresses.by_number[page.addresses[index]]
        reason = address.reason if isinstance(address, Unfollowed) else None
        line = written[index].line if written else page.lines[index] if page.lines else None
        url = found.resolver.url_of(href, site.base_of(page_url), mounts.find(page_url))
        if url is None or reason in (Reason.INVALID_URL, Skip.TEMPLATE):
            yield ListedLink(href, None, None, line, reason)
        elif mounts.holds(url):
            fragment = unescape("".join(url.partition("#")[1:]))
            yield ListedLink(href, mounts.name(url) + fragment, mounts.name(url).rstrip("/"), line, reason)
        else:
            yield ListedLink(href, url, urls.identity(url) if urls.is_web(url) else None, line, reason)
