"""Whatever a site sends, the run ends, and says so if it could not read everything."""

import gzip
import re
import zlib

import brotli
import pytest

from tests.helpers import check, faults, finding
from tests.loopback import Response, links


@pytest.mark.parametrize("answer", [{"status": 429}, {"status": 503, "headers": {"Retry-After": "120"}}])
def test_a_page_that_the_site_keeps_refusing_makes_the_run_incomplete(site, answer):
    site.page("/", links("/docs/"))
    site.page("/docs/", **answer)
    report = check(site.url())
    assert (report.stopped.reason, report.exit_code("never")) == ("rate-limited", 3)


def test_a_refused_image_hides_no_links(site):
    site.page("/", "<img src=a.png>")
    site.page("/a.png", status=429)
    report = check(site.url())
    assert (report.complete, faults(report, site)) == (True, {"/a.png": "rate-limited"})


def test_a_host_that_only_ever_asks_to_wait_is_given_up_on(site, other):
    site.page("/", links(*(other.url(f"/{n}") for n in range(100))))
    other.fallback = lambda request: Response(status=429)
    report = check(site.url())
    assert (report.complete, report.summary.warnings) == (True, 100)
    assert len(other.requests) < 60


@pytest.mark.parametrize(
    ("encoding", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress), ("br", brotli.compress)]
)
def test_a_compressed_page_that_is_cut_short_is_unreadable(site, encoding, pack):
    packed = pack(links(*(f"/#{n**3}" for n in range(500))).encode())
    site.page("/", links("/cut"))
    site.page("/cut", packed[: len(packed) // 2], headers={"Content-Encoding": encoding})
    assert faults(check(site.url()), site) == {"/cut": "unreadable"}


def imports(*steps):
    def answer(request):
        if not (number := re.fullmatch(r"/(\d+)\.css", request.path)):
            return Response(status=404)
        return Response("".join(f'@import "{step(int(number[1]))}.css";' for step in steps), type="text/css")

    return answer


def test_a_chain_of_style_sheets_has_a_limit(site):
    site.page("/", "<link rel=stylesheet href=0.css>")
    site.fallback = imports(lambda n: n + 1)
    assert "limit of 20" in finding(check(site.url()), "/21.css").message


def test_a_tree_of_style_sheets_counts_toward_max_pages(site):
    site.page("/", "<link rel=stylesheet href=1.css>")
    site.fallback = imports(lambda n: 2 * n, lambda n: 2 * n + 1)
    assert check(site.url(), max_pages=10).stopped.reason == "max-pages"
    assert len(site.requests) < 300


def test_a_chain_of_sitemap_indexes_has_a_limit(site):
    def index(request):
        following = site.url(f"/sitemap{len(site.requests)}.xml")
        body = f"<sitemapindex><sitemap><loc>{following}</loc></sitemap></sitemapindex>"
        return Response(body, type="text/xml") if "sitemap" in request.path else Response(status=404)

    site.pages("/")
    site.fallback = index
    assert list(faults(check(site.url(), sitemap=True)).values()) == ["unreadable"]


def test_a_crawl_delay_past_the_limit_is_refused_by_name(site):
    site.page("/robots.txt", "User-agent: *\nCrawl-delay: 86400", type="text/plain")
    assert "Crawl-delay" in check(site.url()).stopped.message


def test_too_many_headers_are_a_failure_of_that_link(site, other):
    site.page("/", links(other.url("/many"), other.url("/some")))
    other.page("/many", headers={f"X-{n}": "a" for n in range(1000)})
    other.page("/some", headers={f"X-{n}": "a" for n in range(200)} | {"Content-Length": "0" * 5000})
    assert faults(check(site.url()), other)["/many"] == "connection"


def test_a_resumed_run_asks_again_where_the_server_was_in_trouble(site):
    site.page("/", links("/down", "/stuck"))
    site.page("/down", status=503)
    site.page("/stuck", delay=30)
    assert "/down" in faults(check(site.url(), store="s.db", max_time=1.5), site)
    site.pages("/down", "/stuck")
    assert check(site.url(), store="s.db", resume=True).findings == []
