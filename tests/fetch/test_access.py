"""Which addresses are requested, and which secrets go to each."""

import socket
import ssl

import pytest

from linkcheck import Settings
from linkcheck.fetch.access import Access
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
    assert await transport.get(Job("http://site.test/", Want.STATUS), None) is Skip.PRIVATE_ADDRESS
    assert not other.requests


async def test_certificates_are_not_checked_more_strictly_than_a_browser_would(monkeypatch):
    strict = ssl.create_default_context()
    strict.verify_flags |= ssl.VERIFY_X509_STRICT  # The default from Python 3.13 on.
    monkeypatch.setattr(ssl, "create_default_context", lambda: strict)
    context = Transport(Settings(), Access(Settings(), []))._tls
    assert (context.verify_flags & ssl.VERIFY_X509_STRICT, context.verify_mode) == (0, ssl.CERT_REQUIRED)
