"""Cloudflare Pages. Its _redirects file is much like Netlify's, but it drops a line that it does not understand."""

import re
from collections.abc import Iterator

from linkcheck.configs.redirect_rules import DROPS_A_SLASH, Rule
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.paths import unescape
from linkcheck.model.redirects import Redirect
from linkcheck.publishers.redirects import netlify
from linkcheck.publishers.redirects.netlify import lines_in, with_placeholders

CONFIGS = ("wrangler.toml", "wrangler.json", "wrangler.jsonc")
_STATUS = re.compile(r"200|30[12378]")


def rules_in_list(path: str, sources: Sources) -> Iterator[Rule]:
    for words in lines_in(path, sources):
        source, to, status = [*words, "302", ""][:3]
        is_a_proxy = status == "200" and urls.is_absolute(to)
        if len(words) in (2, 3) and _STATUS.fullmatch(status) and not (is_a_proxy or urls.is_absolute(source)):
            pattern = with_placeholders(unescape(source)).replace(r"\*", "(?P<splat>.*)", 1)
            yield Rule(pattern, to, int(status), wins_over_a_file=True)


def rules_in_config(path: str, sources: Sources) -> Iterator[Rule]:
    yield DROPS_A_SLASH


def redirect_in(path: str, old: str, new: str) -> Redirect | None:
    return netlify.redirect_in(path, old, new) if path.endswith(netlify.LIST) else None
