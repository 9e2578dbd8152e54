"""The verdict table: what an outcome proves, and how much that weighs."""

from typing import NamedTuple

from linkcheck.model.doubts import Doubt
from linkcheck.model.limits import MAX_REDIRECTS, MAX_URL_LENGTH, MAX_WAIT
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.reasons import Reason, Severity, Verdict
from linkcheck.model.wording import status_line

ERROR, WARNING, NOTICE = Severity.ERROR, Severity.WARNING, Severity.NOTICE


class Weight(NamedTuple):
    verdict: Verdict
    own_site: Severity
    other_host: Severity


TABLE = {
    Reason.NOT_FOUND: Weight(Verdict.BROKEN, ERROR, ERROR),
    Reason.INVALID_URL: Weight(Verdict.BROKEN, ERROR, ERROR),
    Reason.REDIRECT_LOOP: Weight(Verdict.BROKEN, ERROR, ERROR),
    Reason.MISSING_FRAGMENT: Weight(Verdict.BROKEN, ERROR, WARNING),
    Reason.MISSING_TEXT: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.LOCAL_FILE: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.UNDEFINED_REFERENCE: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.NOT_A_LINK: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.EMPTY_LINK: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.MISTYPED: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.MIXED_CONTENT: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.HTTP_ERROR: Weight(Verdict.BROKEN, ERROR, WARNING),
    Reason.DNS: Weight(Verdict.UNREACHABLE, ERROR, ERROR),
    Reason.TLS: Weight(Verdict.UNREACHABLE, ERROR, ERROR),
    Reason.REFUSED: Weight(Verdict.UNREACHABLE, ERROR, ERROR),
    Reason.TIMEOUT: Weight(Verdict.UNREACHABLE, ERROR, WARNING),
    Reason.CONNECTION: Weight(Verdict.UNREACHABLE, ERROR, WARNING),
    Reason.BLOCKED: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.RATE_LIMITED: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.SERVER_ERROR: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.UNREADABLE: Weight(Verdict.UNVERIFIED, ERROR, WARNING),
    Reason.TOO_LONG: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.OUTSIDE_BASE: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.NEEDS_BUILD: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.SOFT_404: Weight(Verdict.UNVERIFIED, WARNING, WARNING),
    Reason.PERMANENT_REDIRECT: Weight(Verdict.MOVED, NOTICE, NOTICE),
    Reason.TEMPORARY_REDIRECT: Weight(Verdict.MOVED, NOTICE, NOTICE),
    Reason.WRONG_REDIRECT: Weight(Verdict.BROKEN, ERROR, ERROR),
    Reason.REMOVED_PAGE: Weight(Verdict.BROKEN, WARNING, WARNING),
    Reason.PACKAGE_README: Weight(Verdict.BROKEN, NOTICE, NOTICE),
}

WITHOUT_A_REQUEST = {
    Reason.INVALID_URL: "A browser cannot parse this address.",
    Reason.LOCAL_FILE: "A file: address works only on the machine where it was written.",
    Reason.TOO_LONG: f"Not requested: the address is past the limit of {MAX_URL_LENGTH:,} characters.",
}


class Fault(NamedTuple):
    reason: Reason
    message: str
    own: bool
    status: int | None = None
    at_most: Severity = ERROR  # Lower if there is doubt.
    about_fragment: bool = False
    doubts: tuple[Doubt, ...] = ()
    if_certain: tuple[Reason, str] | None = None  # The reason and the message that it would have without them.

    @property
    def verdict(self) -> Verdict:
        return TABLE[self.reason].verdict

    @property
    def severity(self) -> Severity:
        rule = TABLE[self.reason]
        return max(rule.own_site if self.own else rule.other_host, self.at_most, key=lambda each: each.rank)


def fault_in(end: Reply | Failure, own: bool, accepted: frozenset[int]) -> Fault | None:
    """Judge the last hop of a link."""
    if isinstance(end, Failure):
        return Fault(end.reason, end.message, own, end.status, WARNING if end.doubtful else ERROR)
    if end.location is not None:
        return Fault(Reason.REDIRECT_LOOP, f"It redirects more than {MAX_REDIRECTS} times.", own, end.status)
    if end.soft_404:
        return soft_404(end.status)
    if end.status is None or end.succeeded or end.status in accepted:
        return None
    reason, remark = _meaning(end, end.status, own)
    message = f"The server answers {status_line(end.status)}{remark}."
    return Fault(reason, message, own, end.status, WARNING if end.status == 407 else ERROR)


def soft_404(status: int | None) -> Fault:
    message = f"The server answers {status} with the page that it also gives for an address that cannot exist."
    return Fault(Reason.SOFT_404, message, True, status)


def _meaning(reply: Reply, status: int, own: bool) -> tuple[Reason, str]:
    if reply.challenged and (not own or status < 400):
        return Reason.BLOCKED, " with a bot challenge"
    if (reply.retry_after or 0) > MAX_WAIT:
        return Reason.RATE_LIMITED, f" and asks for a wait past the limit of {MAX_WAIT} s"
    match status:
        case 404 | 410:
            return Reason.NOT_FOUND, ""
        case 401:
            return Reason.BLOCKED, ""
        case 403 | 451 | 999 if not own:
            return Reason.BLOCKED, ", perhaps only to crawlers"
        case 407:
            return Reason.CONNECTION, ", which comes from a proxy on the way"
        case 408:
            return Reason.TIMEOUT, ""
        case 429:
            return Reason.RATE_LIMITED, ""
    if 500 <= status < 600 and not own:
        return Reason.SERVER_ERROR, ""
    return Reason.HTTP_ERROR, " but leads nowhere" if 300 <= status < 400 else ""
