"""Routes with parameters in them, as JavaScript frameworks write them in the names of files and in redirects."""

import json
import re
from collections.abc import Iterable
from functools import cached_property

from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.redirects import vercel
from linkcheck.hosts.redirects.rules import Match, Rules
from linkcheck.model import urls

PARAMETER = re.compile(r"\[+(\.\.\.)?([^\]]+)\]+")  # [name], [...rest] and [[...rest]].
_IN_A_PATTERN = re.compile(r"[:(\\]")


def pattern_of(route: str) -> str:
    """Return a pattern for every route that a file with parameters in its path may make."""
    pattern = re.escape(PARAMETER.sub(lambda found: "\0\0" if found[1] else "\0", route))
    pattern = pattern.replace("/\0\0", "(?:/.*)?").replace("\0\0", ".*").replace("\0", "[^/]+")
    return pattern + r"(?:/|\.html|/index\.html)?$"


class Redirecting(Routed):
    """A site whose config has redirects in the syntax of vercel.json, which Next.js made common."""

    def redirects(self) -> Iterable[tuple[str, str]]:
        """Return each source and its destination, both below the base path."""
        raise NotImplementedError

    @cached_property
    def redirect_rules(self) -> Rules:
        def whole(path: str) -> str:
            return path if urls.is_absolute(path) else self.base + path.lstrip("/")

        pairs = [(whole(source).rstrip("/"), whole(to)) for source, to in self.redirects()]
        return _ConfigRules(pairs, then=super().redirect_rules)


class _ConfigRules(Rules):
    """A config may list thousands of plain routes, so those are looked up rather than matched one by one."""

    def __init__(self, pairs: list[tuple[str, str]], then: Rules) -> None:
        self._plain = {source: to for source, to in reversed(pairs) if not _IN_A_PATTERN.search(source)}
        listed = [{"source": source, "destination": to} for source, to in pairs if source not in self._plain]
        rules = vercel.rules_in_config(json.dumps({"redirects": listed}), "/", None)
        super().__init__(each._replace(source=f"{each.source}/?") for each in rules)
        self._then = then

    def match(self, path: str, query: str = "", *, has_a_file: bool) -> Match | None:
        if to := self._plain.get(path.rstrip("/")):
            return Match(to, is_conditional=False, is_catch_all=False)
        return super().match(path, query, has_a_file=has_a_file) or self._then.match(path, query, has_a_file=has_a_file)
