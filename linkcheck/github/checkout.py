"""The commits of a pull request's checkout.

The files on disk are a test merge, but GitHub puts annotations on the lines of the pull request's head.
"""

import os
from difflib import SequenceMatcher
from functools import cache, cached_property
from urllib.parse import quote

from linkcheck.documents.text import decode
from linkcheck.errors import UnreadableError, UsageError
from linkcheck.files.git import Revision, tracked_paths
from linkcheck.files.tree import Disk, Tree, is_inside, read_whole, repository_of
from linkcheck.github.runner import Runner
from linkcheck.report import Occurrence, Report, Source


class Checkout:
    def __init__(self, runner: Runner, paths: list[str]) -> None:
        self._runner = runner
        # The repository may have been checked out into a folder of the workspace.
        self.root = repository_of(os.path.realpath(paths[0] if paths else ".")) or os.getcwd()
        self._merge = self._find(runner.sha or "HEAD") if runner.is_pull_request else None
        self._head_sha = runner.event("pull_request", "head", "sha") if runner.is_pull_request else None
        self._head_lines = cache(self._map_lines)

    def base_sha(self) -> str:
        """Return the merge's first parent. The base in the event's payload can be older than that."""
        if self._base is None:
            raise UsageError(
                "only-new needs the pull request's merge commit and its base, and the checkout lacks them. "
                "Give actions/checkout 'fetch-depth: 2', and no 'ref'."
            )
        return self._base.sha

    def changed_files(self) -> set[str]:
        changed = self._merge.changed_since(self._base) if self._merge and self._base else ()
        return {os.path.relpath(path, self.root) for path in changed}

    def as_github_sees(self, report: Report) -> Report:
        """Return the report with paths from the repository's root, and with the lines of the head."""
        findings = [
            finding.model_copy(update={"occurrences": list(map(self._at_head, finding.occurrences))})
            for finding in report.findings
        ]
        return report.model_copy(update={"findings": findings})

    def link_to(self, source: Source) -> str | None:
        commit = self._head_sha or self._runner.sha
        if not commit or not self._is_tracked(source.path):
            return None
        line = f"?plain=1#L{source.line}" if source.line else ""
        return f"{self._runner.repository_url}/blob/{commit}/{quote(source.path)}{line}"

    @cached_property
    def _base(self) -> Revision | None:
        return self._find(self._merge.parents[0]) if self._merge and len(self._merge.parents) == 2 else None

    @cached_property
    def _head(self) -> Revision | None:
        return self._find(self._head_sha) if self._head_sha else None

    @cached_property
    def _tracked(self) -> set[str]:
        return tracked_paths(self.root)

    def _is_tracked(self, path: str) -> bool:
        return not self._tracked or os.path.join(self.root, path) in self._tracked

    def _find(self, name: str) -> Revision | None:
        return Revision.find(self.root, name)

    def _at_head(self, place: Occurrence) -> Occurrence:
        if place.source is None or not is_inside(path := os.path.abspath(place.source.path), self.root):
            return place
        line, column = place.source.line, place.source.column
        if line and (lines := self._head_lines(path)) is not None:
            line = lines.get(line)
        source = Source(path=os.path.relpath(path, self.root), line=line, column=column if line else None)
        return place.model_copy(update={"source": source})

    def _map_lines(self, path: str) -> dict[int, int] | None:
        """Map a file's lines to those of the head. None if they are the same, or cannot be known."""
        if self._head is None:
            return None
        here, there = _lines(Disk(), path), _lines(self._head, path)
        if here == there or not there:
            return None
        blocks = SequenceMatcher(None, here, there, autojunk=False).get_matching_blocks()
        return {start + step + 1: other + step + 1 for start, other, size in blocks for step in range(size)}


def _lines(tree: Tree, path: str) -> list[bytes]:
    try:
        return decode(read_whole(tree, path))[0].encode().splitlines()
    except UnreadableError:
        return []
