"""Which addresses may be requested, and which secrets go to each."""

import base64
import ipaddress
import re
from collections.abc import Collection, Sequence
from urllib.parse import parse_qsl

from linkcheck.model import urls
from linkcheck.model.actions import admin_area_of, looks_like_an_action, opens_an_editor
from linkcheck.model.credentials import is_a_plain_header, looks_random, names_a_secret
from linkcheck.model.reasons import Skip
from linkcheck.options.cookies import Cookie, read_cookies
from linkcheck.options.settings import Settings

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_NAMED_BY_A_REMAP = re.compile(r"(?:https?://)?[\w.:\[\]-]+")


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
        self._typed_admin_areas = {admin_area_of(urls.split(url).path) for url in typed_urls}
        # Such a link, as a preview's or a mail's, logs its visitor in.
        self._hosts_with_a_token = {parts.host for parts in map(urls.split, typed_urls) if _has_a_token(parts)}
        self.has_a_token = bool(self._hosts_with_a_token)
        self.cookies = read_cookies(settings.cookies)
        self._by_host = [header for header in settings.headers if header.host]
        self._for_the_site = {header.name.title(): header.value for header in settings.headers if not header.host}
        self._by_origin: dict[str, dict[str, str]] = {}
        for parts in map(urls.split, typed_urls):
            for origin in (parts.origin, f"https://{parts.host}"):
                headers = self._by_origin.setdefault(origin, {})
                headers |= _basic_authentication(parts) | self._for_the_site
        self._named_for_lists = _sites_named(settings, from_file)

    def headers_for(self, parts: urls.Parts, *, of_a_list: bool = False) -> dict[str, str]:
        named = {each.name.title(): each.value for each in self._by_host if each.host in (parts.host, parts.hostname)}
        for_a_list = self._for_the_site if of_a_list and self.is_named_for_lists(parts) else {}
        return for_a_list | self._by_origin.get(parts.origin, {}) | named | _basic_authentication(parts)

    def is_named_for_lists(self, parts: urls.Parts) -> bool:
        """A list may come from anywhere, so a header goes only to a site that the caller has spelled out."""
        return not self._named_for_lists.isdisjoint((parts.origin, parts.host))

    def has_credentials_for(self, parts: urls.Parts, *, of_a_list: bool = False) -> bool:
        if parts.host in self._hosts_with_a_token or any(each.is_for(parts.hostname) for each in self.cookies):
            return True
        return not all(map(is_a_plain_header, self.headers_for(parts, of_a_list=of_a_list)))

    def has_a_cookie_for(self, url: str) -> bool:
        """A target's cookie counts even where the target has redirected to a host that is not sent it."""
        return bool(self.cookies) or any(
            "Cookie" in each for each in (self.headers_for(urls.split(url)), *self._by_origin.values())
        )

    def refusal(self, url: str, parts: urls.Parts, *, own: bool = False, of_a_list: bool = False) -> Skip | None:
        """Say why an address may not be requested, if it may not."""
        if not self.may_be_private(parts) and is_private(parts.hostname):
            return Skip.PRIVATE_ADDRESS  # aiohttp asks no resolver about an IP address.
        is_the_site = own or parts.host in self._typed_hosts  # The same wiki may answer under both schemes.
        if is_the_site and opens_an_editor(parts.path, parts.query) and not self._is_asked_for(url):
            return Skip.ACTION
        if not self.may_act_on(url, of_a_list=of_a_list):
            return None
        area = admin_area_of(parts.path)
        is_out_of_bounds = area is not None and area not in self._typed_admin_areas
        return Skip.ACTION if is_out_of_bounds or looks_like_an_action(parts.path, parts.query) else None

    def may_act_on(self, url: str, *, of_a_list: bool = False) -> bool:
        """Say whether a request would carry credentials to an address that the caller has not asked for by name."""
        return self.has_credentials_for(urls.split(url), of_a_list=of_a_list) and not self._is_asked_for(url)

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


def may_be_sent(cookie: Cookie, parts: urls.Parts) -> bool:
    """Say whether a cookie goes to an origin. Like curl, we count this machine as secure."""
    is_secure = parts.scheme == "https" or is_this_machine(parts.hostname)
    return cookie.is_for(parts.hostname) and (is_secure or not cookie.is_secure)


def _sites_named(settings: Settings, from_file: Collection[str]) -> set[str]:
    """Return the origins, or else the hosts, that the caller's --site-url and --remap lead to."""
    written = [] if "remap" in from_file else [line.split()[1].lower() for line in settings.remap]
    if settings.site_url and not {"site-url", "site_url"}.intersection(from_file):
        written.append(settings.site_url)
    named = {match[0] for match in map(_NAMED_BY_A_REMAP.match, written) if match}
    return named | {each.replace("http://", "https://") for each in named}


def _has_a_token(parts: urls.Parts) -> bool:
    return any(names_a_secret(name) and looks_random(value) for name, value in parse_qsl(parts.query[1:]))


def _basic_authentication(parts: urls.Parts) -> dict[str, str]:
    if not parts.userinfo:
        return {}
    return {"Authorization": f"Basic {base64.b64encode(parts.credentials.encode()).decode()}"}
