"""Links that act without saying so are known by sending their visitor back."""

import pytest

from tests.helpers import check, faults, skips
from tests.loopback import links

COOKIE = ["Cookie: session=0123456789abcdef"]
NAMES = ["assam", "bancha", "ceylon", "darjeeling", "earl-grey", "fujian"]


def shop(site, pattern, status=302, back="/item/{name}/"):
    actions = [pattern.format(name=name, number=number) for number, name in enumerate(NAMES)]
    site.page("/", links(*(f"/item/{name}/" for name in NAMES)))
    for name, action in zip(NAMES, actions, strict=True):
        site.page(f"/item/{name}/", links(action, f"/item/{name}/reviews"))
        site.page(f"/item/{name}/?done=1")
        site.page(f"/item/{name}/reviews")
        site.redirect(action, back.format(name=name), status)
    return actions


@pytest.mark.parametrize(
    ("pattern", "requests"),
    [
        ("/lists/birthday/add/{number}/", 1),
        ("/lists/{name}/add/7/", 2),
        ("/item/{name}/star", 1),
        ("/?like={number}", 1),
        ("/star/{name}", 2),
    ],
)
@pytest.mark.parametrize("limits", [{}, {"depth": 5}])
def test_the_first_of_a_shape_is_named_and_its_like_are_skipped(site, pattern, requests, limits):
    actions = shop(site, pattern)
    report = check(site.url(), header=COOKIE, **limits)
    requested = [each for each in actions if site.hits[each]]
    assert len(requested) == requests
    assert skips(report, site) == dict.fromkeys(set(actions) - set(requested), "action")
    assert report.hints[0].startswith(f"{site.url(requested[0])} may have changed something")
    assert all(site.hits[f"/item/{name}/reviews"] for name in NAMES)


def test_the_way_back_may_have_a_query(site):
    actions = shop(site, "/add/{number}", back="/item/{name}/?done=1")
    assert list(skips(check(site.url(), header=COOKIE), site)) == actions[1:]


def test_keys_are_alike_whether_or_not_they_have_digits(site):
    moves = ["/my/lists/a1/lines/1/move-to/qwerty/", "/my/lists/qwerty/lines/2/move-to/a1/"]
    site.page("/", links(*moves))
    for each in moves:
        site.redirect(each, "/")
    assert skips(check(site.url(), header=COOKIE), site) == {moves[1]: "action"}


@pytest.mark.parametrize(("header", "status"), [(COOKIE, 301), ([], 302), (["Accept-Language: de"], 302)])
def test_a_permanent_redirect_or_a_guests_request_is_no_action(site, header, status):
    shop(site, "/?p={number}", status)
    report = check(site.url(), header=header)
    assert (report.skipped, report.hints) == ([], [])


def test_a_menus_link_that_leads_deeper_is_no_action(site):
    for path in ("/", "/account/profile/"):
        site.page(path, links("/account/profile/", "/more"))
    site.page("/more", links("/account/"))
    site.page("/account/profile/", links("/account/"))
    site.redirect("/account/", "/account/profile/")
    assert check(site.url(), header=COOKIE).hints == []


def test_one_withdrawn_product_does_not_hide_the_others(site):
    site.page("/", links("/p/1", "/p/2"))
    site.page("/p/1", links("/p/3"))
    site.redirect("/p/2", "/")
    site.page("/p/3", links("/p/4"))
    assert faults(check(site.url(), header=COOKIE), site) == {"/p/4": "not-found"}
