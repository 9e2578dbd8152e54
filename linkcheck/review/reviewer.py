"""The steps of a review, in their order. Each module is loaded only if the run has a use for it."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from linkcheck.crawl.survey import Survey
from linkcheck.errors import UsageError
from linkcheck.judge.problems import Place, Problem
from linkcheck.redaction import Secrets
from linkcheck.report import MAX_OCCURRENCES
from linkcheck.review.novelty import Earlier, compare_with_baseline, compare_with_revision
from linkcheck.settings import Settings
from linkcheck.stopping import Stopper
from linkcheck.targets import Targets

if TYPE_CHECKING:
    from linkcheck.files.revision import Revision
    from linkcheck.review.baseline import Baseline
    from linkcheck.review.tracing import Tracer


class Reviewer:
    def __init__(self, settings: Settings, targets: Targets, secrets: Secrets, stopper: Stopper) -> None:
        """Refuse a revision, a baseline or a folder that is not there, before anything is crawled."""
        self._settings, self._secrets, self._stopper = settings, secrets, stopper
        self._sources = os.path.realpath(settings.sources) if settings.sources else None
        self._tracer: Tracer | None = None
        self._baseline: Baseline | None = None
        self.since: Revision | None = None
        self.fixed = 0
        if self._sources and not os.path.isdir(self._sources):
            raise UsageError(f"--sources: no such folder: {settings.sources}.")
        if settings.since:
            from linkcheck.review.history import revision_for

            self.since = revision_for(targets, settings.since)
        if settings.baseline:
            from linkcheck.review import baseline

            self._baseline = baseline.Baseline(settings.baseline, secrets)

    def review(self, problems: list[Problem], survey: Survey, earlier: Earlier | None) -> None:
        if problems and self._sources:
            from linkcheck.review import tracing

            self._tracer = tracing.Tracer(survey, self._sources)
            self._tracer.trace(_places(problems), self._stopper)
        known = compare_with_revision(problems, survey, earlier) if earlier else set()
        if self._baseline:
            known |= compare_with_baseline(problems, survey, self._baseline, self._secrets)
        self.fixed = 0 if survey.stopped else len(known - {self._secrets.hide(each.name) for each in problems})
        if problems:
            self._point_at_the_lines(problems, survey)

    def close(self) -> None:
        if self.since:
            self.since.close()

    def fixable(self, problems: list[Problem]) -> Iterator[Place]:
        for place in _places(problems):
            # Where there are sources, an edit to the built page would be lost with the next build.
            lasting = place.traced or self._tracer is None or self._tracer.is_handwritten(place.page)
            if place.suggestion is not None and (place.certain or self._settings.unsafe_fixes) and lasting:
                yield place

    def _point_at_the_lines(self, problems: list[Problem], survey: Survey) -> None:
        from linkcheck.review.source_file import locate
        from linkcheck.review.suggestions import Suggester

        name = survey.scope.mounts.name
        for problem in problems:
            problem.count = len(problem.places)
            problem.places.sort(key=lambda place: (not place.new, name(place.page), place.index or 0))
            if not (self._settings.fix or self._settings.diff):
                del problem.places[MAX_OCCURRENCES:]
        locate(survey, _places(problems), self._stopper)
        Suggester(survey, self.since, self._sources).suggest(problems, self._stopper)


def _places(problems: list[Problem]) -> Iterator[Place]:
    return (place for problem in problems for place in problem.places)
