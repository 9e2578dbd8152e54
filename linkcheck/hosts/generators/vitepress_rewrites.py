"""VitePress's `rewrites`, which move pages. A rule such as "en/:rest*" is written in the syntax of path-to-regexp."""

import re
from collections.abc import Callable
from typing import Any

from linkcheck.hosts.building.script_values import Function, NotKnownError

_PARAMETER = re.compile(r"(?P<slash>/?)(?::(?P<name>\w+)|(?=\())(?:\((?P<pattern>\.[*+]|[\w|-]+)\))?(?P<repeat>[*+?]?)")
_MOST_PARAMETERS = 6


def rewriter(rewrites: Any) -> Callable[[str], str]:
    """Return what gives a page's new name for its old one. Either may raise NotKnownError."""
    if isinstance(rewrites, Function):
        return lambda name: _known(rewrites.call([name]) or name)
    if not isinstance(rewrites, dict | None):
        raise NotKnownError
    rules = [(_pattern(old), _known(new)) for old, new in (rewrites or {}).items()]

    def rewritten(name: str) -> str:
        matches = ((match, new) for pattern, new in rules if (match := pattern.fullmatch(name)))
        return next((_filled(new, match) for match, new in matches), name)

    return rewritten


def _pattern(rule: str) -> re.Pattern[str]:
    parts, copied = [], 0
    for number, each in enumerate(each for each in _PARAMETER.finditer(rule) if each["name"] or each["pattern"]):
        inner = ".+" if each["repeat"] in ("*", "+") else each["pattern"] or "[^/]+?"
        group = (
            f"(?:{each['slash']}(?P<_{each['name'] or number}>{inner})){'?' if each['repeat'] in ('*', '?') else ''}"
        )
        parts += [_literal(rule[copied : each.start()]), group]
        copied = each.end()
    if len(parts) > 2 * _MOST_PARAMETERS:
        raise NotKnownError
    try:
        return re.compile("".join(parts) + _literal(rule[copied:]), re.IGNORECASE)
    except re.error:
        raise NotKnownError from None


def _literal(text: str) -> str:
    if re.search(r"[(){}^*\\]", text):
        raise NotKnownError
    return re.escape(text)


def _filled(rule: str, match: re.Match[str]) -> str:
    def value(parameter: re.Match[str]) -> str:
        if not (parameter["name"] or parameter["pattern"]):
            return parameter[0]
        found = match.groupdict().get(f"_{parameter['name'] or 0}")
        return parameter["slash"] + found if found else ""

    return _PARAMETER.sub(value, rule).lstrip("/")


def _known(name: object) -> str:
    if not isinstance(name, str):
        raise NotKnownError
    return str(name)
