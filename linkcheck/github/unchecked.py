"""Which of the issue's errors a run no longer lists, although it has not seen their links work or go."""

from typing import NamedTuple

from linkcheck.github.markers import digest
from linkcheck.model import urls
from linkcheck.model.reasons import Category, Reason, Skip
from linkcheck.model.report import Finding, Report

# The digest of an error's URL, and then those of the documents that must be read to find the error again.
ErrorKey = tuple[str, ...]

# The user has said that these do not count, or they are no links to follow.
_DISMISSED = (Skip.EXCLUDED, Skip.IGNORED, Skip.OUTSIDE_CONTENT, Skip.FORM, Skip.HINT, Skip.TEMPLATE)
_UNREAD = (Reason.BLOCKED, Reason.RATE_LIMITED, Reason.SERVER_ERROR, Reason.UNREADABLE)


class Unchecked(NamedTuple):
    """What stood in the way: a finding or a skipped link of this run."""

    url: str
    where: str
    reason: str
    is_in_the_report: bool


def key_of(error: Finding) -> ErrorKey:
    names = (error.url, error.url.partition("#")[0], error.occurrences[0].page)
    return tuple(map(digest, dict.fromkeys(names)))


def still_open(errors: list[ErrorKey], report: Report) -> dict[ErrorKey, Unchecked | None]:
    """Return the errors that stay. None stands for one that may lie in a part of the site that was not reached."""
    unread = {
        digest(each.url): Unchecked(each.url, each.page, f"skipped: {each.reason}", is_in_the_report=False)
        for each in report.skipped
        if each.reason not in _DISMISSED
    }
    failing = {}
    for finding in report.findings:
        obstacle = Unchecked(finding.url, finding.occurrences[0].where, finding.reason, is_in_the_report=True)
        if finding.verdict is not Category.MOVED:
            failing[digest(finding.url)] = obstacle
        if finding.verdict is Category.UNREACHABLE or finding.reason in _UNREAD or (finding.status or 0) >= 500:
            unread[digest(finding.url)] = obstacle

    has_gaps = not report.complete or _site_was_rate_limited(report)
    staying: dict[ErrorKey, Unchecked | None] = {}
    for error in errors:
        cause = failing.get(error[0]) or next((unread[each] for each in error if each in unread), None)
        if cause or has_gaps:
            staying[error] = cause
    return staying


def _site_was_rate_limited(report: Report) -> bool:
    """A crawl does not see the pages behind one that it could not read. Other outages of the site are errors."""
    crawled = {urls.origin(each) for each in report.targets if urls.is_web(each)}
    own = (each for each in report.findings if urls.is_web(each.url) and urls.origin(each.url) in crawled)
    return any(each.reason == Reason.RATE_LIMITED for each in own)
