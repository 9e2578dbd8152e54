"""Telling old findings from new ones by an earlier JSON report."""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from linkcheck import urls
from linkcheck.errors import UsageError
from linkcheck.report import SCHEMA_VERSION, Occurrence
from linkcheck.review.history import Renames
from linkcheck.review.novelty import renamed_name


class _EarlierFinding(BaseModel):
    """Only what is compared, so that reports with fields and reasons unknown to this version still open."""

    url: str
    occurrence_count: int
    occurrences: list[Occurrence]


class _EarlierReport(BaseModel):
    schema_version: int
    findings: list[_EarlierFinding]


class Baseline:
    def __init__(self, path: Path) -> None:
        findings = _read(path).findings
        places = [(each.url, place.page, _traced_source(place)) for each in findings for place in each.occurrences]
        renamed = _renames({source or page for _, page, source in places})
        places = [(renamed(url), renamed(page), source and renamed(source)) for url, page, source in places]
        self.urls = {url for url, _, _ in places}
        self._cut = {each.url for each in findings if each.occurrence_count > len(each.occurrences)}
        self._sources = {(url, source) for url, _, source in places if source}
        self._pages = {(url, page) for url, page, _ in places}
        self._untraced_pages = {(url, page) for url, page, source in places if source is None}

    def knows(self, url: str, page: str, source: str | None) -> bool:
        """`source` is the traced source, if any. Either report may have been made without tracing."""
        if url in self._cut or (url, source) in self._sources:
            return True
        return (url, page) in (self._untraced_pages if source else self._pages)


def _renames(files: set[str]) -> Callable[[str], str]:
    """Return a function from a name in the baseline to its name now."""
    gone = [each for each in files if not urls.is_web(each) and "\0" not in each and not os.path.exists(each)]
    renames = Renames(None)
    moved = {each: os.path.relpath(new) for each in gone if (new := renames.new_path(os.path.abspath(each)))}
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
