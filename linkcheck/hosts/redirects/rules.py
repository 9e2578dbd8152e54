"""Redirect rules, whichever host they were written for."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast
from urllib.parse import parse_qsl

from linkcheck.model.paths import escape

_LITERAL_START = re.compile(r"(?:(?:[\w/~]|\\[-. ])(?![?*{]))*")
_PLACEHOLDER = re.compile(r":(\w+)[*+?]?|\$(\d+)")


class Rule(NamedTuple):
    source: str  # A regular expression for the whole path, without escapes. Its groups fill in the destination.
    destination: str
    status: int
    wins_over_a_file: bool = False
    is_conditional: bool = False  # On a country, a cookie or the like, so it may or may not apply.
    parameters: tuple[tuple[str, str], ...] = ()  # That the query must have.


class Match(NamedTuple):
    destination: str | None  # None if the rule answers with an error.
    is_conditional: bool
    is_catch_all: bool  # It gives one page for every address.


class Rules:
    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._rules = list(rules)
        self.any_win_over_a_file = any(each.wins_over_a_file for each in self._rules)
        # Sites have thousands of rules. Only those that begin as a path does are compiled and tried.
        self._by_start: dict[str, list[int]] = {}
        for number, rule in enumerate(self._rules):
            literal = cast(re.Match[str], _LITERAL_START.match(rule.source))[0].replace("\\", "")
            self._by_start.setdefault(literal, []).append(number)

    def match(self, path: str, query: str = "", *, has_a_file: bool) -> Match | None:
        if not self._rules:
            return None
        given, conditional = dict(parse_qsl(query.removeprefix("?"))), None
        for number in sorted(each for end in range(len(path) + 1) for each in self._by_start.get(path[:end], ())):
            rule = self._rules[number]
            if (has_a_file and not rule.wins_over_a_file) or (
                rule.parameters and given.keys() != dict(rule.parameters).keys()
            ):
                continue
            try:
                found = re.fullmatch(rule.source, path)
            except re.error:
                continue  # The host would refuse or ignore it too.
            if found and rule.is_conditional:
                conditional = None if has_a_file else Match(rule.destination, True, False)
            elif found:
                values = {name.removeprefix(":"): given[key] for key, name in rule.parameters}
                values |= {str(index): each for index, each in enumerate(found.groups(""), 1)} | found.groupdict("")
                destination = _filled(rule.destination, values)
                is_catch_all = destination == rule.destination and bool(re.fullmatch(rule.source, "/no-such/page"))
                if conditional is None or (rule.status < 400 and not is_catch_all):
                    return Match(destination if rule.status < 400 else None, False, is_catch_all)
        return conditional


def _filled(destination: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(
        lambda name: escape(values[key]) if (key := name[1] or name[2]) in values else name[0], destination
    )
