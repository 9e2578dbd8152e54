"""Telling old findings from new ones by an earlier JSON report."""

import json
import os
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel, ValidationError

from linkcheck.files.disk import Disk
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.reasons import Severity
from linkcheck.model.report import SCHEMA_VERSION, Occurrence
from linkcheck.options.secrets import Secrets
from linkcheck.triage.compare.fixed import EarlierFinding
from linkcheck.triage.compare.renames import moved_to, renamed_name
from linkcheck.triage.survey import Survey


class _StoredFinding(BaseModel):
    """Only what is compared, so that reports with fields and reasons unknown to this version still open."""

    url: str
    reason: str = ""
    severity: Severity = Severity.ERROR
    occurrence_count: int
    occurrences: list[Occurrence]


class _EarlierReport(BaseModel):
    schema_version: int
    findings: list[_StoredFinding]


class Baseline:
    def __init__(self, path: Path, secrets: Secrets) -> None:
        self._report, self._secrets = _read(path), secrets
        self.findings: list[EarlierFinding] = []  # As they would be called now, once `mark_old` has run.

    def mark_old(self, survey: Survey) -> None:
        """Mark the places that the baseline has."""
        stored, crawled = self._report.findings, survey.crawled
        renamed = _renames({_traced_source(place) or place.page for each in stored for place in each.occurrences})
        on_this_site = _mover(self._report, survey)

        def shown(name: str) -> str:
            return self._secrets.hide(on_this_site(name))  # The earlier run may have shown a secret that is hidden now.

        def name_now(name: str) -> str:
            return renamed(shown(name))

        by_name = defaultdict(list)
        for finding in stored:
            known = _Known.of(finding, name_now)
            for pages in (known.pages, known.untraced_pages):  # A page is the same page under each of its addresses.
                pages |= {shown(crawled.content_of(each).canonical or each) for each in pages}
            by_name[name_now(finding.url)].append(known)
            links = [(name_now(each.page), each.href) for each in finding.occurrences]
            self.findings.append(EarlierFinding(name_now(finding.url), finding.reason, links))
        for place in survey.judgement.places:
            source = shown(os.path.relpath(place.written.path)) if place.traced and place.written else None
            pages = {
                shown(survey.name_of(each)) for each in (place.page, survey.content_of(place.page).canonical) if each
            }
            names = {shown(place.name)}
            # A baseline may name a missing anchor by the address that was linked, and not by its canonical one.
            if place.fault.about_fragment and isinstance(place.target, str):
                names.add(shown(urls.resolve(f"#{place.anchor}", place.target) or place.name))
            findings = (known for name in names for known in by_name.get(name, ()))
            if any(known.has(place.severity, page, source) for known in findings for page in pages):
                place.new = False


class _Known(NamedTuple):
    severity: Severity
    is_cut: bool
    sources: set[str]
    pages: set[str]
    untraced_pages: set[str]

    @classmethod
    def of(cls, finding: _StoredFinding, name_now: Callable[[str], str]) -> Self:
        places = [(name_now(place.page), _traced_source(place)) for place in finding.occurrences]
        return cls(
            finding.severity,
            is_cut=finding.occurrence_count > len(places),
            sources={name_now(source) for _, source in places if source},
            pages={page for page, _ in places},
            untraced_pages={page for page, source in places if source is None},
        )

    def has(self, severity: Severity, page: str, source: str | None) -> bool:
        """`source` is the traced source, if any. Either report may have been made without tracing."""
        has_the_place = source in self.sources or page in (self.untraced_pages if source else self.pages)
        return self.severity.is_at_least(severity) and (self.is_cut or has_the_place)


def _mover(report: _EarlierReport, survey: Survey) -> Callable[[str], str]:
    """Return a function that moves a URL from the baseline's site, such as production, to the crawled one."""
    if survey.crawl is None or len(survey.crawl.scope.crawled_origins) != 1:
        return lambda name: name
    scope = survey.crawl.scope
    (now,) = scope.crawled_origins
    # A target may have redirected, so its pages say best where the site was.
    pages = {place.page for each in report.findings for place in each.occurrences}
    then = {urls.origin(url) for each in pages if (url := urls.resolve(each)) and urls.is_web(url)}
    if len(then) != 1 or now in then:
        return lambda name: name
    top = f"{then.pop()}/"

    def move(name: str) -> str:
        return (scope.on_preview_server(name) or f"{now}/{name.removeprefix(top)}") if name.startswith(top) else name

    return move


def _renames(files: set[str]) -> Callable[[str], str]:
    """Return a function from a name in the baseline to its name now."""
    gone = [each for each in files if not urls.is_web(each) and not os.path.exists(each)]
    disk = Disk()
    moved = {each: os.path.relpath(new) for each in gone if (new := moved_to(disk, os.path.abspath(each)))}
    return partial(renamed_name, renamed=moved)


def _traced_source(place: Occurrence) -> str | None:
    return place.source.path if place.source and place.source.path != place.page else None


def _read(path: Path) -> _EarlierReport:
    remedy = "Make one with --output FILE.json."
    try:
        values = json.loads(path.read_bytes())
        if isinstance(version := values["schema_version"], int) and version > SCHEMA_VERSION:
            raise UsageError(f"the baseline {path} is from a newer linkcheck. Upgrade, or make it again.")
        return _EarlierReport.model_validate(values)
    except OSError as error:
        raise UsageError(f"cannot read the baseline {path}: {error.strerror}. {remedy}") from None
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError, KeyError, TypeError, ValidationError):
        raise UsageError(f"the baseline {path} is not a JSON report of linkcheck's. {remedy}") from None
