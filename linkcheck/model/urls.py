"""Resolving addresses as a browser does, and telling which of them are one page.

Apart from `resolve`, every function here takes an http(s) URL that `resolve` has returned.
"""

import posixpath
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from ada_url import join_url, normalize_url

MAX_REPEATS = 5
_PARTS = re.compile(r"([^:]+)://(?:([^/]*)@)?([^/]*)([^?#]*)(\?[^#]*)?")
_PORT = re.compile(r":(\d+)$")
_SCHEME_OR_HOST = re.compile(r"\s*(?:[a-zA-Z][a-zA-Z0-9+.-]*:|//)")
_NON_ASCII_ESCAPES = re.compile(r"(?:%[89a-fA-F][0-9a-fA-F])+")
_PLAIN_PATH = re.compile(r"((?:\.\./)*)([\w-][\w.-]*(?:/[\w-][\w.-]*)*/?)", re.ASCII)


class Parts(NamedTuple):
    scheme: str
    userinfo: str
    host: str  # With the port, unless that is the default.
    path: str
    query: str  # With its "?".

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def hostname(self) -> str:
        return _PORT.sub("", self.host).strip("[]") if ":" in self.host else self.host

    @property
    def port(self) -> int:
        written = _PORT.search(self.host)
        return int(written[1]) if written else 443 if self.scheme == "https" else 80

    @property
    def credentials(self) -> str:
        user, _, password = self.userinfo.partition(":")
        return f"{unquote(user)}:{unquote(password)}"


def resolve(href: str, base: str | None = None) -> str | None:
    """Return the URL that a browser would follow, or None if it cannot parse `href`."""
    try:
        return normalize_url(href) if base is None else join_url(base, href)
    except ValueError:
        return None


def resolve_whole(href: str) -> str | None:
    """Resolve an address in a file, which has no scheme of its own for "//host" to take."""
    return resolve(f"https:{href.lstrip()}" if href.lstrip().startswith("//") else href)


def encoded_fragment(fragment: str) -> str:
    return (resolve(f"#{fragment}", "https://any.invalid/") or "").partition("#")[2]


def resolve_plain(href: str, folders: list[str]) -> str | None:
    """Resolve the commonest kind of link, "../a/b.html", at a tenth of the cost. None for any other kind.

    `folders` are those of the base, from `folders_above`.
    """
    plain = _PLAIN_PATH.fullmatch(href)
    return folders[min(len(plain[1]) // len("../"), len(folders) - 1)] + plain[2] if plain else None


def folders_above(url: str) -> list[str]:
    """Return the folder of a URL and each one above it, up to the root."""
    nearest = folder(url)
    root = nearest.index("/", nearest.index("//") + 2)
    return [nearest[: end + 1] for end in range(len(nearest) - 1, root - 1, -1) if nearest[end] == "/"]


def is_web(url: str) -> bool:
    return url.startswith(("https://", "http://"))


def is_absolute(href: str) -> bool:
    """Say whether an address, as written, names its own scheme or host."""
    return _SCHEME_OR_HOST.match(href) is not None


@lru_cache(256)  # Each rule that an address passes asks for its parts.
def split(url: str) -> Parts:
    match = _PARTS.match(url)
    assert match, f"not a resolved URL: {url}"
    return Parts(*match.groups(""))


def origin(url: str) -> str:
    return split(url).origin


def without_fragment(url: str) -> str:
    return url.partition("#")[0]


def without_query(url: str) -> str:
    return url.partition("#")[0].partition("?")[0]


def without_credentials(url: str) -> str:
    userinfo = split(url).userinfo
    return url.replace(f"{userinfo}@", "", 1) if userinfo else url


def folder(url: str) -> str:
    """Return the URL up to the last slash of its path."""
    return without_query(url).rpartition("/")[0] + "/"


def identity(url: str) -> str:
    """Return the name that all the spellings of one page share."""
    parts = split(url)
    return parts.origin + (parts.path.rstrip("/") or "/") + parts.query


def is_trap(url: str) -> bool:
    """Say whether the path repeats the same segments more than MAX_REPEATS times in a row."""
    segments = split(url).path.split("/")[1:]
    for period in range(1, len(segments) // (MAX_REPEATS + 1) + 1):
        run = 0
        for earlier, later in zip(segments, segments[period:], strict=False):
            run = run + 1 if earlier == later else 0
            if run == period * MAX_REPEATS:
                return True
    return False


def in_the_style_of(href: str, url: str, base: str, top: str | None = None) -> str:
    """Spell `url`, for a page at `base`, as absolutely or as relatively as `href` is spelled."""
    href = href.strip()
    if is_absolute(href) or not is_web(base) or origin(url) != origin(base):
        return url.partition(":")[2] if href.startswith("//") and url.startswith("https:") else url
    path, tail = split(url).path, url[len(without_query(url)) :]
    if href.startswith("/"):
        spelled = "/" + without_query(url).removeprefix(top) if top and url.startswith(top) else path
    else:
        spelled = posixpath.relpath(path, split(folder(base)).path) + ("/" if path.endswith("/") else "")
        if (href.startswith("./") and not spelled.startswith(".")) or ":" in spelled.partition("/")[0]:
            spelled = f"./{spelled}"
    if "%" not in href:
        spelled = _NON_ASCII_ESCAPES.sub(_readable, spelled)
    return spelled + tail


def _readable(escapes: re.Match[str]) -> str:
    text = unquote(escapes[0])
    return text if text.isprintable() and "\ufffd" not in text else escapes[0]
