"""What a plugin may do. The user's word comes first, then our tables, and then all that its generator lets it do."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from linkcheck.model.doubts import Doubt, May
from linkcheck.model.patterns import glob_pattern

Effects = Sequence[str]  # As plugins.toml describes them.

ANYTHING = ("routes", "anchors", "links")
ANY_ANCHOR = ("anchors",)
REWRITES_PAGES = ("anchors", "links")
_BY_FIRST_CHARACTER = {"#": May.ANCHORS, ":": May.LABELS}


class Plugins:
    def __init__(self, declared: Mapping[str, Effects]) -> None:
        """`declared` is the user's [plugins] table."""
        self._declared = declared

    def is_declared(self, name: str | None) -> bool:
        return name in self._declared

    def doubts(self, noun: str, name: str, effects: Effects) -> list[Doubt]:
        """`effects` are what we know or fear of it. `noun` is its kind, as in "the hook"."""
        effects = self._declared.get(name, effects)
        unless = "|".join(_pattern(each[1:]) for each in effects if each.startswith("!")) or None
        by, reaches = f"{noun} {name}", (_reach_of(each) for each in dict.fromkeys(effects) if not each.startswith("!"))
        return [Doubt(by, may, reach, unless if may is May.ROUTES else None, name) for may, reach in reaches]

    def at_hooks(self, noun: str, name: str, table: str, hooks: Iterable[str] | None, most: Effects) -> list[Doubt]:
        """Judge a site's own code by where it hooks in. If that, or one hook, is not known, it may do the `most`."""
        if name in self._declared or hooks is None:
            return self.doubts(noun, name, most)
        doubts = (doubt for hook in hooks for doubt in self.doubts(noun, name, known(table, hook, most)))
        return list(dict.fromkeys(doubts))


def known(table: str, name: str, otherwise: Effects = ANYTHING) -> Effects:
    return _table(table).get(name, otherwise)


def is_known(table: str, name: str) -> bool:
    return name in _table(table)


def _table(name: str) -> dict[str, Effects]:
    return _tables_in("hooks.toml" if name.endswith("-hooks") else "plugins.toml")[name]


@cache
def _tables_in(file_name: str) -> dict[str, dict[str, Effects]]:
    return tomllib.loads(Path(__file__).with_name(file_name).read_text("utf-8"))


def _reach_of(effect: str) -> tuple[May, str]:
    if effect in tuple(May):
        return May(effect), ""
    if may := _BY_FIRST_CHARACTER.get(effect[:1]):
        return may, _pattern(effect[1:])
    return May.ROUTES, _pattern(effect)


@cache
def _pattern(glob: str) -> str:
    """A star crosses slashes, and a folder counts with or without its slash."""
    pattern = glob_pattern(re.sub(r"\*+", "**", glob.removesuffix("/*").rstrip("/")))
    return pattern + ("(?:/|$)" if glob.endswith("/*") else "/?$")
