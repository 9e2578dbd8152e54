"""One hop, with the network mocked or in the same event loop."""

import errno
import socket
import ssl
from types import SimpleNamespace

import aiohttp
import aioresponses
import pytest
from aiohttp import web

from linkcheck import Settings
from linkcheck.fetch.access import Access
from linkcheck.fetch.failures import failure_from
from linkcheck.fetch.gateway import gateway_in
from linkcheck.fetch.transport import Transport
from linkcheck.fetch.web import WebFetcher, seconds_to_wait
from linkcheck.model.anchors import has_anchor
from linkcheck.model.outcomes import Content, Job, Reply, Want
from linkcheck.model.reasons import Skip
from linkcheck.parsing.cpus import quota_in

URL = "http://site.example/a"


@pytest.fixture
def mocked(monkeypatch):
    class Response(aiohttp.ClientResponse):
        """aioresponses does not yet pass the stream_writer that aiohttp 3.14 requires."""

        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **{"stream_writer": SimpleNamespace(output_size=0)} | options)

    monkeypatch.setattr("aioresponses.core.ClientResponse", Response)
    with aioresponses.aioresponses() as responses:
        yield responses


async def fetch(url, **settings):
    given = Settings(**settings)
    transport = Transport(given, Access(given, []))
    try:
        return await WebFetcher(transport).fetch(Job(url, Want.STATUS))
    finally:
        await transport.aclose()


async def test_a_redirect_is_handed_back_and_not_followed(mocked):
    mocked.get(URL, status=308, headers={"Location": "../b#c"})
    assert await fetch(URL) == Reply(308, location="http://site.example/b#c")


@pytest.mark.parametrize(
    ("error", "reason"), [(TimeoutError(), "timeout"), (aiohttp.ServerDisconnectedError(), "connection")]
)
async def test_a_network_failure_is_a_value(mocked, error, reason):
    mocked.get(URL, exception=error)
    failure = await fetch(URL)
    assert (failure.reason, failure.status, failure.temporary) == (reason, None, True)


async def test_a_bug_is_not_taken_for_a_network_failure(mocked):
    mocked.get(URL, exception=ZeroDivisionError())
    with pytest.raises(ZeroDivisionError):
        await fetch(URL)


async def test_a_name_that_resolves_to_a_private_address_is_not_connected_to(aiohttp_server, monkeypatch):
    async def to_loopback(host):
        return [(socket.AF_INET, "127.0.0.1")]

    monkeypatch.setattr("linkcheck.fetch.dns.look_up", to_loopback)
    url = f"http://site.example:{(await aiohttp_server(web.Application())).port}/"
    assert await fetch(url) is Skip.PRIVATE_ADDRESS
    assert (await fetch(url, allow_private=True)).status == 404


async def test_a_proxy_is_asked_for_the_whole_address(other, monkeypatch):
    monkeypatch.setenv("http_proxy", other.origin)
    other.pages(URL)
    assert (await fetch(URL, allow_private=True)).status == 200


@pytest.mark.parametrize(
    ("cause", "reason", "doubtful"),
    [
        (socket.gaierror(socket.EAI_NONAME, "unknown"), "dns", False),
        (socket.gaierror(socket.EAI_AGAIN, "later"), "dns", True),
        (OSError(errno.EMFILE, "too many"), "connection", True),
        (ConnectionRefusedError(errno.ECONNREFUSED, "no"), "refused", False),
    ],
)
def test_our_own_trouble_proves_nothing(cause, reason, doubtful):
    failure = failure_from(aiohttp.ClientConnectorError(None, cause), own=True, proxied=False)
    assert (failure.reason, bool(failure.doubts)) == (reason, doubtful)


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("Thu, 01 Jan 1970 00:00:30 GMT", 20), ("-1", 0), ("nan", 0)])
def test_retry_after(header, wait):
    assert seconds_to_wait(header, now=10) == wait


def test_githubs_scripted_anchors_count_only_on_github():
    page = Content(0, anchors=("user-content-setup",))
    for name in ("Setup", "readme", "L3-L9", "issuecomment-12"):
        assert has_anchor(name, "https://github.com/o/r", page)
        assert not has_anchor(name, URL, page)


def test_the_gateway_is_that_of_the_default_route():
    routes = "Iface\tDestination\tGateway\neth0\t000011AC\t00000000\neth0\t00000000\t010011AC\n"
    assert gateway_in(routes) == "172.17.0.1"


@pytest.mark.parametrize(("limit", "cpus"), [("150000 100000\n", 2), ("max 100000\n", None)])
def test_a_containers_cpu_quota(tmp_path, limit, cpus):
    (tmp_path / "cpu.max").write_text(limit)
    assert quota_in(tmp_path) == cpus


@pytest.mark.parametrize(
    ("said", "meaning", "is_certain"),
    [
        ("[SSL] tlsv1 alert no application protocol (_ssl.c:1006)", "speaks only HTTP/2", False),
        ("[SSL: SSLV3_ALERT_HANDSHAKE_FAILURE] sslv3 alert handshake failure (_ssl.c:1006)", "only old ones", False),
        ("[SSL] tlsv1 alert of a new kind (_ssl.c:1006)", "failed: tlsv1 alert of a new kind.", True),
    ],
)
def test_a_failed_handshake_says_why_and_is_no_error_where_a_browser_may_connect(said, meaning, is_certain):
    failure = failure_from(aiohttp.ClientConnectorSSLError(None, ssl.SSLError(1, said)), own=True, proxied=False)
    assert (meaning in failure.message, not failure.doubts) == (True, is_certain)
