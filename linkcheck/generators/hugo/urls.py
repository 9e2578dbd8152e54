"""Where Hugo publishes a page: its path, unless a slug, a permalink pattern or a url says otherwise."""

import posixpath
import re
import unicodedata
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from linkcheck.configs.values import items, string, strings, table
from linkcheck.generators.kit.anchors import without_accents
from linkcheck.model.paths import join
from linkcheck.model.patterns import glob_pattern, matches

_TOKEN = re.compile(r":(\w+)(?:\[([^\]]*)\])?")
_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)[-_ ]*(.*)")
_CAPITALISED = re.compile(r"[A-Z]\w*")
_DATE_TOKENS = {
    "year": "%Y", "month": "%m", "monthname": "%B", "day": "%d", "weekday": "%w", "weekdayname": "%A", "yearday": "%-j",
    "2006": "%Y", "06": "%y", "01": "%m", "1": "%-m", "02": "%d", "2": "%-d", "Jan": "%b", "January": "%B",
}  # fmt: skip


class UnroutedPage(NamedTuple):
    """A page, before it has a route."""

    kind: str  # "page", "section", "taxonomy" or "term". The home page counts as a section.
    place: str  # Its path in the content, without an ending or "/index". The home page has "".
    matter: dict[str, Any]
    sections: list[str]  # The folders down to its nearest section.

    @property
    def section(self) -> str:
        return self.sections[0].lower() if self.sections else ""


class Urls:
    """The rules of one language."""

    def __init__(self, settings: dict[str, Any], prefix: str) -> None:
        self.settings, self.prefix = settings, prefix
        self.unknown: set[str] = set()  # How the patterns begin that could not be filled in.

    def route(self, entry: UnroutedPage) -> str:
        if url := string(entry.matter.get("url")):
            url = self._filled(url, entry) or url
            route = posixpath.normpath(join("" if url.startswith("/") else self.prefix, url.lstrip("/")))
            return route if "." in url.rpartition("/")[2] else join(route, "")
        path = (pattern := self._pattern(entry)) and self._filled(pattern, entry)
        if not path:
            slug = self._slug(entry) if entry.kind == "page" else ""
            path = join(posixpath.dirname(entry.place), slug) if slug else entry.place
        route = re.sub("//+", "/", f"{self.prefix}/{self.sanitized(path)}").rstrip("/")
        if pattern and route.endswith(".html"):
            return route
        ugly = self.settings.get("uglyurls")
        is_ugly = ugly is True or table(ugly).get(entry.section) is True
        return f"{route}.html" if is_ugly and entry.kind in ("page", "term") else f"{route}/"

    def sanitized(self, path: str) -> str:
        if self.settings.get("removepathaccents") is True:
            path = unicodedata.normalize("NFC", without_accents(path, "NFD"))
        kept = "".join(c for c in path if c.isalnum() or c in " ./\\_#+~-@" or unicodedata.category(c)[0] == "M")
        path = re.sub(" +", "-", re.sub(" *- *", "-", kept.strip()))
        return path if self.settings.get("disablepathtolower") is True else path.lower()

    def date_of(self, entry: UnroutedPage, key: str = "date") -> date | None:
        sources = strings(table(self.settings, "frontmatter").get(key)) or [":default"]
        for source in (each.lower() for each in sources):
            if source == ":filename":
                written = [posixpath.basename(entry.place)]
            else:
                names = (key, "publishdate", "pubdate", "published", "date") if source == ":default" else (source,)
                written = [str(entry.matter.get(each)) for each in names]
            if found := next(filter(None, map(as_date, written)), None):
                return found
        return None

    def _slug(self, entry: UnroutedPage) -> str:
        dated = _DATED_NAME.fullmatch(posixpath.basename(entry.place))
        from_the_name = dated and ":filename" in strings(table(self.settings, "frontmatter").get("date"))
        return str(entry.matter.get("slug") or (dated[2] if dated and from_the_name else ""))

    def _pattern(self, entry: UnroutedPage) -> str | None:
        permalinks = self.settings.get("permalinks")
        if isinstance(permalinks, list):
            patterns = [each.get("pattern") for each in map(table, permalinks) if is_target(each.get("target"), entry)]
        else:
            tables = [table(permalinks, entry.kind), table(permalinks) if entry.kind in ("page", "term") else {}]
            patterns = [each.get(entry.section or "/") for each in tables]
        return next(iter(strings(patterns)), None) if entry.place else None

    def _filled(self, pattern: str, entry: UnroutedPage) -> str | None:
        name, slug = posixpath.basename(entry.place), self._slug(entry)
        title = str(entry.matter.get("title") or ("" if entry.kind == "page" else name))
        values = {"section": entry.section, "title": title, "slug": slug or title}
        may_gain_capitals = entry.kind != "page" and not entry.matter.get("title") and not _CAPITALISED.fullmatch(name)
        if may_gain_capitals and self.settings.get("disablepathtolower") is True:
            # Hugo gives the made-up title of a list its capitals, by rules of style that are not known here.
            values = {"section": entry.section}
        for token in ("contentbasename", "filename"):  # The second is the older name.
            values |= {token: name, f"slugor{token}": slug or name}
        if day := self.date_of(entry) or (None if table(self.settings, "frontmatter") else date.min):
            values |= {token: day.strftime(code) for token, code in _DATE_TOKENS.items()}

        def value_of(token: re.Match[str]) -> str:
            return self.sanitized(_sliced(entry.sections, token[2]) if token[1] == "sections" else values[token[1]])

        try:
            return _TOKEN.sub(value_of, pattern)
        except (KeyError, ValueError):
            self.unknown.add(self.prefix + "/" + pattern.partition(":")[0].lstrip("/"))
            return None


def is_target(target: object, entry: UnroutedPage) -> bool:
    """Say whether a cascade or a permalink applies to a page."""
    own = {
        "kind": entry.kind if entry.place else "home",
        "path": entry.place.lower() or "/",
        "environment": "production",
    }
    globs = {key: glob_pattern(str(glob).lower().replace("*", "**")) for key, glob in table(target).items()}
    return all(key in own and matches(f"{glob}$", own[key]) for key, glob in globs.items())


def cascaded(cascades: list[Any], entry: UnroutedPage) -> UnroutedPage:
    """Fill in front matter from the cascades above a page, the nearest first."""
    matter = entry.matter
    for each in (table(each) for cascade in cascades for each in items(cascade)):
        if is_target(each.get("target") or each.get("_target"), entry):
            matter = each | matter
    return entry._replace(matter=matter)


def as_date(written: object) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(str(written)[:10])
    return None


def _sliced(sections: list[str], part: str | None) -> str:
    """Read the "1:" of :sections[1:]."""
    start, colon, end = (part or ":").replace("last", "-1").partition(":")
    chosen = sections[int(start or 0) : int(end) if end else None]
    return "/".join(chosen if colon else chosen[:1])
