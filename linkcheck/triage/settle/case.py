"""One link that is in doubt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linkcheck.judge.problems import Place
from linkcheck.judge.verdicts import Fault
from linkcheck.model.anchors import anchor_in
from linkcheck.model.doubts import May
from linkcheck.model.links import Link
from linkcheck.publishers.generated import GeneratedSite


class Case(NamedTuple):
    place: Place
    link: Link
    site: GeneratedSite  # In which the link misses.
    path: str  # What it names there.

    @property
    def fault(self) -> Fault:
        """Its needs-build. A link that lacked evidence is an error by now, and may yet be shown to work."""
        return self.place.fault.if_doubted or self.place.fault

    @property
    def route(self) -> str | None:
        """Where the link will lead. None if that depends on code, or if it names a label."""
        if any(each.may in (May.ROUTES, May.ANCHORS) for each in self.fault.doubts):
            return self.site.route_behind(self.path)
        return None

    @property
    def anchor(self) -> str:
        """A link to a page that is missing may name an anchor too. In a template's tag, a quote ends it."""
        written = re.match(r"""[^#]*#([^\s"']*)""", self.link.href)
        return self.place.anchor or (anchor_in(written[1]) if written else "")


Settled = Iterator[tuple[Case, Fault | None]]  # Each case that is decided, with its fault, or None if its link works.
