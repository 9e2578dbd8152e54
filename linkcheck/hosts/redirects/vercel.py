"""vercel.json."""

import os
from collections.abc import Iterator

from linkcheck.configs.json_file import parse_json
from linkcheck.configs.redirect_rules import Rule, route_pattern
from linkcheck.configs.values import items, table
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import join

CONFIG = "vercel.json"


def rules_in_config(text: str, folder: str, files: Sources) -> Iterator[Rule]:
    settings = table(parse_json(text)[0])
    published = settings.get("outputDirectory")
    if isinstance(published, str) and files.built not in (None, os.path.normpath(join(folder, published))):
        return  # It is another site's.
    slash = settings.get("trailingSlash")
    for key in ("redirects", "rewrites"):
        for rule in map(table, items(settings.get(key))):
            if isinstance(source := rule.get("source"), str) and isinstance(
                destination := rule.get("destination"), str
            ):
                pattern = route_pattern(source)
                # The slash is added or removed before the rules are tried.
                if isinstance(slash, bool) and source.endswith("/") == slash:
                    pattern = pattern.removesuffix("/") + "/?"
                is_conditional = bool(rule.get("has") or rule.get("missing"))
                yield Rule(pattern, destination, 308 if key == "redirects" else 200, key == "redirects", is_conditional)
    if slash is False or settings.get("cleanUrls") is True:
        yield Rule(r"(/.+)/", "$1", 308)
