import pytest

from linkcheck.judge.verdicts import Fault, fault_in
from linkcheck.model.doubts import OUR_SIDE
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.reasons import Reason, Severity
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


VERDICTS = {
    ("broken", "error", "error"): "not-found invalid-url redirect-loop wrong-redirect",
    ("broken", "error", "warning"): "missing-fragment http-error",
    ("broken", "warning", "warning"): "local-file undefined-reference not-a-link empty-link mistyped mixed-content "
    "removed-page missing-text",
    ("unreachable", "error", "error"): "dns tls refused",
    ("unreachable", "error", "warning"): "timeout connection",
    ("unverified", "error", "warning"): "unreadable",
    (
        "unverified",
        "warning",
        "warning",
    ): "blocked rate-limited server-error too-long outside-base needs-build soft-404",
    ("broken", "notice", "notice"): "package-readme",
    ("moved", "notice", "notice"): "permanent-redirect temporary-redirect archived",
}


@pytest.mark.parametrize("reason", Reason)
def test_each_reason_has_its_verdict_and_its_severity_on_the_site_and_elsewhere(reason):
    own, other = Fault(reason, "", own=True), Fault(reason, "", own=False)
    assert reason in VERDICTS[own.category, own.severity, other.severity].split()


def reasons_for(reply):
    """Return what a reply means on the own site, and on another host."""
    return tuple(fault and fault.reason for fault in (fault_in(reply, own, frozenset()) for own in (True, False)))


@pytest.mark.parametrize(
    ("statuses", "on_the_site", "elsewhere"),
    [
        ((None, 200, 204, 299), None, None),
        ((404, 410), "not-found", "not-found"),
        ((401,), "blocked", "blocked"),
        ((403, 451, 999), "http-error", "blocked"),
        ((407,), "connection", "connection"),
        ((408,), "timeout", "timeout"),
        ((429,), "rate-limited", "rate-limited"),
        ((500, 599), "http-error", "server-error"),
        ((300, 304, 400, 402, 405, 499, 600), "http-error", "http-error"),
    ],
)
def test_what_a_status_means(statuses, on_the_site, elsewhere):
    assert {reasons_for(Reply(status)) for status in statuses} == {(on_the_site, elsewhere)}


@pytest.mark.parametrize(
    ("status", "on_the_site"), [(200, "blocked"), (399, "blocked"), (400, "http-error"), (404, "not-found")]
)
def test_a_bot_challenge_blocks_but_does_not_excuse_the_own_sites_errors(status, on_the_site):
    assert reasons_for(Reply(status, challenged=True)) == (on_the_site, "blocked")


def test_a_wait_of_more_than_a_minute_is_a_rate_limit():
    assert reasons_for(Reply(503, retry_after=60)) == ("http-error", "server-error")
    assert reasons_for(Reply(503, retry_after=61)) == ("rate-limited", "rate-limited")


def test_a_last_hop_that_still_redirects_is_a_loop():
    assert reasons_for(Reply(302, location="https://site.test/")) == ("redirect-loop", "redirect-loop")


@pytest.mark.parametrize(
    ("end", "severity"),
    [
        (Failure(Reason.DNS, "No such name."), Severity.ERROR),
        (Failure(Reason.DNS, "The resolver failed.", doubts=(OUR_SIDE,)), Severity.WARNING),
        (Reply(408), Severity.ERROR),
        (Reply(407), Severity.WARNING),
    ],
)
def test_trouble_that_may_be_on_our_side_is_only_a_warning(end, severity):
    assert fault_in(end, True, frozenset()).severity is severity


@pytest.mark.parametrize(("status", "said"), [(199, False), (300, True), (399, True), (400, False)])
def test_a_redirect_without_a_location_is_said_to_lead_nowhere(status, said):
    fault = fault_in(Reply(status), True, frozenset())
    assert (fault.status, str(status) in fault.message, "nowhere" in fault.message) == (status, True, said)


@pytest.mark.parametrize(
    ("status", "line"), [(401, "401 Unauthorized"), (404, "404 Not Found"), (402, "402 Payment Required")]
)
def test_a_message_names_the_status(status, line):
    assert fault_in(Reply(status), True, frozenset()).message == f"The server answers {line}."
