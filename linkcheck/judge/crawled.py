"""Going over every link that a crawl has found, and judging the addresses that the workspace has handed to it."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import compress, count

from linkcheck.crawl.run import Crawl
from linkcheck.crawl.scope import Scope
from linkcheck.judge.addresses import AddressJudge
from linkcheck.judge.fragments import missing_anchor, missing_fragment
from linkcheck.judge.lists import ListJudge
from linkcheck.judge.problems import ICONS, Judgement
from linkcheck.judge.uses import UseJudge
from linkcheck.judge.verdicts import Fault, Verdict, is_sound
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled, Page
from linkcheck.model.destinations import url_in
from linkcheck.model.doubts import SCRIPTS
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Skip

_LACKS_ICONS = Fault(
    Reason.MISSING_FRAGMENT,
    "Pages use SVG icons that they do not define. Their scripts may supply them.",
    own=True,
    about_fragment=True,
    doubts=(SCRIPTS,),
)


class CrawlJudge:
    def __init__(self, crawl: Crawl) -> None:
        crawled, scope, settings, self._access = (
            crawl.crawled,
            crawl.scope,
            crawl.options.settings,
            crawl.options.access,
        )
        self._crawled, self._scope, self._mounts, self._settings = crawled, scope, scope.mounts, settings
        self._addresses, self._uses = AddressJudge(crawled, scope, settings.accepted_at), UseJudge(crawled, scope)
        self._name, self._fragment_fault = cache(self._mounts.name), cache(self._find_fragment_fault)

    def judge_into(self, judgement: Judgement) -> None:
        crawled, scope = self._crawled, self._scope
        verdicts = [self._addresses.verdict_on(address) for address in crawled.addresses.by_number]
        unsound = {number for number, verdict in enumerate(verdicts) if verdict is not None}
        misses, lists = _FragmentMisses(crawled), ListJudge(crawled, scope, self._addresses, self._settings.site_url)
        for url, page in crawled.pages.items():
            # This runs for every link of the site, so it is left to sets and iterators.
            suspects = {*self._uses.suspects(url, page), *compress(count(), map(unsound.__contains__, page.addresses))}
            suspects.update(misses.on(page))
            in_a_list = lists.verdicts_on(url, page)
            suspects.update(index for index, verdict in in_a_list.items() if verdict)
            if suspects:
                by_index = {index: in_a_list.get(index, verdicts[page.addresses[index]]) for index in sorted(suspects)}
                self._judge_links(url, page, by_index, judgement)
        linked = {place.name for place in judgement.places}
        for url in _unread_documents(crawled, scope):
            if self._name(url) not in linked:
                judgement.add_document(url, self._name(url), self._addresses.verdict_on(url, is_a_target=True))
        for url in crawled.pages:
            if why := crawled.content_of(url).unreadable:
                judgement.add_partly_read(url, self._name(url), why)

    def verdict_on(self, url: str, anchor: str, link: Link) -> Verdict:
        """Judge a link of the workspace's."""
        if link.role is Role.ACTION and self._access.may_act_on(url):
            return Skip.ACTION
        verdict = self._with_its_anchor(url, anchor, self._addresses.verdict_on(url))
        return self._uses.by_its_role(lambda: link, link.role, url, verdict)

    def last_hop(self, url: str) -> tuple[str, bool]:
        """Return where an address leads in the end, and whether that is served."""
        hops, end, _ = self._crawled.trail(url)
        return hops[-1], not isinstance(end, Skip | Failure) and end.succeeded

    def name_of(self, url: str, anchor: str, verdict: Verdict) -> str:
        if not (isinstance(verdict, Fault) and verdict.about_fragment):
            return self._name(url)
        if self._mounts.holds(url):
            return f"{self._name(self._crawled.trail(url).hops[-1])}#{unescape(anchor)}"
        # The same page under another query, which lacks the anchor too, is the same fault.
        canonical = self._crawled.canonical_of(url)
        if urls.without_query(canonical) == urls.without_query(url) and self._fragment_fault(canonical, anchor):
            url = canonical
        return urls.resolve(f"#{anchor}", url) or url

    def _judge_links(self, url: str, page: Page, verdicts: dict[int, Verdict], judgement: Judgement) -> None:
        links: dict[int, Link] = {}

        def link_at(index: int) -> Link:
            if not links:
                links.update(page.links(verdicts))
            return links[index]

        for index, verdict in verdicts.items():
            address = self._crawled.addresses.by_number[page.addresses[index]]
            anchor, linked = self._crawled.fragments.by_number[page.fragments[index]], url_in(address)
            if isinstance(address, str):
                verdict = self._with_its_anchor(address, anchor, verdict)
            if isinstance(address, str) or isinstance(verdict, Fault):
                verdict = self._uses.verdict_on(url, partial(link_at, index), page.roles[index], linked, verdict)
            if isinstance(verdict, Skip):
                judgement.skip(self._name(linked), verdict, self._name(url))
            elif verdict:
                link, name = link_at(index), self.name_of(linked, anchor, verdict)
                if verdict.about_fragment and self._may_be_a_scripts_icon(url, link):
                    mount = self._mounts.find(url)
                    name, verdict = self._name(mount.url if mount else f"{urls.origin(url)}/") + ICONS, _LACKS_ICONS
                place = judgement.add(url, index, link, linked, name, verdict)
                place.anchor, place.line = anchor, link.line

    def _with_its_anchor(self, url: str, anchor: str, verdict: Verdict) -> Verdict:
        return (self._fragment_fault(url, anchor) or verdict) if anchor and is_sound(verdict) else verdict

    def _find_fragment_fault(self, address: str, anchor: str) -> Fault | None:
        if (missed := missing_anchor(self._crawled, address, anchor)) is None:
            return None
        name, url, page = missed
        if not self._scope.checks_fragments(url):
            return None
        return missing_fragment(name, self._crawled.content_of(url), own=self._scope.is_own(url), status=page.status)

    def _may_be_a_scripts_icon(self, page: str, link: Link) -> bool:
        return link.role is Role.ASSET and link.href.startswith("#") and self._crawled.content_of(page).has_scripts


class _FragmentMisses:
    """A quick sieve. What it lets through is looked at properly."""

    def __init__(self, crawled: Crawled) -> None:
        self._names = crawled.fragments.by_number
        self._anchors: dict[int, Collection[str]] = {}
        for number in crawled.linked_with_fragment:
            address = crawled.addresses.by_number[number]
            trail = crawled.trail(address) if isinstance(address, str) else None
            self._anchors[number] = (
                crawled.content_of(trail.hops[-1]).anchors if trail and trail.fragment is None else ()
            )

    def on(self, page: Page) -> list[int]:
        names, anchors, addresses, fragments = self._names, self._anchors, page.addresses, page.fragments
        return [each for each in compress(count(), fragments) if names[fragments[each]] not in anchors[addresses[each]]]


def _unread_documents(crawled: Crawled, scope: Scope) -> Iterator[str]:
    yield from (url for url in scope.layout.documents if url not in crawled.pages)
    yield from scope.dead_targets
    yield from (
        url for url in scope.start_pages if isinstance(page := crawled.outcomes.get(url), Reply) and page.failure
    )
    for url, declared in scope.sitemaps.items():
        end = crawled.trail(url).end
        if declared or (isinstance(end, Failure) and end.reason is not Reason.NOT_FOUND):
            yield url
