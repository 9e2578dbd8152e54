"""vercel.json."""

import json
import os
import re
from collections.abc import Iterator

from linkcheck.hosts.redirects.rules import Rule
from linkcheck.hosts.values import items, table
from linkcheck.model.paths import join

CONFIG = "vercel.json"
_GROUP = r"\((?:[^()\\]|\\.|\((?:[^()\\]|\\.|\([^()]*\))*\))*\)"
_TOKEN = re.compile(
    rf"(?P<slash>/?):(?P<name>\w+)(?P<own>{_GROUP})?(?P<times>[*+?]?)|(?P<group>{_GROUP}[*+?]?)|\\?(?P<literal>.)"
)


def rules_in_config(text: str, folder: str, output: str | None) -> Iterator[Rule]:
    try:
        settings = table(json.loads(text))
    except (ValueError, RecursionError):
        return
    published = settings.get("outputDirectory")
    if isinstance(published, str) and output not in (None, os.path.normpath(join(folder, published))):
        return  # It is another site's.
    slash = settings.get("trailingSlash")
    for key in ("redirects", "rewrites"):
        for rule in map(table, items(settings.get(key))):
            if isinstance(source := rule.get("source"), str) and isinstance(
                destination := rule.get("destination"), str
            ):
                pattern = _TOKEN.sub(_translated, source)
                # The slash is added or removed before the rules are tried.
                if isinstance(slash, bool) and source.endswith("/") == slash:
                    pattern = pattern.removesuffix("/") + "/?"
                is_conditional = bool(rule.get("has") or rule.get("missing"))
                yield Rule(pattern, destination, 308 if key == "redirects" else 200, key == "redirects", is_conditional)
    if slash is False or settings.get("cleanUrls") is True:
        yield Rule(r"(/.+)/", "$1", 308)


def _translated(token: re.Match[str]) -> str:
    """Turn one piece of a path-to-regexp pattern into a regular expression."""
    if not token["name"]:
        return token["group"] or re.escape(token["literal"])
    one = token["own"] or "[^/]+"
    value = f"(?P<{token['name']}>{one}(?:/{one})*)" if token["times"] in ("*", "+") else f"(?P<{token['name']}>{one})"
    return f"(?:{token['slash']}{value})?" if token["times"] in ("*", "?") else token["slash"] + value
