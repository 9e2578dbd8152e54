"""A logged-in crawl changes nothing, and notices when it is no longer logged in."""

import pytest

from linkcheck.model.actions import looks_like_an_action
from tests.helpers import check, faults, needs_browser, skips
from tests.loopback import Response, links

COOKIE = ["Cookie: session=0123456789abcdef"]
LOGIN_FORM = "<form method=post><input name=user><input name=pwd type='password'></form>"


@pytest.mark.parametrize(
    "address",
    [
        "/wp-login.php?action=logout",
        "/users/sign_out",
        "/index.php?title=Special:UserLogout",
        "/post.php?action=trash",
        "/comment.php?action=deletecomment",
        "/comments/7/unapprove",
        "/plugins.php?action=deactivate",
        "/api/removeUser",
        "/wp-admin/post-new.php",
        "/doku.php?id=start&do=edit",
        "/options/7/CANCEL",
        "/keys/%72evoke",
        "/edit.php?_wpnonce=5034594a07",
        "/mod.php?id=1&sesskey=abc",
        "/go?authenticity_token=abc",
        "/index.php?task=x&0123456789abcdef0123456789abcdef=1",
    ],
)
def test_an_action_is_known_by_a_word_or_a_token(address):
    path, mark, query = address.partition("?")
    assert looks_like_an_action(path, mark + query)


@pytest.mark.parametrize(
    "address", ["/cancellation-policy", "/deleted-items", "/model", "/urban", "/token", "/?q=token"]
)
def test_a_word_that_only_resembles_one_is_no_action(address):
    path, mark, query = address.partition("?")
    assert not looks_like_an_action(path, mark + query)


def test_actions_are_not_requested_even_through_a_redirect(site):
    marked = '<a href="/a" data-method="post">a</a><a href="/b" onclick="return confirm(1)">b</a>'
    site.page("/", marked + links("/delete", "/out", "/gone"))
    site.redirect("/out", "/logout")
    report = check(site.url(), header=COOKIE)
    assert skips(report, site) == dict.fromkeys(("/a", "/b", "/delete", "/out"), "action")
    assert faults(report, site) == {"/gone": "not-found"}
    assert not {"/a", "/b", "/delete", "/logout"} & set(site.hits)


def test_a_password_in_the_target_is_a_credential_too(site):
    site.page("/", links("/delete"))
    assert skips(check(site.url().replace("//", "//me:secret@")), site) == {"/delete": "action"}


def test_a_request_without_credentials_cannot_act(site, other):
    site.page("/", links(other.url("/delete")) + '<a href="/a" data-method="post">a</a>')
    assert faults(check(site.url(), header=COOKIE), other) == {"/delete": "not-found"}
    assert site.url("/a") in faults(check(site.url()))


def test_the_target_itself_is_requested_whatever_it_is_called(site):
    site.pages("/docs/delete")
    assert check(site.url("/docs/delete"), header=COOKIE).complete


def test_include_lifts_the_guard_unless_a_config_file_gives_it(site, workspace, cli):
    site.page("/", links("/docs/delete", "/docs/hidden"))
    workspace.write({"linkcheck.toml": "include = ['/docs/']\nexclude = ['hidden']"})
    cli(site.url(), "--header", *COOKIE)
    assert (site.hits["/docs/delete"], site.hits["/docs/hidden"]) == (0, 1)
    cli(site.url(), "--header", *COOKIE, "--include", "delete")
    assert (site.hits["/docs/delete"], site.hits["/docs/hidden"]) == (1, 1)


def test_advice_that_widens_a_logged_in_crawl_names_the_risk(site):
    site.page("/robots.txt", "User-agent: *\nDisallow: /", type="text/plain")
    assert "read-only account" in check(site.url(), header=COOKIE).stopped.message
    assert "read-only account" not in check(site.url()).stopped.message


