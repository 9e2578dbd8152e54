"""Trying fixes in memory. One is kept only if its link then works wherever it is shown, and all else is as it was."""

import os
from collections.abc import Collection

from linkcheck.documents.formats import is_prose
from linkcheck.judge.problems import Place
from linkcheck.judge.verdicts import Fault, Verdict
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Span
from linkcheck.model.reasons import Category, Reason, Skip
from linkcheck.triage.mend.edits import Edit, Replacement, edits_of
from linkcheck.triage.survey import Survey
from linkcheck.workspace.workspace import Workspace

_MOST_LOOKS = 200  # Finding an edit that spoils its page takes several. Past these, those in question are not made.
_Key = tuple[str, Span | None]  # A file, and a span in it.


class Trial:
    def __init__(self, survey: Survey, replacements: list[Replacement]) -> None:
        self._survey, self._replacements, self._looks_left = survey, replacements, _MOST_LOOKS
        self._workspace = _with_the_pages_that_may_show({each.file.path for each in replacements}, survey)

    def passed(self) -> list[Replacement]:
        return sorted(self._that_hold(self._replacements), key=_key)

    def _that_hold(self, replacements: list[Replacement]) -> list[Replacement]:
        self._looks_left -= 1
        if not replacements or self._looks_left < 0 or self._survey.invocation.stopper.stop:
            return []
        spoiled, dead = self._look_at(edits_of(replacements))
        sound = [each for each in replacements if each.file.path not in spoiled and _key(each) not in dead]
        suspects = [each for each in replacements if each.file.path in spoiled]
        if len(replacements) == 1:
            return sound
        half = len(suspects) // 2
        return sound + self._that_hold(suspects[:half]) + self._that_hold(suspects[half:])

    def _look_at(self, edits: list[Edit]) -> tuple[set[str], set[_Key]]:
        """Return the files in which the edits change more than their links, and the edited links that do not work."""
        workspace, texts = self._workspace, {each.file.path: each.after for each in edits}
        edited = {_key(each): each for edit in edits for each in edit.replacements}
        before = {page: (workspace.pages[page], workspace.content_of(page)) for page in workspace.pages_showing(texts)}
        shown = {path for page in before for path in workspace.files_in(page)}
        spoiled = {each.file.path for each in edits if each.file.path not in shown and not self._reads_the_same(each)}
        dead: set[_Key] = set()
        if not before:
            return spoiled, dead
        with workspace.trying(texts) as trial:
            judge, pages = trial.judge(), {page.path: page for page in trial.pages}
            for page, (links, content) in before.items():
                twin = pages.get(page.path, page)
                after = trial.pages.get(twin, [])
                is_the_same = len(after) == len(links) and list(trial.content_of(twin).anchors) == list(content.anchors)
                for old, new in zip(links, after, strict=True) if is_the_same else ():
                    key = old.link.path or page.path, old.link.span
                    if key not in edited:
                        is_the_same = is_the_same and (old.link.href, old.destination) == (
                            new.link.href,
                            new.destination,
                        )
                    elif not _is_mended(edited[key].places, judge.verdict_on(twin, new)):
                        dead.add(key)
                if not is_the_same:
                    spoiled |= workspace.files_in(page) & texts.keys()
        return spoiled, dead

    def _reads_the_same(self, edit: Edit) -> bool:
        """Look at a built page, a list or a template. Its links were looked up when they were suggested."""
        settings, first = self._survey.settings, edit.replacements[0].places[0]
        page = None if first.traced else self._survey.file_of(first.page)
        if not (settings.fix or settings.diff) or not (page or edit.file.format.is_web_page):
            return True  # Only an edit that is to be written is worth parsing these for.
        read = (lambda body: page.publisher.read(page.path, body)) if page else edit.file.format.read
        try:
            before, after = read(edit.file.body), read(edit.after)
        except UnreadableError:
            return False
        mended = {place.written.link.href for each in edit.replacements for place in each.places if place.written}
        others = (old == new or old in mended for old, new in zip(before.hrefs, after.hrefs, strict=False))
        return before.anchors == after.anchors and len(before.hrefs) == len(after.hrefs) and all(others)


def _key(replacement: Replacement) -> _Key:
    return replacement.file.path, replacement.span


def _is_mended(places: list[Place], verdict: Verdict) -> bool:
    if all(each.traced for each in places):
        return True  # Of a source whose built page was checked, that page has the last word.
    if isinstance(verdict, Fault) and verdict.about_fragment:  # Only the build can tell of some anchors.
        return verdict.reason is Reason.NEEDS_BUILD or all(
            each.suggestion and each.suggestion.restores for each in places
        )
    if isinstance(verdict, Fault):
        return verdict.category is Category.MOVED or verdict.reason is Reason.PACKAGE_README
    return verdict not in (Skip.OUTSIDE_ROOT, Skip.TEMPLATE)


def _with_the_pages_that_may_show(paths: Collection[str], survey: Survey) -> Workspace:
    """A page that is not among the targets may include a file that is."""
    workspace, prose = survey.workspace, list(filter(is_prose, paths))
    wanted = set(prose)
    for root in {each.root for each in map(survey.tree.repository, map(os.path.dirname, prose)) if each}:
        if root not in map(os.path.realpath, workspace.targets):
            wanted.update(filter(is_prose, survey.tree.tracked_with(root, set(map(os.path.basename, prose)))))
    shown = {path for page in workspace.pages for path in workspace.files_in(page)}
    if wanted <= shown:
        return workspace
    return workspace.after({}, [*workspace.targets, *wanted - shown])
