"""The edits that keep links working when files are moved, or a heading is renamed. They pass the trial of any fix."""

import os
from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from linkcheck.documents.headings import Heading
from linkcheck.files.overlay import body_of
from linkcheck.files.tree import Entry, Tree, listing
from linkcheck.judge.problems import Judgement, Place, Suggestion
from linkcheck.judge.verdicts import Fault
from linkcheck.model.anchors import has_anchor
from linkcheck.model.destinations import Local, Moved, Works
from linkcheck.model.links import Link, Span, Syntax
from linkcheck.model.outcomes import Content
from linkcheck.model.paths import is_inside, join
from linkcheck.model.reasons import Reason
from linkcheck.options.secrets import Secrets
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File, Resolved
from linkcheck.triage.locate.source_file import SourceFile, locate
from linkcheck.triage.mend.edits import Replacement, edits_of
from linkcheck.triage.mend.fixes import Fixer
from linkcheck.triage.mend.moves import Moves
from linkcheck.triage.mend.nearby import Nearby
from linkcheck.triage.mend.spelling import fit_for_file, with_anchor
from linkcheck.triage.survey import Survey
from linkcheck.workspace.navigation import Navigator, read_as
from linkcheck.workspace.workspace import Workspace

_WILL_BREAK = Fault(Reason.NOT_FOUND, "", own=True)


class TextEdit(NamedTuple):
    path: str
    span: Span
    text: str


class Renaming(NamedTuple):
    edits: list[TextEdit]  # Their paths and spans are those of before.
    left: int  # The links that will break all the same.


class _Shifted(NamedTuple):
    """A link that no longer leads where it did."""

    place: Place
    href: str | None  # One that does.
    had_a_dead_anchor: bool


def move_files(survey: Survey, moves: Mapping[str, str]) -> Renaming:
    """`moves` has the new path of each file or folder."""
    before = survey.workspace
    files = {path: new + path[len(old) :] for old, new in moves.items() for path in _files_at(before.tree, old)}
    texts = dict.fromkeys([*moves, *files]) | {new: body_of(before.tree, old) for old, new in files.items()}
    targets = [_moved(os.path.realpath(each), moves) if os.path.isfile(each) else each for each in before.targets]
    after, back = before.after(texts, targets), {new: old for old, new in moves.items()}
    edits, left = [], 0
    # Some sites build only what their menus list, so no other link can lead to a moved page before those do.
    for in_menus in (True, False):
        now = Survey(after, survey.targets, survey.settings, survey.invocation)
        menus = {path for site in after.layout.sites for path in site.model.menus}
        pairs = _pairs(before, after, lambda path: _moved(path, moves))
        shifted = list(
            _after_a_move(before, now, moves, (each for each in pairs if (each[0].path in menus) == in_menus))
        )
        replacements, failed = _tried(now, shifted)
        edits += [TextEdit(_moved(each.file.path, back), each.span, each.text) for each in replacements]
        left += failed
        if in_menus and replacements:
            after.change({each.file.path: each.after for each in edits_of(replacements)})
    # Some includes are links only while they are broken, so nothing shows where they led.
    paired = {(page, index) for page, index, _, _ in _pairs(before, after, lambda path: _moved(path, moves))}
    for page, links in after.pages.items():
        left += sum(each.link.syntax is Syntax.INCLUDE and (page, at) not in paired for at, each in enumerate(links))
    return Renaming(edits, left)


def rename_heading(survey: Survey, path: str, heading: Heading, title: str) -> Renaming:
    before, file = survey.workspace, SourceFile(path, survey.tree.read(path))
    own = heading.renamed(file.text, title)
    (edit,) = edits_of(Replacement(file, span, text, []) for span, text in own)
    now = Survey(before.after({path: edit.after}), survey.targets, survey.settings, survey.invocation)
    shifted = _after_a_rename(before, now.workspace, file.text[slice(*heading.title)], title)
    replacements, left = _tried(now, list(shifted))
    edits = [TextEdit(path, span, text) for span, text in own]
    growth = sum(len(text) - (end - start) for (start, end), text in own)
    for each in replacements:
        in_file, (start, end) = before.real_path(each.file.path), each.span
        if in_file != path or end <= own[0][0][0]:
            edits.append(TextEdit(in_file, each.span, each.text))
        elif start - growth >= own[-1][0][1]:
            edits.append(TextEdit(path, (start - growth, end - growth), each.text))
        else:
            left += 1  # It is a part of the new title.
    return Renaming(edits, left)


_Pair = tuple[File, int, Resolved, Resolved]  # A page and a link's index there, and that link before and after.


def _pairs(before: Workspace, after: Workspace, moved: Callable[[str], str] = str) -> Iterator[_Pair]:
    """Links are paired by how they are written, since an include that breaks takes its links off the page."""

    def key(link: Link, path: str | None) -> object:
        return path, link.href, link.syntax, link.role

    earlier = {moved(page.path): links for page, links in before.pages.items()}
    for page, links in after.pages.items():
        known = {key(old.link, old.link.path and moved(old.link.path)): old for old in earlier.get(page.path, ())}
        for index, new in enumerate(links):
            if old := known.get(key(new.link, new.link.path)):
                yield page, index, old, new


