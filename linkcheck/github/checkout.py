"""The job's checkout, and the commits that it is compared with.

In a pull request the files on disk are a test merge, but GitHub puts annotations on the lines of the head.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from functools import cache, cached_property
from urllib.parse import quote

from linkcheck.files.disk import Disk
from linkcheck.files.git import Repository
from linkcheck.files.revision import Revision
from linkcheck.files.tree import Tree, read_whole
from linkcheck.github.base import base_of, commit_id
from linkcheck.github.remote import FetchError, Remote, remote_of
from linkcheck.github.runner import Runner
from linkcheck.model.errors import UnreadableError, UsageError
from linkcheck.model.paths import is_inside, join, repository_of
from linkcheck.model.report import Occurrence, Report, Source
from linkcheck.model.stopping import Stopper
from linkcheck.model.text import decode
from linkcheck.options.targets import Targets


class Checkout:
    def __init__(self, runner: Runner, git: Repository, remote: Remote) -> None:
        self._runner, self._git, self._remote = runner, git, remote
        self.root = git.root
        self._commit = self._git.commit("HEAD")
        self._head_sha = runner.event("pull_request", "head", "sha") if runner.is_pull_request else None
        self._head_lines = cache(self._map_lines)

    @cached_property
    def holds_pull_request(self) -> bool:
        """False if the files on disk are another commit's, as they are by default under pull_request_target."""
        if self._commit is None or self._head_sha is None:
            return self._runner.event_name == "pull_request"
        is_test_merge = self._runner.event_name == "pull_request" and self._commit == self._runner.sha
        return is_test_merge or self._head_sha in self._git.parents(self._commit) or self._follows(self._head_sha)

    @property
    def holds_base_branch(self) -> bool:
        """False if the job has checked out another history than that of its event, such as gh-pages."""
        if self._commit is None or not self._runner.sha:
            return True
        if self._runner.is_pull_request and self.holds_pull_request:
            return True
        # pull_request_target runs on the default branch, whatever the pull request's base is.
        default = self._runner.event("repository", "default_branch")
        if self._runner.event_name == "pull_request_target" and default not in (None, self._runner.base_branch):
            return False
        return self._follows(self._runner.sha)

    def fetch_base(self) -> str | None:
        """Return the commit that the change is to be compared with, or None if everything is new."""
        try:
            return self._base
        except FetchError as error:
            raise UsageError(
                f"only-new could not fetch the commit to compare with ({error}). Check that the token has "
                "'contents: read', or give actions/checkout 'fetch-depth: 0'."
            ) from None

    def has_history_of(self, targets: Targets) -> bool:
        """False for a URL or a built folder, and if the job has checked out something else than its event's commit."""
        folders = (os.path.realpath(each) for each in targets.paths if os.path.isdir(each))
        is_tracked = all(join(each, "") in self._git.tracked for each in folders)
        return bool(self._commit) and not targets.urls and is_tracked and self.holds_base_branch

    def changed_files(self) -> set[str]:
        """Empty if that cannot be known, since it only decides the order of annotations."""
        with suppress(FetchError):
            if self._commit and self._base:
                return {os.path.relpath(path, self.root) for path in self._git.changed_between(self._base, "HEAD")}
        return set()

    def as_github_sees(self, report: Report) -> Report:
        """Return the report with paths from the repository's root, and with the lines of the head."""
        findings = [
            finding.model_copy(update={"occurrences": list(map(self._at_head, finding.occurrences))})
            for finding in report.findings
        ]
        return report.model_copy(update={"findings": findings})

    def line_at_head(self, path: str, line: int) -> int | None:
        """Return where a line of a file on the disk is in the head. None if it came from the base."""
        lines = self._head_lines(path)
        return line if lines is None else lines.get(line)

    def link_to(self, source: Source) -> str | None:
        commit = self._head_sha or self._runner.sha
        if not commit or not self._is_tracked(source.path):
            return None
        line = f"?plain=1#L{source.line}" if source.line else ""
        return f"{self._runner.repository_url}/blob/{commit}/{quote(source.path)}{line}"

    @cached_property
    def _base(self) -> str | None:
        if base := base_of(self._runner, self._git, self._remote):
            self._remote.fetch(base)
        return base

    @cached_property
    def _head(self) -> Revision | None:
        if self._commit and (head := commit_id(self._head_sha)):
            with suppress(FetchError):
                self._remote.fetch(head)
                return Revision(self._git, head)
        return None

    def _follows(self, commit: str) -> bool:
        return commit == self._commit or self._git.is_ancestor(commit, "HEAD")

    def _is_tracked(self, path: str) -> bool:
        return not self._git.tracked or os.path.join(self.root, path) in self._git.tracked

    def _at_head(self, place: Occurrence) -> Occurrence:
        if place.source is None or not is_inside(path := os.path.abspath(place.source.path), self.root):
            return place
        source = Source(path=os.path.relpath(path, self.root))
        if place.source.line and (line := self.line_at_head(path, place.source.line)):
            source = place.source.model_copy(update={"path": source.path, "line": line})
        return place.model_copy(update={"source": source})

    def _map_lines(self, path: str) -> dict[int, int] | None:
        """Map a file's lines to those of the head. None if they are the same, or cannot be known."""
        if self._head is None:
            return None
        here, there = lines_of(Disk(), path), lines_of(self._head, path)
        if here == there or not there:
            return None
        blocks = SequenceMatcher(None, here, there, autojunk=False).get_matching_blocks()
        return {start + step + 1: other + step + 1 for start, other, size in blocks for step in range(size)}


@contextmanager
def open_checkout(runner: Runner, paths: list[str], stopper: Stopper) -> Iterator[Checkout]:
    """What is fetched for the checkout is deleted at the end of the block."""
    # The repository may have been checked out into a folder of the workspace.
    roots = (repository_of(os.path.realpath(each)) for each in (*paths, "."))
    git = Repository(next(filter(None, roots), os.getcwd()))
    with remote_of(runner, git, stopper) as remote:
        yield Checkout(runner, git, remote)


def lines_of(tree: Tree, path: str) -> list[str]:
    try:
        return re.split(r"\r\n|\r|\n", decode(read_whole(tree, path)).text)
    except (UnreadableError, UsageError):  # A partial clone may lack the head's version.
        return []
