"""Keeping header values and URL passwords out of everything that is shown or stored."""

import base64
import re
from collections.abc import Iterable
from urllib.parse import quote

from linkcheck import urls
from linkcheck.settings import Settings
from linkcheck.targets import classify

_MASK = "***"
_URL_PASSWORD = re.compile(r'((?<![^:\s"\'(<])//[^/?#\s:@"]*:)[^/?#\s"]+@')
_SHORTEST_SECRET = 6  # Hiding a value such as "en" would garble every address that holds those letters.


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        spellings = {each for value in values for each in (value, quote(value), quote(value, safe=""))}
        longest_first = sorted((each for each in spellings if len(each) >= _SHORTEST_SECRET), key=len)[::-1]
        self._pattern = re.compile("|".join(map(re.escape, longest_first))) if longest_first else None

    @classmethod
    def of(cls, settings: Settings) -> "Secrets":
        targets = classify(settings.targets)
        values = [header.value for header in settings.headers]
        values += [value.partition(" ")[2] for value in values]  # The token of "Bearer token".
        for parts in map(urls.split, targets.urls):
            if parts.userinfo:
                user, _, password = parts.credentials.partition(":")
                values += [password or user, base64.b64encode(parts.credentials.encode()).decode()]
        # What the target itself spells out, as "staging" may be, is no secret.
        return cls(value for value in values if not any(value in name for name in targets.names))

    def hide(self, text: str) -> str:
        if "@" in text:
            text = _URL_PASSWORD.sub(rf"\1{_MASK}@", text)
        return self._pattern.sub(_MASK, text) if self._pattern else text

    def appear_in(self, text: str) -> bool:
        return self.hide(text) != text
