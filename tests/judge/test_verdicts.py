import pytest

from tests.helpers import check, faults, finding
from tests.loopback import Response, links


@pytest.mark.parametrize("status", [403, 451, 999])
def test_another_host_that_turns_crawlers_away_is_only_blocked(site, other, status):
    site.page("/", links(other.url("/theirs"), "/own"))
    other.page("/theirs", status=status)
    site.page("/own", status=status)
    assert sorted(faults(check(site.url())).values()) == ["blocked", "http-error"]


def test_accepted_statuses_work_and_are_not_tried_again(site):
    site.page("/", links("/403", "/500", "/503", "/504", "/404"))
    site.fallback = lambda request: Response(status=int(request.path[1:]) if request.path[1:].isdigit() else 404)
    assert list(faults(check(site.url(), accept=["403", "500-503"]), site)) == ["/404", "/504"]
    assert site.hits["/503"] == 1


def test_the_last_hop_decides_whose_server_it_is(site, other):
    site.page("/", links("/out", other.url("/back")))
    site.redirect("/out", other.url("/down"))
    other.redirect("/back", site.url("/down"))
    for server in (site, other):
        server.page("/down", status=500)
    report = check(site.url())
    assert (finding(report, "/out").severity, finding(report, "/back").severity) == ("warning", "error")


def test_the_page_that_a_site_gives_for_anything_is_a_soft_404(site):
    site.page("/", links("/real", "/gone", "/also%20gone?a=1"))
    site.page("/real", "<h1>Sorry</h1><p>Nothing was found in the sea.")
    site.fallback = lambda request: Response(
        f"<h1>Sorry</h1><p>Nothing was found at {request.path}.<!-- {len(site.requests)} -->"
    )
    assert faults(check(site.url()), site) == {"/gone": "soft-404", "/also%20gone?a=1": "soft-404"}


def test_a_fragment_of_a_download_is_not_looked_for(workspace):
    workspace.write({"a.md": "[a](manual.pdf#page=3)", "manual.pdf": bytes(33 << 20)})
    assert check(".").findings == []
