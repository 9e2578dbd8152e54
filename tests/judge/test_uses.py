"""What a link deserves for the page that it is on, and for what it is used for."""

from pathlib import Path

import pytest

from tests.helpers import check, faults, finding, skips
from tests.imaginary import OTHER, SITE
from tests.loopback import links

PLAIN = "http://teapot.org/a"
SCRIPT = f'<script src="{PLAIN}"></script>'
LOCAL = "http://localhost:3000/a"


def faults_on(web, body, site=SITE, **settings):
    web.page(f"{site}/", body)
    return faults(check(site, **settings))


@pytest.mark.parametrize(
    ("element", "is_blocked"),
    [
        (SCRIPT, True),
        (f'<link rel="stylesheet" href="{PLAIN}">', True),
        (f'<iframe src="{PLAIN}"></iframe>', True),
        (f'<img src="{PLAIN}">', False),
        (f'<a href="{PLAIN}#part">', False),
    ],
)
@pytest.mark.parametrize("external", [True, False])
def test_an_https_page_cannot_load_code_or_a_frame_over_http(web, element, is_blocked, external):
    web.page(PLAIN, media_type="text/plain")
    assert faults_on(web, element, external=external) == ({PLAIN: "mixed-content"} if is_blocked else {})


def test_mixed_content_outweighs_a_move_but_not_a_dead_address(web):
    assert faults_on(web, SCRIPT) == {PLAIN: "not-found"}
    web.redirect(PLAIN, f"{OTHER}/a", 301)
    web.pages(f"{OTHER}/a")
    assert faults_on(web, SCRIPT) == {PLAIN: "mixed-content"}


@pytest.mark.parametrize(
    ("site", "body"),
    [
        pytest.param("http://kettle.org", SCRIPT, id="on an http page"),
        pytest.param(SITE, f'<script src="{OTHER}/a"></script>', id="over https"),
        pytest.param("https://localhost", f'<script src="{LOCAL}"></script>', id="from this machine"),
        pytest.param(SITE, '<script src="data:,1"></script>', id="not from the web"),
        pytest.param(
            SITE,
            f'<meta http-equiv="Content-Security-Policy" content="upgrade-insecure-requests">{SCRIPT}',
            id="upgraded by the page's policy",
        ),
    ],
)
@pytest.mark.parametrize("external", [True, False])
def test_what_browsers_do_load_is_not_mixed_content(web, site, body, external):
    web.pages(PLAIN, LOCAL, f"{OTHER}/a")
    assert faults_on(web, body, site, external=external) == {}


def test_a_folder_has_mixed_content_only_if_it_is_known_to_be_published_over_https(web, workspace):
    web.pages(PLAIN)
    workspace.write({"out/index.html": SCRIPT})
    assert faults(check("out")) == {}
    assert faults(check("out", site_url=SITE)) == {PLAIN: "mixed-content"}


@pytest.mark.parametrize("url", [LOCAL, "http://127.0.0.1/a", "http://[::1]/a"])
@pytest.mark.parametrize("allow_private", [True, False])
def test_a_public_sites_link_to_localhost_works_for_no_reader(web, url, allow_private):
    web.pages(url, f"{OTHER}/")
    assert faults_on(web, links(OTHER, url, "tel:1"), allow_private=allow_private) == {url: "local-file"}


def test_a_link_that_shows_its_local_address_is_an_instruction(web):
    web.pages(LOCAL)
    assert faults_on(web, f'<a href="{LOCAL}">Open LocalHost:3000</a>') == {}
    assert faults_on(web, f'<img src="{LOCAL}">') == {LOCAL: "local-file"}