def _after_a_move(
    before: Workspace, now: Survey, moves: Mapping[str, str], pairs: Iterator[_Pair]
) -> Iterator[_Shifted]:
    speller = Moves(now, Nearby(now.tree, None), None)
    for page, index, old, new in pairs:
        if (reached := _path_reached(old)) is None:
            continue
        wanted = _moved(reached, moves)
        is_newly_redirected = isinstance(new.destination, Moved) and not isinstance(old.destination, Moved)
        if _path_reached(new) == wanted and not is_newly_redirected:
            continue
        place, named = _place(page, index, new), old.named
        # A link that names a folder goes on naming it, if its README or index page is still in there.
        if isinstance(named, Local) and is_inside(reached, named.path) and named.path != reached:
            folder = _moved(named.path, moves)
            href = speller.spell(folder, place, new.link) if is_inside(wanted, folder) else None
        else:
            href = None
        href = href or speller.spell(wanted, place, new.link) or speller.spell_a_coming_page(wanted, place, new.link)
        yield _Shifted(place, href, _lacks_its_anchor(old, before))


def _after_a_rename(before: Workspace, after: Workspace, old_title: str, title: str) -> Iterator[_Shifted]:
    @cache
    def renamed_on(old: File, new: File) -> dict[str, str]:
        if list(before.content_of(old).anchors) == list(after.content_of(new).anchors):
            return {}
        anchors = (
            read_as(file, Navigator(each).text_of(file.path)).anchors for file, each in ((old, before), (new, after))
        )
        return _renamed(*anchors)

    for page, index, old, new in _pairs(before, after):
        if old.end is None or _lacks_its_anchor(old, before):
            continue
        href, place = new.link.href, _place(page, index, new)
        if new.end is None:  # It names the heading by its title, as a label of Sphinx's may.
            start = href[: len(href) - len(old_title)]
            yield _Shifted(place, start + title if href.lower().endswith(old_title.lower()) else None, False)
        elif old.anchor:
            rule, renamed = before.content_of(old.end).rule, renamed_on(old.end, new.end)
            anchor = next(
                (to for each, to in renamed.items() if has_anchor(old.anchor, "", Content(0, [each], rule))), ""
            )
            if anchor or _lacks_its_anchor(new, after):
                yield _Shifted(place, with_anchor(href, anchor) if anchor else None, False)


def _renamed(before: list[str], after: list[str]) -> dict[str, str]:
    """Anchors come in the order of their headings. One that repeats another's title may get another number."""
    pairs = list(zip(before, after, strict=True)) if len(before) == len(after) else []
    if not pairs:
        for change, start, end, new_start, _ in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if change == "replace":
                pairs += [(old, after[new_start]) for old in before[start:end] if old not in after]
    return {old: new for old, new in dict(reversed(pairs)).items() if old != new}


def _tried(survey: Survey, shifted: list[_Shifted]) -> tuple[list[Replacement], int]:
    """Return the edits that pass, and the number of links without one."""
    places = [each.place for each in shifted]
    locate(survey, places, survey.invocation.stopper)
    for place, href, had_a_dead_anchor in shifted:
        is_a_title = place.link and place.link.syntax is Syntax.LABEL  # It may have any character that a title has.
        text = fit_for_file(href, place.written) if href and place.written and not is_a_title else href
        place.suggestion = Suggestion(text, True, restores=had_a_dead_anchor) if text else None
    fixer = Fixer(survey, Secrets.of(survey.settings))
    fixer.vet(places)
    return fixer.replacements, len(places) - sum(len(each.places) for each in fixer.replacements)


def _place(page: File, index: int, link: Resolved) -> Place:
    return Judgement({}).add(page, index, link.link, link.target, "", _WILL_BREAK)


def _path_reached(link: Resolved) -> str | None:
    """That is a file, or a folder that GitHub lists."""
    if link.end:
        return link.end.path
    is_a_folder = isinstance(link.destination, Works) and not isinstance(link.publisher, GeneratedSite)
    return link.named.path if is_a_folder and isinstance(link.named, Local) else None


def _lacks_its_anchor(link: Resolved, workspace: Workspace) -> bool:
    return bool(link.end and link.anchor and not has_anchor(link.anchor, "", workspace.content_of(link.end)))


def _moved(path: str, moves: Mapping[str, str]) -> str:
    return next((new + path[len(old) :] for old, new in moves.items() if is_inside(path, old)), path)


def _files_at(tree: Tree, path: str) -> Iterator[str]:
    folder, name = os.path.split(path)
    if listing(tree, folder).get(name) is not Entry.FOLDER:
        yield path
    elif name not in (".git", "node_modules"):
        for each in listing(tree, path):
            yield from _files_at(tree, join(path, each))
