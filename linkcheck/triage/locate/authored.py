"""A link as its author wrote it, with what a build may have made of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from linkcheck.judge.problems import Written
from linkcheck.model.links import Link, Syntax
from linkcheck.triage.locate.source_file import SourceFile

_NEVER_BUILT = (Syntax.INCLUDE, Syntax.UNDEFINED_REFERENCE, Syntax.NOT_A_LINK)
_DEFINITION = re.compile(r"\]:\s*<?\Z")
_NAMED_TARGET = re.compile(r"\.\. _.+:\s*\Z")
_LOOK_BEHIND = 120


class Authored(NamedTuple):
    link: Link
    file: SourceFile | None  # None for an include that cannot be read again.
    targets: Sequence[str]  # Where it may lead on the built page, the likeliest first.
    works: bool = False  # Its generator finds its target among the sources, and may rewrite it.

    @property
    def written(self) -> Written | None:
        return self.file.written(self.link) if self.file else None

    @property
    def reaches_the_page(self) -> bool:
        """A definition that no link uses is checked among the sources, but never built. Only a link has a text."""
        is_unused = self.link.text is None and self._follows(_DEFINITION)
        return self.link.syntax not in _NEVER_BUILT and not is_unused

    @property
    def is_a_named_target(self) -> bool:
        """reStructuredText has one link for `.. _name: address`, however often the page uses the name."""
        return self._follows(_NAMED_TARGET)

    def _follows(self, pattern: re.Pattern[str]) -> bool:
        start = self.link.span[0] if self.link.span else 0
        return bool(self.file and pattern.search(self.file.text, max(start - _LOOK_BEHIND, 0), start))


def links_in(file: SourceFile) -> list[Link]:
    """Return the links of a source whose generator is not known."""
    return file.format.generously().parse(file.text).links
