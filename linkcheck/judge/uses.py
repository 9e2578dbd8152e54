"""Judging a crawled link by its page and by what it is used for. The same address may be fine in another place."""

import re
from collections.abc import Callable
from functools import cache
from typing import cast

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import format_named
from linkcheck.fetch.access import is_this_machine
from linkcheck.judge.verdicts import Fault, Verdict, image_is_a_page, is_sound, unless_it_explains
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled, Page
from linkcheck.model.doubts import ON_PURPOSE
from linkcheck.model.links import IMAGE_ROLES, Link, Role, pattern_of_roles
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Category, Reason, Skip
from linkcheck.publishers.mounts import Mount

_LOADED = pattern_of_roles(*IMAGE_ROLES, Role.CODE, Role.FRAME)


class UseJudge:
    def __init__(self, crawled: Crawled, scope: Scope) -> None:
        self._crawled, self._scope = crawled, scope
        numbered = crawled.addresses.by_number
        crawls_a_public_site = any(not origin.is_local for origin in scope.crawled_origins.values())
        self.to_this_machine = {
            number
            for number, address in enumerate(numbered if crawls_a_public_site else ())
            if isinstance(address, str) and _is_local(address) and not scope.is_own(address)
        }
        self._leads_to_a_page = cache(self._find_whether_a_page)

    def suspects(self, url: str, page: Page) -> list[int]:
        """Return the indexes of the links that may be at fault although their addresses work."""
        found = [
            index
            for index in map(re.Match.start, _LOADED.finditer(page.roles))
            if isinstance(address := self._crawled.addresses.by_number[page.addresses[index]], str)
            and (self._leads_to_a_page(address) if page.roles[index] in IMAGE_ROLES else self._is_mixed(url, address))
        ]
        if self.to_this_machine:
            found += [index for index, number in enumerate(page.addresses) if number in self.to_this_machine]
        return found

    def verdict_on(self, url: str, link: Callable[[], Link], role: int, address: str, verdict: Verdict) -> Verdict:
        """Return what a link deserves, given the ruling on its address. `link` is costly, so it is seldom called."""
        if role == Role.NAVIGATION:
            return Skip.OUTSIDE_CONTENT if isinstance(verdict, Fault) else verdict
        if role == Role.UNWRITTEN and isinstance(verdict, Fault):
            return verdict.doubted(ON_PURPOSE)
        mount, is_to_this_machine = (
            self._scope.mounts.find(url),
            self._crawled.addresses.get(address) in self.to_this_machine,
        )
        is_on_a_public_site = is_to_this_machine and mount is None and not self._is_on_this_machine(url)
        # A page that shows the address is telling its readers what to open on their own machine.
        if is_on_a_public_site and urls.split(address).hostname not in (link().text or "").lower():
            return Fault(Reason.LOCAL_FILE, "This URL works only on the machine where it was written.", True)
        is_loaded = role in (Role.CODE, Role.FRAME) and (
            is_sound(verdict) or verdict in (Skip.EXTERNAL, Skip.UNCHANGED)
        )
        if is_loaded and self._is_mixed(url, address):
            return Fault(Reason.MIXED_CONTENT, "Browsers block what an https: page loads over http:.", True)
        verdict = self.by_its_role(link, role, address, verdict)
        if mount and _is_unchecked_beside(mount, address, verdict) and not urls.is_absolute(link().href):
            message = f"It leads out of {urls.split(mount.url).path}, where the site is published, and was not checked."
            return Fault(Reason.OUTSIDE_BASE, message, True)
        return unless_it_explains(verdict, link()) if mount and isinstance(verdict, Fault) else verdict

    def by_its_role(self, link: Callable[[], Link], role: int, address: str, verdict: Verdict) -> Verdict:
        if not is_sound(verdict):
            return verdict
        if role in IMAGE_ROLES and self._leads_to_a_page(address) and link().href.strip()[:1] != "#":
            return image_is_a_page(cast(Reply, self._crawled.trail(address).end).status)
        return None if role == Role.SHORT_LINK else verdict

    def _is_on_this_machine(self, url: str) -> bool:
        origin = self._scope.origin_of(url)
        return origin is None or origin.is_local

    def _is_mixed(self, url: str, address: str) -> bool:
        if not (address.startswith("http:") and url.startswith("https:")) or _is_local(address):
            return False
        mount = self._scope.mounts.find(url)
        return bool(mount is None or mount.site_url) and not self._crawled.content_of(url).upgrades_requests

    def _find_whether_a_page(self, address: str) -> bool:
        end = self._crawled.trail(address).end
        return isinstance(end, Reply) and end.succeeded and bool(end.format and format_named(end.format).is_web_page)


def _is_local(url: str) -> bool:
    return is_this_machine(urls.split(url).hostname)


def _is_unchecked_beside(mount: Mount, address: str, verdict: Verdict) -> bool:
    """Say whether a link stays on a folder's host, leaves its base path, and got no answer there."""
    if (
        not mount.has_a_base_path
        or address.startswith(mount.url)
        or not address.startswith(f"{urls.origin(mount.url)}/")
    ):
        return False
    if isinstance(verdict, Fault):
        return verdict.category is Category.UNREACHABLE
    return verdict in (Skip.EXTERNAL, Skip.PRIVATE_ADDRESS, Skip.OUTSIDE_ROOT)
