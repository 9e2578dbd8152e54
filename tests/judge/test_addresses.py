"""What an address deserves for where it leads."""

import pytest

from tests.helpers import check, faults, finding, skips
from tests.imaginary import OTHER, SITE, answer
from tests.loopback import links

LOGIN_FORM = "<input type=password>"


def verdict_on(web, url, **settings):
    """Link to an address from the site. Return the reason and the status of its finding, if it has one."""
    web.page(f"{SITE}/", links(url))
    return next(((each.reason, each.status) for each in check(SITE, **settings).findings), None)


@pytest.mark.parametrize(
    ("href", "reason", "severity"),
    [
        ("http://[", "invalid-url", "error"),
        ("file:///home/me/a.html", "local-file", "warning"),
        ("htps://teapot.org/", "mistyped", "warning"),
        pytest.param("/" + "a" * 8192, "too-long", "warning", id="too long"),
    ],
)
def test_some_addresses_are_judged_without_a_request(web, href, reason, severity):
    web.page(f"{SITE}/", links(href))
    (found,) = check(SITE).findings
    assert (found.reason, found.severity, found.status) == (reason, severity, None)


def test_cloudflares_hidden_email_links_are_skipped_as_mailto_is(web):
    web.page(f"{SITE}/", links("/cdn-cgi/l/email-protection#0a1b2c", "mailto:me@kettle.org"))
    report = check(SITE)
    assert (report.findings, list(skips(report).values())) == ([], ["scheme", "scheme"])


@pytest.mark.parametrize(("status", "is_permanent"), [(301, True), (308, True), (302, False), (307, False)])
def test_only_a_permanent_redirect_is_a_notice(web, status, is_permanent):
    web.redirect(f"{OTHER}/old", "/new", status)
    web.pages(f"{OTHER}/new")
    assert verdict_on(web, f"{OTHER}/old") == (("permanent-redirect", 200) if is_permanent else None)
    assert verdict_on(web, f"{OTHER}/old", accept=[status]) is None


def test_a_move_is_followed_only_as_far_as_it_is_permanent(web):
    for start, end, status in [("a", "b", 301), ("b", "c", 308), ("c", "d", 302), ("d", "e", 301)]:
        web.redirect(f"{OTHER}/{start}", end, status)
    web.pages(f"{OTHER}/e")
    web.page(f"{SITE}/", links(f"{OTHER}/a", f"{OTHER}/c"))
    (found,) = check(SITE).findings
    assert found.occurrences[0].suggestion == f"{OTHER}/c"
    assert f"(301) to {OTHER}/c" in found.message


def test_a_move_ends_at_an_accepted_status_that_leads_nowhere(web):
    web.redirect(f"{OTHER}/a", "/b", 308)
    web.page(f"{OTHER}/b", status=301)
    assert verdict_on(web, f"{OTHER}/a", accept=[301]) == ("permanent-redirect", 301)


def test_the_last_hop_decides_the_verdict_and_the_status(web):
    web.redirect(f"{OTHER}/a", "/b", 301)
    web.redirect(f"{OTHER}/b", "/c", 307)
    assert verdict_on(web, f"{OTHER}/a") == ("not-found", 404)
    web.refuse(f"{OTHER}/c")
    assert verdict_on(web, f"{OTHER}/a") == ("refused", 307)
    web.redirect(f"{OTHER}/c", "http://[", 303)
    assert verdict_on(web, f"{OTHER}/a") == ("invalid-url", 303)


def test_a_link_that_comes_back_to_the_site_is_judged_as_the_own_site(web):
    web.redirect(f"{OTHER}/back", f"{SITE}/closed")
    web.page(f"{SITE}/closed", status=403)
    assert verdict_on(web, f"{OTHER}/back") == ("http-error", 403)


def test_a_redirect_to_what_is_not_checked_is_skipped(web):
    web.page(f"{SITE}/", links("/write"))
    web.redirect(f"{SITE}/write", "mailto:me@kettle.org", 301)
    report = check(SITE)
    assert (faults(report), skips(report)) == ({}, {f"{SITE}/write": "scheme"})


