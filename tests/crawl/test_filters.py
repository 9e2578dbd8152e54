import itertools
import re

import pytest

from tests.helpers import check, faults
from tests.loopback import links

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
