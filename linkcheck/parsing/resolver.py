"""From the addresses written in a document to the addresses to visit."""

from collections.abc import Callable

import webencodings

from linkcheck.documents.document import Document
from linkcheck.model import queries, urls
from linkcheck.model.actions import UNWRITTEN_MESSAGE
from linkcheck.model.destinations import Address, Miss, Unchecked, url_in
from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.links import Role, is_a_placeholder, pattern_of_roles
from linkcheck.model.reasons import Skip
from linkcheck.parsing.known_links import KnownHere, KnownLinks, gaps_in
from linkcheck.publishers.filters import FAULTY_ROLES, SKIPPED_ROLES, Filters
from linkcheck.publishers.mounts import Mount

_SPECIAL_ROLES = pattern_of_roles(*SKIPPED_ROLES, *FAULTY_ROLES, Role.UNWRITTEN, Role.NAVIGATION, Role.ACTION)


def resolve_in(mount: Mount | None, href: str, base: str) -> str | None:
    """Resolve one address of a page that is on the disk, or on the web."""
    return mount.resolve(href, base) if mount else urls.resolve(href, base)


class Resolver:
    def __init__(self, filters: Filters, may_act_on: Callable[[str], bool] | None = None) -> None:
        self._filters, self._may_act_on = filters, may_act_on
        self._known_links = KnownLinks()

    def base_of(self, document: Document, url: str, mount: Mount | None) -> str:
        base = document.base and resolve_in(mount, document.base, url)
        return urls.without_fragment(base) if base and not base.startswith(("data:", "javascript:")) else url

    def resolve(self, document: Document, base: str, mount: Mount | None) -> tuple[list[Address], list[str]]:
        """Return the address and the fragment of each link."""
        hrefs = (mount and mount.rewrite(document, base)) or document.hrefs
        if codec := _legacy_codec(document.encoding):
            hrefs = [each if each.isascii() else queries.in_the_encoding(each, codec) for each in hrefs]
        known_here = self._known_links.around(base, mount.url if mount else None)
        addresses, fragments = known_here.recall(hrefs), [""] * len(hrefs)
        on_this_page: dict[str, Address] = {}
        for index in gaps_in(addresses):
            href = hrefs[index]
            path, mark, fragment = href.partition("#")
            if path and path[-1] <= " ":  # Spaces are dropped at the end of an address, and kept before a "#".
                address = self._address(path + mark, base, mount)
            elif path in on_this_page:
                address = on_this_page[path]
            else:
                address = on_this_page[path] = self._remembered(path, base, mount, known_here)
            if fragment and (type(address) is not str or self._filters.excludes or "{" in fragment):
                is_a_template = mount and is_a_placeholder(href)
                address = (
                    Unchecked(href, Skip.TEMPLATE) if is_a_template else self._filters.with_fragment(address, href)
                )
            addresses[index], fragments[index] = address, fragment
        self._known_links.forget_if_full(len(on_this_page))
        for special in _SPECIAL_ROLES.finditer(bytes(document.roles)):
            index, role = special.start(), Role(special[0][0])
            addresses[index] = self._in_its_role(addresses[index], role, None if mount else base)
            fragments[index] = "" if role is Role.NAVIGATION or role in FAULTY_ROLES else fragments[index]
        return addresses, fragments

    def _remembered(self, path: str, base: str, mount: Mount | None, known_here: KnownHere) -> Address:
        known = known_here.part_for(path)
        if address := known.get(path):
            return address
        plain = known_here.folders and self._filters.are_idle and urls.resolve_plain(path, known_here.folders)
        if plain and len(plain) <= MAX_URL_LENGTH:
            return known.setdefault(path, plain)
        address = self._address(path, base, mount)
        # Such as "" and "?page=2", which lead elsewhere from the next page.
        return address if not path or _names_the_page(address, base) else known.setdefault(path, address)

    def _in_its_role(self, address: Address, role: Role, web_page: str | None) -> Address:
        url = url_in(address)
        if role is Role.NAVIGATION:  # A folder's pages are found without any links.
            stays = web_page and isinstance(address, str) and url.startswith(f"{urls.origin(web_page)}/")
            return address if stays else Unchecked(url, Skip.OUTSIDE_CONTENT)
        if role in SKIPPED_ROLES:
            return Unchecked(url, SKIPPED_ROLES[role])
        if not isinstance(address, str):
            return address
        if role in FAULTY_ROLES:
            return Miss(url, *FAULTY_ROLES[role])
        if role is Role.UNWRITTEN:
            return Miss(url, UNWRITTEN_MESSAGE)
        return Unchecked(url, Skip.ACTION) if self._may_act_on and self._may_act_on(url) else url

    def _address(self, path: str, base: str, mount: Mount | None) -> Address:
        if mount and is_a_placeholder(path):
            return Unchecked(path, Skip.TEMPLATE)
        return self._filters.admit(path, resolve_in(mount, path, base))


def _legacy_codec(label: str | None) -> str | None:
    encoding = webencodings.lookup(label) if label else None
    return None if encoding is None or encoding.name.startswith("utf-") else str(encoding.codec_info.name)


def _names_the_page(address: Address, base: str) -> bool:
    return urls.without_query(url_in(address)) == urls.without_query(base)
