"""What the gems of a Jekyll site, and its own plugins, may do."""

import os
import re

from linkcheck.configs.values import strings, table
from linkcheck.generators.jekyll.config import Config
from linkcheck.generators.plugins import ANYTHING, known
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import join

_ARCHIVES = {"year": "/:year/", "month": "/:year/:month/", "day": "/:year/:month/:day/"}
_ARCHIVES |= {"tag": "/tag/:name/", "category": "/category/:name/"}
_THEME_FILES = (
    r"/assets/(?:.*\.(?:css|js|json|woff2?)|[^/]+-icons\.svg)$|/(?:feed\.xml|sitemap\.xml|robots\.txt|404\.html)$"
)
# Ruby hooks into Jekyll by inheriting from one of its classes, or by registering with it or with Liquid.
_HOOK = re.compile(
    r"^[ \t]*class [\w:]+ *< *(?:[\w:]*::)?(\w+)|Hooks\.register\b[ (]*(?:\[[^]]*\]|%i\W[\w ]*\W|:\w+) *, *:?(\w+|\W)"
    r"|Template\.(register_\w+)",
    re.MULTILINE,
)


def add_plugins(sources: Sources, config: Config, model: SiteModel) -> None:
    if "feed" in config.plugins:
        model.add_made("jekyll-feed", "/" + str(table(config.settings, "feed").get("path", "feed.xml")).lstrip("/"))
        model.may_make(r"/feed/.*\.xml$", "jekyll-feed")
    if "sitemap" in config.plugins:
        model.add_made("jekyll-sitemap", "/sitemap.xml", "/robots.txt")
    if "redirect-from" in config.plugins:
        model.add_made("jekyll-redirect-from", "/redirects.json")
    if config.settings.get("paginate"):
        model.may_make(".*" + _as_pattern(config.text("paginate_path", "/page:num")), "jekyll-paginate")
    if archives := table(config.settings, "jekyll-archives"):
        for template in strings(list((_ARCHIVES | table(archives, "permalinks")).values())):
            model.may_make(_as_pattern(template), "jekyll-archives")
    if config.theme:
        model.may_make(_THEME_FILES, f"the theme {config.theme}")
    if table(config.settings, "autopages").get("enabled") is True:
        model.may_make(r"/(?:tags?|categor(?:y|ies)|collections?)/", "jekyll-paginate-v2")
    for name in sorted(config.gems - {config.theme}):
        model.doubts += sources.plugins.doubts("the plugin", name, known("jekyll", name))
    for path in sources.files_in(join(sources.content, config.text("plugins_dir", "_plugins"))):
        if path.endswith(".rb"):
            hooks = [each[each.lastindex or 0] for each in _HOOK.finditer(sources.text(path))]
            name = os.path.relpath(path, sources.home)
            model.doubts += sources.plugins.at_hooks("the plugin", name, "jekyll-hooks", hooks or None, ANYTHING)


def _as_pattern(template: str) -> str:
    escaped = re.escape("/" + template.strip("/"))
    filled = re.sub(r":(\w+)", lambda each: "[^/]+" if each[1] in ("name", "type") else r"\d+", escaped)
    return filled + r"(?:/|/index\.html)?$"
