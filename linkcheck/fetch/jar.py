"""The cookies of a run, kept and sent as curl does. aiohttp's jar drops or requotes many that real sites set."""

import math
import re
import time
from collections import defaultdict
from collections.abc import Iterable
from email.utils import mktime_tz, parsedate_tz

from linkcheck.fetch.access import may_be_sent
from linkcheck.model import urls
from linkcheck.options.cookies import Cookie, pairs_in

_MAX_PER_DOMAIN = 150
_MAX_COOKIE_LENGTH = 4096
_CANNOT_BE_SENT = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


class Jar:
    def __init__(self, cookies: Iterable[Cookie] = ()) -> None:
        self._by_domain: dict[str, dict[tuple[str, str], Cookie]] = defaultdict(dict)
        for cookie in cookies:
            self._by_domain[cookie.domain][cookie.name, cookie.path] = cookie

    def take(self, parts: urls.Parts, set_cookie: str) -> Cookie | None:
        """Keep what an answer sets. Return the cookie, if its value is new."""
        cookie = _parsed(set_cookie, parts)
        if cookie is None:
            return None
        kept, key = self._by_domain[cookie.domain], (cookie.name, cookie.path)
        earlier = kept.get(key)
        if earlier or len(kept) < _MAX_PER_DOMAIN:
            kept[key] = cookie
        if cookie.expires <= time.time():
            kept.pop(key, None)
            return None
        return None if earlier and earlier.value == cookie.value else cookie

    def header_for(self, parts: urls.Parts, given: str = "") -> str:
        """Return the Cookie header. `given` is that of a --header, whose cookies the site may have renewed."""
        labels, now = parts.hostname.split("."), time.time()
        domains = (self._by_domain.get(".".join(labels[start:]), {}) for start in range(len(labels)))
        cookies = [
            each
            for kept in domains
            for each in kept.values()
            if each.expires > now and may_be_sent(each, parts) and _is_under(parts.path, each.path)
        ]
        if not cookies:
            return given
        cookies.sort(key=lambda each: (-len(each.path), -len(each.domain), -len(each.name)))
        names = {each.name for each in cookies}
        unchanged = [pair.strip() for pair in given.split(";") if pair.partition("=")[0].strip() not in names]
        return "; ".join(filter(None, [*(f"{each.name}={each.value}" for each in cookies), *unchanged]))


def _is_under(path: str, folder: str) -> bool:
    return f"{path}/".startswith(folder.rstrip("/") + "/")


def _parsed(set_cookie: str, parts: urls.Parts) -> Cookie | None:
    (name, value), *rest = pairs_in(set_cookie)
    if not name or len(name + value) > _MAX_COOKIE_LENGTH or _CANNOT_BE_SENT.search(name + value):
        return None
    attributes = {key.lower(): text for key, text in rest}
    domain, path = attributes.get("domain", "").lstrip(".").lower(), attributes.get("path", "")
    if not path.startswith("/"):
        path = parts.path.rpartition("/")[0] or "/"
    is_secure, expires = "secure" in attributes, _expiry(attributes)
    cookie = Cookie(domain or parts.hostname, bool(domain), path, is_secure, name, value, expires)
    is_for_strangers = cookie.domain != parts.hostname and ("." not in domain or domain[-1].isdigit())
    return cookie if cookie.is_for(parts.hostname) and not is_for_strangers else None


def _expiry(attributes: dict[str, str]) -> float:
    if re.fullmatch(r"-?[0-9]{1,18}", attributes.get("max-age", "")):
        return time.time() + int(attributes["max-age"])
    date = parsedate_tz(attributes.get("expires", ""))
    try:
        return mktime_tz(date) if date else math.inf
    except (ValueError, OverflowError):
        return math.inf
