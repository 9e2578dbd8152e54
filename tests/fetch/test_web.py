import gzip
import itertools
import json
import os
import random
import ssl
import subprocess
import zlib

import brotli
import pytest
import trustme

from tests.helpers import COMMAND, check, faults, finding, skips
from tests.loopback import DROP, Response, links


@pytest.mark.parametrize(
    ("status", "on_the_site", "elsewhere"),
    [
        (301, ("http-error", "error"), ("http-error", "warning")),
        (400, ("http-error", "error"), ("http-error", "warning")),
        (401, ("blocked", "warning"), ("blocked", "warning")),
        (403, ("http-error", "error"), ("blocked", "warning")),
        (408, ("timeout", "error"), ("timeout", "warning")),
        (410, ("not-found", "error"), ("not-found", "error")),
        (429, ("rate-limited", "warning"), ("rate-limited", "warning")),
        (503, ("http-error", "error"), ("server-error", "warning")),
        (DROP, ("connection", "error"), ("connection", "warning")),
    ],
)
def test_the_verdict_depends_on_whose_server_it_is(site, other, status, on_the_site, elsewhere):
    site.page("/", links("/own", other.url("/theirs")))
    site.page("/own", status=status)
    other.page("/theirs", status=status)
    report = check(site.url())
    found = [(each.reason, each.severity) for each in (finding(report, "/own"), finding(report, "/theirs"))]
    assert found == [on_the_site, elsewhere]


@pytest.mark.parametrize("retries", [0, 2])
def test_a_dropped_request_is_tried_exactly_as_often_as_allowed(site, retries):
    site.page("/", links("/drop"))
    site.page("/drop", status=DROP)
    check(site.url(), retries=retries)
    assert site.hits["/drop"] == retries + 1


@pytest.mark.parametrize("seed", range(3))
def test_passing_trouble_never_changes_the_findings(site, other, seed):
    chance, size = random.Random(seed), 40
    troubles = [Response(status=DROP), Response(delay=3), Response(status=429), Response(status=503)]
    troubles.append(Response(status=429, headers={"Retry-After": "soon"}))

    def flaky(server, path, response):
        answers = chance.choices(troubles, [3, 1, 3, 3, 1], k=chance.choice([0, 0, 1, 2]))
        server.routes[path] = lambda request: answers.pop() if answers else response

    planted = {}
    for page in range(size):
        hrefs = [f"/{child}" for child in range(3 * page + 1, min(3 * page + 4, size))]
        hrefs += [f"/{chance.randrange(size)}#here", other.url(f"/{page}")]
        if chance.random() < 0.3:
            href, reason = chance.choice([(f"/gone{page}", "not-found"), (f"/{page}#gone", "missing-fragment")])
            hrefs.append(href)
            planted[href] = reason
        flaky(site, f"/{page}", Response("<p id=here>" + links(*hrefs)))
        flaky(site, f"/gone{page}", Response(status=404))
        flaky(other, f"/{page}", Response())
    report = check(site.url("/0"), timeout=1)
    assert (faults(report, site), report.summary.pages) == (planted, size)


