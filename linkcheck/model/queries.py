"""What a URL's query says: which page it is, or only how a list is shown."""

import re
from urllib.parse import quote

# Such a parameter picks an article or a file, as in index.php?id=7.
_NAMES_A_PAGE = re.compile(r"(?:\w*[_-]|[a-z]{0,8})id=|(?:p|t|title|article|post|topic|slug|file|doc)=", re.IGNORECASE)
_ARRANGES = re.compile(r"(?:^|&)_?(?:sort|order|facet)[\w-]*=", re.IGNORECASE)
_NOT_ASCII = re.compile(r"[\x80-\x9f]|[^\x00-\x9f]+")
_FILTERS = 3


def parameters_of(url: str) -> set[str]:
    """Return each name=value, as it is written."""
    return set(filter(None, url.partition("?")[2].split("&")))


def naming_parameters_of(url: str) -> frozenset[str]:
    return frozenset(filter(_NAMES_A_PAGE.match, parameters_of(url)))


def combines_filters(url: str) -> bool:
    """Two parameters may well make a page of their own, as a year and a month do, unless one only rearranges it."""
    query = url.partition("?")[2]
    return "&" in query and (query.count("&") >= _FILTERS - 1 or _ARRANGES.search(query) is not None)


def in_the_encoding(href: str, codec: str) -> str:
    """Escape the query of an href as a browser does on a page that is not in Unicode. Its path stays UTF-8."""
    address, mark, fragment = href.partition("#")
    path, _, query = address.partition("?")
    if query.isascii():
        return href

    def escape(run: re.Match[str]) -> str:
        # Browsers read the five bytes that Python's cp1252 lacks as the control characters of the same numbers.
        return quote(run[0].encode("latin-1" if run[0] < "\xa0" else codec, errors="xmlcharrefreplace"))

    return f"{path}?{_NOT_ASCII.sub(escape, query)}{mark}{fragment}"
