"""What the pages of a site repeat is resolved and kept once, and no page can tell."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkcheck import Settings
from linkcheck.documents.document import Document
from linkcheck.model import urls
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.packed_links import Packer, details_of
from linkcheck.parsing.resolver import Resolver
from linkcheck.publishers.filters import Filters
from linkcheck.publishers.mounts import Mounts

_ORIGINS = st.sampled_from(["https://a.test/", "http://a.test/", "https://b.test/", "https://me@a.test/"])
_PATHS = st.lists(st.sampled_from(["a/", "b/"]), max_size=3).map("".join)
_BASES = st.tuples(_ORIGINS, _PATHS, st.sampled_from(["", "x", "y?q"])).map("".join)
_HREFS = ["", "?q", "x", "x#f", "./x", "..", "../", "../x", "../../x", "../?q", "/x", "//c.test/", "https:x", " ../x"]


def _resolver():
    return Resolver(Filters(Settings(), Mounts()))


def _page(hrefs):
    return Document(hrefs, [Role.PAGE] * len(hrefs))


@given(st.lists(_BASES, min_size=2, max_size=12))
def test_a_link_leads_to_the_same_address_whatever_was_read_before(bases):
    resolver = _resolver()
    for base in bases:
        addresses, fragments = resolver.resolve(_page(_HREFS), base, None)
        assert addresses == [urls.without_fragment(urls.resolve(href, base)) for href in _HREFS]
        assert fragments == [href.partition("#")[2] for href in _HREFS]


@pytest.mark.parametrize(
    ("href", "next_page"),
    [("é", "/a/b/other"), ("../é", "/a/sister/"), ("/é", "/far/away/"), ("https://c.test", "/z/")],
)
def test_a_menu_is_resolved_once(monkeypatch, href, next_page):
    resolver = _resolver()
    first = resolver.resolve(_page([href]), "https://a.test/a/b/", None)
    monkeypatch.delattr(urls, "resolve")
    assert resolver.resolve(_page([href]), f"https://a.test{next_page}", None) == first


def test_a_menu_is_kept_once():
    menu, packer = [f"../{number**7:x}/" for number in range(300)], Packer()
    pages = [[f"#{page}", *menu[:page], "./", *menu[page + 1 :]] for page in range(300)]
    packed = list(map(packer.pack, pages, [()] * len(pages)))
    assert [each.hrefs() for each in packed] == pages
    kept = sum(len(each.own) for each in packed) + sum(map(len, {each.precedent for each in packed}))
    assert kept < len(pages) * len(packed[0].precedent) / 10


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_packed_links_come_back_whole(count):
    links = [Link(f"{n}.md", Role.ASSET, (n, n + 4), None, "é", Syntax.WIKI, is_unused=True) for n in range(count)]
    packed = Packer().pack([each.href for each in links], details_of(links))
    unpacked = list(packed.unpack(bytes([Role.ASSET] * count)).values())
    assert unpacked == links
    assert all(each.syntax is Syntax.WIKI and each.role is Role.ASSET for each in unpacked)
