"""Which addresses may be requested, and which secrets go to each."""

import base64
import ipaddress
import re
from collections.abc import Collection, Sequence

from linkcheck.model import urls
from linkcheck.model.actions import looks_like_an_action, opens_an_editor
from linkcheck.model.reasons import Skip
from linkcheck.options.cookies import read_cookies
from linkcheck.options.settings import Settings

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Access:
    def __init__(
        self,
        settings: Settings,
        typed_urls: Sequence[str],
        included: Sequence[str] = (),
        from_file: Collection[str] = (),
    ) -> None:
        """`typed_urls` and `included` are the targets and patterns that the caller gave, and not a config file."""
        self._typed_urls = set(map(urls.without_credentials, typed_urls))
        self._included = list(map(re.compile, included))
        self._allow_private = settings.allow_private
        self._typed_origins = {urls.origin(url) for url in typed_urls}
        self._typed_hosts = {urls.split(url).host for url in typed_urls}
        self.cookies = read_cookies(settings.cookies)
        self._by_host = [header for header in settings.headers if header.host]
        self._by_origin: dict[str, dict[str, str]] = {}
        for parts in map(urls.split, typed_urls):
            for origin in (parts.origin, f"https://{parts.host}"):
                headers = self._by_origin.setdefault(origin, {})
                headers |= _basic_authentication(parts)
                headers |= {header.name.title(): header.value for header in settings.headers if not header.host}

    def headers_for(self, parts: urls.Parts) -> dict[str, str]:
        named = {each.name.title(): each.value for each in self._by_host if each.host in (parts.host, parts.hostname)}
        return self._by_origin.get(parts.origin, {}) | named | _basic_authentication(parts)

    def has_a_cookie_for(self, url: str) -> bool:
        """A target's cookie counts even where the target has redirected to a host that is not sent it."""
        return bool(self.cookies) or any(
            "Cookie" in each for each in (self.headers_for(urls.split(url)), *self._by_origin.values())
        )

    def refusal(self, url: str, parts: urls.Parts, *, own: bool = False) -> Skip | None:
        """Say why an address may not be requested, if it may not."""
        if not self.may_be_private(parts) and is_private(parts.hostname):
            return Skip.PRIVATE_ADDRESS  # aiohttp asks no resolver about an IP address.
        is_the_site = own or parts.host in self._typed_hosts  # The same wiki may answer under both schemes.
        if is_the_site and opens_an_editor(parts.path, parts.query) and not self._is_asked_for(url):
            return Skip.ACTION
        return Skip.ACTION if self.may_act_on(url) and looks_like_an_action(parts.path, parts.query) else None

    def may_act_on(self, url: str) -> bool:
        """Say whether a request would carry credentials to an address that the caller has not asked for by name."""
        parts = urls.split(url)
        has_credentials = self.headers_for(parts) or any(each.is_for(parts.hostname) for each in self.cookies)
        return bool(has_credentials) and not self._is_asked_for(url)

    def may_be_private(self, parts: urls.Parts) -> bool:
        return self._allow_private or parts.origin in self._typed_origins

    def _is_asked_for(self, url: str) -> bool:
        return url in self._typed_urls or any(pattern.search(url) for pattern in self._included)


def is_private(hostname: str) -> bool:
    """Say whether an IP address, or a name reserved for this machine, is not globally routable."""
    try:
        address = ipaddress.ip_address(hostname.partition("%")[0])
    except ValueError:
        return is_this_machine(hostname)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if address.is_site_local:
            return True
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return not address.is_global or address.is_multicast


def is_this_machine(hostname: str) -> bool:
    is_loopback = hostname in ("::1", "0.0.0.0") or re.fullmatch(r"127(?:\.\d+){3}", hostname) is not None
    return is_loopback or hostname.rstrip(".").rpartition(".")[2] == "localhost"


def _basic_authentication(parts: urls.Parts) -> dict[str, str]:
    if not parts.userinfo:
        return {}
    return {"Authorization": f"Basic {base64.b64encode(parts.credentials.encode()).decode()}"}
