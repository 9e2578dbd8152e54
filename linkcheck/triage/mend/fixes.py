"""Applying suggestions to files. Only the bytes of the addresses change."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from linkcheck.files.disk import Disk
from linkcheck.files.writing import write_file
from linkcheck.judge.problems import Place, Problem
from linkcheck.model.errors import UsageError
from linkcheck.model.stopping import Stopper
from linkcheck.model.wording import count
from linkcheck.triage.locate.source_file import SourceFile


class Edit(NamedTuple):
    path: str
    before: bytes
    after: bytes
    places: list[Place]


class Fixer:
    def __init__(self, stopper: Stopper) -> None:
        self._stopper = stopper
        self._refusals: dict[str, str] = {}  # By path.
        self._applied: list[Edit] = []

    def plan(self, places: Iterable[Place]) -> Iterator[Edit]:
        by_file = defaultdict(list)
        for place in places:
            if place.written and place.written.spelling:  # An empty span is a place, and nothing to replace.
                by_file[place.written.path].append(place)
        for path, in_file in sorted(by_file.items()):
            if self._stopper.stop:
                return
            file = SourceFile.read(Disk(), path)
            if file is None or any(each.written and each.written.checksum != file.checksum for each in in_file):
                self._refuse(path, "it has changed since it was read")
            elif edit := self._edit(file, in_file):
                yield edit

    def fix(self, places: Iterable[Place]) -> bool:
        """Apply the suggestions. Say whether a file that was checked has changed, and not only the source of one."""
        applied = list(filter(self.apply, list(self.plan(places))))
        return any(not place.traced for edit in applied for place in edit.places)

    def apply(self, edit: Edit) -> bool:
        if self._stopper.stop:
            return False
        file = SourceFile.read(Disk(), edit.path)
        try:
            if file and file.body == edit.before:
                write_file(Path(os.path.relpath(edit.path)), edit.after)
                self._applied.append(edit)
                return True
            self._refuse(edit.path, "it has changed since it was read")
        except UsageError as error:
            self._refuse(edit.path, str(error).rstrip("."))
        return False

    def left_of(self, problems: list[Problem]) -> list[Problem]:
        """Drop the places that were fixed. A built page goes on showing them until it is built again."""
        fixed = {(place.page, place.index, place.link) for edit in self._applied for place in edit.places}
        for problem in problems:
            problem.places = [each for each in problem.places if (each.page, each.index, each.link) not in fixed]
            problem.count_places()
        return [problem for problem in problems if problem.places]

    def hints(self) -> list[str]:
        links = sum(len({place.written for place in edit.places}) for edit in self._applied)
        files = len({edit.path for edit in self._applied})
        fixed = [f"Fixed {count(links, 'link')} in {count(files, 'file')}."] if links else []
        return fixed + list(self._refusals.values())

    def _edit(self, file: SourceFile, places: list[Place]) -> Edit | None:
        encoded = file.text.encode(file.encoding, errors="replace")
        byte_order_mark = file.body.removesuffix(encoded)
        if byte_order_mark not in (b"", "\ufeff".encode(file.encoding, errors="ignore")):
            self._refuse(file.path, "it has bytes that are not valid in its encoding")
            return None
        by_span = defaultdict(list)
        for place in places:
            assert place.written
            assert place.written.link.span
            by_span[place.written.link.span].append(place)
        pieces, copied, fixed = [], 0, []
        for (start, end), sharing in sorted(by_span.items()):
            # A template's relative link may need a different fix on each page that uses it.
            if (
                len(suggestions := {each.suggestion.text for each in sharing if each.suggestion}) == 1
                and start >= copied
            ):
                pieces += [file.text[copied:start], _encodable(suggestions.pop(), file.encoding)]
                copied = end
                fixed += sharing
        after = byte_order_mark + "".join([*pieces, file.text[copied:]]).encode(file.encoding)
        return Edit(file.path, file.body, after, fixed) if after != file.body else None

    def _refuse(self, path: str, why: str) -> None:
        self._refusals[path] = f"Did not fix {os.path.relpath(path)}: {why}."


def _encodable(href: str, encoding: str) -> str:
    return "".join(each if each.encode(encoding, errors="ignore") else quote(each) for each in href)
