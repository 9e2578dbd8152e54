"""What belongs to the site, which pages are read, and what is settled without a request."""

import pytest

from linkcheck import Settings
from linkcheck.crawl.robots import Robots
from linkcheck.crawl.scope import Scope, start_folder
from linkcheck.files.disk import Disk
from linkcheck.options.invocation import Invocation
from linkcheck.publishers.discovery import discover
from linkcheck.publishers.filters import Filters
from tests.helpers import check, faults, skips
from tests.imaginary import OTHER, SITE, Web, answer
from tests.loopback import links

PREVIEW = "http://localhost:8000"


@pytest.fixture
def web(monkeypatch):
    return Web(monkeypatch)


@pytest.mark.parametrize(
    ("typed", "final", "folder"),
    [
        ("/docs/", "/docs/", "/docs/"),
        ("/docs", "/docs", "/"),
        ("/docs", "/docs/", "/docs/"),
        ("/", "/en/", "/"),
        ("/docs/a.html", "/docs/v2/a.html", "/docs/"),
        ("/docs/", "/manual/v2/a.html", "/manual/v2/"),
    ],
)
def test_the_folder_to_keep_to(typed, final, folder):
    assert start_folder(typed, final) == folder


@pytest.fixture
def scope(workspace):
    """The scope of two sites, and of one file of a folder that is published within the first."""
    workspace.write({"out/index.html": "", "out/a.html": ""})
    settings = Settings(site_url=f"{SITE}/out/")
    files = discover(Disk(), ["out/index.html"], settings, Invocation())
    scope = Scope(settings, files, Filters(settings, files.mounts))
    for start in (f"{SITE}/start", f"{PREVIEW}/docs/"):
        scope.add_start_page(start, start, Robots())
    return scope


def test_the_site_is_each_targets_origin(scope):
    assert [scope.is_own(f"{each}/a") for each in (SITE, PREVIEW, OTHER, "http://kettle.org")] == [
        True,
        True,
        False,
        False,
    ]


def test_files_are_the_own_site(workspace):
    workspace.write({"a.md": "[a](#no)"})
    assert check(".").summary.errors == 1


def test_a_file_that_was_not_named_is_not_read_although_it_is_published_in_a_start_folder(scope):
    assert [scope.is_readable(SITE + each) for each in ("/out/index.html", "/out/a.html", "/a")] == [True, False, True]


def test_each_target_has_its_home_pages(scope):
    assert all(map(scope.is_homepage, [f"{SITE}/start", f"{SITE}/", f"{PREVIEW}/docs/index.html"]))
    assert not scope.is_homepage(f"{SITE}/docs/")


def test_only_pages_under_a_start_folder_are_read(web):
    pages = [f"{SITE}/docs/a/", f"{SITE}/docs/archive/", f"{SITE}/api/a/", f"{SITE}/blog/", f"{OTHER}/docs/"]
    web.page(f"{SITE}/docs/", links(*pages))
    web.pages(f"{SITE}/api/")
    for page in pages:
        web.page(page, links("gone"))
    report = check(f"{SITE}/docs/", f"{SITE}/api/", exclude_page=["archive", "unused"])
    assert set(faults(report)) == {f"{SITE}/docs/a/gone", f"{SITE}/api/a/gone"}
    assert set(pages) <= set(web.requested)


def test_the_site_is_the_origin_after_the_start_urls_redirects(web):
    web.redirect(f"{OTHER}/", f"{SITE}/")
    web.page(f"{SITE}/", links("/a", f"{OTHER}/a"))
    report = check(OTHER, external=False)
    assert (faults(report), skips(report)) == ({f"{SITE}/a": "not-found"}, {f"{OTHER}/a": "external"})


def test_a_style_sheet_on_disk_is_read_unless_its_path_is_excluded(workspace):
    sheets = '<link rel="stylesheet" href="a.css"><link rel="stylesheet" href="b.css">'
    workspace.write({"index.html": sheets + links("b.html", "c.txt"), "b.html": links("b.png"), "c.txt": ""})
    workspace.write({"a.css": "a { background: url(a.png) }", "b.css": "a { background: url(b.png) }"})
    assert faults(check("index.html", exclude_path=["b.css"])) == {"a.png": "not-found"}


def test_a_document_is_read_even_if_links_to_it_are_excluded(workspace):
    workspace.write({"a.md": "[b](b.md)", "b.md": "[c](gone.md)"})
    report = check(".", exclude=[r"b\.md"])
    assert (faults(report), skips(report)) == ({"gone.md": "not-found"}, {"b.md": "excluded"})


