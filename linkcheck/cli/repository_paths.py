"""Paths as a code host counts them: from the repository's root, wherever the command was run."""

import os
from functools import cache

from linkcheck.model.paths import is_inside, repository_of
from linkcheck.model.report import Occurrence, Report

FORMATS_FOR_CODE_HOSTS = ("github", "junit", "sarif", "gitlab")


def with_repository_paths(report: Report) -> Report:
    own = repository_of(os.getcwd())

    @cache
    def from_the_root(path: str) -> str:
        whole = os.path.abspath(path)
        # A workflow may check the repository out into a folder of the working directory.
        root = own if own and is_inside(whole, own) else repository_of(os.path.dirname(whole))
        return os.path.relpath(whole, root) if root and os.path.lexists(whole) else path

    def moved(place: Occurrence) -> Occurrence:
        if place.source is None:
            return place
        source = place.source.model_copy(update={"path": from_the_root(place.source.path)})
        return place.model_copy(update={"source": source})

    findings = [each.model_copy(update={"occurrences": list(map(moved, each.occurrences))}) for each in report.findings]
    return report.model_copy(update={"findings": findings})
