"""A check from beginning to end: find the documents, crawl, judge, review, report. Read this first."""

import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from linkcheck.context import Context, Progress
from linkcheck.crawl.store import MemoryStore, Store
from linkcheck.crawl.survey import Survey, survey
from linkcheck.documents.parsing import kind_of_file
from linkcheck.errors import UsageError
from linkcheck.files.discovery import disk_for
from linkcheck.files.writing import refuse_to_overwrite
from linkcheck.judge.links import Judgement, judge
from linkcheck.model import PAGE_KINDS, Reply
from linkcheck.reasons import Reason, Verdict
from linkcheck.redaction import Secrets
from linkcheck.report import Report
from linkcheck.reporting import Reporter
from linkcheck.review.novelty import Earlier
from linkcheck.review.reviewer import Reviewer
from linkcheck.settings import Settings
from linkcheck.targets import Targets, classify

_FIX_ROUNDS = 3  # Mending a link's path can bring to light that its fragment needs mending too.


class Result(NamedTuple):
    report: Report
    survey: Survey
    patch: bytes = b""


async def check(settings: Settings) -> Report:
    """Check the targets. A wrong call raises ValueError. Anything else, a failed start too, is in the report."""
    return (await run(settings, Context())).report


async def run(settings: Settings, context: Context) -> Result:
    started = monotonic()
    context.stopper.start(settings.max_time)
    targets, secrets = classify(settings.targets), Secrets.of(settings)
    reviewer = Reviewer(settings, targets, secrets, context.stopper)
    with closing(reviewer), closing(_open_store(settings, targets, secrets)) as store:
        checker = _Checker(settings, targets, context, store, reviewer)
        await checker.check()
        patch = await checker.fix() if settings.fix or settings.diff else b""
        store.finish(checker.working_external_links(), complete=checker.survey.stopped is None)
    report = Reporter(settings, checker.survey, secrets).report(
        checker.judgement,
        targets.names,
        fixed=reviewer.fixed,
        seconds=monotonic() - started,
        hints=checker.hints + store.hints,
    )
    return Result(report, checker.survey, patch)


class _Checker:
    survey: Survey
    judgement: Judgement

    def __init__(
        self, settings: Settings, targets: Targets, context: Context, store: Store, reviewer: Reviewer
    ) -> None:
        self._settings, self._targets, self._context = settings, targets, context
        self._store, self._reviewer = store, reviewer
        self._earlier: Earlier | None = None
        self.hints: list[str] = []

    async def check(self) -> None:
        disk = disk_for(self._targets.paths)
        self.survey = await survey(self._settings, self._targets, disk, self._store, self._context)
        for path in self._context.outputs:
            if self.survey.has_read(os.path.realpath(path)):
                refuse_to_overwrite(path)
        self.judgement = judge(self.survey.site, self.survey.scope, self._settings)
        self._earlier = self._earlier or await self._check_revision()
        if self._earlier:
            self.survey.stopped = self.survey.stopped or self._earlier.survey.stopped
        self._reviewer.review(self.judgement.problems, self.survey, self._earlier)
        self.survey.stopped = self.survey.stopped or self._context.stopper.stop

    async def fix(self) -> bytes:
        """Apply the suggestions, so that the judgement holds what is left, or else return them as a patch."""
        from linkcheck.review.fixes import Fixer, as_patch

        fixer = Fixer(self._context.stopper)
        for _ in range(_FIX_ROUNDS):
            edits = list(fixer.plan(self._reviewer.fixable(self.judgement.problems)))
            applied = [] if self._settings.diff else list(filter(fixer.apply, edits))
            checked_files_changed = any(not place.traced for edit in applied for place in edit.places)
            if not checked_files_changed or self.survey.stopped:
                break
            await self.check()
        self.judgement = self.judgement._replace(problems=fixer.left_of(self.judgement.problems))
        self.survey.stopped = self.survey.stopped or self._context.stopper.stop
        self.hints += fixer.hints()
        return as_patch(edits) if self._settings.diff else b""

    def working_external_links(self) -> Iterator[tuple[str, Reply]]:
        """Yield every hop of the links to other hosts that work."""
        site, scope = self.survey.site, self.survey.scope
        problems = (each for each in self.judgement.problems if each.fault.verdict is not Verdict.MOVED)
        faulty = {place.address for problem in problems for place in problem.places}
        for trail in (site.trail(url) for url in site.linked() if url not in faulty and not scope.is_own(url)):
            if isinstance(trail.end, Reply) and trail.end.succeeded and not any(map(scope.is_own, trail.hops)):
                yield from ((hop, reply) for hop in trail.hops if isinstance(reply := site.outcomes[hop], Reply))

    async def _check_revision(self) -> Earlier | None:
        """Run the same check, offline, on the files of the revision that --since names."""
        if (revision := self._reviewer.since) is None:
            return None
        offline = {"external": False, "render": False, "cluster": None, "sitemap": False}
        settings = self._settings.model_copy(update=offline)
        scope = self.survey.scope
        checked = {mount.path_of(url) for url in scope.files.documents if (mount := scope.mounts.find(url))}
        old_names = [old for old, new in revision.renames.items() if new in checked and kind_of_file(old) in PAGE_KINDS]
        targets = self._targets._replace(paths=self._targets.paths + old_names)
        past = await survey(settings, targets, revision, MemoryStore(), replace(self._context, progress=Progress()))
        problems = judge(past.site, past.scope, settings).problems
        # A target that the revision did not have yet is no finding of the revision's.
        linked = [
            each for each in problems if each.places[0].index is not None or each.fault.reason is not Reason.NOT_FOUND
        ]
        return Earlier(past, linked, revision.renames)


def _open_store(settings: Settings, targets: Targets, secrets: Secrets) -> Store:
    if settings.store is None:
        if settings.resume:
            raise UsageError("--resume needs --store FILE, where the unfinished run was saved.")
        return MemoryStore()
    from linkcheck.crawl.sqlite_store import SqliteStore

    return SqliteStore(settings.store, settings, targets, secrets)
