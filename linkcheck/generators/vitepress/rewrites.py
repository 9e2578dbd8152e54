"""VitePress's `rewrites`, which move pages. A rule such as "en/:rest*" is written in the syntax of path-to-regexp."""

import re
from collections.abc import Callable
from typing import Any

from linkcheck.configs.javascript.operations import Function, NotKnownError
from linkcheck.configs.redirect_rules import filled, groups_of, route_pattern
from linkcheck.model.patterns import encodable, linear

_UNNAMED = re.compile(r"(?<!\w)\([^()]*\)")


def rewriter(rewrites: Any) -> Callable[[str], str]:
    """Return what gives a page's new name for its old one. Either may raise NotKnownError."""
    if isinstance(rewrites, Function):
        return lambda name: _known(rewrites.call([name]) or name)
    if not isinstance(rewrites, dict | None):
        raise NotKnownError
    rules = [(linear(f"(?i){route_pattern(f'/{old}')}"), _known(new)) for old, new in (rewrites or {}).items()]
    if any(pattern is None for pattern, _ in rules) or any(re.search("[{}^]", old) for old in rewrites or {}):
        raise NotKnownError

    def rewritten(name: str) -> str:
        matches = ((match, new) for pattern, new in rules if (match := pattern.fullmatch(encodable(f"/{name}"))))
        names = (filled(re.sub(r"\([^()]*\)", "", _UNNAMED.sub("$1", new)), groups_of(match)) for match, new in matches)
        return re.sub("//+", "/", next(names, name)).strip("/")

    return rewritten


def _known(name: object) -> str:
    if not isinstance(name, str):
        raise NotKnownError
    return str(name)