def test_a_start_url_that_leads_to_a_login_page_fails(site, other):
    site.redirect("/admin/", other.url("/sso/start"))
    other.page("/sso/start", LOGIN_FORM)
    report = check(site.url("/admin/"), header=COOKIE)
    assert (report.exit_code(), "login page" in report.stopped.message) == (3, True)


def test_a_link_that_is_sent_to_log_in_is_blocked_and_a_link_to_log_in_is_not(site):
    site.page("/", links("/report", "/sign-in", "/help", "/account"))
    site.page("/login/", LOGIN_FORM)
    site.redirect("/report", "/login/")
    site.redirect("/sign-in", "/login/")
    site.redirect("/help", "/docs/login")
    site.pages("/docs/login")
    site.redirect("/account", "/profile")
    site.page("/profile", LOGIN_FORM)
    assert faults(check(site.url()), site) == {"/report": "blocked"}


def test_a_login_form_in_place_of_the_start_page_fails_only_with_a_cookie(site, other):
    site.page("/", LOGIN_FORM)
    other.redirect("/", site.url())
    for start in (site, other):
        report = check(start.url(), header=COOKIE)
        assert (report.exit_code(), "password field" in report.stopped.message) == (3, True)
    assert check(site.url()).exit_code() == check(site.url(), header=["X-Preview: 1"]).exit_code() == 0


def test_a_password_field_that_is_not_shown_or_is_on_another_page_is_no_expired_cookie(site):
    unshown = f"<!-- {LOGIN_FORM} --><template>{LOGIN_FORM}</template><script>`{LOGIN_FORM}`</script>"
    site.page("/", unshown + links("/profile"))
    site.page("/profile", LOGIN_FORM)
    report = check(site.url(), header=COOKIE)
    assert (report.exit_code(), report.findings) == (0, [])


@needs_browser
def test_a_login_form_that_a_script_draws_counts_too(site):
    site.page("/", f"<body><script>document.body.innerHTML = `{LOGIN_FORM}`</script>")
    assert "password field" in check(site.url(), header=COOKIE, render=True).stopped.message


@pytest.mark.parametrize(
    "address",
    ["/?add-to-cart=3", "/?mark=topics", "/?action=quicklink", "/mod/wiki/edit.php", "/blog/wp-admin/", "/de/admin/"],
)
def test_the_actions_and_admin_areas_of_known_applications_are_skipped(site, address):
    site.page("/", links(address, "/wp-admin/logo.png", "/docs/admin/"))
    assert skips(check(site.url(), header=COOKIE), site) == {address: "action"}


def test_a_target_in_an_admin_area_opens_it(site):
    site.page("/admin/", links("/admin/gone"))
    assert faults(check(site.url("/admin/"), header=COOKIE), site) == {"/admin/gone": "not-found"}


def test_a_standard_header_is_no_login_and_a_token_in_the_target_is_one(site):
    for path in ("/", "/?token=0a1b2c3d4e"):
        site.page(path, links("/delete"))
    assert skips(check(site.url(), header=["accept-language: de", "Referer: https://a.test/"])) == {}
    assert skips(check(site.url("/?token=0a1b2c3d4e")), site) == {"/delete": "action"}


@pytest.mark.parametrize(
    "afterwards",
    [
        Response(LOGIN_FORM),
        Response("Welcome, guest"),
        Response(status=401),
        Response(status=302, headers={"Location": "/login"}),
    ],
)
def test_a_login_that_is_lost_on_the_way_fails_and_leaves_nothing_to_resume(site, afterwards):
    site.routes["/"] = lambda request: afterwards if site.hits["/a"] == 1 else Response(links("/a", "/logout"))
    site.page("/login", LOGIN_FORM)
    site.page("/a")
    report = check(site.url(), header=COOKIE, store="links.db")
    assert (report.exit_code(), "lost during the crawl" in report.stopped.message) == (3, True)
    site.page("/", links("/a"))
    assert check(site.url(), header=COOKIE, store="links.db", resume=True).complete
    assert site.hits["/a"] == 2