def test_only_the_public_one_among_the_targets_may_not_link_to_localhost(web, workspace):
    preview = "http://localhost:8000/"
    for page in (f"{SITE}/", preview):
        web.page(page, links(LOCAL, preview))
    workspace.write({"a.md": f"[link]({LOCAL})", "out/index.html": links(LOCAL)})
    (found,) = check(SITE, preview, "a.md", "out", site_url=f"{SITE}/out/", allow_private=False).findings
    assert (found.url, [each.page for each in found.occurrences]) == (LOCAL, [f"{SITE}/"])


def test_a_sitemap_on_another_host_is_no_page_of_a_public_site(web):
    web.page(f"{SITE}/robots.txt", f"Sitemap: {OTHER}/map.xml", media_type="text/plain")
    web.page(f"{OTHER}/map.xml", f"<urlset><url><loc>{LOCAL}</loc></url></urlset>", media_type="text/xml")
    assert faults_on(web, "", sitemap=True) == {LOCAL: "not-found"}


@pytest.mark.parametrize("redirect", [None, 301, 302])
def test_an_image_that_answers_with_a_page_is_a_soft_404(web, redirect):
    web.pages(f"{OTHER}/a.png", f"{OTHER}/page")
    if redirect:
        web.redirect(f"{OTHER}/a.png", "/page", redirect)
    web.page(f"{SITE}/", f'<img src="{OTHER}/a.png">')
    found = finding(check(SITE), "a.png")
    assert (found.reason, found.severity, found.status) == ("soft-404", "warning", 200)


def test_an_image_is_otherwise_judged_by_its_address(web):
    web.page(f"{SITE}/a.png", media_type="image/png")
    web.page(f"{SITE}/a.svg", "<svg/>", media_type="image/svg+xml")
    web.redirect(f"{SITE}/old.png", "/a.png", 301)
    body = "".join(f'<img src="{each}">' for each in ("a.png", "a.svg", "old.png", "gone.png", " #top", "data:,"))
    assert faults_on(web, body) == {f"{SITE}/old.png": "permanent-redirect", f"{SITE}/gone.png": "not-found"}


def test_an_image_behind_a_login_or_an_accepted_refusal_is_not_taken_for_a_page(web):
    web.redirect(f"{SITE}/a.png", "/login")
    web.page(f"{SITE}/login", "<input type=password>")
    web.page(f"{SITE}/b.png", "<h1>Forbidden</h1>", status=403)
    assert faults_on(web, '<img src="a.png"><img src="b.png">', accept=[403]) == {f"{SITE}/a.png": "blocked"}


def test_a_shortlink_is_meant_to_redirect_but_must_work(web):
    web.redirect(f"{SITE}/?p=1", "/post", 301)
    web.pages(f"{SITE}/post")
    body = '<link rel="shortlink" href="/?p=1"><link rel="shortlink" href="/?p=2">'
    assert faults_on(web, body) == {f"{SITE}/?p=2": "not-found"}
    assert faults_on(web, links("/?p=1")) == {f"{SITE}/?p=1": "permanent-redirect"}


def test_a_link_that_leaves_the_base_path_is_requested_and_is_outside_base_if_it_cannot_be(web, workspace):
    workspace.write({"out/index.html": links("/works", "/gone", "/refused", "/write")})
    web.redirect(f"{SITE}/write", "mailto:me@kettle.org")
    web.pages(f"{SITE}/works")
    web.refuse(f"{SITE}/refused")
    report = check("out", site_url=f"{SITE}/project/")
    assert faults(report) == {f"{SITE}/gone": "not-found", f"{SITE}/refused": "outside-base"}


@pytest.mark.parametrize(
    ("site", "settings"), [(SITE, {"external": False}), ("https://10.0.0.1", {"allow_private": False})]
)
def test_a_link_that_leaves_the_base_path_unchecked_is_outside_base_unless_it_names_the_host(
    web, workspace, site, settings
):
    workspace.write({"out/index.html": links("/a", f"{site}/b", "//10.0.0.2/c", "/excluded")})
    report = check("out", site_url=f"{site}/project/", exclude=["excluded"], **settings)
    assert (faults(report), web.requested) == ({f"{site}/a": "outside-base"}, [])


