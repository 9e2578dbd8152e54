"""What is still to be asked once every page has been read. None of it discovers more links."""

from collections import defaultdict
from typing import cast

from linkcheck.crawl.scope import Scope
from linkcheck.model import github
from linkcheck.model.anchors import anchor_in, has_anchor
from linkcheck.model.crawled import Crawled, Trail
from linkcheck.model.outcomes import Job, Reply, Want
from linkcheck.model.reasons import Skip


def last_requests(crawled: Crawled, scope: Scope) -> list[Job]:
    wants: dict[str, Want] = {}
    for url in crawled.linked():
        hops, end, _ = crawled.trail(url)
        # A long chain was given up on, but this link joins it nearer to its end.
        if end is Skip.NOT_REACHED:
            wants[hops[-1]] = Want.STATUS
        elif isinstance(end, Reply) and end.status == 404 and (front := _front_page_to_try(hops[-1], crawled, scope)):
            wants[front] = Want.STATUS
    remembered = {}
    for number in crawled.linked_with_fragment:
        address = crawled.addresses.by_number[number]
        if not isinstance(address, str) or address in crawled.unchanged:
            continue
        trails = [each for each in crawled.forwards(address) if scope.checks_fragments(each.hops[-1])]
        wants |= {each.hops[-1]: Want.ANCHORS for each in trails if _lacks_anchors(each)}
        if trails and isinstance(trails[0].end, Reply) and trails[0].end.remembered:
            remembered[address] = trails[0].hops[-1]
    jobs = [scope.job(url, want) for url, want in sorted(wants.items())]
    return jobs + [Job(url, Want.ANCHORS, fresh=True) for url in sorted(_outdated(remembered, crawled) - wants.keys())]


def second_renderings(crawled: Crawled, scope: Scope) -> list[Job]:
    """Return a job for each rendered page that lacks an anchor. Its scripts may only have been slow."""
    awaited = defaultdict(set)
    for address, anchor in crawled.count_links(filter(scope.is_own, crawled.linked())):
        *_, (hops, end, fragment) = crawled.forwards(address)
        url, name = hops[-1], anchor if fragment is None else anchor_in(fragment)
        is_rendered = isinstance(end, Reply) and end.status and scope.origin_of(url) and not end.failure
        content = crawled.content_of(url)
        if anchor and name and is_rendered and content.has_scripts and not has_anchor(name, url, content):
            awaited[url].add(name)
    return [scope.job(url, Want.ANCHORS)._replace(fresh=True, awaited=tuple(names)) for url, names in awaited.items()]


def _lacks_anchors(trail: Trail) -> bool:
    return trail.end.lacks_anchors if isinstance(trail.end, Reply) else trail.end in (Skip.NOT_REACHED, Skip.UNCHANGED)


def _front_page_to_try(url: str, crawled: Crawled, scope: Scope) -> str | None:
    """Whether a 404 on GitHub may only mean "sign in" depends on whether the repository is public."""
    if not github.has_the_same_owner(url, scope.layout.repository_url) or github.is_for_members(url):
        return None
    front = github.front_page_of(url)
    is_known = github.split(url)[0] in crawled.repositories
    return front if front and not is_known and crawled.outcomes.get(front) in (None, Skip.UNCHANGED) else None


def _outdated(remembered: dict[str, str], crawled: Crawled) -> set[str]:
    """Return the pages whose remembered anchors lack one that is wanted. They may have gained it since."""
    wanted = ((remembered[address], anchor) for address, anchor in crawled.count_links(remembered) if anchor)
    with_anchors = ((url, anchor, cast(Reply, crawled.outcomes[url]).content) for url, anchor in wanted)
    return {url for url, anchor, content in with_anchors if content and not has_anchor(anchor, url, content)}
