"""Keeping credentials out of everything that is shown or stored, without garbling the addresses that resemble them.

The more a value could be an ordinary part of an address, the more exactly it must stand alone to be hidden.
"""

import base64
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from urllib.parse import quote, quote_plus, unquote

from linkcheck.model import urls
from linkcheck.model.credentials import LONG_RUN, RUN_LENGTH, is_a_plain_header, looks_random, names_a_secret
from linkcheck.options.cookies import pairs_in, read_cookies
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
_SHORTEST_UNNAMED_TOKEN = 16  # Shorter values in a target's query tend to be the ids of pages.
# A word, a language, a year or a version.
_ORDINARY = re.compile(r"(?:[^\W\d]|-){1,11}|(?:19|20)\d\d|v?\d{1,2}(?:\.\d{1,2}){1,2}")
_COMMONPLACE = re.compile(r".{1,3}|true|false|none|null|[a-z]{2}[-_][a-z]{2}", re.IGNORECASE)
_SHORT_CODE = re.compile(r"(?=.*\d)[A-Za-z0-9]{5,}")
_STARTS_ALONE, _ENDS_ALONE = r"(?:(?<![\w-])|(?<=%[0-9A-Fa-f]{2})|(?<=\\[nt]))", r"(?![\w-])"
_PARAMETER = r"(?P<name>[\w-]{0,40})(?:=|%3[Dd])"


class _Reach(Enum):
    """Where a value is hidden."""

    ANYWHERE = auto()  # 7c41e9b2
    ALONE = auto()  # /48213/, and not /148213/
    AS_A_PARAMETER = auto()  # ?x=kettle, and not /kettle/
    AS_A_SECRET_PARAMETER = auto()  # ?pin=12, and not ?page=12


class Secrets:
    def __init__(self, values: Iterable[str] = (), cookies_set: Sequence[tuple[str, str]] = ()) -> None:
        """`cookies_set` are names and values, to which a crawl goes on adding."""
        # A site may renew its cookie with every page, so the random ones are found by their last characters.
        self._random: dict[str, set[str]] = defaultdict(set)
        self._others: dict[str, _Reach] = {}
        self._cookies_set, self._cookies_known = cookies_set, 0
        for value in values:
            self._add(value)

    @classmethod
    def of(cls, settings: Settings) -> "Secrets":
        """Return the secrets of a run with these settings, those that it has yet to meet included."""
        targets = classify(settings.targets)
        values = [part for header in settings.headers for part in _secrets_in_header(header)]
        values += [each.value for each in read_cookies(settings.cookies) if _is_secret_cookie(each.name, each.value)]
        values += [part for url in targets.urls for part in _secrets_in_url(urls.split(url))]
        # What the target itself spells out, as "staging" may be, is no secret.
        public = " ".join(map(urls.without_query, targets.names))
        return cls((each for each in values if not re.search(_alone(each), public)), settings.cookies_set)

    def hide(self, text: str) -> str:
        self._catch_up()
        for pattern in _URL_PASSWORDS if "@" in text else ():
            text = pattern.sub(rf"\1{_MASK}@", text)
        if not (self._others or self._random):
            return text
        found = {each: reach for each, reach in self._others.items() if each in text}
        found |= dict.fromkeys(self._random_candidates(text), _Reach.ANYWHERE)
        for spelling in sorted(found, key=len, reverse=True):
            text = _masked(text, spelling, found[spelling])
        return text

    def appear_in(self, text: str) -> bool:
        return self.hide(text) != text

    def _catch_up(self) -> None:
        for name, value in self._cookies_set[self._cookies_known :]:
            if _is_secret_cookie(name, value):
                self._add(value)
        self._cookies_known = len(self._cookies_set)

    def _add(self, value: str) -> None:
        value = value.strip('"')
        reach = _reach_of(unquote(value))
        for spelling in _spellings(value) if value else ():
            runs = LONG_RUN.findall(spelling)
            if reach is _Reach.ANYWHERE and runs:
                self._random[runs[-1][-RUN_LENGTH:]].add(spelling)
            else:
                self._others[spelling] = reach

    def _random_candidates(self, text: str) -> Iterator[str]:
        if not self._random:
            return
        for run in set(LONG_RUN.findall(text)):
            for end in range(RUN_LENGTH, len(run) + 1):
                yield from self._random.get(run[end - RUN_LENGTH : end], ())


def _reach_of(value: str) -> _Reach:
    if looks_random(value):
        return _Reach.ANYWHERE
    if _COMMONPLACE.fullmatch(value):
        return _Reach.AS_A_SECRET_PARAMETER
    return _Reach.AS_A_PARAMETER if _ORDINARY.fullmatch(value) else _Reach.ALONE


def _spellings(value: str) -> set[str]:
    escaped = quote(value, safe="")
    in_json = json.dumps(value, ensure_ascii=False)[1:-1]
    in_a_query = quote(value, safe="!$%&()*+,/:;=?@[\\]^`{|}")
    return {value, unquote(value), quote(value), quote_plus(value), escaped, quote(escaped), in_json, in_a_query}


def _alone(spelling: str) -> str:
    return _STARTS_ALONE + re.escape(spelling) + _ENDS_ALONE


def _masked(text: str, spelling: str, reach: _Reach) -> str:
    def mask_a_parameter(match: re.Match[str]) -> str:
        is_secret = reach is _Reach.AS_A_PARAMETER or names_a_secret(match["name"])
        return match[0].removesuffix(spelling) + _MASK if is_secret else match[0]

    if reach is _Reach.ANYWHERE:
        return text.replace(spelling, _MASK)
    if reach is _Reach.ALONE:
        return re.sub(_alone(spelling), _MASK, text)
    return re.sub(_PARAMETER + re.escape(spelling) + _ENDS_ALONE, mask_a_parameter, text)


def _is_secret_cookie(name: str, value: str) -> bool:
    """Most cookies hold a preference, such as a language."""
    value = unquote(value).strip('"')
    return names_a_secret(name) or looks_random(value) or _SHORT_CODE.fullmatch(value) is not None


def _secrets_in_header(header: Header) -> Iterator[str]:
    """Yield its value, and what a site may repeat of it."""
    if header.name.lower() == "cookie":
        yield from (value for name, value in pairs_in(header.value) if _is_secret_cookie(name, value))
        return
    if is_a_plain_header(header.name) and not looks_random(header.value):
        return
    scheme, _, token = header.value.partition(" ")
    yield from (header.value, token.strip())
    if scheme.lower() == "basic":
        with suppress(ValueError):
            yield base64.b64decode(token).decode().partition(":")[2]


def _secrets_in_url(parts: urls.Parts) -> Iterator[str]:
    if parts.userinfo:
        user, _, password = parts.credentials.partition(":")
        yield password or user
        yield base64.b64encode(parts.credentials.encode()).decode()
        if len(user) >= _LONGEST_NAME:
            yield user
    for name, _, value in (pair.partition("=") for pair in parts.query[1:].split("&")):
        if names_a_secret(name) or (len(value) >= _SHORTEST_UNNAMED_TOKEN and looks_random(unquote(value))):
            yield value
