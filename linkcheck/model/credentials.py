"""Telling a credential from a preference, by its name and by the look of its value."""

import re

_SECRET_NAME = re.compile(
    r"token|secret|passw|sess|[cx]srf|nonce|credential|signature|bypass|apikey|authori[sz]ation|logged.?in|remember"
    r"|(?<![a-z])(?:key|pin|pass|pwd?|sig|auth|jwt|otp|sid|share)(?![a-z])"
)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLAIN_HEADER = re.compile(
    r"accept(?:-\w+)?|sec-(?:ch-|fetch-|gpc)[\w-]*|if-[\w-]+|user-agent|referer|origin|host|from|cache-control|pragma"
    r"|connection|content-(?:type|language)|dnt|priority|range|save-data|te|upgrade-insecure-requests|x-requested-with"
)
RUN_LENGTH = 8
LONG_RUN = re.compile(rf"[A-Za-z0-9]{{{RUN_LENGTH},}}")
_WORDS_OR_A_NUMBER = re.compile(r"[a-z]{1,15}(?:[A-Z][a-z]{2,15})*|(?:[A-Z][a-z]{2,15})+|[A-Z]{1,15}|\d{1,15}")


def names_a_secret(name: str) -> bool:
    """Say whether a header, a cookie or a parameter is called as credentials are."""
    return _SECRET_NAME.search(_HUMP.sub("-", name).lower()) is not None


def is_a_plain_header(name: str) -> bool:
    """Say whether it is a standard header that carries no credentials."""
    return _PLAIN_HEADER.fullmatch(name.lower()) is not None


def looks_random(value: str) -> bool:
    return not all(map(_WORDS_OR_A_NUMBER.fullmatch, LONG_RUN.findall(value)))
