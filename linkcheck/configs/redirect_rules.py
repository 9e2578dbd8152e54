"""Redirect rules, whichever host or generator they were written for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.paths import escape
from linkcheck.model.patterns import encodable, linear

_LITERAL_START = re.compile(r"(?:(?:[\w/~]|\\[-. ])(?![?*{]))*")
_GROUP = r"\((?:[^()\\]|\\.|\((?:[^()\\]|\\.|\([^()]*+\))*+\))*+\)"
_IN_A_ROUTE = re.compile(
    rf"(?P<prefix>[/.]?)(?=:\w|{_GROUP})(?::(?P<name>\w+))?(?P<own>{_GROUP})?(?P<times>[*+?]?)"
    r"|\{(?P<inner>[^{}]*)\}(?P<repeat>[*+?]?)|\\?(?P<literal>.)"
)
_SEGMENT = re.compile(r"(?<=/)(?:\w|\\[-.~])+(?=/\?$|/(?!\?)|$)")
_PLACEHOLDER = re.compile(r":(\w+)(?P<rest>(?:-\w+)*)[*+?]?|\$(?P<number>\d+)")


class Rule(NamedTuple):
    source: str | None  # A regular expression for the whole path, without escapes. None if it could not be read.
    destination: str  # The source's groups fill it in.
    status: int = 301
    wins_over_a_file: bool = False
    is_conditional: bool = False  # On a country, a cookie or the like, so it may or may not apply.
    parameters: tuple[tuple[str, str], ...] = ()  # That the query must have.
    origin: str | None = None  # The only one on which it applies.


# It is no redirect, but says that the host serves page.html at page/.
DROPS_A_SLASH = Rule("", "")


def answered_by_code(prefix: str) -> Rule:
    return Rule(f"{re.escape(prefix)}.+", "", is_conditional=True)


class Effect(Enum):
    REDIRECT = auto()
    ERROR = auto()
    CONDITIONAL = auto()
    CATCH_ALL = auto()  # It gives one page for every address.
    NOT_KNOWN = auto()  # A rule that cannot be tried may take it.


class Match(NamedTuple):
    effect: Effect
    destination: str = ""
    takes_anything: bool = False
    is_permanent: bool = False


class Rules:
    def __init__(self, rules: Iterable[Rule] = (), base: str = "/", origin: str | None = None) -> None:
        """`origin` is the site's. If that is not known, a rule that names one may or may not apply."""
        rules = (each for each in rules if origin is None or each.origin in (None, origin))
        self._rules = [each._replace(is_conditional=True) if each.origin and not origin else each for each in rules]
        self._nowhere = f"{base}no-such/page"
        self.drops_a_slash = DROPS_A_SLASH in self._rules
        self.any_win_over_a_file = any(each.wins_over_a_file for each in self._rules)
        # Sites have thousands of rules. Each is filed under the rarest text that a path must have to match it.
        clues = [_clues(each.source or "") for each in self._rules]
        counts = Counter(clue for each in clues for clue in each)
        self._by_clue: dict[str, list[int]] = defaultdict(list)
        for number, own in enumerate(clues):
            self._by_clue[min(own, key=counts.__getitem__)].append(number)

    def match(self, path: str, query: str = "", *, has_a_file: bool) -> Match | None:
        given, possible = dict(parse_qsl(query.removeprefix("?"))), None
        clues = {*path.split("/"), *(path[:end] for end in range(len(path) + 1))} if self._rules else ()
        for number in sorted(each for clue in clues for each in self._by_clue.get(clue, ())):
            rule = self._rules[number]
            has_other_parameters = rule.parameters and given.keys() != dict(rule.parameters).keys()
            if (has_a_file and not rule.wins_over_a_file) or has_other_parameters:
                continue
            if (pattern := rule.source and linear(rule.source)) is None:
                start = _clues(rule.source or "")[0]
                if path.startswith(start) and not (rule.is_conditional and self._nowhere.startswith(start)):
                    possible = possible or Match(Effect.NOT_KNOWN)
            elif pattern and (found := pattern.fullmatch(encodable(path))):
                values = {name.removeprefix(":"): given[key] for key, name in rule.parameters}
                values = {name: escape(each) for name, each in (values | groups_of(found)).items()}
                destination, takes_anything = filled(rule.destination, values), pattern.fullmatch(self._nowhere)
                if rule.is_conditional:
                    possible = possible if takes_anything else Match(Effect.CONDITIONAL)
                elif rule.status >= 400:
                    return (not has_a_file and possible) or Match(Effect.ERROR)
                elif takes_anything and destination == rule.destination:
                    return (not has_a_file and possible) or Match(Effect.CATCH_ALL, destination, True)
                else:
                    return Match(Effect.REDIRECT, destination, bool(takes_anything), rule.status in (301, 308))
        return None if has_a_file else possible


def route_pattern(source: str) -> str:
    """Translate a route of path-to-regexp, such as /blog/:slug*, into a regular expression."""
    return _IN_A_ROUTE.sub(_translated, source)


def _translated(token: re.Match[str]) -> str:
    if token["literal"]:
        return re.escape(token["literal"])
    if token["inner"] is not None:
        return f"(?:{route_pattern(token['inner'])}){token['repeat']}"
    prefix, one = re.escape(token["prefix"]), f"(?:{token['own'][1:]}" if token["own"] else "[^/]+"
    many = f"{one}(?:{prefix}{one})*" if token["times"] in ("*", "+") else one
    value = f"(?P<{token['name']}>{many})" if token["name"] else f"({many})"
    return f"(?:{prefix}{value})?" if token["times"] in ("*", "?") else prefix + value


def _clues(source: str) -> list[str]:
    """Return how every path that a pattern matches begins, and then the whole segments that it has."""
    outside_groups = re.sub(_GROUP + "[*+?]?", lambda group: "/" if group[0].startswith("(?:/") else "\0", source)
    start = "".join(_LITERAL_START.findall(source)[:1])
    return [each.replace("\\", "") for each in (start, *_SEGMENT.findall(outside_groups))]


def groups_of(found: Any) -> dict[str, str]:
    return {str(index): each for index, each in enumerate(found.groups(""), 1)} | dict(found.groupdict(""))


def group_name(placeholder: str) -> str:
    return re.sub(r"\W", "_", placeholder)


def filled(destination: str, values: Mapping[str, str]) -> str:
    """Put values in the place of each :name and $1."""

    def value(name: re.Match[str]) -> str:
        if name["rest"] and (whole := group_name(name[1] + name["rest"])) in values:  # As in :post-name.
            return values[whole]
        return values[key] + (name["rest"] or "") if (key := name[1] or name["number"]) in values else name[0]

    whole = _PLACEHOLDER.sub(value, destination[:MAX_URL_LENGTH])
    return whole[: MAX_URL_LENGTH + 1]
