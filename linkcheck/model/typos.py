"""Addresses that were plainly meant to be other addresses."""

import re
from urllib.parse import unquote

from linkcheck.model import urls

_SCHEME = re.compile(
    r"\s*(?!https?:)(?:h{1,2}t{1,3}p{1,3}s{0,2}|t{1,2}ps?|h?tt+s|httsp|hpps|hptts?|htpts?):(?=//)", re.I
)
_NO_COLON = re.compile(r"\s*(https?)[;.]?//(?=\w)", re.IGNORECASE)
_COMMON_ENDINGS = "com org net edu gov io dev app ai co info uk de fr eu"
_BARE_HOST = re.compile(
    rf"\s*(?:www\.(?:[\w-]+\.)+[a-z]{{2,}}|(?:[\w-]+\.)+(?:{'|'.join(_COMMON_ENDINGS.split())}))(?:[/?#]|$)"
)
_BARE_EMAIL = re.compile(r"\s*[\w.+-]+@(?:[\w-]+\.)+(?!png|jpe?g|gif|svg|webp|avif|md|html?|js|css)[a-z]{2,}\s*", re.I)


def what_is_mistyped(url: str) -> str | None:
    """Return a sentence if an address that is not for the web has a slip in it."""
    if _SCHEME.match(url):
        return f"No browser knows the scheme '{url.partition(':')[0]}'."
    address = unquote(urls.without_query(url).removeprefix("mailto:")).strip()
    if url.startswith("mailto:") and address and "@" not in address:
        return "This e-mail address has no '@'."
    return None


def what_was_meant(href: str) -> str | None:
    if scheme := _SCHEME.match(href):
        return ("https:" if "s" in scheme[0].lower() else "http:") + href[scheme.end() :]
    if scheme := _NO_COLON.match(href):
        return f"{scheme[1].lower()}://{href[scheme.end() :]}"
    if _BARE_HOST.match(href):
        return f"https://{href.strip()}"
    return f"mailto:{href.strip()}" if _BARE_EMAIL.fullmatch(href) else None