def test_a_link_that_is_led_to_another_host_has_not_left_the_base_path(web, workspace):
    workspace.write({"out/index.html": links("away"), "out/_redirects": f"/project/away {OTHER}/a 301"})
    workspace.write({"out/based.html": f'<base href="{OTHER}">' + links("/a")})
    web.refuse(f"{OTHER}/a")
    assert faults(check("out", site_url=f"{SITE}/project/")) == {"out/away": "refused", f"{OTHER}/a": "refused"}


def test_a_base_path_may_be_known_without_a_host(workspace):
    workspace.commit({"_config.yml": "baseurl: /project", "Gemfile": "gem 'jekyll'", ".gitignore": "_site"})
    workspace.write({"_site/index.html": links("/a.html")})
    assert list(faults(check("_site")).values()) == ["outside-base"]


def test_a_symbolic_link_out_of_the_repository_is_skipped(workspace, tmp_path):
    Path("outside").symlink_to(tmp_path)
    workspace.commit({"a.md": "[a](outside)"})
    report = check(".")
    assert (faults(report), skips(report)) == ({}, {"outside": "outside-root"})


def test_a_link_that_climbs_out_of_the_repository_must_reach_a_page_of_githubs(workspace):
    workspace.commit({"a.md": "[a](../../issues) [b](../../nothing) [c](gone.md)"})
    report = check(".")
    assert {each.occurrences[0].href: (each.reason, each.severity) for each in report.findings} == {
        "../../nothing": ("not-found", "warning"),
        "gone.md": ("not-found", "error"),
    }
    assert list(skips(report).values()) == ["outside-root"]


def test_what_may_be_a_placeholder_is_only_a_notice(web, workspace):
    template = "[a](link-to-your-logs) <https://example.com/>"
    prose = f"Open http://teapot.org:port/ or [this](http://host:port/a) or {OTHER}/gone"
    workspace.commit({".github/ISSUE_TEMPLATE/bug.md": template, "a.md": prose})
    report = check(".")
    assert {each.occurrences[0].href: each.severity for each in report.findings} == {
        "link-to-your-logs": "notice",
        "http://teapot.org:port/": "notice",
        "http://host:port/a": "error",
        f"{OTHER}/gone": "error",
    }


def test_only_an_icon_of_the_page_itself_may_come_from_its_scripts(web):
    web.page(f"{SITE}/icons.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>', media_type="image/svg+xml")
    web.page(f"{SITE}/", '<script></script><a href="#pot">a</a><svg><use href="icons.svg#cup"/></svg>')
    found = {each.url: each.severity for each in check(SITE).findings}
    assert found == {f"{SITE}/#pot": "error", f"{SITE}/icons.svg#cup": "error"}


@pytest.mark.parametrize(("canonical", "body"), [("/teas", "<p id=green>"), ("/cups", "")])
def test_a_missing_anchor_is_named_by_its_own_url_unless_the_same_page_lacks_it_too(web, canonical, body):
    web.page(f"{SITE}/teas?sort=name", f'<link rel="canonical" href="{canonical}">')
    web.page(SITE + canonical, body)
    assert faults_on(web, links("/teas?sort=name#green", canonical)) == {
        f"{SITE}/teas?sort=name#green": "missing-fragment"
    }


def test_a_built_page_that_cannot_be_read_is_reported_although_nothing_links_to_it(workspace):
    workspace.write({"out/index.html": "", "out/a.html": b"\0\0\0\0\1"})
    assert faults(check("out")) == {"out/a.html": "unreadable"}


def test_a_start_page_that_fails_after_its_status_is_reported(web):
    body = '<!--$!--><template data-dgst="NEXT_HTTP_ERROR_FALLBACK;404"></template><!--/$--><script></script>'
    assert faults_on(web, body) == {f"{SITE}/": "soft-404"}
