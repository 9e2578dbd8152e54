"""Telling old findings from new ones by an earlier JSON report."""

import json
import os
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain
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
        findings = _read(path).findings
        renamed = _renames({_traced_source(place) or place.page for each in findings for place in each.occurrences})

        def name_now(name: str) -> str:
            return renamed(secrets.hide(name))  # The earlier run may have shown a secret that is hidden now.

        self._findings: dict[str, list[_Known]] = defaultdict(list)
        for each in findings:
            self._findings[name_now(each.url)].append(_Known.of(each, name_now))
        self._secrets = secrets
        self.findings = [
            EarlierFinding(name_now(each.url), each.reason, [(name_now(at.page), at.href) for at in each.occurrences])
            for each in findings
        ]

    def mark_old(self, survey: Survey) -> None:
        """Mark the places that the baseline has."""
        hide, crawled = self._secrets.hide, survey.crawled
        for known in chain(*self._findings.values()):  # A page is the same page under each of its addresses.
            for pages in (known.pages, known.untraced_pages):
                pages |= {crawled.content_of(each).canonical or each for each in pages}
        for place in survey.judgement.places:
            source = hide(os.path.relpath(place.written.path)) if place.traced and place.written else None
            pages = {
                hide(survey.name_of(each)) for each in (place.page, survey.content_of(place.page).canonical) if each
            }
            names = {hide(place.name)}
            # A baseline may name a missing anchor by the address that was linked, and not by its canonical one.
            if place.fault.about_fragment and isinstance(place.target, str):
                names.add(hide(urls.resolve(f"#{place.anchor}", place.target) or place.name))
            findings = (known for name in names for known in self._findings.get(name, ()))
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
