"""A built site as a plain static host serves it. It shares no code with linkcheck, whose judge it is."""

from collections import defaultdict
from enum import Enum
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from tests.oracle.labels import LABEL

_ORIGIN = "https://example.org"
_MOST_REDIRECTS = 10
_NOT_LINKED_TO = ("script", "style", "button", "nav", "search", "svg", "symbol")
_DIGESTS = ("print.html", "404.html")  # They repeat the links of other pages, from another address.


class Outcome(Enum):
    WORKS = "works"
    NO_ANCHOR = "leads to a page that lacks the anchor"
    NO_PAGE = "leads to no file"
    UNRESOLVED = "has no address"


class Sighting(NamedTuple):
    page: str
    href: str | None
    outcome: Outcome


class _Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.anchors, self.redirect = {"", "top"}, None
        self.addresses = defaultdict(set)  # By label. None stands for plain text.
        self.in_its_text = set()  # The anchors that are not its theme's.
        self._href, self._is_code = None, False
        self._around_the_text, self._depth = None, 0  # A tag, and how many of that name are open from there on.
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        self.anchors.add(given.get("id", ""))
        if self._depth and given.get("id") and tag not in _NOT_LINKED_TO:
            self.in_its_text.add(given["id"])
        if tag in ("main", "article") or given.get("role") == "main":
            self.in_its_text, self._around_the_text, self._depth = set(), tag, 1
        elif self._depth and tag == self._around_the_text:
            self._depth += 1
        self._is_code = tag in ("script", "style")
        if tag == "a":
            self.anchors.add(given.get("name", ""))
            self._href = given.get("href")
        elif tag == "img" and LABEL.fullmatch(given.get("alt", "")):
            self.addresses[given["alt"]].add(given.get("src"))
        elif tag == "meta" and given.get("http-equiv", "").lower() == "refresh":
            self.redirect = given["content"].partition("=")[2].strip()

    def handle_endtag(self, tag):
        self._is_code = False
        if self._depth and tag == self._around_the_text:
            self._depth -= 1
        if tag == "a":
            self._href = None

    def handle_data(self, data):
        for label in [] if self._is_code else LABEL.findall(data):
            self.addresses[label].add(self._href)


class BuiltSite:
    def __init__(self, folder, base, top):
        """`top` is the folder in which the site's own pages lie."""
        self._base, self._top = base, top
        self.files = {each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()}
        self._pages = {
            name: _Page((folder / name).read_text(encoding="utf-8")) for name in self.files if name.endswith(".html")
        }

    def page_at(self, route):
        return self._pages.get(self._file_at(self._base + self._top + route[1:]))

    def sightings(self, label):
        """Return each place that shows a link."""
        showing = {name for name, page in self._pages.items() if label in page.addresses and name not in _DIGESTS}
        names = sorted(each for each in showing if not _is_untranslated_copy(each, showing))
        linked = [
            Sighting(name, href, self._follow(href, name))
            for name in names
            for href in sorted(filter(None, self._pages[name].addresses[label]))
        ]
        # Plain text counts only if there is no link, since a menu's entry may also stand as a page's title.
        return linked or [Sighting(name, None, Outcome.UNRESOLVED) for name in names]

    def _follow(self, href, page_name, fragment="", hops=0):
        url = urlsplit(urljoin(_ORIGIN + quote(self._base + page_name), href))
        if f"{url.scheme}://{url.netloc}" != _ORIGIN:  # Another host, or an image that the generator inlined.
            return Outcome.WORKS
        name, fragment = self._file_at(unquote(url.path)), url.fragment or fragment
        if name is None or hops > _MOST_REDIRECTS:
            return Outcome.NO_PAGE
        page = self._pages.get(name)
        if page and page.redirect:
            return self._follow(page.redirect, name, fragment, hops + 1)
        return Outcome.WORKS if page is None or page.anchors & {fragment, unquote(fragment)} else Outcome.NO_ANCHOR

    def _file_at(self, path):
        if not f"{path}/".startswith(self._base):
            return None
        name = path[len(self._base) :]
        is_a_folder = not name or name.endswith("/")
        candidates = [f"{name}index.html"] if is_a_folder else [name, f"{name}.html", f"{name}/index.html"]
        return next((each for each in candidates if each in self.files), None)


def _is_untranslated_copy(name, showing):
    """linkcheck judges a page that has no translation once, in the default language."""
    language, _, original = name.partition("/")
    return len(language) == 2 and original in showing
