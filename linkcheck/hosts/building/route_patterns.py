"""Routes with parameters in them, as JavaScript frameworks write them in the names of files and in redirects."""

import json
import re
from collections.abc import Iterable
from functools import cached_property

from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.redirects import vercel
from linkcheck.hosts.redirects.rules import Rules
from linkcheck.model import urls

PARAMETER = re.compile(r"\[+(\.\.\.)?([^\]]+)\]+")  # [name], [...rest] and [[...rest]].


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
    def _rules(self) -> Rules:
        def whole(path: str) -> str:
            return path if urls.is_absolute(path) else self.base + path.lstrip("/")

        listed = [{"source": whole(source).rstrip("/"), "destination": whole(to)} for source, to in self.redirects()]
        own = vercel.rules_in_config(json.dumps({"redirects": listed}), self.home, None)
        return Rules([*(each._replace(source=f"{each.source}/?") for each in own), *super()._rules._rules])
