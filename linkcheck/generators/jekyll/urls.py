"""Jekyll's permalinks."""

import posixpath
import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from linkcheck.configs.values import items, string
from linkcheck.generators.jekyll.config import Config
from linkcheck.model.paths import unescape

DATED_NAME = re.compile(r"(\d{2,4})-(\d\d?)-(\d\d?)-(.*)")
_TIME = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]+(\d\d?):(\d\d)[\d:.]*\s*(Z|[+-]\d\d:?\d\d)?)?")
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_PLACEHOLDERS = {
    "year": "%Y", "short_year": "%y", "month": "%m", "i_month": "%-m", "short_month": "%b", "long_month": "%B",
    "day": "%d", "i_day": "%-d", "y_day": "%j", "w_year": "%G", "week": "%V", "w_day": "%u", "short_day": "%a",
    "long_day": "%A", "hour": "%H", "minute": "%M", "second": "%S",
}  # fmt: skip
_CONVERTED = {".scss": ".css", ".sass": ".css", ".coffee": ".js", ".adoc": ".html", ".textile": ".html"}
MARKDOWN_ENDINGS = (".md", ".markdown", ".mkdown", ".mkdn", ".mkd")


def page_route(config: Config, name: str, matter: dict[str, Any]) -> str:
    folder, file = posixpath.split(name)
    stem, ending = posixpath.splitext(file)[0], output_ending(file)
    suffix = _suffix(config) if ending == ".html" and stem != "index" else ":output_ext"
    template = string(matter.get("permalink")) or f"/:path/:basename{suffix}"
    return _filled(template, {"path": folder, "basename": stem, "output_ext": ending})


def document_routes(config: Config, label: str, name: str, matter: dict[str, Any], folders: list[str]) -> list[str]:
    """`name` is the path within the collection. `folders` are those above a _posts folder, which are categories."""
    path = posixpath.splitext(name)[0]
    stem, style = posixpath.basename(path), config.text("permalink", "date")
    slug = str(matter.get("slug") or (dated[4] if (dated := DATED_NAME.fullmatch(stem)) else stem))
    written = matter.get("categories")
    listed = written.split() if isinstance(written, str) else items(written)
    named = [*folders, *listed, *items(matter.get("category"))]
    categories = list(dict.fromkeys(str(each).lower() for each in named))
    values = {
        "collection": label,
        "path": path,
        "name": _slugified(stem),
        "slug": _slugified(slug),
        "title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", slug).strip("-"),
        "categories": "/".join(categories),
        "slugified_categories": "/".join(map(_slugified, categories)),
        "output_ext": output_ending(name),
    }
    usual = _STYLES.get(style, style) if label == "posts" else f"/:collection/:path{_suffix(config)}"
    template = string(matter.get("permalink")) or string(config.collections[label].get("permalink")) or usual
    if template.endswith("/"):  # Unlike a page, a document is then written to index.html, whatever its own ending.
        values["output_ext"] = ".html"
    return [
        _filled(template, values | {key: time.strftime(code) for key, code in _DATE_PLACEHOLDERS.items()})
        for time in times_of(config, name, matter) or [datetime.now()]
    ]


def times_of(config: Config, name: str, matter: dict[str, Any]) -> list[datetime]:
    """Return a document's time as it is written, and in the build's zone, where it may fall on another day."""
    with suppress(ValueError, OverflowError):
        if written := _TIME.match(str(matter.get("date"))):
            year, month, day, hour, minute = (int(each or 0) for each in written.groups()[:5])
            time = datetime(year, month, day, hour, minute)
            zone = datetime.strptime(written[6] or "Z", "%z").tzinfo
            there = time.replace(tzinfo=zone).astimezone(_zone(config)).replace(tzinfo=None)
            return [time] if not written[4] else [there] if written[6] and config.text("timezone") else [time, there]
        if dated := DATED_NAME.match(posixpath.basename(name)):
            return [datetime(int(dated[1]), int(dated[2]), int(dated[3]))]
    return []


def output_ending(name: str) -> str:
    ending = posixpath.splitext(name)[1]
    return ".html" if ending.lower() in MARKDOWN_ENDINGS else _CONVERTED.get(ending, ending)


def _zone(config: Config) -> tzinfo:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(config.text("timezone", "UTC"))
    return UTC


def _suffix(config: Config) -> str:
    """Pages and collections end as the posts do."""
    style = config.text("permalink", "date")
    return next((each for each in ("/", ":output_ext") if _STYLES.get(style, style).endswith(each)), "")


def _filled(template: str, values: dict[str, str]) -> str:
    """An address with neither a slash nor the ending is written to a file that has the ending."""
    names = "|".join(sorted(values, key=len, reverse=True))
    route = unescape(re.sub(f":({names})", lambda placeholder: values[placeholder[1]], f"/{template}"))
    route, ending = re.sub(r"/(?:\.?/)+", "/", route), values["output_ext"]
    if route.endswith("/"):
        return route if ending == ".html" else f"{route}index{ending}"
    return re.sub(r"/index\.html$", "/", route if route.endswith(ending) else route + ending)


def _slugified(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-").lower()
