"""Telling a login page: its address says so, and it has a password field."""

import re
from html import unescape

from linkcheck.model import urls

_WORD = re.compile(r"(?<![a-z])(?:user)?(?:log[-_]?[io]n|sign[-_]?in|o?auth|authori[sz]e|authenticate|sso)(?![a-z])")
_LOG_OUT = re.compile(r"(?<![a-z])(?:user)?(?:log|sign)[-_]?o(?:ut|ff)(?![a-z-])")
_PASSWORD_FIELD = re.compile(rb"""<input\s[^<>]{0,2000}?(?<![\w-])type\s*=\s*["']?password\b""", re.IGNORECASE)
_NOT_SHOWN = re.compile(rb"<!--.*?(?:-->|\Z)|<(script|template|textarea)[\s>].*?(?:</\1|\Z)", re.IGNORECASE | re.DOTALL)


def address_says_login(url: str) -> bool:
    parts = urls.split(url)
    return _WORD.search(f"{parts.host}{parts.path}".lower()) is not None


def path_says_login(url: str) -> bool:
    parts = urls.split(url)
    return _WORD.search(parts.path.lower()) is not None


def says_log_out(href: str) -> bool:
    return _LOG_OUT.search(href.lower()) is not None


def has_password_field(body: bytes) -> bool:
    return _PASSWORD_FIELD.search(body) is not None


def shows_a_password_field(body: bytes) -> bool:
    """A page for those who are logged in may keep a login form in reserve, for when their session ends."""
    return has_password_field(body) and has_password_field(_NOT_SHOWN.sub(b"", body))


def shows(wanted: str, page: str) -> bool:
    """Say whether a text is in a page's source, or in what a reader sees of it."""
    return wanted in page or " ".join(wanted.split()) in " ".join(unescape(re.sub("<[^<>]*>", "", page)).split())


def is_sent_to_log_in(linked: str, login_page: str) -> bool:
    """Say whether a link that ends on a login page was meant for something else."""
    return urls.identity(linked) != urls.identity(login_page) and not path_says_login(linked)
