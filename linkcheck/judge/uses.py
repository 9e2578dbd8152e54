"""Judging a link by its page and by what it is used for. The same address may be fine in another place."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import cast

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import format_named
from linkcheck.fetch.access import is_this_machine
from linkcheck.hosts.host import Host
from linkcheck.judge.addresses import Ruling
from linkcheck.judge.own_sites import Before, lost_page
from linkcheck.judge.verdicts import Fault
from linkcheck.model import urls
from linkcheck.model.destinations import Address
from linkcheck.model.links import Link, Role, Syntax, pattern_of_roles
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason, Severity, Skip, Verdict
from linkcheck.model.site import Page, Site

_LOADED = pattern_of_roles(Role.IMAGE, Role.CODE, Role.FRAME)


class UseJudge:
    def __init__(self, site: Site, scope: Scope, before: Before | None) -> None:
        self._site, self._scope, self._before = site, scope, before
        numbered = site.addresses.by_number
        self._under_own_sites = {
            number
            for number, address in enumerate(numbered if scope.mounts.published else ())
            if isinstance(address, str) and scope.mounts.site_at(address) and not scope.mounts.holds(address)
        }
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
            if isinstance(address := self._site.addresses.by_number[page.addresses[index]], str)
            and (self._leads_to_a_page(address) if page.roles[index] == Role.IMAGE else self._is_mixed(url, address))
        ]
        for numbers in filter(None, (self.to_this_machine, self._under_own_sites)):
            found += [index for index, number in enumerate(page.addresses) if number in numbers]
        if url in self._scope.files.package_readmes:
            found += range(len(page.addresses))
        return found

    def ruling_on(self, url: str, link: Callable[[], Link], role: int, address: str, ruling: Ruling) -> Ruling:
        """Return what a link deserves, given the ruling on its address. `link` is costly, so it is seldom called."""
        if role == Role.NAVIGATION:
            return Skip.OUTSIDE_CONTENT if isinstance(ruling, Fault) else ruling
        if role == Role.UNWRITTEN and isinstance(ruling, Fault):
            return ruling._replace(at_most=Severity.WARNING)
        host = self._scope.mounts.find(url)
        is_sound = ruling is None or (isinstance(ruling, Fault) and ruling.verdict is Verdict.MOVED)
        if (
            self._site.addresses.get(address) in self.to_this_machine
            and host is None
            and not self._is_on_this_machine(url)
        ):
            # A page that shows the address is telling its readers what to open on their own machine.
            if urls.split(address).hostname not in (link().text or "").lower():
                return Fault(Reason.LOCAL_FILE, "This address works only on the machine where it was written.", True)
        elif role in (Role.CODE, Role.FRAME) and (is_sound or ruling is Skip.EXTERNAL) and self._is_mixed(url, address):
            return Fault(Reason.MIXED_CONTENT, "Browsers block what an https: page loads over http:.", True)
        elif role == Role.IMAGE and is_sound and self._leads_to_a_page(address) and link().href.strip()[:1] != "#":
            status = cast(Reply, self._site.trail(address).end).status
            return Fault(Reason.SOFT_404, "It is used as an image, and answers with a page.", True, status)
        if is_sound and role == Role.SHORT_LINK:
            return None
        if host is None:
            return ruling
        if host.previews_own_sites and self._site.addresses.get(address) in self._under_own_sites:
            ruling = lost_page(address, ruling, self._site, self._scope.mounts, self._before)
        if ruling is None and url in self._scope.files.package_readmes and _needs_a_base(link()):
            return Fault(Reason.PACKAGE_README, "PyPI shows this README with no base, so the link is dead there.", True)
        ruling = self._on_disk(host, url, link, address, ruling)
        return self._by_the_change(host, url, link, ruling) if isinstance(ruling, Fault) else ruling

    def _by_the_change(self, host: Host, url: str, link: Callable[[], Link], fault: Fault) -> Fault:
        """Some misses are certain, or worth failing a run for, only if the link worked before the change."""
        leaves_the_base = fault.reason is Reason.OUTSIDE_BASE
        is_unseen = fault.severity is Severity.ERROR and (host.holds_code or link().syntax is Syntax.REDIRECT)
        if not (leaves_the_base or is_unseen):
            return fault
        if not (self._before and self._before.file_behind(self._scope.mounts.name(url), link().href)):
            return fault._replace(at_most=Severity.WARNING)
        message = "It led to a page before this change, and now leads out of the path where the site is published."
        return Fault(Reason.NOT_FOUND, message, own=True) if leaves_the_base else fault

    def _on_disk(self, host: Host, url: str, link: Callable[[], Link], address: str, ruling: Ruling) -> Ruling:
        if _is_unchecked_beside(host, address, ruling) and not urls.is_absolute(link().href):
            message = f"It leads out of {urls.split(host.url).path}, where the site is published, and was not checked."
            return Fault(Reason.OUTSIDE_BASE, message, True)
        climbs = ruling is Skip.OUTSIDE_ROOT and self._scope.mounts.find(address) is None
        if climbs and host.climbs_to_nothing(link().href, url):
            message = "It climbs out of the repository, and GitHub has no such page."
            ruling = Fault(Reason.NOT_FOUND, message, True, at_most=Severity.WARNING)
        if isinstance(ruling, Fault) and ruling.severity is Severity.ERROR and self._scope.mounts.holds(address):
            ruling = self._unless_a_build_may_mend_it(host, url, address, ruling)
        # In prose, http://host:port/ explains something, and nobody is meant to follow it.
        explains = isinstance(ruling, Fault) and ruling.reason is Reason.INVALID_URL and link().syntax is Syntax.BARE
        if isinstance(ruling, Fault) and (explains or host.is_a_template(url)):
            return ruling._replace(at_most=Severity.NOTICE, message=f"{ruling.message} It may be a placeholder.")
        if isinstance(ruling, Fault) and ruling.severity is Severity.ERROR and host.holds_sources and link().is_unused:
            return ruling._replace(at_most=Severity.WARNING, message=f"{ruling.message} Nothing uses this definition.")
        return ruling

    def _unless_a_build_may_mend_it(self, host: Host, url: str, address: str, fault: Fault) -> Fault:
        """GitHub shows some documents that are written for a tool, whose settings are not known."""
        found = None if self._scope.mounts.is_in_sources(url) else host.format_of(url)
        if not (found and found.links_to_built_pages):
            return fault
        if url in self._parts:
            return fault._replace(
                at_most=Severity.WARNING, message=f"{fault.message} It may work where it is included."
            )
        if address.endswith(".html"):
            return fault._replace(at_most=Severity.WARNING, message=f"{fault.message} A build may write it.")
        return fault

    @cached_property
    def _parts(self) -> set[Address]:
        pages = (each for each in self._site.pages.values() if Role.PART in each.roles)
        links = (link for page in pages for link in zip(page.addresses, page.roles, strict=True))
        return {self._site.addresses.by_number[number] for number, role in links if role == Role.PART}

    def _is_on_this_machine(self, url: str) -> bool:
        origin = self._scope.origin_of(url)
        return origin is None or origin.is_local

    def _is_mixed(self, url: str, address: str) -> bool:
        if not (address.startswith("http:") and url.startswith("https:")) or _is_local(address):
            return False
        host = self._scope.mounts.find(url)
        return bool(host is None or host.site_url) and not self._site.content_of(url).upgrades_requests

    def _find_whether_a_page(self, address: str) -> bool:
        end = self._site.trail(address).end
        return isinstance(end, Reply) and end.succeeded and bool(end.format and format_named(end.format).is_web_page)


def _is_local(url: str) -> bool:
    return is_this_machine(urls.split(url).hostname)


def _is_unchecked_beside(host: Host, address: str, ruling: Ruling) -> bool:
    """Say whether a link stays on a folder's host, leaves its base path, and got no answer there."""
    if not host.has_a_base_path or address.startswith(host.url) or not address.startswith(f"{urls.origin(host.url)}/"):
        return False
    if isinstance(ruling, Fault):
        return ruling.verdict is Verdict.UNREACHABLE
    return ruling in (Skip.EXTERNAL, Skip.PRIVATE_ADDRESS, Skip.OUTSIDE_ROOT)


def _needs_a_base(link: Link) -> bool:
    href = link.href.strip()
    return not (urls.is_absolute(href) or href.startswith(("#", "//")) or link.path or link.is_unused)
