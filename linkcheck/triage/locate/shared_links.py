"""Links that a page does not have from its own source: those of menus, of templates, and of the pages it repeats."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import islice

from linkcheck.judge.problems import Place, Written
from linkcheck.model.paths import is_inside
from linkcheck.triage.locate.authored import Authored
from linkcheck.triage.locate.builds import Build
from linkcheck.triage.locate.built_page import BuiltPage
from linkcheck.triage.locate.literals import Literal
from linkcheck.triage.locate.pairing import label_of
from linkcheck.triage.locate.templates import Templates

_Position = tuple[str, int, int]
_MOST_CANDIDATES = 100  # Among more, one is hardly ever sure, and each page would pay for looking.


class SharedLinks:
    def __init__(self, templates: Templates, places: Iterable[Place]) -> None:
        """Of `places`, those that were traced to a page's own source count."""
        self._templates = templates
        self._literals = cache(self._literals_within)
        self._in_pages: dict[tuple[str, str], dict[_Position, Written]] = defaultdict(dict)
        for place in places:
            if (written := place.written) and (label := label_of(written.link.text)):
                self._in_pages[_destination(place, label)][_position(written)] = written

    def find(self, page: BuiltPage, places: list[Place], build: Build | None) -> dict[int, Written | None]:
        hrefs = {place.index: place.link.href for place in places if place.link}
        entries = {href: build.entries_for(href, page.url) if build else [] for href in set(hrefs.values())}
        may_repeat = build is not None and build.is_made_up(page.url)
        labels = page.labels({index for index, href in hrefs.items() if may_repeat or entries[href]})
        shown, found = set(page.hrefs), {}
        for place in places:
            href, label = hrefs[place.index], labels.get(place.index, "")
            if len(literals := self._literals(href, build)) + len(entries[href]) <= _MOST_CANDIDATES:
                literals = [each for each in literals if self._templates.may_be_in(each.written.path, shown)]
                repeated = self._in_pages.get(_destination(place, label), {}) if may_repeat and not literals else {}
                found[place.index] = _the_one(label, entries[href], list(islice(repeated.values(), 2)), literals)
        return found

    def _literals_within(self, href: str, build: Build | None) -> list[Literal]:
        """A generator's templates lie in its own folder."""
        literals = self._templates.spelling(href)
        return [each for each in literals if build is None or is_inside(each.written.path, build.site.sources.home)]


def _the_one(label: str, in_menus: list[Authored], repeated: list[Written], literals: list[Literal]) -> Written | None:
    """Choose by the label if any candidate has it, and otherwise among those that may have it."""
    by_position = {_position(written): (written, entry.works) for entry in in_menus if (written := entry.written)}
    literals = [each for each in literals if _position(each.written) not in by_position]
    # A theme makes links of its own to a page that exists, and only the label tells an entry's from those.
    entries = [written for written, works in by_position.values() if (label and written.link.text) or not works]
    if named := [each for each in entries if label and label_of(each.link.text) == label] + repeated:
        return named[0] if len(named) == 1 else None
    # A theme may add to an entry's label, as in "Next: Setup".
    possible = [each for each in entries if not label or label_of(each.link.text) in label]
    if len(possible) + len(literals) != 1:
        return None
    return possible[0] if possible else literals[0].written if literals[0].is_an_address else None


def _destination(place: Place, label: str) -> tuple[str, str]:
    """A page that joins many others keeps only the anchor of a link between them."""
    return f"#{place.anchor}" if place.anchor else str(place.target).rstrip("/"), label


def _position(written: Written) -> _Position:
    return written.path, written.line, written.column
