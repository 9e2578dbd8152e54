"""Telling URLs from paths among the targets."""

import os
import re
from typing import NamedTuple

from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import STDIN, is_glob

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?!\d+(?:/|$))(?=\S)")
_LOCAL_HOST = re.compile(r"(?:[\w.-]+\.)?localhost|[\d.]{7,}|\[[\da-f:]+\]|[\w-]+(?=:\d)", re.IGNORECASE)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+(?P<ending>[^\W\d_]{2,}|xn--[\w-]+)")
_FILE_ENDINGS = {
    "css",
    "csv",
    "gz",
    "htm",
    "html",
    "ipynb",
    "json",
    "tsv",
    "markdown",
    "md",
    "mdx",
    "rst",
    "toml",
    "txt",
    "xhtml",
    "xml",
}


class Targets(NamedTuple):
    urls: list[str]  # With any credentials that they were given.
    paths: list[str]
    names: list[str]  # All of them, in order, fit to be shown.

    @property
    def start_urls(self) -> list[str]:
        return list(dict.fromkeys(urls.without_credentials(url) for url in self.urls))


def classify(written: list[str]) -> Targets:
    targets = Targets([], [], [])
    for target in written:
        if not os.path.lexists(target) and (url := as_url(target)):
            targets.urls.append(url)
            targets.names.append(urls.without_credentials(url))
        elif target == STDIN or os.path.exists(target) or is_glob(target):
            targets.paths.append(target)
            targets.names.append(target)
        else:
            raise UsageError(f"no such file or folder: {_shown(target)}. For a site, begin with https://.")
    return targets


def as_url(target: str) -> str | None:
    """Return the URL that a target stands for, or None if it reads as a path."""
    if _SCHEME.match(target) and not _LOCAL_HOST.match(target):
        written = target
    elif scheme := _implied_scheme(target):
        written = f"{scheme}://{target}"
    else:
        return None
    if (url := urls.resolve(written)) is None:
        raise UsageError(f"{_shown(target)} is not a valid URL. Check its host and port.")
    if not urls.is_web(url):
        raise UsageError(f"cannot check {_shown(target)}: give an http or https URL, or a path.")
    return urls.without_fragment(url)


def _implied_scheme(target: str) -> str | None:
    authority = re.split(r"[/?#]", target)[0]
    if os.path.lexists(authority):
        return None
    host = re.sub(r":\d+$", "", authority)
    if (local := _LOCAL_HOST.match(authority)) and local[0] == host:
        return "http"
    domain = _DOMAIN.fullmatch(host)
    return "https" if domain and domain["ending"].lower() not in _FILE_ENDINGS else None


def _shown(target: str) -> str:
    # What cannot be parsed has no known end to its password, so all that comes before an "@" is hidden.
    target = re.sub(r"^(\w+://|(?=[^@]*:)).*@", r"\1***@", target, flags=re.DOTALL)
    return re.sub(r"^([^:/]*:)(?!//|\d+(?:/|$)).+", r"\1***", target, flags=re.DOTALL)  # It may be a header.
