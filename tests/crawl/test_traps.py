import pytest

from tests.helpers import check, faults
from tests.loopback import Response, links


def calendar(site, head="", **response):
    def month(request):
        if "?" not in request.path:
            return Response(status=404)
        number = int(request.path.partition("?")[2])
        return Response(f"{head}<p>{number}" + links(*(f"/events?{number + step}" for step in (-1, 1, 12))), **response)

    site.page("/", links("/events?0"))
    site.fallback = month


@pytest.mark.parametrize(
    "disowning",
    [
        {"head": '<meta name=ROBOTS content="noindex">'},
        {"head": '<link rel=canonical href="/">'},
        {"headers": {"X-Robots-Tag": "nofollow"}},
    ],
)
def test_pages_that_disown_themselves_are_read_only_so_far_and_always_the_same_ones(site, disowning):
    calendar(site, **disowning)
    first, second = (check(site.url()) for _ in range(2))
    assert (first.complete, first.summary.pages, first.skipped) == (True, 51, second.skipped)
    assert {each.reason for each in first.skipped} == {"trap"}


def test_a_link_into_the_trap_from_an_ordinary_page_is_checked(site):
    calendar(site, "<meta name=robots content=noindex>")
    site.page("/", links("/events?0", "/late"))
    site.page("/late", links(*(f"/events?{n}" for n in range(100, 200))), delay=0.3)
    site.page("/events?199", status=404)
    assert faults(check(site.url()), site) == {"/events?199": "not-found"}


def test_real_pages_that_differ_by_their_query_are_all_read(site):
    site.page("/", links("/p?0"))
    for number in range(80):
        site.page(f"/p?{number}", f'<link rel=canonical href="/p?{number}">' + links(f"/p?{number + 1}"))
    assert faults(check(site.url()), site) == {"/p?80": "not-found"}


def test_include_lets_a_trap_through_and_a_stopped_crawl_names_it(site):
    calendar(site, "<meta name=robots content=noindex>")
    stopped = check(site.url(), include=["events"], max_pages=70).stopped
    assert r"--exclude-page '/events\?'" in stopped.message


def test_an_excluded_page_is_checked_and_counted_and_not_read(site):
    site.page("/", links("/edit?a#x", "/edit?b"))
    site.page("/edit?a", links("/never"))
    report = check(site.url(), exclude_page=["edit"])
    assert (faults(report, site), report.summary.unread) == (
        {"/edit?a#x": "missing-fragment", "/edit?b": "not-found"},
        1,
    )


def test_robots_rules_for_a_crawler_whose_name_begins_ours_are_not_ours(site):
    site.page("/robots.txt", "User-agent: Link\nDisallow: /", type="text/plain")
    site.pages("/")
    assert check(site.url()).complete


def test_a_mark_that_the_start_page_has_too_disowns_nothing(site):
    for number in range(60):
        following = links(f"/?page={number + 1}")
        site.page(f"/?page={number}" if number else "/", following, headers={"X-Robots-Tag": "noindex"})
    assert faults(check(site.url()), site) == {"/?page=60": "not-found"}