def test_a_dead_target_is_judged_as_the_own_site(web):
    web.page(f"{OTHER}/", status=403)
    (found,) = check(OTHER).findings
    assert (found.reason, found.severity) == ("http-error", "error")


@pytest.mark.parametrize(("path", "expected"), [("/report", ("blocked", 200)), ("/sign-in", None)])
def test_a_link_that_is_sent_to_log_in_is_blocked_unless_that_is_its_purpose(web, path, expected):
    web.redirect(OTHER + path, "/next")
    web.redirect(f"{OTHER}/next", "/login")
    web.page(f"{OTHER}/login", LOGIN_FORM)
    assert verdict_on(web, OTHER + path) == expected


def test_a_link_to_a_login_page_may_take_a_round_trip(web):
    web.redirect("https://sso.teapot.org/start", "/cookie")
    web.redirect("https://sso.teapot.org/cookie", "/start/")
    web.page("https://sso.teapot.org/start/", LOGIN_FORM)
    assert verdict_on(web, "https://sso.teapot.org/start") is None


@pytest.mark.parametrize(
    ("url", "expected"), [(f"{OTHER}/", ("soft-404", 403)), ("https://sedo.com/", ("blocked", 403))]
)
def test_a_link_that_is_sent_to_a_seller_of_domains_is_gone_unless_it_named_the_seller(web, url, expected):
    web.redirect(url, "https://www.hugedomains.com/buy")
    web.page("https://www.hugedomains.com/buy", status=403)
    assert verdict_on(web, url) == expected


@pytest.mark.parametrize(
    ("url", "landing"),
    [
        (f"{OTHER}/blog/post", "/"),
        (f"{OTHER}/blog/post", "/en-us/Index.html"),
        (f"{OTHER}/how-to-brew", "/"),
        (f"{OTHER}/manual.pdf", "/?from=old"),
        (f"{OTHER}/urn/brewing", "https://urn.org/"),
    ],
)
def test_a_deep_link_that_lands_on_a_home_page_is_a_soft_404(web, url, landing):
    web.redirect(url, "/on/the/way", 301)
    web.redirect(f"{OTHER}/on/the/way", landing)
    web.pages(OTHER + landing if landing.startswith("/") else landing)
    assert verdict_on(web, url) == ("soft-404", 200)


@pytest.mark.parametrize(
    ("url", "landing"),
    [
        pytest.param(f"{OTHER}/about-us", f"{OTHER}/", id="not deep"),
        pytest.param(f"{OTHER}/en/index.html", f"{OTHER}/", id="a home page itself"),
        pytest.param(f"{OTHER}/blog/post", f"{OTHER}/post", id="not to a home page"),
        pytest.param(f"{OTHER}/blog/post", f"{OTHER}/#post", id="to a part of the home page"),
        pytest.param(f"{OTHER}/blog/post", f"{OTHER}/?p=POST", id="named in the query"),
        pytest.param(f"{OTHER}/all/projects/Tea_Urn.html", "https://tea-urn.org/", id="to a home of its own"),
        pytest.param(f"{OTHER}/account/logout", f"{OTHER}/", id="an action"),
        pytest.param("https://doi.org/10.1000/182", f"{OTHER}/", id="a shortener"),
    ],
)
def test_other_redirects_to_a_home_page_are_fine(web, url, landing):
    web.redirect(url, landing)
    web.pages(landing.partition("#")[0])
    assert verdict_on(web, url) is None


@pytest.mark.parametrize("home", ["/", f"{OTHER}/"])
def test_a_folders_own_rule_may_send_a_deep_link_home(web, workspace, home):
    web.pages(f"{OTHER}/")
    workspace.write({"out/index.html": links("/blog/post"), "out/_redirects": f"/blog/post {home} 301"})
    assert check("out").findings == []


