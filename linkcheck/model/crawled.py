"""All that a crawl has learned.

Memory follows distinct addresses, not links: each address and fragment is kept once, and a page is
two arrays of their numbers.
"""

import sys
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, compress, takewhile
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.destinations import Address
from linkcheck.model.github import Repository
from linkcheck.model.limits import MAX_REDIRECTS
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Content, Kind, Outcome, Reply
from linkcheck.model.packed_links import Links, PackedLinks
from linkcheck.model.reasons import Skip

_Item = TypeVar("_Item", bound=Hashable)
PERMANENT = (301, 308)
_TO_PAGES = (Role.PAGE, Role.NAVIGATION)
_FEW_ANCHORS = 16  # Up to here a tuple is as quick as a set, at a tenth of the size.


class Numbering(dict[_Item, int], Generic[_Item]):
    """Numbers each item that is looked up for the first time. Known ones cost no Python call."""

    def __init__(self, normalise: Callable[[_Item], _Item] = lambda item: item) -> None:
        self.by_number: list[_Item] = []
        self._normalise = normalise

    def __missing__(self, item: _Item) -> int:
        if (normal := self._normalise(item)) != item:
            return self.setdefault(item, self[normal])
        self.by_number.append(normal)
        return self.setdefault(normal, len(self.by_number) - 1)

    def numbers_of(self, items: Iterable[_Item]) -> list[int]:
        return list(map(self.__getitem__, items))

    def narrowed(self, numbers: list[int]) -> Sequence[int]:
        """Return them each in as few bytes as will do."""
        known = len(self.by_number)
        return bytes(numbers) if known <= 2**8 else array("H" if known <= 2**16 else "I", numbers)


class Page(NamedTuple):
    """A document that was read for links."""

    kind: Kind
    addresses: Sequence[int]
    fragments: Sequence[int]  # 0 where no anchor is needed.
    roles: bytes
    packed: bytes
    precedent: bytes

    @property
    def written(self) -> PackedLinks:
        return PackedLinks(self.packed, self.precedent)

    def links(self, indexes: Iterable[int] | None = None) -> dict[int, Link]:
        return self.written.unpack(self.roles, indexes)


class Trail(NamedTuple):
    """Where an address leads."""

    hops: list[str]  # The address itself, then each that it redirects to.
    end: Outcome  # A redirect only if there were too many.
    fragment: str | None  # Of the last redirect that has one of its own.


