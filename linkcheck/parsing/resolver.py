"""From the addresses written in a document to the addresses to visit."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from linkcheck.documents.document import Document
from linkcheck.hosts.host import Host, is_placeholder
from linkcheck.hosts.mounts import Mounts
from linkcheck.model import urls
from linkcheck.model.actions import UNWRITTEN_MESSAGE
from linkcheck.model.destinations import Address, Decided, Miss, Unchecked
from linkcheck.model.known_hosts import is_a_hidden_email
from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.links import Link, Role, Syntax, is_a_placeholder
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.typos import what_is_mistyped

if TYPE_CHECKING:
    from linkcheck.options.settings import Settings  # A worker process does without pydantic.

_SKIPPED_ROLES = {Role.FORM: Skip.FORM, Role.HINT: Skip.HINT, Role.IGNORED: Skip.IGNORED, Role.TEMPLATE: Skip.TEMPLATE}
_SKIPPED_ROLES |= {Role.OUTSIDE_CONTENT: Skip.OUTSIDE_CONTENT}
_SLIPS = {
    Syntax.UNDEFINED_REFERENCE: (Reason.UNDEFINED_REFERENCE, "Its label has no definition, so it is shown as text."),
    Syntax.NOT_A_LINK: (Reason.NOT_A_LINK, "The space in its address means that it is shown as text."),
    Syntax.EMPTY_LINK: (Reason.EMPTY_LINK, "The link has no address."),
}
_MAX_REMEMBERED = 20_000
_SHOWN_LENGTH = 200  # Of a data: URL, which may be a whole image.
_FROM_THE_ROOT = re.compile(r"\s*/(?!/)")


class Filters:
    """--exclude, --include and --remap."""

    def __init__(self, settings: "Settings", mounts: Mounts) -> None:
        self.mounts = mounts
        self.excludes, self._includes = (list(map(re.compile, each)) for each in (settings.exclude, settings.include))
        self._remaps = settings.remaps
        self.are_idle = not (self.excludes or self._remaps)

    def remap(self, url: str) -> str | None:
        """Return where an address is to be looked up, or None if that is no address at all."""
        for pattern, replacement in self._remaps:
            if urls.is_web(url) and not is_placeholder(url) and pattern.search(url):
                return urls.resolve(pattern.sub(replacement, url, count=1))
        return url

    def exclude(self, url: str, fragment: str = "") -> bool:
        if not self.excludes:
            return False
        host = self.mounts.find(url)
        names = {self.mounts.name(url), *(host.other_names(url) if host else ())}
        if fragment:
            encoded = (urls.resolve(f"#{fragment}", url) or "").partition("#")[2]
            names = {f"{name}#{each}" for name in names for each in (fragment, encoded, unescape(fragment))}
        return _any_matches(self.excludes, names) and not _any_matches(self._includes, names)

    def include(self, url: str) -> bool:
        return _any_matches(self._includes, {url})


def resolve_in(host: Host | None, href: str, base: str) -> str | None:
    """Resolve one address of a page that is on the disk, or on the web."""
    return host.resolve(href, base) if host else urls.resolve(href, base)


class Resolver:
    def __init__(self, filters: Filters, may_act_on: Callable[[str], bool] | None = None) -> None:
        self._filters, self._may_act_on = filters, may_act_on
        # The pages of a folder share their menu, so most of a site's links have been resolved before.
        self._by_folder: dict[str, dict[str, Address]] = {}
        self._remembered = 0

    def base_of(self, document: Document, url: str, host: Host | None) -> str:
        base = document.base and resolve_in(host, document.base, url)
        return urls.without_fragment(base) if base and not base.startswith(("data:", "javascript:")) else url

    def resolve(self, document: Document, base: str, host: Host | None) -> tuple[list[Address], list[str]]:
        """Return the address and the fragment of each link."""
        known = self._known_in(f"{host and host.url} {urls.folder(base)}")
        folders = urls.folders_above(base) if urls.is_web(base) and self._filters.are_idle else None
        on_this_page: dict[str, Address] = {}  # Such as "" and "?page=2", which lead elsewhere from the next page.
        addresses: list[Address] = []
        fragments = []
        for href in (host and host.rewrite(document, base)) or document.hrefs:
            if isinstance(href, Miss) and href.reason is Reason.OUTSIDE_BASE and not href.doubts:
                beside = self._filters.mounts.previewed(href.url)  # Another of the repository's sites may be there.
                href = beside + "".join(document.hrefs[len(addresses)].partition("#")[1:]) if beside else href
            if not isinstance(href, str):
                addresses.append(self._unless_excluded(href))
                fragments.append("")
                continue
            path, mark, fragment = href.partition("#")
            address = known.get(path) or on_this_page.get(path)
            if address is None:
                plain = folders and urls.resolve_plain(path, folders)
                if plain and len(plain) <= MAX_URL_LENGTH:
                    address = known[path] = plain
                elif path and path[-1] <= " ":  # Spaces are dropped at the end of an address, and kept before a "#".
                    address = self._address(path + mark, base, host)
                else:
                    address = self._address(path, base, host)
                    (on_this_page if not path or _names_the_page(address, base) else known)[path] = address
                self._remembered += 1
            if fragment and (type(address) is not str or self._filters.excludes or "{" in fragment):
                address = self._with_fragment(address, href, fragment, host)
            addresses.append(address)
            fragments.append(fragment)
        if host and host.holds_sources and document.links:
            addresses = [_unless_a_slip(*each, base) for each in zip(addresses, document.links, strict=True)]
        if not _SKIPPED_ROLES.keys().isdisjoint(document.roles):
            addresses = list(map(_unless_skipped, addresses, document.roles))
        if Role.UNWRITTEN in document.roles:
            addresses = list(map(_unless_unwritten, addresses, document.roles))
        if Role.NAVIGATION in document.roles:
            site = None if host else f"{urls.origin(base)}/"  # A folder's pages are found without any links.
            addresses = [_unless_it_leaves(site, *each) for each in zip(addresses, document.roles, strict=True)]
            fragments = [
                "" if role is Role.NAVIGATION else each for each, role in zip(fragments, document.roles, strict=True)
            ]
        if Role.ACTION in document.roles:
            addresses = list(map(self._unless_it_may_act, addresses, document.roles))
        return addresses, fragments

    def _unless_excluded(self, address: Decided) -> Decided:
        return Unchecked(address.url, Skip.EXCLUDED) if self._filters.exclude(address.url) else address

    def _unless_it_may_act(self, address: Address, role: Role) -> Address:
        if role is Role.ACTION and isinstance(address, str) and self._may_act_on and self._may_act_on(address):
            return Unchecked(address, Skip.ACTION)
        return address

    def _known_in(self, folder: str) -> dict[str, Address]:
        if self._remembered > _MAX_REMEMBERED:
            self._by_folder.clear()
            self._remembered = 0
        return self._by_folder.setdefault(folder, {})

    def _address(self, path: str, base: str, host: Host | None) -> Address:
        if host and is_a_placeholder(path):
            return Unchecked(path, Skip.TEMPLATE)
        url = resolve_in(host, path, base)
        url = url and self._filters.remap(url)
        if url is None:
            return self._unless_excluded(Miss(path, reason=Reason.INVALID_URL))
        url = urls.without_fragment(url)
        if not urls.is_web(url) and not url.startswith("file:"):
            if (slip := what_is_mistyped(url)) and not self._filters.exclude(url):
                return Miss(url, slip, Reason.MISTYPED)
            return Unchecked(url if len(url) <= _SHOWN_LENGTH else url[:_SHOWN_LENGTH] + "…", Skip.SCHEME)
        if is_a_hidden_email(url):
            return Unchecked(url, Skip.SCHEME)
        if self._filters.exclude(url):
            return Unchecked(url, Skip.EXCLUDED)
        if url.startswith("file:"):
            return Miss(url, reason=Reason.LOCAL_FILE)
        if host and host.previews_own_sites and (on_disk := self._filters.mounts.previewed(url)):
            url = urls.without_fragment(on_disk)
            return Unchecked(url, Skip.EXCLUDED) if self._filters.exclude(url) else url
        return url if len(url) <= MAX_URL_LENGTH else Miss(url, reason=Reason.TOO_LONG)

    def _with_fragment(self, address: Address, href: str, fragment: str, host: Host | None) -> Address:
        if host and is_a_placeholder(href):
            return Unchecked(href, Skip.TEMPLATE)
        if not isinstance(address, str):
            is_invalid = isinstance(address, Miss) and address.reason is Reason.INVALID_URL
            return address._replace(url=href) if is_invalid else address
        if any(
            self._filters.exclude(each, fragment) for each in (address, href.partition("#")[0]) if urls.is_web(each)
        ):
            return Unchecked(f"{address}#{fragment}", Skip.EXCLUDED)
        return address


def _any_matches(patterns: list[re.Pattern[str]], names: set[str]) -> bool:
    return any(pattern.search(name) for pattern in patterns for name in names)


def _names_the_page(address: Address, base: str) -> bool:
    return urls.without_query(address if isinstance(address, str) else address.url) == urls.without_query(base)


def _unless_a_slip(address: Address, link: Link, page: str) -> Address:
    if link.syntax not in _SLIPS:
        return address
    name = {Syntax.EMPTY_LINK: page, Syntax.UNDEFINED_REFERENCE: f"{page}#[{link.href}]"}.get(link.syntax)
    reason, message = _SLIPS[link.syntax]
    return Miss(name or urls.resolve(link.href, page) or link.href, message, reason)


def _unless_skipped(address: Address, role: Role) -> Address:
    if role not in _SKIPPED_ROLES:
        return address
    return Unchecked(address if isinstance(address, str) else address.url, _SKIPPED_ROLES[role])


def _unless_unwritten(address: Address, role: Role) -> Address:
    return Miss(address, UNWRITTEN_MESSAGE) if role is Role.UNWRITTEN and isinstance(address, str) else address


def _unless_it_leaves(site: str | None, address: Address, role: Role) -> Address:
    if role is not Role.NAVIGATION or (site and isinstance(address, str) and address.startswith(site)):
        return address
    return Unchecked(address if isinstance(address, str) else address.url, Skip.OUTSIDE_CONTENT)
