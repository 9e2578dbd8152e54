"""From places with final verdicts to problems with lines and suggestions. Each step is loaded only if it is needed."""

import os
from typing import TYPE_CHECKING

from linkcheck.judge.problems import Place, Problem
from linkcheck.model.errors import UsageError
from linkcheck.model.report import MAX_OCCURRENCES
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.triage.survey import Survey

if TYPE_CHECKING:
    from linkcheck.triage.compare.baseline import Baseline
    from linkcheck.triage.compare.fixed import EarlierFinding
    from linkcheck.triage.compare.revision import Earlier
    from linkcheck.triage.locate.tracing import Tracer


class Triage:
    def __init__(self, settings: Settings, secrets: Secrets) -> None:
        """Refuse a baseline or a folder that is not there, before anything is crawled."""
        self._settings, self._secrets = settings, secrets
        self._tracer: Tracer | None = None
        self._baseline: Baseline | None = None
        self._known: list[EarlierFinding] = []
        self._in_doubt: set[str] = set()
        if settings.sources and not os.path.isdir(settings.sources):
            raise UsageError(f"--sources: no such folder: {settings.sources}.")
        if settings.baseline:
            from linkcheck.triage.compare import baseline

            self._baseline = baseline.Baseline(settings.baseline, secrets)

    def settle(self, survey: Survey, earlier: "Earlier | None") -> None:
        self._in_doubt = {
            each.name for each in survey.judgement.places if each.fault.if_certain or each.fault.if_doubted
        }
        may_learn_more = earlier or self._settings.external or survey.layout.documents
        if (self._in_doubt or earlier) and may_learn_more and not survey.invocation.stopper.stop:
            from linkcheck.triage.settle.steps import settle

            settle(survey, earlier)

    def trace(self, survey: Survey) -> None:
        """Find the lines that the authors of built pages have written."""
        if survey.crawl and survey.crawled.pages and survey.judgement.places and self._settings.sources:
            from linkcheck.triage.locate import tracing

            self._tracer = tracing.Tracer(survey, survey.crawl.scope, os.path.realpath(self._settings.sources))
            self._tracer.trace(survey.judgement.places, survey.invocation.stopper)

    def mark_old(self, survey: Survey, revisions: "list[Earlier]") -> None:
        findings = [each.mark_old(survey) for each in revisions]
        self._known = findings[0] if findings else []
        if self._baseline:
            self._baseline.mark_old(survey)
            self._known += self._baseline.findings

    def fixed(self, survey: Survey, left: list[Place], mended: list[Place]) -> list[str]:
        """Return the earlier findings that are fixed. A link in doubt that is found to work was not mended."""
        if not (known := [each for each in self._known if each.name not in self._in_doubt]):
            return []
        from linkcheck.triage.compare.fixed import Recheck

        return Recheck(survey, self._secrets).fixed_among(known, left, mended)

    def point_at_the_lines(self, problems: list[Problem], survey: Survey, earlier: "Earlier | None") -> None:
        if not problems:
            return
        from linkcheck.triage.locate.source_file import locate
        from linkcheck.triage.mend.suggestions import Suggester

        if not (self._settings.fix or self._settings.diff):
            for problem in problems:
                del problem.places[MAX_OCCURRENCES:]
        places, stopper = [place for problem in problems for place in problem.places], survey.invocation.stopper
        locate(survey, places, stopper)
        Suggester(survey, earlier, self._tracer).suggest(problems, stopper)

    def to_be_fixed(self, problems: list[Problem]) -> list[Place]:
        """Return the places whose suggestions --fix is to try. No other suggestion stays certain."""
        chosen = []
        for place in (place for problem in problems for place in problem.places):
            if place.suggestion is None:
                continue
            # Reports list no old findings, so nobody has read a guess about one.
            if self._lasts(place) and (place.suggestion.is_certain or (self._settings.unsafe_fixes and place.new)):
                chosen.append(place)
            else:
                place.suggestion = place.suggestion._replace(is_certain=False)
        return chosen

    def _lasts(self, place: Place) -> bool:
        """Where there are sources, an edit to the built page would be lost with the next build."""
        is_built = self._tracer and isinstance(place.page, str) and not self._tracer.is_handwritten(place.page)
        return bool(place.written and place.written.spelling and (place.traced or not is_built))
