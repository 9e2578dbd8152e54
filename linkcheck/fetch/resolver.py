"""From the addresses written in a document to the addresses to visit."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from linkcheck import urls
from linkcheck.documents.document import Document
from linkcheck.files.mounts import Mount, Mounts, unescape
from linkcheck.model import MAX_URL_LENGTH, Address, Role, Unfollowed
from linkcheck.reasons import Reason, Skip

_SKIPPED_ROLES = {Role.FORM: Skip.FORM, Role.HINT: Skip.HINT, Role.IGNORED: Skip.IGNORED}
_MAX_REMEMBERED = 50_000
_SHOWN_LENGTH = 200  # Of a data: URL, which may be a whole image.
_FROM_THE_ROOT = re.compile(r"\s*/(?!/)")


class Filters(NamedTuple):
    excludes: tuple[re.Pattern[str], ...] = ()
    includes: tuple[re.Pattern[str], ...] = ()

    def exclude(self, names: Iterable[str]) -> bool:
        """Say whether a link is to be skipped, given all the spellings of its address."""
        excluded, included = (any(each.search(name) for each in patterns for name in names) for patterns in self)
        return excluded and not included


class Resolver:
    def __init__(self, mounts: Mounts, filters: Filters, may_act_on: Callable[[str], bool] | None = None) -> None:
        self._mounts, self._filters, self._excludes = mounts, filters, filters.excludes
        self._may_act_on = may_act_on
        # The pages of a folder share their menu, so most of a site's links have been resolved before.
        self._by_folder: dict[str, dict[str, Address]] = {}
        self._remembered = 0

    def base_of(self, document: Document, url: str) -> str:
        base = document.base and self.url_of(document.base, url, self._mounts.find(url))
        return urls.without_fragment(base) if base and not base.startswith(("data:", "javascript:")) else url

    def url_of(self, href: str, base: str, mount: Mount | None) -> str | None:
        """Resolve one address of a page that is in `mount`, or on the web."""
        if mount and mount.top and _FROM_THE_ROOT.match(href):
            return urls.resolve("." + href.lstrip(), mount.top)
        if mount and href.lstrip().startswith("//"):
            return urls.resolve("https:" + href.lstrip())
        if mount and urls.is_absolute(href) and not mount.published:
            return urls.resolve(href)
        return urls.resolve(href, base)

    def resolve(self, document: Document, base: str, mount: Mount | None) -> tuple[list[Address], list[str]]:
        """Return the address and the fragment of each link."""
        known = self._known_in(f"{mount and mount.url} {urls.folder(base)}")
        folders = urls.folders_above(base) if urls.is_web(base) and not self._excludes else None
        on_this_page: dict[str, Address] = {}  # Such as "" and "?page=2", which lead elsewhere from the next page.
        addresses, fragments = [], []
        for href in document.hrefs:
            path, mark, fragment = href.partition("#")
            address = known.get(path) or on_this_page.get(path)
            if address is None:
                plain = folders and urls.resolve_plain(path, folders)
                if plain and len(plain) <= MAX_URL_LENGTH:
                    address = known[path] = plain
                elif path and path[-1] <= " ":  # Spaces are dropped at the end of an address, and kept before a "#".
                    address = self._address(path + mark, base, mount)
                else:
                    address = self._address(path, base, mount)
                    (on_this_page if not path or _names_the_page(address, base) else known)[path] = address
                self._remembered += 1
            if fragment and (type(address) is not str or self._excludes or "{" in fragment):
                address = self._with_fragment(address, href, fragment, mount)
            addresses.append(address)
            fragments.append(fragment)
        if not _SKIPPED_ROLES.keys().isdisjoint(document.roles):
            addresses = list(map(_unless_skipped, addresses, document.roles))
        if Role.ACTION in document.roles:
            addresses = list(map(self._unless_it_may_act, addresses, document.roles))
        return addresses, fragments

    def is_excluded(self, url: str, fragment: str = "") -> bool:
        if not self._excludes:
            return False
        mount = self._mounts.find(url)
        names = {self._mounts.name(url), *([url] if mount and mount.published else [])}
        if fragment:
            encoded = (urls.resolve(f"#{fragment}", url) or "").partition("#")[2]
            names = {f"{name}#{each}" for name in names for each in (fragment, encoded, unescape(fragment))}
        return self._filters.exclude(names)

    def _unless_it_may_act(self, address: Address, role: Role) -> Address:
        if role is Role.ACTION and isinstance(address, str) and self._may_act_on and self._may_act_on(address):
            return Unfollowed(address, Skip.ACTION)
        return address

    def _known_in(self, folder: str) -> dict[str, Address]:
        if self._remembered > _MAX_REMEMBERED:
            self._by_folder.clear()
            self._remembered = 0
        return self._by_folder.setdefault(folder, {})

    def _address(self, path: str, base: str, mount: Mount | None) -> Address:
        if mount and _is_template(path):
            return Unfollowed(path, Skip.TEMPLATE)
        url = self.url_of(path, base, mount)
        if url is None:
            return Unfollowed(path, Skip.EXCLUDED if self.is_excluded(path) else Reason.INVALID_URL)
        url = urls.without_fragment(url)
        if not urls.is_web(url) and not url.startswith("file:"):
            return Unfollowed(url if len(url) <= _SHOWN_LENGTH else url[:_SHOWN_LENGTH] + "…", Skip.SCHEME)
        if self.is_excluded(url):
            return Unfollowed(url, Skip.EXCLUDED)
        if url.startswith("file:"):
            return Unfollowed(url, Reason.LOCAL_FILE)
        return url if len(url) <= MAX_URL_LENGTH else Unfollowed(url, Reason.TOO_LONG)

    def _with_fragment(self, address: Address, href: str, fragment: str, mount: Mount | None) -> Address:
        if mount and _is_template(href):
            return Unfollowed(href, Skip.TEMPLATE)
        if isinstance(address, Unfollowed):
            return address._replace(url=href) if address.reason is Reason.INVALID_URL else address
        if self.is_excluded(address, fragment):
            return Unfollowed(f"{address}#{fragment}", Skip.EXCLUDED)
        return address


def _names_the_page(address: Address, base: str) -> bool:
    return urls.without_query(address if isinstance(address, str) else address.url) == urls.without_query(base)


def _is_template(href: str) -> bool:
    return "{{" in href or "{%" in href


def _unless_skipped(address: Address, role: Role) -> Address:
    if role not in _SKIPPED_ROLES:
        return address
    return Unfollowed(address if isinstance(address, str) else address.url, _SKIPPED_ROLES[role])
