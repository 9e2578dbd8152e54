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
from linkcheck.model.links import Link, Role, Syntax, is_a_placeholder, pattern_of_roles
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.typos import what_is_mistyped
from linkcheck.parsing.menus import Menu, Menus, gaps_in

if TYPE_CHECKING:
    from linkcheck.options.settings import Settings  # A worker process does without pydantic.

_SKIPPED_ROLES = {Role.FORM: Skip.FORM, Role.HINT: Skip.HINT, Role.IGNORED: Skip.IGNORED, Role.TEMPLATE: Skip.TEMPLATE}
_SKIPPED_ROLES |= {Role.OUTSIDE_CONTENT: Skip.OUTSIDE_CONTENT}
_SLIPS = {
    Syntax.UNDEFINED_REFERENCE: (Reason.UNDEFINED_REFERENCE, "Its label has no definition, so it is shown as text."),
    Syntax.NOT_A_LINK: (Reason.NOT_A_LINK, "The space in its address means that it is shown as text."),
    Syntax.EMPTY_LINK: (Reason.EMPTY_LINK, "The link has no address."),
}
_SPECIAL_ROLES = pattern_of_roles(*_SKIPPED_ROLES, Role.UNWRITTEN, Role.NAVIGATION, Role.ACTION)
_SHOWN_LENGTH = 200  # Of a data: URL, which may be a whole image.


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
        self._menus = Menus()

    def base_of(self, document: Document, url: str, host: Host | None) -> str:
        base = document.base and resolve_in(host, document.base, url)
        return urls.without_fragment(base) if base and not base.startswith(("data:", "javascript:")) else url

    def resolve(self, document: Document, base: str, host: Host | None) -> tuple[list[Address], list[str]]:
        """Return the address and the fragment of each link."""
        hrefs = (host and host.rewrite(document, base)) or document.hrefs
        menu = self._menus.around(base, host.url if host else None)
        addresses, fragments = menu.recall(hrefs), [""] * len(hrefs)
        on_this_page: dict[str, Address] = {}
        for index in gaps_in(addresses):
            href = hrefs[index]
            if isinstance(href, Miss) and href.reason is Reason.OUTSIDE_BASE and not href.doubts:
                beside = self._filters.mounts.previewed(href.url)  # Another of the repository's sites may be there.
                href = beside + "".join(document.hrefs[index].partition("#")[1:]) if beside else href
            if not isinstance(href, str):
                addresses[index] = self._unless_excluded(href)
                continue
            path, mark, fragment = href.partition("#")
            if path and path[-1] <= " ":  # Spaces are dropped at the end of an address, and kept before a "#".
                address = self._address(path + mark, base, host)
            elif path in on_this_page:
                address = on_this_page[path]
            else:
                address = on_this_page[path] = self._by_the_menu(path, base, host, menu)
            if fragment and (type(address) is not str or self._filters.excludes or "{" in fragment):
                address = self._with_fragment(address, href, fragment, host)
            addresses[index], fragments[index] = address, fragment
        self._menus.forget_if_full(len(on_this_page))
        if host and host.holds_sources and document.links:
            addresses = [_unless_a_slip(*each, base) for each in zip(addresses, document.links, strict=True)]
        for special in _SPECIAL_ROLES.finditer(bytes(document.roles)):
            index, role = special.start(), Role(special[0][0])
            addresses[index] = self._in_its_role(addresses[index], role, None if host else base)
            fragments[index] = "" if role is Role.NAVIGATION else fragments[index]
        return addresses, fragments

    def _by_the_menu(self, path: str, base: str, host: Host | None, menu: Menu) -> Address:
        known = menu.part_for(path)
        if address := known.get(path):
            return address
        plain = menu.folders and self._filters.are_idle and urls.resolve_plain(path, menu.folders)
        if plain and len(plain) <= MAX_URL_LENGTH:
            return known.setdefault(path, plain)
        address = self._address(path, base, host)
        # Such as "" and "?page=2", which lead elsewhere from the next page.
        return address if not path or _names_the_page(address, base) else known.setdefault(path, address)

    def _in_its_role(self, address: Address, role: Role, web_page: str | None) -> Address:
        url = address if isinstance(address, str) else address.url
        if role is Role.NAVIGATION:  # A folder's pages are found without any links.
            stays = web_page and isinstance(address, str) and url.startswith(f"{urls.origin(web_page)}/")
            return address if stays else Unchecked(url, Skip.OUTSIDE_CONTENT)
        if role in _SKIPPED_ROLES:
            return Unchecked(url, _SKIPPED_ROLES[role])
        if not isinstance(address, str):
            return address
        if role is Role.UNWRITTEN:
            return Miss(url, UNWRITTEN_MESSAGE)
        return Unchecked(url, Skip.ACTION) if self._may_act_on and self._may_act_on(url) else url

    def _unless_excluded(self, address: Decided) -> Decided:
        return Unchecked(address.url, Skip.EXCLUDED) if self._filters.exclude(address.url) else address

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
