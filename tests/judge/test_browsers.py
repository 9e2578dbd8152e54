"""The verdict is what a reader's browser would show."""

import pytest

from tests.helpers import check, faults, finding
from tests.loopback import links

APP = '<div id="root"></div><script>start()</script>'
NEXT = r'<script>self.__next_f.push([1,"b:E{\"digest\":\"71\"}"])</script>'


def severities(report):
    return [(each.reason, each.severity) for each in report.findings]


@pytest.mark.parametrize("is_own", [True, False])
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('<script>$RX=function(){};$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;404")</script>', "not found"),
        ('<!--$!--><template data-dgst="NEXT_NOT_FOUND"></template>', "not found"),
        ('<script>$RX("B:0")</script>', "fails to make"),
        (NEXT + '<script>$RX("B:0","71")</script>', "fails to make"),
        (NEXT + '<script>$RX("B:0","5")</script>', None),
        ('<script>$RX("B:0","NEXT_REDIRECT;replace;/;307;")</script>', None),
        ('<script>$RX("B:0","BAILOUT_TO_CLIENT_SIDE_RENDERING")</script>', None),
        ('<script>a()</script><code>$RX("B:0","NEXT_NOT_FOUND")</code>', None),
    ],
)
def test_a_streamed_page_that_fails_after_its_status_is_a_warning(site, other, body, said, is_own):
    host = site if is_own else other
    site.page("/", links(host.url("/shop")))
    host.page("/shop", body)
    found = [(each.reason, each.severity, said in each.message) for each in check(site.url()).findings]
    assert found == ([("soft-404", "warning", True)] if said else [])


def test_a_start_page_that_fails_in_part_is_reported_and_read(site):
    site.page("/", '<script>$RX("B:0")</script>' + links("/gone"))
    assert faults(check(site.url()), site) == {"/": "soft-404", "/gone": "not-found"}


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/guide", f"<title>Teas</title><body><noscript>Turn scripts on</noscript>{APP}", "blocked"),
        ("/guide", "<app-root>Loading…</app-root><script src=main.js></script>", "blocked"),
        ("/guide", "<script>location.replace('/?' + location.pathname)</script>", "blocked"),
        ("/guide.pdf", APP, "not-found"),
        ("/guide", f"<title>Not found</title>{APP}", "not-found"),
        ("/guide", f'<html id="__next_error__">{APP}', "not-found"),
        ("/guide", f"<h1>Sorry</h1>{APP}", "not-found"),
        ("/guide", f"<img src=sorry.png>{APP}", "not-found"),
        ("/guide", "<script src=stats.js></script>", "not-found"),
    ],
)
def test_a_404_that_is_only_an_application_is_no_error(other, workspace, path, body, reason):
    other.page(path, body, status=404)
    workspace.write({"a.md": f"<{other.url(path)}>"})
    assert faults(check("."), other) == {path: reason}


def test_a_redirect_status_without_a_location_is_its_page_if_it_has_one(site):
    site.page("/", links("/gone", "/empty"), status=308)
    site.page("/empty", status=302)
    assert faults(check(site.url()), site) == {"/empty": "http-error", "/gone": "not-found"}


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("<h1>Help</h1><!--$!--><template></template><!--/$--><script></script>", "warning"),
        (APP, "warning"),
        (r'<p>Help<script>self.__next_f.push([1,"5:I[4,[],\"ClientPageRoot\"]"])</script>', "warning"),
        (f"<h1>Help</h1>{APP}", "error"),
    ],
)
def test_an_anchor_may_be_in_the_part_that_a_page_leaves_to_the_browser(site, body, severity):
    site.page("/", links("/help#faq"))
    site.page("/help", body)
    assert severities(check(site.url())) == [("missing-fragment", severity)]


@pytest.mark.parametrize(
    ("charset", "query"), [("iso-8859-1", "%E9%26%2333590%3B"), ("gbk", "%A8%A6%B2%E8"), ("utf-16", "%C3%A9%E8%8C%B6")]
)
def test_a_query_is_sent_in_its_pages_encoding_and_a_path_in_utf_8(site, charset, query):
    site.page("/", links("/é?q=é&#33590;#top").encode(charset), type=f"text/html; charset={charset}")
    assert list(faults(check(site.url()), site)) == [f"/%C3%A9?q={query}"]


def test_an_empty_source_and_a_missing_map_are_warnings_at_their_lines(workspace):
    fine = '<a href="">a</a><img src="" data-lazy-src=x><iframe src=""></iframe><template><img src=""></template>'
    lines = [fine, '<img src="">', "<img src=a.png usemap=#no>", "<img src=a.png usemap=#yes><a href=gone>x</a>"]
    workspace.write({"index.html": "\n".join([*lines, "<p>" * 2000, "<map name=yes></map>"]), "a.png": ""})
    report = check(".")
    found = {each.reason: (each.severity, each.occurrences[0].where) for each in report.findings}
    assert found == {
        "empty-link": ("warning", "index.html:2:11"),
        "missing-fragment": ("warning", "index.html:3:23"),
        "not-found": ("error", "index.html:4:36"),
    }


def test_a_resumed_run_knows_what_its_pages_showed(site):
    site.page("/", links("/app", "/shop", "/help#faq", "/?q=é").encode("latin-1"), type="text/html; charset=latin1")
    site.page("/app", APP, status=404)
    site.page("/shop", '<script>$RX("B:0")</script>' + links("/slow"))
    site.page("/help", APP)
    site.page("/slow", delay=30)
    check(site.url(), store="links.db", max_time=1)
    site.pages("/slow")
    site.requests.clear()
    report = check(site.url(), store="links.db", resume=True)
    assert [each.path for each in site.requests] == ["/slow"]
    assert faults(report, site) == {
        "/?q=%E9": "not-found",
        "/app": "blocked",
        "/help#faq": "missing-fragment",
        "/shop": "soft-404",
    }
    assert finding(report, "#faq").severity == "warning"
