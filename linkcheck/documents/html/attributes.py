"""Which HTML attributes hold addresses, and how to get the addresses out of their values."""

import re
from collections.abc import Callable, Iterable, Iterator

from linkcheck.model import actions
from linkcheck.model.links import Role, Span

_SOURCE = {"src": Role.ASSET}
_LAZY = {"data-src": Role.ASSET, "data-srcset": Role.ASSET}
_CITATION = {"cite": Role.PAGE}
_BACKGROUND = {"background": Role.ASSET}
_SVG_REFERENCE = {"href": Role.ASSET, "xlink:href": Role.ASSET}

ADDRESS_ATTRIBUTES: dict[str, dict[str, Role]] = {
    "a": {"href": Role.PAGE, "xlink:href": Role.PAGE, "ping": Role.FORM},
    "area": {"href": Role.PAGE, "ping": Role.FORM},
    "link": {"href": Role.ASSET, "imagesrcset": Role.ASSET},
    "img": {"src": Role.ASSET, "srcset": Role.ASSET, "longdesc": Role.PAGE} | _LAZY,
    "source": {"src": Role.ASSET, "srcset": Role.ASSET} | _LAZY,
    "video": {"src": Role.ASSET, "poster": Role.ASSET} | _LAZY,
    "object": {"data": Role.ASSET},
    "script": {"src": Role.CODE} | _SVG_REFERENCE,
    "form": {"action": Role.FORM},
    "button": {"formaction": Role.FORM},
    "input": {"src": Role.ASSET, "formaction": Role.FORM},
    "html": {"manifest": Role.ASSET},
    **{tag: {"src": Role.FRAME, "data-src": Role.FRAME, "longdesc": Role.PAGE} for tag in ("iframe", "frame")},
    **dict.fromkeys(("audio", "embed", "track"), _SOURCE | _LAZY),
    **dict.fromkeys(("blockquote", "q", "del", "ins"), _CITATION),
    **dict.fromkeys(("body", "table", "td", "th"), _BACKGROUND),
    **dict.fromkeys(("use", "image", "feImage"), _SVG_REFERENCE),
}

_HINTS = {"preconnect", "dns-prefetch"}
_ENDPOINTS = {"pingback", "webmention"}  # They expect a POST.
_RELATED_PAGES = {"alternate", "author", "canonical", "contents", "copyright", "help", "home", "index"}
_RELATED_PAGES |= {"license", "me", "next", "prev", "search", "up"}
_SOCIAL_CARD = re.compile(r"(?:og:(?:image|video|audio)(?::url|:secure_url)?|twitter:image(?::src)?)", re.I)
_LAZY_SOURCE = re.compile(r"srcset|(?:data-|[:\[]|ng-|x-|v-).*(?:src|lazy|original|url|echo).*")
_CANDIDATE = re.compile(r"[\s,]*(?P<url>\S*[^\s,])(?:,+|(?:[^,(]|\([^)]*\)?)*)", re.ASCII)
_REFRESH = re.compile(
    r"""\s*(?P<delay>\d++|(?=\.))[\d.]*+(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(?P<quote>["']?)(?P<url>.+)""",
    re.IGNORECASE | re.DOTALL,
)


def role_of_link_element(relations: set[str]) -> Role:
    if relations and relations <= _HINTS:
        return Role.HINT
    if relations & _ENDPOINTS:
        return Role.FORM
    if "shortlink" in relations:
        return Role.SHORT_LINK
    if relations & {"stylesheet", "modulepreload"}:
        return Role.CODE
    return Role.PAGE if relations and relations <= _RELATED_PAGES else Role.ASSET


def role_of_meta_element(attribute: Callable[[str], str | None]) -> Role | None:
    names = [(attribute(key) or "").lower() for key in ("property", "name")]
    return Role.PAGE if "og:url" in names else Role.ASSET if any(map(_SOCIAL_CARD.fullmatch, names)) else None


def asks_before_it_acts(attribute: Callable[[str], str | None]) -> bool:
    marked = any(attribute(name) is not None for name in actions.ATTRIBUTES)
    return marked or actions.ASKS_TO_CONFIRM.search(attribute("onclick") or "") is not None


def has_an_empty_source(tag: str, attribute: Callable[[str], str | None], names: Iterable[str]) -> bool:
    """An empty frame is blank on purpose, and a lazy image gets its source later."""
    if attribute("src") != "" or tag in ("iframe", "frame"):
        return False
    return not any(_LAZY_SOURCE.fullmatch(name) and attribute(name) for name in names)


def addresses_in_srcset(value: str) -> Iterator[tuple[str, Span]]:
    """Yield each address with its span. A comma ends an address only at its very end."""
    for match in _CANDIDATE.finditer(value.rstrip(", \t\n\f\r")):
        yield match["url"], match.span("url")


def address_in_refresh(value: str) -> tuple[str, Span, float] | None:
    """Return the address of a meta refresh, its span, and the delay in seconds."""
    if not (match := _REFRESH.match(value)):
        return None
    url = (match["url"].partition(match["quote"])[0] if match["quote"] else match["url"]).rstrip()
    return (url, (match.start("url"), match.start("url") + len(url)), float(match["delay"] or 0)) if url else None