def test_retry_after_pauses_the_host_and_a_long_one_closes_it(site, other, serve):
    closed = serve()
    site.page("/", links(*(each.url(f"/{n}") for n in range(5) for each in (other, closed))))
    other.fallback = lambda request: Response(status=200 if other.requests[1:] else 429, headers={"Retry-After": "1"})
    closed.fallback = lambda request: Response(status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
    report = check(site.url(), per_host=1)
    assert faults(report, closed) == {f"/{n}": "rate-limited" for n in range(5)}
    assert other.requests[1].at - other.requests[0].at > 0.9
    assert len(closed.requests) == 1


def test_a_silent_host_is_given_up_on(site, other):
    site.page("/", links(*(other.url(f"/{n}") for n in range(60))))
    other.fallback = lambda request: Response(delay=30)
    assert check(site.url(), timeout=0.5).summary.warnings == 60
    assert len(other.requests) <= 12


def test_limits_on_requests_in_flight_hold(site, other):
    site.page("/", links(*(each.url(f"/{n}") for n in range(12) for each in (site, other))))
    site.fallback = other.fallback = lambda request: Response(status=404, delay=0.05)
    check(site.url(), per_host=3)
    assert max(site.peak, other.peak) == 3


def test_robots_txt_sets_rules_and_a_pace_for_us_by_name(site):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: linkcheck\nDisallow: /*.pdf$\nCrawl-delay: 0.2\n"
    site.page("/robots.txt", rules, type="text/plain")
    site.page("/", links("/a.pdf", "/b", "/to-pdf"))
    site.pages("/b")
    site.redirect("/to-pdf", "/c.pdf")
    assert skips(check(site.url()), site) == {"/a.pdf": "robots", "/to-pdf": "robots"}
    assert min(later.at - earlier.at for earlier, later in itertools.pairwise(site.requests)) > 0.1


def test_a_robots_txt_that_fails_closes_the_site(site):
    site.page("/robots.txt", status=500)
    site.pages("/")
    assert "--ignore-robots" in check(site.url()).stopped.message
    assert check(site.url(), ignore_robots=True).complete


@pytest.mark.parametrize(
    ("encoding", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress), ("br", brotli.compress)]
)
def test_compressed_pages_are_read_and_damaged_ones_are_named(site, encoding, pack):
    site.page("/", pack(links("/damaged").encode()), headers={"Content-Encoding": encoding})
    site.page("/damaged", b"\xff" * 50, headers={"Content-Encoding": encoding})
    assert faults(check(site.url()), site) == {"/damaged": "unreadable"}


def test_limits_are_named_in_the_findings(site):
    site.page("/", links("/huge", "/" + "x" * 9000, "/cut"))
    site.page("/huge", gzip.compress(b" " * (33 << 20), 1), headers={"Content-Encoding": "gzip"})
    site.page("/cut", "<p>", headers={"Content-Length": "99", "Connection": "close"})
    messages = [each.message for each in check(site.url()).findings]
    assert all(word in message for word, message in zip(("cut short", "32 MiB", "8,192"), messages, strict=True))


def test_odd_addresses_and_locations_are_sent_as_a_browser_would(site):
    site.page("/", links("/bare?", "/latin", "/nonsense"))
    site.redirect("/latin", "/caf\xe9?a=%2F")
    site.redirect("/nonsense", "http://[")
    site.pages("/bare?", "/caf%E9?a=%2F")
    assert faults(check(site.url()), site) == {"/nonsense": "invalid-url"}


def test_a_round_trip_for_a_cookie_is_no_loop(site, other):
    site.page("/", links(other.url("/p")))
    to_login = Response(status=302, headers={"Location": "/login"})
    other.routes["/p"] = lambda request: Response() if request.headers["Cookie"] == "seen=1" else to_login
    other.page("/login", status=302, headers={"Location": "/p", "Set-Cookie": "seen=1"})
    assert check(site.url()).findings == []


@pytest.mark.parametrize("status", [200, 404, 503])
def test_a_bot_challenge_is_known_by_its_header_or_its_page(site, other, status):
    site.page("/", links(other.url("/header"), other.url("/page"), other.url("/about-them")))
    other.page("/header", status=status, headers={"cf-mitigated": "challenge"})
    other.page("/page", "<title>Just a moment...</title>", status=status)
    other.page("/about-them", "<title>Challenges</title><p>Just a moment...")
    assert faults(check(site.url()), other) == {"/header": "blocked", "/page": "blocked"}


def test_secrets_reach_only_their_host_and_no_output(site, other, cli):
    site.page("/", links("/out", "/echo?key=t0ken-value", f"http://me:link-pass@127.0.0.1:{other.port}/in"))
    site.redirect("/out", other.url("/landing"))
    target = site.url().replace("//", "//me:pa55word@")
    run = cli(target, "--header", "X-Key: t0ken-value", "--allow-private", "--format", "json", "-v")
    sent = {each.path: {"X-Key", "Authorization"} & set(each.headers) for each in other.requests}
    assert sent == {"/landing": set(), "/in": {"Authorization"}}
    assert all(each.headers["X-Key"] and each.headers["Authorization"] for each in site.requests)
    assert not any(secret in run.out + run.err for secret in ("t0ken-value", "pa55word", "link-pass"))
    assert f"{site.url('/out')}: 302 Found" in run.err


def test_private_addresses_other_than_the_target_are_left_alone(site, other):
    by_name = f"http://localhost:{other.port}/"
    site.page("/", links(other.url(), by_name, "/out"))
    site.redirect("/out", other.url("/landing"))
    report = check(site.url(), allow_private=False)
    assert skips(report, site) == dict.fromkeys((other.url(), by_name, "/out"), "private-address")
    assert not other.requests


def test_certificates(site, serve, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    certificates = {"good": authority.issue_cert("127.0.0.1"), "misnamed": authority.issue_cert("elsewhere.example")}
    hrefs = []
    for name, certificate in (certificates | {"stranger": trustme.CA().issue_cert("127.0.0.1")}).items():
        certificate.configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
        (server := serve(context)).pages(f"/{name}")
        hrefs.append(server.url(f"/{name}"))
    site.page("/", links(*hrefs))
    environment = os.environ | {"SSL_CERT_FILE": str(tmp_path / "ca.pem")}
    run = subprocess.run(
        [*COMMAND, site.url(), "--allow-private", "--format=json"], env=environment, capture_output=True
    )
    found = {each["url"].rpartition("/")[2]: each["severity"] for each in json.loads(run.stdout)["findings"]}
    assert found == {"misnamed": "error", "stranger": "warning"}
    assert check(site.url(), insecure=True).findings == []
