"""The file of cookies that curl writes with --cookie-jar."""

import time
from pathlib import Path
from typing import NamedTuple

from linkcheck.model.errors import UsageError
from linkcheck.model.text import decode

_MAX_BYTES = 2**20


class Cookie(NamedTuple):
    domain: str
    has_subdomains: bool
    path: str
    is_secure: bool
    name: str
    value: str

    def is_for(self, hostname: str) -> bool:
        return hostname == self.domain or (self.has_subdomains and hostname.endswith(f".{self.domain}"))

    @property
    def as_it_was_set(self) -> tuple[str, str]:
        """A URL, and the Set-Cookie header that came from it."""
        attributes = f"; Domain={self.domain}" * self.has_subdomains + "; Secure" * self.is_secure
        host = f"[{self.domain}]" if ":" in self.domain else self.domain
        return f"https://{host}/", f"{self.name}={self.value}; Path={self.path}{attributes}"


def read_cookies(path: Path | None) -> list[Cookie]:
    """Return those that have not expired. No message quotes the file, since it holds secrets."""
    if path is None:
        return []
    try:
        if not path.is_file() or path.stat().st_size > _MAX_BYTES:
            raise UsageError(f"--cookies: {path} is not a file of at most {_MAX_BYTES >> 20} MiB.")
        lines = decode(path.read_bytes()).text.splitlines()
    except OSError as error:
        raise UsageError(f"--cookies: cannot read {path}: {error.strerror}.") from None
    cookies = []
    for number, line in enumerate((each.removeprefix("#HttpOnly_") for each in lines), 1):
        match line.split("\t"):
            case [first, *_] if first.startswith("#") or not line.strip():
                pass
            case [domain, subdomains, within, secure, expiry, name, *value] if expiry.isdecimal() and len(value) < 2:
                if not 0 < float(expiry) < time.time():
                    domain = domain.lstrip(".").lower()
                    cookies.append(Cookie(domain, subdomains == "TRUE", within, secure == "TRUE", name, "".join(value)))
            case _:
                raise UsageError(f"--cookies: line {number} of {path} is not a cookie as curl --cookie-jar writes it.")
    if not cookies:
        raise UsageError(f"--cookies: {path} has no cookie that is still valid. Log in again.")
    return cookies
