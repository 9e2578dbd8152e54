"""Keeping header values and URL passwords out of everything that is shown or stored."""

import base64
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import quote, unquote

from linkcheck.model import urls
from linkcheck.options.cookies import read_cookies
from linkcheck.options.settings import Header, Settings
from linkcheck.options.targets import classify

_MASK = "***"
_BEFORE_USER = r'(?<![^:\s"\'(<])//'
_URL_PASSWORDS = (
    # A name that stands alone, or is too long for a person's, is a token.
    re.compile(r'(?i)(https?://)(?:[^/?#\s:@"]+:?|[^/?#\s:@"]{20,}:[^/?#\s"]*)@(?![^/?#\s"]*@)'),
    re.compile(rf'({_BEFORE_USER}[^/?#\s:"]*:)[^/?#\s"]+@'),
    # A password with "#", "?" or "/" spoils its URL. Only what follows the colon tells it from a port.
    re.compile(rf'({_BEFORE_USER}[^/?#\s:@"\[]*:)(?!\d*/|\d+[?#]|[$<{{]|\*\*\*@)[^\s"]+@'),
)
_LONGEST_NAME = 20
_SHORTEST_SECRET = 6  # Hiding a value such as "en" would garble every address that holds those letters.


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        spellings = {each for value in values for each in (value, quote(value), quote(value, safe=""), unquote(value))}
        longest_first = sorted((each for each in spellings if len(each) >= _SHORTEST_SECRET), key=len)[::-1]
        self._pattern = re.compile("|".join(map(re.escape, longest_first))) if longest_first else None

    @classmethod
    def of(cls, settings: Settings) -> "Secrets":
        targets = classify(settings.targets)
        values = [header.value for header in settings.headers]
        values += [part for header in settings.headers for part in _parts_of(header)]
        values += [cookie.value for cookie in read_cookies(settings.cookies)]
        for parts in map(urls.split, targets.urls):
            if parts.userinfo:
                user, _, password = parts.credentials.partition(":")
                values += [
                    password or user,
                    user if len(user) >= _LONGEST_NAME else "",
                    base64.b64encode(parts.credentials.encode()).decode(),
                ]
        # What the target itself spells out, as "staging" may be, is no secret.
        return cls(value for value in values if not any(value in name for name in targets.names))

    def hide(self, text: str) -> str:
        for pattern in _URL_PASSWORDS if "@" in text else ():
            text = pattern.sub(rf"\1{_MASK}@", text)
        return self._pattern.sub(_MASK, text) if self._pattern else text

    def appear_in(self, text: str) -> bool:
        return self.hide(text) != text


def _parts_of(header: Header) -> Iterator[str]:
    """Yield what a site may repeat of a header, without repeating all of it."""
    scheme, _, token = header.value.partition(" ")
    yield token.strip()
    if header.name.lower() == "cookie":
        yield from (pair.partition("=")[2].strip().strip('"') for pair in header.value.split(";"))
    if scheme.lower() == "basic":
        with suppress(ValueError):
            yield base64.b64decode(token).decode().partition(":")[2]