class Crawled:
    def __init__(self, documents: Mapping[Address, str] = MappingProxyType({}), *, fragments: bool = True) -> None:
        """`documents` give each address of a file that is held already, so that its text is not kept twice."""
        self.addresses: Numbering[Address] = Numbering(lambda address: documents.get(address, address))
        self.fragments: Numbering[str] = Numbering(anchor_in if fragments else lambda fragment: "")
        self.fragments.__missing__("")
        self.outcomes: dict[str, Outcome] = {}
        self.pages: dict[str, Page] = {}
        self.linked_with_fragment: set[int] = set()
        self.identities: set[str] = set()  # Of the pages that were read.
        self.unread: set[str] = set()  # The same, of those that a limit left unread.
        self.hash_routes: set[tuple[str, str]] = set()  # Each address and fragment such as "/prices" or "!prices".
        self.link_count = 0
        self.handed_over: list[tuple[int, int]] = []  # The address and the fragment of each link of the workspace.
        self.unchanged: set[str] = set()  # The URLs on other hosts to which the change of --since adds no link.
        self.repositories: dict[str, Repository] = {}  # Those that GitHub's API has told of, by name in lower case.

    def record(self, url: str, outcome: Outcome) -> list[Address]:
        """Keep an outcome. Return the addresses that are linked to for the first time."""
        known = len(self.addresses.by_number)
        if isinstance(outcome, Reply):
            if outcome.links:
                self._add_page(url, outcome.kind, outcome.links)
            if outcome.content:
                outcome = outcome._replace(links=None, wait=None, content=_compact(outcome.content))
        self.outcomes[url] = outcome
        return self.addresses.by_number[known:]

    def add_anchors(self, url: str, later: Outcome) -> None:
        """Add the anchors that a second look at a page has found."""
        first = self.outcomes[url]
        if isinstance(first, Reply) and first.content and isinstance(later, Reply) and later.content:
            anchors = frozenset({*first.content.anchors, *later.content.anchors})
            self.outcomes[url] = first._replace(content=first.content._replace(anchors=anchors))

    def take_over(self, links: Iterable[tuple[str, str]]) -> list[str]:
        """Keep the URLs and fragments of links that are on none of the crawl's pages. Return those URLs."""
        self.handed_over = [(self.addresses[url], self.fragments[fragment]) for url, fragment in links]
        self.linked_with_fragment.update(address for address, fragment in self.handed_over if fragment)
        return [str(self.addresses.by_number[each]) for each in sorted({address for address, _ in self.handed_over})]

    def trail(self, url: str) -> Trail:
        hops, fragment = [url], None
        while True:
            end = self.outcomes.get(hops[-1], Skip.NOT_REACHED)
            if not isinstance(end, Reply) or end.location is None or len(hops) > MAX_REDIRECTS:
                return Trail(hops, end, fragment)
            target, has_fragment, own_fragment = end.location.partition("#")
            hops.append(target)
            fragment = own_fragment if has_fragment else fragment

    def permanent_hops(self, url: str) -> list[str]:
        """Return where an address's opening run of permanent redirects leads, hop by hop."""
        replies = (each for each in map(self.outcomes.get, self.trail(url).hops) if isinstance(each, Reply))
        return [each.location for each in takewhile(lambda reply: reply.status in PERMANENT, replies) if each.location]

    def forwards(self, url: str) -> Iterator[Trail]:
        """Yield the trail of an address, then that of each page to which a meta refresh passes a reader."""
        fragment = None
        for _ in range(MAX_REDIRECTS):
            trail = self.trail(url)
            yield trail if trail.fragment is not None else trail._replace(fragment=fragment)
            content = trail.end.content if isinstance(trail.end, Reply) else None
            if content is None or content.forward is None:
                return
            url, has_fragment, own_fragment = content.forward.partition("#")
            fragment = own_fragment if has_fragment else trail.fragment or fragment

    def content_of(self, url: str) -> Content:
        outcome = self.outcomes.get(url)
        return (isinstance(outcome, Reply) and outcome.content) or Content(0)

    def canonical_of(self, url: str) -> str:
        """Return the address that a page names as its own, if that was read too."""
        named = urls.without_fragment(self.content_of(url).canonical or url)
        return named if named in self.pages else url

    def base_of(self, url: str) -> str:
        return self.content_of(url).base or url

    def leads_to_pages(self, url: str) -> bool:
        page = self.pages[url]
        links = zip(map(self.addresses.by_number.__getitem__, page.addresses), page.roles, strict=True)
        return any(role in _TO_PAGES and isinstance(address, str) and address != url for address, role in links)

    def linked(self) -> Iterator[str]:
        return (address for address in self.addresses.by_number if isinstance(address, str))

    def count_links(self, among: Iterable[str]) -> Counter[tuple[str, str]]:
        """Count the links to some URLs, for each anchor."""
        wanted = {self.addresses[url]: url for url in among if url in self.addresses}
        on_pages = (zip(page.addresses, page.fragments, strict=True) for page in self.pages.values())
        links = chain(self.handed_over, *on_pages) if wanted else ()
        return Counter((wanted[each], self.fragments.by_number[anchor]) for each, anchor in links if each in wanted)

    def redirect_targets(self) -> set[str]:
        replies = (each for each in self.outcomes.values() if isinstance(each, Reply))
        return {urls.without_fragment(each.location) for each in replies if each.location}

    def _add_page(self, url: str, kind: Kind, links: Links) -> None:
        addresses, fragments = self.addresses.numbers_of(links.addresses), self.fragments.numbers_of(links.fragments)
        numbers = self.addresses.narrowed(addresses), self.fragments.narrowed(fragments)
        packed, precedent = links.written
        self.pages[url] = Page(kind, *numbers, _shared(links.roles), packed, _shared(precedent))
        self.linked_with_fragment.update(compress(addresses, fragments))
        if Role.OLD_ADDRESS in links.roles:  # Their pages are read too, since one may forward with a meta refresh.
            self.linked_with_fragment.update(addresses)
        self.link_count += len(addresses)
        if routes := {each for each in set(links.fragments) if each.startswith(("/", "!")) and each.strip("/!")}:
            pairs = zip(links.addresses, links.fragments, strict=True)
            self.hash_routes.update((url, each) for url, each in pairs if each in routes and isinstance(url, str))
        if kind is Kind.PAGE:
            identity = urls.identity(url)
            self.identities.add(url if identity == url else identity)  # The same text need not be kept twice.


@lru_cache(1024)
def _shared(value: _Item) -> _Item:
    """Return an equal value that a recent page has too, if there is one."""
    return value


def _compact(content: Content) -> Content:
    names = map(sys.intern, content.anchors)
    return content._replace(anchors=_shared(tuple(names)) if len(content.anchors) <= _FEW_ANCHORS else frozenset(names))
