import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkcheck.crawl.scope import start_folder
from linkcheck.documents.document import Document
from linkcheck.fetch.access import is_private
from linkcheck.model import urls
from linkcheck.model.links import Role
from linkcheck.options.settings import Settings
from linkcheck.parsing.resolver import Resolver
from linkcheck.publishers.filters import Filters
from linkcheck.publishers.mounts import Mounts

PIECES = ["a", "B.html", "/", "//", "../", "./", "..", ".", "?", "?q=1", "#", "#f", "%2e", " ", "é", "\\", "http:", "-"]
hrefs = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
pages = hrefs.map(lambda href: urls.without_fragment(urls.resolve(f"http://h/{href}")))


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("c", "http://h/a/c"),
        (" ..\\x\n.html ", "http://h/x.html"),
        ("%2e%2e/x", "http://h/x"),
        ("x//y?z=%2F", "http://h/a/x//y?z=%2F"),
        ("//Bücher.example:80", "http://xn--bcher-kva.example/"),
        ("http://[nope", None),
    ],
)
def test_links_resolve_as_in_a_browser(href, expected):
    assert urls.resolve(href, "http://h/a/b") == expected


@given(hrefs, pages)
def test_resolving_twice_changes_nothing(href, base):
    url = urls.resolve(href, base)
    assert url is None or urls.resolve(url, base) == url


@given(hrefs, pages)
def test_the_shortcut_for_plain_paths_agrees_with_the_standard(href, base):
    assert urls.resolve_plain(href, urls.folders_above(base)) in (None, urls.resolve(href, base))


@given(st.lists(hrefs, max_size=6), st.lists(pages, min_size=2, max_size=4))
def test_remembered_addresses_are_those_that_each_page_would_get_alone(written, bases):
    resolver, document = Resolver(Filters(Settings(), Mounts())), Document(written, [Role.PAGE] * len(written))
    for base in bases:
        for href, address in zip(written, resolver.resolve(document, base, None)[0], strict=True):
            url = urls.resolve(href, base)
            expected = urls.without_fragment(url) if url and urls.is_web(url) else None
            assert (address if isinstance(address, str) else None) == expected


@given(pages)
def test_identity_is_stable_and_ignores_a_fragment_and_a_trailing_slash(url):
    identity, parts = urls.identity(url), urls.split(url)
    assert urls.identity(identity) == urls.identity(f"{url}#x") == identity
    assert urls.identity(f"{parts.origin}{parts.path}/{parts.query}") == identity


def test_identity_keeps_the_case_of_the_path_and_the_query():
    assert urls.identity(urls.resolve("HTTP://Host:80/About/?b=1&a=2#x")) == "http://host/About?b=1&a=2"


@pytest.mark.parametrize(("path", "trap"), [("/a" * 5, False), ("/a" * 6, True), ("/x" + "/a/b" * 6 + "/y", True)])
def test_a_trap_repeats_its_segments_more_than_five_times(path, trap):
    assert urls.is_trap(f"http://h{path}") is trap


@pytest.mark.parametrize(
    ("typed", "final", "folder"),
    [("/docs", "/docs", "/"), ("/docs", "/docs/", "/docs/"), ("/", "/en/", "/"), ("/docs/", "/v2/start", "/v2/")],
)
def test_the_start_folder(typed, final, folder):
    assert start_folder(typed, final) == folder


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "10.1.2.3", "169.254.0.1", "100.64.0.1", "::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
)
def test_private_addresses(host):
    assert is_private(host)


def test_public_addresses_and_names():
    assert not any(map(is_private, ["93.184.216.34", "2606:4700::1", "example.com", "localhost.example.com"]))
    assert is_private("app.localhost")
