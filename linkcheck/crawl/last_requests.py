"""What is still to be asked once every page has been read. None of it discovers more links."""

from itertools import chain

from linkcheck.crawl.scope import Scope
from linkcheck.model.anchors import has_anchor
from linkcheck.model.crawled import Crawled, Trail
from linkcheck.model.outcomes import Job, Reply, Want
from linkcheck.model.reasons import Skip


def last_requests(crawled: Crawled, scope: Scope) -> list[Job]:
    wants: dict[str, Want] = {}
    for url in crawled.linked():
        # A long chain was given up on, but this link joins it nearer to its end.
        if (trail := crawled.trail(url)).end is Skip.NOT_REACHED:
            wants[trail.hops[-1]] = Want.STATUS
    for number in crawled.linked_with_fragment:
        if isinstance(address := crawled.addresses.by_number[number], str):
            wants |= {trail.hops[-1]: Want.ANCHORS for trail in crawled.forwards(address) if _lacks_anchors(trail)}
    jobs = [scope.job(url, want) for url, want in sorted(wants.items())]
    return jobs + [Job(url, Want.ANCHORS, fresh=True) for url in sorted(_outdated(crawled) - wants.keys())]


def _lacks_anchors(trail: Trail) -> bool:
    return trail.end.lacks_anchors if isinstance(trail.end, Reply) else trail.end is Skip.NOT_REACHED


def _outdated(crawled: Crawled) -> set[str]:
    """Return the pages whose remembered anchors lack one that is wanted. They may have gained it since."""
    remembered = {
        number: (trail.hops[-1], trail.end)
        for number in crawled.linked_with_fragment
        if isinstance(address := crawled.addresses.by_number[number], str)
        and isinstance((trail := crawled.trail(address)).end, Reply)
        and trail.end.remembered
    }
    if not remembered:
        return set()
    outdated = set()
    on_pages = (zip(page.addresses, page.fragments, strict=True) for page in crawled.pages.values())
    for number, fragment in chain(crawled.handed_over, *on_pages):
        if fragment and number in remembered:
            url, reply = remembered[number]
            if reply.content and not has_anchor(crawled.fragments.by_number[fragment], url, reply.content):
                outdated.add(url)
    return outdated
