"""Cloudflare Pages. Its _redirects file is much like Netlify's, but it drops a line that it does not understand."""

import re
from collections.abc import Iterator

from linkcheck.configs.redirect_rules import DROPS_A_SLASH, Rule
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.paths import unescape
from linkcheck.model.redirects import Redirect
from linkcheck.publishers.redirects import netlify
from linkcheck.publishers.redirects.netlify import lines_in

CONFIGS = ("wrangler.toml", "wrangler.json", "wrangler.jsonc")
_STATUS = re.compile(r"200|30[12378]")
_PLACEHOLDER = re.compile(r":([A-Za-z]\w*)")
_MAX_STATIC, _MAX_DYNAMIC = 2_000, 100


def rules_in_list(path: str, sources: Sources) -> Iterator[Rule]:
    """Each rule from the first with a splat or a placeholder on counts as dynamic."""
    static = dynamic = 0
    for words in lines_in(path, sources):
        source, to, status = [*words, "302", ""][:3]
        if len(words) not in (2, 3) or urls.is_absolute(source):
            continue
        if dynamic or "*" in source or _PLACEHOLDER.search(source):
            dynamic += 1
        else:
            static += 1
        is_past_a_limit = dynamic > _MAX_DYNAMIC if dynamic else static > _MAX_STATIC
        is_a_proxy = status == "200" and urls.is_absolute(to)
        # The host itself sends index.html to its folder, so that this would never end.
        is_a_loop = source.endswith(("/", "/*")) and to.endswith(("/index", "/index.html")) and to.startswith("/")
        if _STATUS.fullmatch(status) and not (is_past_a_limit or is_a_proxy or is_a_loop):
            pattern = _PLACEHOLDER.sub(r"(?P<\1>[^/]+)", re.escape(unescape(source)))
            yield Rule(pattern.replace(r"\*", "(?P<splat>.*)", 1), to, int(status), wins_over_a_file=True)


def rules_in_config(path: str, sources: Sources) -> Iterator[Rule]:
    yield DROPS_A_SLASH


def redirect_in(path: str, old: str, new: str) -> Redirect | None:
    return netlify.redirect_in(path, old, new) if path.endswith(netlify.LIST) else None
