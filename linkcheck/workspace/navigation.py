"""From a position in a file to its link, from a link to its heading, and back.

Each generator has its own rule for anchors. So the anchors of a line are found by reading the page up to there.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.documents.headings import Heading, heading_at
from linkcheck.documents.positions import Lines
from linkcheck.files.tree import read_whole
from linkcheck.model.anchors import has_anchor, is_line_anchor
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Span, Syntax
from linkcheck.model.outcomes import Content
from linkcheck.model.text import UTF_8
from linkcheck.publishers.publisher import File, Resolved
from linkcheck.workspace.workspace import Workspace

_END_OF_A_LINE = re.compile(r"\r\n?|\n|\Z")


class Spot(NamedTuple):
    path: str
    span: Span


class Navigator:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def text_of(self, path: str) -> str:
        """Return the text in which a file's spans count."""
        workspace = self._workspace
        charset = UTF_8 if any(path in site.model.pages for site in workspace.layout.sites) else None
        try:
            return (format_of_file(path) or Format()).decode(read_whole(workspace.tree, path), charset).text
        except UnreadableError:
            return ""

    def link_at(self, path: str, offset: int) -> Resolved | None:
        for page in self._workspace.pages_showing([path]):
            for resolved in self._workspace.pages[page]:
                spot = self._spot_of(page, resolved)
                if spot and spot.path == path and spot.span[0] <= offset <= spot.span[1]:
                    return resolved
        return None

    def heading_at(self, path: str, offset: int) -> Heading | None:
        heading = heading_at(self.text_of(path), offset)
        return heading if heading and self._anchors_made_by(path, heading) else None

    def target_of(self, resolved: Resolved) -> Spot | None:
        """Return where a link leads: the line that makes its anchor, or else the top of the file."""
        if (end := resolved.end) is None:
            return None
        anchor = _anchor_of(resolved)
        is_there = anchor and has_anchor(anchor, "", self._workspace.content_of(end))
        spot = self.spot_of_anchor(end, anchor) if is_there else None
        return spot or Spot(end.path, (0, 0))

    def spot_of_anchor(self, page: File, anchor: str) -> Spot | None:
        """Return where an anchor that a page is known to have is made. One of its theme's is made nowhere."""
        if is_line_anchor(anchor):
            lines = Lines(self.text_of(page.path))
            start = lines.offset(int(re.findall(r"\d+", anchor)[0]), 1)
            return Spot(page.path, (start, start))
        if _has(read_as(page, ""), anchor):
            return None
        own = self._line_with(anchor, page, page.path)
        if own and own.span[0] != own.span[1]:
            return own
        # That line is no heading, and may be an include.
        included = self._workspace.content_of(page).included or ()
        return next(filter(None, (self._line_with(anchor, page, path) for path in included)), own)

    def links_to(self, path: str, offset: int) -> list[Spot]:
        """Return the links to the heading at an offset, or to where the link there leads, or else to the page."""
        if (link := self.link_at(path, offset)) and (target := self.target_of(link)):
            path, offset = target.path, target.span[0] if _anchor_of(link) else -1
        heading = heading_at(self.text_of(path), offset)
        made = self._anchors_made_by(path, heading) if heading else {}
        return sorted(set(self._links_into(made) if made else self._links_to_the_file(path)))

    def _links_into(self, made: dict[File, Content]) -> Iterator[Spot]:
        for spot, resolved in self._all_links():
            if resolved.end in made and (anchor := _anchor_of(resolved)) and has_anchor(anchor, "", made[resolved.end]):
                yield spot

    def _links_to_the_file(self, path: str) -> Iterator[Spot]:
        for spot, resolved in self._all_links():
            if resolved.end and self._workspace.real_path(resolved.end.path) == path and spot.path != path:
                yield spot

    def _all_links(self) -> Iterator[tuple[Spot, Resolved]]:
        for page, links in self._workspace.pages.items():
            for resolved in links:
                if resolved.end and (spot := self._spot_of(page, resolved)):
                    yield spot, resolved

    def _spot_of(self, page: File, resolved: Resolved) -> Spot | None:
        link = resolved.link
        return link.span and Spot(self._workspace.real_path(link.path or page.path), link.span)

    def _anchors_made_by(self, path: str, heading: Heading) -> dict[File, Content]:
        """Return the anchors that a heading has on each page that shows it. A label just above it counts."""
        text, made = self.text_of(path), {}
        above = re.search(r"(?:^(?:\.\. _.+:|\(.+\)=|\[\[.+\]\]|\[#.+\])\s*)*\Z", text[: heading.span[0]][-1000:], re.M)
        start = heading.span[0] - len(above[0] if above else "")
        ends = {each.end for _, each in self._all_links() if each.end and each.end.path == path}
        for page in {*self._workspace.pages_showing([path]), *ends}:
            before, after = read_as(page, text[:start]), read_as(page, text[: heading.span[1]] + "\n")
            if len(after.headings) > len(before.headings) or len(after.anchors) > len(before.anchors):
                made[page] = Content(0, set(after.anchors) - set(before.anchors), after.rule)
        return made

    def _line_with(self, anchor: str, page: File, path: str) -> Spot | None:
        """Find the first line with which a file, read as the page is, has an anchor."""
        text = self.text_of(path)
        ends = [each.end() for each in _END_OF_A_LINE.finditer(text)]
        if not _has(read_as(page, text), anchor):
            return None
        line = bisect_left(ends, True, key=lambda end: _has(read_as(page, text[:end]), anchor))
        start = ends[line - 1] if line else 0
        heading = heading_at(text, start)
        return Spot(path, heading.title if heading else (start, start))


def read_as(page: File, text: str) -> Document:
    """Read another text as a page's publisher would read the page."""
    try:
        return page.publisher.read(page.path, text.encode(errors="replace"))
    except UnreadableError:
        return Document()


def _has(document: Document, anchor: str) -> bool:
    return has_anchor(anchor, "", Content(0, document.anchors, document.rule))


def _anchor_of(resolved: Resolved) -> str:
    """A link to a label or a term has no fragment, and the build makes an id of its name."""
    prefix = {Syntax.LABEL: "", Syntax.TERM: "term-"}.get(resolved.link.syntax)
    if resolved.anchor or prefix is None:
        return resolved.anchor
    return prefix + (resolved.link.href.replace(" ", "-") if prefix else slugs.hyphenated([resolved.link.href])[0])
