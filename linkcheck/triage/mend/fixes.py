"""Deciding which suggestions may be written, and writing them."""

import os
import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from linkcheck.files.writing import write_file
from linkcheck.judge.problems import Place, Problem
from linkcheck.judge.verdicts import is_sound
from linkcheck.model.errors import UsageError
from linkcheck.model.wording import count
from linkcheck.options.secrets import Secrets
from linkcheck.triage.locate.source_file import SourceFile
from linkcheck.triage.mend.edits import Edit, Replacement, edits_of, replacements_for
from linkcheck.triage.survey import Survey

_SAYS_IT_IS_GENERATED = re.compile(
    r"(?i)@generated|do not (?:edit|modify)|don't edit|(?:auto(?:matically)?|code|machine)[- ]?generated"
    r"|(?:file|page|document) (?:is|was|has been) (?:\w+ )?generated|generated (?:file|automatically)"
)
_HEAD = 1000  # The characters in which a file may say so.


class Fixer:
    def __init__(self, survey: Survey, secrets: Secrets) -> None:
        self._survey, self._secrets = survey, secrets
        self._refusals: dict[str, str] = {}  # By path.
        self._applied: list[Edit] = []
        self.replacements: list[Replacement] = []  # Those that have passed every check.

    def vet(self, places: list[Place]) -> None:
        """Try the suggestions at these places. One that may not be written is no longer certain."""
        harmless = (each for each in places if each.suggestion and not self._secrets.appear_in(each.suggestion.text))
        replacements = self._unless_generated(replacements_for(harmless, self._survey.tree, self._refusals))
        if replacements:
            from linkcheck.triage.mend.trial import Trial

            self.replacements = Trial(self._survey, replacements).passed()
        passed = {id(place) for each in self.replacements for place in each.places}
        for place in places:
            if place.suggestion and id(place) not in passed:
                place.suggestion = place.suggestion._replace(is_certain=False)

    def write(self, problems: list[Problem]) -> tuple[list[Problem], list[Place]]:
        """Make the edits. Return the problems that are left, where they stand now, and the places that were fixed."""
        self._applied = list(filter(self.apply, edits_of(self.replacements)))
        mended = [place for edit in self._applied for each in edit.replacements for place in each.places]
        gone = set(map(id, mended))
        left = [replace(each, places=[at for at in each.places if id(at) not in gone]) for each in problems]
        _move_along([place for each in left for place in each.places], self._applied)
        return [each for each in left if each.places], mended

    def apply(self, edit: Edit) -> bool:
        if self._survey.invocation.stopper.stop:
            return False
        path = edit.file.path
        file = SourceFile.read(self._survey.tree, path)
        if file is None or file.body != edit.file.body:
            self._refusals[path] = "it has changed since it was read"
            return False
        try:
            write_file(Path(os.path.relpath(path)), edit.after)
        except UsageError as error:
            self._refusals[path] = str(error).rstrip(".")
        return path not in self._refusals

    def hints(self) -> list[str]:
        settings, links = self._survey.settings, sum(len(edit.replacements) for edit in self._applied)
        fixed = [f"Fixed {count(links, 'link')} in {count(len(self._applied), 'file')}."] if links else []
        refused = [f"Did not fix {os.path.relpath(path)}: {why}." for path, why in self._refusals.items()]
        return fixed + refused if settings.fix or settings.diff else []

    def _unless_generated(self, replacements: list[Replacement]) -> list[Replacement]:
        """The next build would undo an edit there, so a link that works is not worth one."""
        needless = {each.file for each in replacements if is_sound(each.places[0].fault)}
        generated = {each.path for each in needless if _SAYS_IT_IS_GENERATED.search(each.text, 0, _HEAD)}
        for repository in {self._survey.tree.repository(os.path.dirname(each.path)) for each in needless}:
            generated.update(repository.marked_as_generated(each.path for each in needless) if repository else ())
        return [each for each in replacements if not (each.file.path in generated and is_sound(each.places[0].fault))]


def _move_along(places: list[Place], edits: list[Edit]) -> None:
    """An edit moves the links that follow it."""
    shifts = {}
    for file, after, replacements in edits:
        growths = (len(text) - (end - start) for _, (start, end), text, _ in replacements)
        ends = [each.span[1] for each in replacements]
        shifts[file.path] = SourceFile(file.path, after, file.encoding), ends, list(accumulate(growths, initial=0))
    for place in places:
        if place.written and place.written.link.span and place.written.path in shifts:
            (file, ends, grown), (start, end) = shifts[place.written.path], place.written.link.span
            shift = grown[bisect_right(ends, start)]
            place.written = file.written(place.written.link._replace(span=(start + shift, end + shift)))
