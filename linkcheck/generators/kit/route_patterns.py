"""Routes with parameters in them, as JavaScript frameworks write them in the names of files and in redirects."""

import re

from linkcheck.configs.redirect_rules import Rule, route_pattern
from linkcheck.generators.site_model import SiteModel
from linkcheck.model import urls
from linkcheck.model.doubts import Doubt, May

PARAMETER = re.compile(r"\[+(\.\.\.)?([^\]]+)\]+")  # [name], [...rest] and [[...rest]].
UNKNOWN_PUBLIC_FOLDER = Doubt("the site's public folder, which is not known,", May.ROUTES, r".*\.\w+$", r".*\.mdx?$")


def pattern_of(route: str) -> str:
    """Return a pattern for every route that a file with parameters in its path may make."""
    pattern = re.escape(PARAMETER.sub(lambda found: "\0\0" if found[1] else "\0", route))
    pattern = pattern.replace("/\0\0", "(?:/.*)?").replace("\0\0", ".*").replace("\0", "[^/]+")
    return pattern + r"(?:/|\.html|/index\.html)?$"


def add_rule(model: SiteModel, source: str, to: str, status: int = 301, *, is_conditional: bool = False) -> None:
    """Add a redirect in the syntax that Next.js made common. Both paths are below the base."""
    source, to = (each if urls.is_absolute(each) else model.base + each.lstrip("/") for each in (source, to))
    model.rules.append(Rule(f"{route_pattern(source.rstrip('/'))}/?", to, status, is_conditional=is_conditional))
