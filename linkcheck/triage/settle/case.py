"""One link that is in doubt, and what can be decided about it."""

import re
from typing import NamedTuple

from linkcheck.hosts.generated import GeneratedHost
from linkcheck.judge.problems import Place, Problem
from linkcheck.judge.verdicts import Fault
from linkcheck.model.anchors import anchor_in
from linkcheck.model.doubts import May
from linkcheck.model.links import Link


class Case(NamedTuple):
    problem: Problem
    place: Place
    link: Link
    host: GeneratedHost  # The site in which the link misses.

    @property
    def route(self) -> str | None:
        """Where the link will lead. None if that depends on code, or if it names a label."""
        if any(each.may in (May.ROUTES, May.ANCHORS) for each in self.problem.fault.doubts):
            return self.host.route_behind(self.place.address.partition("#")[0])
        return None

    @property
    def anchor(self) -> str:
        """A link to a page that is missing may name an anchor too. In a template's tag, a quote ends it."""
        written = re.match(r"""[^#]*#([^\s"']*)""", self.link.href)
        return self.place.anchor or (anchor_in(written[1]) if written else "")


Verdict = Fault | bool  # True if the link works, and False if it stays in doubt.