def test_landing_where_the_site_sends_what_cannot_exist_is_a_soft_404(web):
    web.fallback = lambda url: answer(status=302, headers={"Location": "/sorry/?from=x"})
    web.page(f"{SITE}/robots.txt", status=404)
    web.page(f"{SITE}/", links("/gone", "/sorry", "/sorry/", "/index.html", "/moved", f"{OTHER}/in"))
    web.redirect(f"{OTHER}/in", f"{SITE}/sorry/?from=x")
    web.redirect(f"{SITE}/moved", "/new")
    web.pages(f"{SITE}/sorry/?from=x", f"{SITE}/new")
    assert [(each.url, each.reason, each.status) for each in check(SITE).findings] == [
        (f"{SITE}/gone", "soft-404", 200)
    ]


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("/me/private", 404, "blocked"),
        ("/orgs/me/projects/1", 404, "blocked"),
        ("/them/project/stargazers", 404, "blocked"),
        ("/them/project/watchers", 404, "blocked"),
        ("/them/project", 404, "not-found"),
        ("/me/private", 410, "not-found"),
    ],
)
def test_a_404_from_github_may_only_mean_that_one_must_sign_in(web, workspace, path, status, reason):
    workspace.commit({"a.md": f"<https://github.com{path}> <{OTHER}/short>"})
    workspace.git("remote", "add", "origin", "https://github.com/me/project.git")
    web.redirect(f"{OTHER}/short", f"https://github.com{path}")
    web.page(f"https://github.com{path}", status=status)
    report = check(".")
    assert [(each.reason, each.status) for each in (finding(report, path), finding(report, "/short"))] == [
        (reason, status)
    ] * 2


def test_a_404_inside_a_public_repository_of_the_same_owner_is_an_error(web, workspace):
    workspace.commit({"a.md": " ".join(f"<https://github.com/me/{name}/wiki/Gone>" for name in ("open", "secret"))})
    workspace.git("remote", "add", "origin", "https://github.com/me/project.git")
    web.pages("https://github.com/me/open")
    assert [each.reason for each in check(".").findings] == ["not-found", "blocked"]


def test_a_short_link_may_lead_to_a_home_page(web):
    web.redirect("https://bit.ly/tea-and-cake", f"{OTHER}/")
    web.pages(f"{OTHER}/")
    assert verdict_on(web, "https://bit.ly/tea-and-cake") is None


def test_a_page_that_is_in_doubt_keeps_that_verdict_whatever_anchor_a_link_names(web):
    web.redirect(f"{SITE}/teas/green/sencha", "/")
    assert verdict_on(web, "/teas/green/sencha#water") == ("soft-404", 200)


def test_an_accepted_404_passes_even_if_it_is_an_applications_shell(web):
    web.page(f"{OTHER}/app", '<div id="root"></div><script src="/app.js"></script>', status=404)
    assert verdict_on(web, f"{OTHER}/app") == ("blocked", 404)
    assert verdict_on(web, f"{OTHER}/app", accept=[404]) is None


@pytest.mark.parametrize(("is_named", "status", "is_reported"), [(True, 404, True), (False, 404, False)])
def test_a_missing_sitemap_is_reported_only_if_robots_txt_names_it(web, is_named, status, is_reported):
    web.page(f"{SITE}/")
    web.page(f"{SITE}/robots.txt", f"Sitemap: {SITE}/sitemap.xml" if is_named else "", media_type="text/plain")
    web.page(f"{SITE}/sitemap.xml", status=status)
    assert (f"{SITE}/sitemap.xml" in faults(check(SITE, sitemap=True))) is is_reported


def test_a_sitemap_in_the_usual_place_is_reported_if_it_cannot_be_fetched(web):
    web.page(f"{SITE}/")
    web.refuse(f"{SITE}/sitemap.xml")
    assert faults(check(SITE, sitemap=True)) == {f"{SITE}/sitemap.xml": "refused"}


def test_a_documents_link_that_acts_is_skipped_only_where_credentials_would_go(web, workspace):
    acting = '<a data-method="delete" href="{}/pot">a</a>'
    workspace.write({"a.md": f"{acting.format(OTHER)} {acting.format(SITE)} <{OTHER}/cup>"})
    report = check("a.md", header=["teapot.org=Authorization: Bearer 7c41e9b2d3"])
    assert (skips(report), set(faults(report))) == ({f"{OTHER}/pot": "action"}, {f"{SITE}/pot", f"{OTHER}/cup"})
