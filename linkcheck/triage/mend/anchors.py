"""The anchor that a missing one was meant to be."""

from difflib import SequenceMatcher
from functools import cache

from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import read_whole
from linkcheck.judge.fragments import missing_anchor
from linkcheck.model.anchors import has_anchor, is_line_anchor
from linkcheck.model.errors import UnreadableError
from linkcheck.model.nearest import Names
from linkcheck.model.paths import unescape
from linkcheck.publishers.publisher import File, Location
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.survey import Survey


class AnchorFinder:
    def __init__(self, survey: Survey, earlier: Earlier | None) -> None:
        self._survey, self._earlier = survey, earlier
        self._anchors_of, self._renamed_headings = cache(self._index_anchors), cache(self._compare_headings)
        self.better = cache(self._find)

    def page_without(self, target: Location, anchor: str) -> Location | None:
        """Return the page on which a reader would look for an anchor in vain."""
        if isinstance(target, File):
            content = self._survey.content_of(target)
            return target if content.checksum is not None and not has_anchor(anchor, "", content) else None
        missed = missing_anchor(self._survey.crawled, target, anchor)
        return missed[1] if missed and missed[0] == anchor else None

    def _find(self, target: Location, anchor: str) -> tuple[str, bool] | None:
        """Return the anchor, and whether it is certain."""
        page, name = self.page_without(target, anchor), unescape(anchor)
        if page is None or is_line_anchor(anchor):
            return None
        if in_other_case := self._anchors_of(page).in_other_case(name):
            return in_other_case, self._survey.is_own(page)
        near = self._renamed_headings(page).get(name.lower()) or self._anchors_of(page).nearest(name)
        return (near, False) if near else None

    def _index_anchors(self, page: Location) -> Names:
        return Names(each.removeprefix("user-content-") for each in self._survey.content_of(page).anchors)

    def _compare_headings(self, page: Location) -> dict[str, str]:
        """Return the anchor of each heading that has taken another's place since the revision, by the old one."""
        file = self._survey.file_of(page)
        if self._earlier is None or file is None or not is_prose(file.path):
            return {}
        try:
            old_body = read_whole(self._earlier.revision, self._earlier.old_paths.get(file.path, file.path))
            before = list(dict.fromkeys(file.publisher.read(file.path, old_body).anchors))
        except UnreadableError:
            return {}
        after = list(self._survey.content_of(file).anchors)
        return {
            old: new
            for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes()
            if change == "replace" and end - start == new_end - new_start
            for old, new in zip(before[start:end], after[new_start:new_end], strict=True)
        }