def test_what_lies_above_a_folder_is_not_looked_at(web, workspace):
    workspace.write({"out/a.md": "[a](../b.md)", "b.md": ""})
    assert (list(skips(check("out")).values()), web.requested) == (["outside-root"], [])


@pytest.mark.parametrize(
    ("location", "reason"),
    [
        ("tel:1", "scheme"),
        (f"{OTHER}/excluded", "excluded"),
        (f"{SITE}/closed", "robots"),
        (SITE + "/a" * 7, "trap"),
        ("https://example.com/", "example"),
        (f"{OTHER}/", "external"),
    ],
)
def test_each_hop_of_a_redirect_is_decided_afresh(web, location, reason):
    web.page(f"{SITE}/robots.txt", "User-agent: *\nDisallow: /closed", media_type="text/plain")
    web.page(f"{SITE}/", links("/go"))
    web.redirect(f"{SITE}/go", location)
    assert skips(check(SITE, exclude=["excluded"], external=False)) == {f"{SITE}/go": reason}
    assert location not in web.requested


@pytest.mark.parametrize(("length", "reason"), [(8192, "not-found"), (8193, "too-long")])
def test_a_redirect_is_not_followed_past_the_longest_address(web, length, reason):
    web.page(f"{SITE}/", links("/go"))
    web.redirect(f"{SITE}/go", f"{SITE}/".ljust(length, "a"))
    assert faults(check(SITE)) == {f"{SITE}/go": reason}


@pytest.mark.parametrize(
    "url", ["https://api.example.com/", "https://shop.test/", "https://a.invalid/", SITE + "/a" * 7]
)
def test_an_example_or_a_trap_is_requested_only_if_it_is_included(web, url):
    web.page(f"{SITE}/", links(url))
    assert (list(skips(check(SITE))), url in web.requested) == ([url], False)
    assert faults(check(SITE, include=[url])) == {url: "not-found"}


def test_an_example_name_is_checked_if_it_is_the_sites(web, workspace):
    web.page("https://example.com/", links("http://example.com/a", "https://example.org/a"))
    assert faults(check("https://example.com/")) == {"http://example.com/a": "not-found"}
    web.page(f"{PREVIEW}/", links("https://example.com/a"))
    assert faults(check(PREVIEW, site_url="https://example.com/docs/")) == {"https://example.com/a": "not-found"}
    workspace.write({"out/index.html": '<link rel="canonical" href="https://example.com/docs/">' + links("/a")})
    assert faults(check("out")) == {"https://example.com/a": "not-found"}


@pytest.mark.parametrize(
    ("start", "published", "href", "asked"),
    [
        ("/", "/", "/a", "/a"),
        ("/", "/project/", "/project/a", "/a"),
        ("/", "/project/", "/project", "/"),
        ("/pr-7/", "/", "/a", "/pr-7/a"),
        ("/pr-7/", "/project/", "/project/a", "/pr-7/a"),
        ("/project/guide/", "/project/", "/project/a", "/project/a"),
    ],
)
def test_a_link_to_the_published_site_is_looked_up_on_the_preview_server(web, start, published, href, asked):
    web.pages(PREVIEW + asked)
    web.page(PREVIEW + start, links(SITE + href, f"{OTHER}/a"))
    report = check(PREVIEW + start, site_url=SITE + published, external=False)
    assert (faults(report), skips(report)) == ({}, {f"{OTHER}/a": "external"})
    assert PREVIEW + asked in web.requested


def test_a_preview_servers_sitemap_may_list_the_published_addresses(web):
    web.page(f"{PREVIEW}/sitemap.xml", f"<urlset><url><loc>{SITE}/a</loc></url></urlset>", media_type="text/xml")
    web.pages(f"{PREVIEW}/a")
    assert check(f"{PREVIEW}/sitemap.xml", site_url=SITE).findings == []


def test_without_a_preview_server_a_list_of_published_addresses_is_checked_as_it_is(web, workspace):
    workspace.write({"list.txt": f"{SITE}/a"})
    assert faults(check("list.txt", site_url=SITE)) == {f"{SITE}/a": "not-found"}


def test_a_site_that_answers_everything_with_one_page_may_show_it_as_its_home_page(web):
    homes = ["/docs/start", "/docs/", "/docs/?a=b/c", "/docs/index.html", "/", "/index.php"]
    shell = links(*homes, "/docs/gone", "/docs/a/", "/docs/a/index.html")
    web.fallback = lambda url: answer(shell)
    assert faults(check(f"{SITE}/docs/start")) == {
        f"{SITE}/docs/{path}": "soft-404" for path in ("gone", "a/", "a/index.html")
    }
