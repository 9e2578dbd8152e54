"""The steps of triage, in their order. Each module is loaded only if the run has a use for it."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from linkcheck.crawl.scope import Scope
from linkcheck.files.tree import Tree
from linkcheck.judge.links import Judgement
from linkcheck.judge.problems import Place, Problem
from linkcheck.model.errors import UsageError
from linkcheck.model.report import MAX_OCCURRENCES
from linkcheck.model.site import Ask, Site
from linkcheck.model.stopping import Stopper
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets
from linkcheck.triage.compare.fixed import Recheck
from linkcheck.triage.compare.revision import Earlier, compare_with_revision

if TYPE_CHECKING:
    from linkcheck.files.revision import Revision
    from linkcheck.triage.compare.baseline import Baseline
    from linkcheck.triage.locate.tracing import Tracer


class Triage:
    def __init__(self, settings: Settings, targets: Targets, secrets: Secrets, stopper: Stopper) -> None:
        """Refuse a revision, a baseline or a folder that is not there, before anything is crawled."""
        self._settings, self._secrets, self._stopper = settings, secrets, stopper
        self._sources = os.path.realpath(settings.sources) if settings.sources else None
        self._tracer: Tracer | None = None
        self._baseline: Baseline | None = None
        self.since: Revision | None = None
        self.staged: Revision | None = None
        self.fixed: list[str] = []
        self._in_doubt: set[str] = set()
        if self._sources and not os.path.isdir(self._sources):
            raise UsageError(f"--sources: no such folder: {settings.sources}.")
        if settings.staged and (settings.fix or settings.diff):
            raise UsageError(
                "--staged reads what git has staged, and fixes are made to files. Use --since HEAD for them."
            )
        if settings.since or settings.staged:
            self._open_revisions(targets)
        if settings.baseline:
            from linkcheck.triage.compare import baseline

            self._baseline = baseline.Baseline(settings.baseline, secrets)

    def _open_revisions(self, targets: Targets) -> None:
        from linkcheck.files.revision import Staged
        from linkcheck.triage.compare.renames import repository_for, revision_for

        repository = repository_for(targets, "--staged" if self._settings.staged else "--since")
        self.staged = Staged(repository) if self._settings.staged else None
        if name := self._settings.since or repository.commit("HEAD"):  # Before the first commit, all is new.
            self.since = revision_for(repository, name)

    async def settle(self, problems: list[Problem], scope: Scope, earlier: Earlier | None, ask: Ask) -> None:
        """Decide what can be decided of the misses that are in doubt. One that is found to work was not mended."""
        self._in_doubt = {each.name for each in problems if each.fault.doubts}
        if self._in_doubt and not self._stopper.stop:
            from linkcheck.triage.settle.steps import settle

            await settle(problems, scope, earlier, ask, self._settings)

    def run(self, judgement: Judgement, site: Site, scope: Scope, tree: Tree, earlier: Earlier | None) -> None:
        problems = judgement.problems
        if problems and self._sources:
            from linkcheck.triage.locate import tracing

            self._tracer = tracing.Tracer(site, scope, tree, self._sources, self._settings)
            self._tracer.trace(_places(problems), self._stopper)
        known = compare_with_revision(problems, scope.mounts, earlier) if earlier else []
        if self._baseline:
            self._baseline.mark_old(problems, site, scope.mounts)
            known += self._baseline.findings
        known = [each for each in known if each.name not in self._in_doubt]
        self.fixed = Recheck(judgement, site, scope, self._settings, self._secrets).fixed_among(known)
        if problems:
            self._point_at_the_lines(problems, site, scope, tree, earlier)

    def removed_pages(self, scope: Scope, earlier: Earlier | None) -> list[Problem]:
        if earlier is None or earlier.stopped or self._stopper.stop:
            return []
        from linkcheck.triage.compare.removed import removed_pages

        return sorted(removed_pages(scope, earlier, self._settings), key=lambda each: each.name)

    def fixable(self, problems: list[Problem]) -> Iterator[Place]:
        for place in _places(problems):
            # Reports list no old findings, so nobody has read a guess about one.
            may_guess = self._settings.unsafe_fixes and place.new and self._lasts(place)
            if place.suggestion and (place.suggestion.is_certain or may_guess):
                yield place

    def _lasts(self, place: Place) -> bool:
        """Where there are sources, an edit to the built page would be lost with the next build."""
        is_the_source = place.traced or self._tracer is None or self._tracer.is_handwritten(place.page)
        return bool(place.written and place.written.spelling and is_the_source)

    def _point_at_the_lines(
        self, problems: list[Problem], site: Site, scope: Scope, tree: Tree, earlier: Earlier | None
    ) -> None:
        from linkcheck.triage.locate.source_file import locate
        from linkcheck.triage.mend.suggestions import Suggester

        name = scope.mounts.name
        for problem in problems:
            problem.places.sort(key=lambda place: (not place.new, name(place.page), place.index))
            problem.count_places()
            if not (self._settings.fix or self._settings.diff):
                del problem.places[MAX_OCCURRENCES:]
        locate(site, scope.mounts, _places(problems), self._stopper)
        builds = self._tracer.builds if self._tracer else None
        Suggester(site, scope, tree, earlier, self._sources, builds).suggest(problems, self._stopper)
        for place in _places(problems):
            if place.suggestion and not self._lasts(place):
                place.suggestion = place.suggestion._replace(is_certain=False)


def _places(problems: list[Problem]) -> Iterator[Place]:
    return (place for problem in problems for place in problem.places)
