"""A cookie, and the file of them that curl writes with --cookie-jar."""

import math
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from linkcheck.model.errors import UsageError
from linkcheck.model.text import decode

_MAX_BYTES = 2**20
_LINE = re.compile(
    r"""\.?(?P<domain>[^\t]+) \t+ (?P<subdomains>TRUE|FALSE) \t+ (?:(?P<path>[^\t]+) \t+)? (?P<secure>TRUE|FALSE) \t+
    (?:(?P<expiry>-?[0-9]+(?:\.[0-9]*)?) \t+)?  # Python's cookie jar leaves it empty for a session's cookie.
    (?P<name>[^\x00-\x1f\x7f]+) (?:\t+ (?P<value>[^\x00-\x1f\x7f]*) \t*)?""",
    re.VERBOSE | re.IGNORECASE,
)


class Cookie(NamedTuple):
    domain: str
    has_subdomains: bool
    path: str
    is_secure: bool
    name: str
    value: str
    expires: float = math.inf

    def is_for(self, hostname: str) -> bool:
        return hostname == self.domain or (self.has_subdomains and hostname.endswith(f".{self.domain}"))


def pairs_in(header: str) -> Iterator[tuple[str, str]]:
    """Yield the names and values of a Cookie header, or of a Set-Cookie header and its attributes."""
    for name, _, value in (pair.partition("=") for pair in header.split(";")):
        yield name.strip(), value.strip()


def read_cookies(path: Path | None) -> list[Cookie]:
    """Return those that have not expired. No message quotes the file, since it holds secrets."""
    if path is None:
        return []
    try:
        if not path.is_file() or path.stat().st_size > _MAX_BYTES:
            raise UsageError(f"--cookies: {path} is not a file of at most {_MAX_BYTES >> 20} MiB.")
        lines = re.split(r"\r\n?|\n", decode(path.read_bytes()).text)
    except OSError as error:
        raise UsageError(f"--cookies: cannot read {path}: {error.strerror}.") from None
    cookies = []
    for number, line in enumerate((each.lstrip().removeprefix("#HttpOnly_") for each in lines), 1):
        if not line or line.startswith("#"):
            continue
        fields = _LINE.fullmatch(line)
        if fields is None:
            raise UsageError(f"--cookies: line {number} of {path} is not a cookie as curl --cookie-jar writes it.")
        cookies.append(_cookie_from(fields))
    valid = [each for each in cookies if each.expires > time.time()]
    if not valid:
        raise UsageError(f"--cookies: {path} has no cookie that is still valid. Log in again.")
    return valid


def _cookie_from(fields: re.Match[str]) -> Cookie:
    path, expiry = (fields["path"] or "/").strip('"'), float(fields["expiry"] or 0)
    return Cookie(
        domain=fields["domain"].lower().strip("[]"),
        has_subdomains=fields["subdomains"].upper() == "TRUE",
        path=path if path.startswith("/") else "/",
        is_secure=fields["secure"].upper() == "TRUE",
        name=fields["name"],
        value=fields["value"] or "",
        expires=expiry if expiry > 0 else math.inf,
    )
