"""Which addresses are requested, and which secrets go to each."""

import socket
import ssl

import pytest

from linkcheck import Settings
from linkcheck.fetch.access import Access, is_private, is_this_machine
from linkcheck.fetch.dns import PrivateAddressError, SystemResolver
from linkcheck.fetch.transport import Transport
from linkcheck.model import urls
from linkcheck.model.outcomes import Job, Want
from linkcheck.model.reasons import Skip

PUBLIC, PRIVATE = (socket.AF_INET, "93.184.215.14"), (socket.AF_INET, "10.0.0.1")


def headers_for(url, target, *headers):
    return Access(Settings(header=headers), [target]).headers_for(urls.split(url))


@pytest.mark.parametrize(
    ("url", "sent"), [("https://api.test/", True), ("https://site.test/", False), ("https://x.api.test/", False)]
)
def test_a_header_for_a_host_goes_to_that_host_only(url, sent):
    assert bool(headers_for(url, "https://site.test/", "api.test=X-Key: secret")) is sent


@pytest.mark.parametrize(
    ("target", "url", "sent"),
    [
        ("https://me:pw@site.test/", "https://site.test/a", True),
        ("https://me:pw@site.test/", "http://site.test/a", False),
        ("http://me:pw@site.test/", "https://site.test/a", True),
        ("https://me:pw@site.test/", "https://site.test:8443/", False),
    ],
)
def test_a_targets_secrets_go_to_its_origin_and_never_down_to_http(target, url, sent):
    assert set(headers_for(url, target, "X-Key: secret")) == ({"X-Key", "Authorization"} if sent else set())


def answering(*addresses):
    async def look_up(host):
        return list(addresses)

    return look_up


async def test_a_name_with_both_kinds_of_address_is_private(monkeypatch):
    monkeypatch.setattr("linkcheck.fetch.dns.look_up", answering(PUBLIC, PRIVATE))
    with pytest.raises(PrivateAddressError):
        await SystemResolver(public_only=True).resolve("site.test")


async def test_a_private_name_is_not_asked_of_a_proxy(other, monkeypatch):
    monkeypatch.setenv("http_proxy", other.origin)
    monkeypatch.setattr("linkcheck.fetch.transport.look_up", answering(PUBLIC, PRIVATE))
    transport = Transport(Settings(), Access(Settings(), []))
    assert await transport.request(Job("http://site.test/", Want.STATUS), None) is Skip.PRIVATE_ADDRESS
    assert not other.requests


async def test_certificates_are_not_checked_more_strictly_than_a_browser_would(monkeypatch):
    strict = ssl.create_default_context()
    strict.verify_flags |= ssl.VERIFY_X509_STRICT  # The default from Python 3.13 on.
    monkeypatch.setattr(ssl, "create_default_context", lambda: strict)
    context = Transport(Settings(), Access(Settings(), []))._tls
    assert (context.verify_flags & ssl.VERIFY_X509_STRICT, context.verify_mode) == (0, ssl.CERT_REQUIRED)


@pytest.mark.parametrize(
    ("host", "sent"), [("api.test", [True, True]), ("API.test:8443", [False, True]), ("api.test:1", [False, False])]
)
def test_a_header_for_a_host_may_name_its_port(host, sent):
    addresses = ("https://api.test/", "https://api.test:8443/")
    assert [bool(headers_for(url, "https://site.test/", f"{host}=X-Key: secret")) for url in addresses] == sent


def test_a_header_without_a_host_goes_to_the_target_as_typed():
    sent = [headers_for(url, "http://site.test/", "X-Key: k") for url in ("http://site.test/a", "http://api.test/")]
    assert sent == [{"X-Key": "k"}, {}]


def test_a_header_for_the_host_replaces_the_general_one_in_any_letter_case():
    sent = headers_for("https://site.test/", "https://site.test/", "x-key: general", "site.test=X-KEY: particular")
    assert sent == {"X-Key": "particular"}


def test_a_links_own_password_is_its_basic_authentication():
    assert headers_for("https://me:pw@api.test/", "https://site.test/") == {"Authorization": "Basic bWU6cHc="}


@pytest.mark.parametrize(
    "hostname",
    [
        *("10.0.0.1", "127.0.0.1", "169.254.0.1", "100.64.0.1", "224.0.0.1", "localhost", "app.localhost."),
        *("::1", "fe80::1%eth0", "fe80::1%", "fec0::1", "ff0e::1"),
        *("::ffff:10.0.0.1", "2002:a00:1::", "64:ff9b::10.0.0.1", "::ffff:224.0.0.1"),
    ],
)
def test_an_address_that_is_not_globally_routable_is_private_in_any_disguise(hostname):
    assert is_private(hostname)


@pytest.mark.parametrize(
    "hostname",
    [
        "93.184.215.14",
        "site.test",
        "2606:2800::a00:1",
        "::ffff:93.184.215.14",
        "2002:5db8:d70e::",
        "64:ff9b::5db8:d70e",
    ],
)
def test_a_globally_routable_address_or_a_name_is_not_private(hostname):
    assert not is_private(hostname)


def test_this_machine_is_localhost_or_a_loopback_literal():
    assert all(map(is_this_machine, ["localhost", "localhost.", "a.b.localhost", "127.1.2.3", "::1", "0.0.0.0"]))
    assert not any(map(is_this_machine, ["localhost.test", "notlocalhost", "127.0.0.1.test", "10.0.0.1"]))


def refusal(url, target, included=(), **settings):
    return Access(Settings(**settings), [target], included).refusal(url, urls.split(url))


def test_the_only_private_origin_that_may_be_requested_is_the_targets():
    target = "http://10.0.0.1:8000/docs/"
    assert refusal("http://10.0.0.1:8000/a", target) is None
    assert refusal("http://site.test/", target) is None
    assert refusal("http://10.0.0.1:9000/", target) is Skip.PRIVATE_ADDRESS
    assert refusal("http://10.0.0.1:9000/", target, allow_private=True) is None


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://site.test/logout", Skip.ACTION),
        ("https://site.test/about", None),
        ("https://api.test/logout", None),
        ("https://site.test/typed/delete", None),
        ("https://site.test/included/delete", None),
    ],
)
def test_an_action_is_refused_if_it_would_carry_credentials_and_was_not_asked_for(url, expected):
    assert refusal(url, "https://me:pw@site.test/typed/delete", ["/included/", "/unused/"]) is expected
