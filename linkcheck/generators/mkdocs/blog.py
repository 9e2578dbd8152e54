"""Where Material's blog plugin puts a post."""

import os
import re
from typing import Any

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.configs.values import strings, table
from linkcheck.generators.mkdocs.anchors import unicode_slug
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, join


def blog_folder(options: dict[str, Any]) -> str:
    return os.path.normpath(str(options.get("blog_dir", "blog"))).removeprefix(".")


def posts_folder(options: dict[str, Any]) -> str:
    return str(options.get("post_dir", "{blog}/posts")).replace("{blog}", blog_folder(options)).strip("/")


def inherited(sources: Sources, path: str, options: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Return a post's settings, after those that the meta plugin gives it from the folders above. Lists add up."""
    name, settings = str(options.get("meta_file", ".meta.yml")), dict[str, Any]()
    paths = (join(each, name) for each in reversed(ancestors(os.path.dirname(path), sources.content)))
    for added in (*(table(sources.value(each)) for each in paths if sources.has_file(each)), own):
        settings |= added | {"categories": [*strings(settings.get("categories")), *strings(added.get("categories"))]}
    return settings


def heading_of(text: str) -> str | None:
    heading = re.search(r"^# +(.+)", text[front_matter_end(text) :], re.MULTILINE)
    return heading[1] if heading else None


def name_of_post(text: str, settings: dict[str, Any], options: dict[str, Any], path: str) -> str:
    """Return the name that a page would need in order to get the post's route."""
    dates = settings.get("date")
    date = re.match(r"(\d{4})-(\d\d)-(\d\d)", str(dates.get("created") if isinstance(dates, dict) else dates))
    file = os.path.splitext(os.path.basename(path))[0]
    title = str(settings.get("title") or heading_of(text) or file)
    day = str(options.get("post_url_date_format", "yyyy/MM/dd"))
    for mark, number in zip(("yyyy", "MM", "dd"), date.groups() if date else (), strict=False):
        day = day.replace(mark, number)
    parts = {
        "date": day,
        "slug": str(settings.get("slug") or unicode_slug(title)),
        "file": file,
        "categories": "/".join(map(unicode_slug, strings(settings.get("categories"))[:1])),
    }
    form = str(options.get("post_url_format", "{date}/{slug}"))
    route = re.sub(r"\{(\w+)\}", lambda key: parts.get(key[1], ""), form)
    return os.path.normpath(f"./{blog_folder(options)}/{route}.md")
