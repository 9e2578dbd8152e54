"""_redirects and netlify.toml, as Netlify reads them. Cloudflare Pages has a _redirects file too."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile

from linkcheck.configs.redirect_rules import Rule
from linkcheck.configs.toml_file import parse_toml
from linkcheck.configs.values import items, table
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.paths import ancestors, unescape

LIST, CONFIG = "_redirects", "netlify.toml"
_CLOUDFLARE_CONFIGS = {"wrangler.toml", "wrangler.json", "wrangler.jsonc"}
_STATUS = re.compile(r"(\d{3})(!?)")


def rules_in_list(text: str, folder: str, files: Sources) -> Iterator[Rule]:
    on_cloudflare = any(
        _CLOUDFLARE_CONFIGS.intersection(files.names_in(each)) for each in ancestors(folder, files.root)
    )
    for line in text.splitlines():
        source, *rest = list(takewhile(lambda word: not word.startswith("#"), line.split())) or [""]
        parameters = list(takewhile(lambda word: "=" in word and not word.startswith(("/", "http")), rest))
        if source and (rest := rest[len(parameters) :]):
            status = _STATUS.fullmatch(rest[1]) if rest[1:] else None
            yield Rule(
                _pattern(source, slash_counts=on_cloudflare),
                rest[0],
                int(status[1]) if status else 301,
                wins_over_a_file=on_cloudflare or bool(status and status[2]),
                is_conditional=urls.is_absolute(source) or any("=" in each for each in rest[1:]),
                parameters=tuple(each.partition("=")[::2] for each in parameters),
            )


def rules_in_config(text: str, folder: str, files: Sources) -> Iterator[Rule]:
    settings = parse_toml(text)
    build = table(settings, "build")
    published = [
        os.path.join(folder, str(base), str(build.get("publish")).lstrip("/")) for base in (build.get("base", ""), "")
    ]
    if "publish" in build and files.built not in (None, *map(os.path.normpath, published)):
        return  # It is another site's.
    for rule in map(table, items(settings.get("redirects"))):
        if isinstance(source := rule.get("from"), str) and isinstance(destination := rule.get("to"), str):
            yield Rule(
                _pattern(source, slash_counts=False),
                destination,
                status if isinstance(status := rule.get("status"), int) else 301,
                wins_over_a_file=rule.get("force") is True,
                is_conditional=urls.is_absolute(source) or bool(rule.get("conditions")),
                parameters=tuple((key, str(name)) for key, name in table(rule, "query").items()),
            )


def _pattern(source: str, *, slash_counts: bool) -> str:
    if urls.is_absolute(source):
        return ""  # It is for one of the site's other domains.
    path = unescape(source if slash_counts else source.rstrip("/"))
    pattern = re.sub(r":([A-Za-z]\w*)", r"(?P<\1>[^/]+)", re.escape(path))
    if slash_counts:
        return pattern.replace(r"\*", "(?P<splat>.*)", 1)
    return re.sub(r"/\\\*$", "(?:/(?P<splat>.*))?", pattern).replace(r"\*", "(?P<splat>.*)", 1) + (
        "" if "*" in path else "/?"
    )
