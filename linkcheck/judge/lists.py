"""Judging the addresses of a list that lie on the own site, as the old addresses of a migration do."""

import re

from linkcheck.crawl.scope import Scope
from linkcheck.judge.addresses import AddressJudge
from linkcheck.judge.verdicts import Fault, Verdict
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled, Page, Trail
from linkcheck.model.links import Link
from linkcheck.model.outcomes import Kind, Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Category, Reason
from linkcheck.publishers.lists import ListFile

_TEMPORARY = (302, 303, 307)
_HOME = re.compile(r"(?:/[a-z]{2}(?:[-_][a-z]{2,4})?)?(?:/(?:index|default|home)(?:\.\w+)?)?/?", re.IGNORECASE)


class ListJudge:
    def __init__(self, crawled: Crawled, scope: Scope, addresses: AddressJudge, site_url: str | None) -> None:
        self._crawled, self._scope, self._addresses, self._site_url = crawled, scope, addresses, site_url

    def verdicts_on(self, url: str, page: Page) -> dict[int, Verdict]:
        """Return, by their indexes, the rulings that hold in place of the usual ones."""
        if page.kind is not Kind.LIST or not isinstance(self._scope.mounts.find(url), ListFile | None):
            return {}
        addresses = map(self._crawled.addresses.by_number.__getitem__, page.addresses)
        return {
            index: self._verdict_on(address, link)
            for (index, link), address in zip(page.links().items(), addresses, strict=True)
            if isinstance(address, str) and self._scope.is_own(address)
        }

    def _verdict_on(self, address: str, link: Link) -> Verdict:
        trail = self._crawled.trail(address)
        new = urls.resolve(link.expected_end, self._site_url or address) if link.expected_end else None
        last_hop, new_origins = trail.hops[-1], {urls.origin(each) for each in (self._site_url, new) if each}
        stays = self._scope.is_own(last_hop) or (urls.is_web(last_hop) and urls.origin(last_hop) in new_origins)
        verdict = self._addresses.verdict_on(address, is_a_target=stays)
        if not (isinstance(trail.end, Reply) and trail.end.succeeded) or _is_worse_than_a_move(verdict, trail):
            return verdict
        if new:
            *_, last = self._crawled.forwards(address)
            if (verdict := self._by_the_map(address, last, new)) is not None:
                return verdict
        elif stays and self._is_home(trail.hops[-1]) and not self._is_home(address):
            return Fault(
                Reason.SOFT_404, "It redirects to the home page, so what it named may be gone.", True, trail.end.status
            )
        statuses = (each.status for hop in trail.hops if isinstance(each := self._crawled.outcomes[hop], Reply))
        if temporary := next((each for each in statuses if each in _TEMPORARY), None):
            message = (
                f"It redirects only temporarily ({temporary}) to {trail.hops[-1]}, so search engines keep the old URL."
            )
            return Fault(Reason.TEMPORARY_REDIRECT, message, True, trail.end.status)
        return verdict

    def _by_the_map(self, address: str, last: Trail, new: str) -> Verdict:
        end = last.hops[-1]
        if _plain(end) not in (_plain(new), _plain(self._scope.remap(new) or new)):
            what = "It does not redirect" if end == address else f"It ends at {end}"
            return Fault(Reason.WRONG_REDIRECT, f"{what}, and should end at {urls.without_fragment(new)}.", own=True)
        return self._addresses.verdict_on(end, is_a_target=True)

    def _is_home(self, url: str) -> bool:
        parts = urls.split(url)
        base = urls.split(self._site_url).path.rstrip("/") if self._site_url else ""
        return _HOME.fullmatch(parts.path.removeprefix(base)) is not None and not parts.query


def _is_worse_than_a_move(verdict: Verdict, trail: Trail) -> bool:
    """Being sent to the home page is judged here, since a map may ask for just that."""
    is_sent_on = isinstance(verdict, Fault) and verdict.reason is Reason.SOFT_404 and len(trail.hops) > 1
    return isinstance(verdict, Fault) and verdict.category is not Category.MOVED and not is_sent_on


def _plain(url: str) -> str:
    return unescape(urls.identity(urls.without_fragment(url).removesuffix("index.html")))
