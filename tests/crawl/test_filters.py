import itertools
import re

import pytest

from tests.helpers import check, faults
from tests.loopback import Response, links

VALUES = "abcde"


def test_a_list_with_filters_ends_and_each_value_is_read(site):
    for state in itertools.product(VALUES, repeat=4):
        menus = ((*state[:at], value, *state[at + 1 :]) for at in range(4) for value in VALUES)
        address = "/issues?w={}&x={}&y={}&z={}".format
        login = "/login?back=" + address(*state).replace("&", "%26")
        only_here = ["/gone"] if state[3] == "e" else []
        site.page(address(*state), links(*(address(*each).replace("&", "&amp;") for each in menus), login, *only_here))
        site.page(login)
    site.page("/", links("/issues?w=a&amp;x=a&amp;y=a&amp;z=a"))
    report = check(site.url())
    assert (report.complete, faults(report, site)) == (True, {"/gone": "not-found"})
    assert sum(each.path.startswith("/issues") for each in site.requests) < 200


def test_pages_that_differ_by_three_parameters_and_lead_on_are_all_read(site):
    addresses = ["/item?x={}&y={}&z={}".format(*each) for each in itertools.product(VALUES, repeat=3)]
    site.page("/", links(*(each.replace("&", "&amp;") for each in addresses)))
    for number, address in enumerate(addresses):
        site.page(address, links(f"/gone-{number}"))
    assert check(site.url()).summary.errors == len(addresses)


@pytest.mark.parametrize(
    ("article", "tool"),
    [
        ("/index.php/{}", "/index.php/Special:WhatLinksHere/{}"),
        ("/index.php/{}", "/index.php?title={}&action=history"),
        ("/doku.php?id={}", "/doku.php?id={}&do=revisions"),
    ],
)
def test_the_advice_of_a_stopped_crawl_spares_the_articles(site, article, tool):
    articles, tools = ([each.format(name) for name in range(20)] for each in (article, tool))
    for path in articles + tools:
        site.page(path, links(*(each.replace("&", "&amp;") for each in articles + tools)))
    site.redirect("/", articles[0])
    message = check(site.url(), max_pages=3).stopped.message
    pattern = re.search("--exclude-page '(.*)'", message)[1]
    assert [each for each in articles + tools if re.search(pattern, site.url(each))] == tools


def views(site, parameter, export):
    site.page("/", links(*(f"/teas?{parameter}={number}" for number in range(30))))
    for number in range(30):
        site.page(f"/teas?{parameter}={number}", links(f"/teas.csv?{parameter}={number}&amp;size=max"))
        site.page(f"/teas.csv?{parameter}={number}&size=max", **export(number))


@pytest.mark.parametrize("limits", [{}, {"depth": 2}])
def test_the_exports_of_a_lists_views_are_sampled(site, limits):
    views(site, "sort", lambda number: {"type": "text/csv"})
    report = check(site.url(), **limits)
    assert ([each.reason for each in report.skipped], report.summary.unread) == (["trap"] * 20, 0)


@pytest.mark.parametrize(
    ("parameter", "export"),
    [
        ("id", lambda number: {"type": "text/csv"}),
        ("sort", lambda number: {"type": "text/html"}),
        ("sort", lambda number: {"type": "text/csv", "status": 404 if number == 1 else 200}),
    ],
)
def test_no_sample_speaks_for_downloads_by_id_for_pages_or_for_answers_that_differ(site, parameter, export):
    views(site, parameter, export)
    assert check(site.url()).skipped == []


def test_an_export_that_an_ordinary_page_links_to_is_checked(site):
    views(site, "sort", lambda number: {"type": "text/csv", "status": 404 if number == 9 else 200})
    site.page("/teas?sort=0", links("/late"))
    site.page("/late", links("/later"))
    site.page("/later", links("/teas.csv?sort=9&amp;size=max"))
    assert faults(check(site.url(), depth=5), site) == {"/teas.csv?sort=9&size=max": "not-found"}


def test_each_order_of_each_filter_is_not_read(site):
    addresses = [f"/teas?kind={kind}&sort={column}" for kind in range(15) for column in range(15)]
    for address in ("/", *addresses):
        site.page(address, links(*(each.replace("&", "&amp;") for each in addresses), f"/sql?q=order+by+{address[-1]}"))
    site.fallback = lambda request: Response("<p>Rows", 200 if "/sql" in request.path else 404)
    assert check(site.url()).summary.pages < 100
