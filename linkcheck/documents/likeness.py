"""Recognising a site's "not found" page at whatever address it is served."""

import hashlib
import warnings
from urllib.parse import quote, unquote

from linkcheck.model import urls
from linkcheck.model.outcomes import Likeness

_QUOTATIONS = 10  # How often a page may quote its own address, in its markup or its text.
_SLACK = 512


def likeness_digest(text: str, url: str) -> str:
    """Digest what a reader sees, apart from the page's own address."""
    from bs4 import BeautifulSoup, UnusualUsageWarning

    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        # A page without words, such as the shell of an application, is told by its markup.
        shown = " ".join(BeautifulSoup(text, "lxml").stripped_strings) or text
    parts = urls.split(url)
    forms = (url, parts.path + parts.query, parts.path)
    for form in forms:
        for spelling in (form, unquote(form), quote(form, safe="")):
            shown = shown.replace(spelling, "")
    return hashlib.sha256(shown.encode()).hexdigest()


def could_be(other: Likeness, size: int, url: str) -> bool:
    """Beautiful Soup is slow, and size alone tells most pages apart."""
    return abs(size - other.size) <= _QUOTATIONS * len(url) + _SLACK
