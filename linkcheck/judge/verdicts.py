"""The verdict table: what an outcome proves, and how much that weighs."""

import re
from typing import NamedTuple

from linkcheck.model.doubts import OUR_SIDE, PLACEHOLDER, Doubt
from linkcheck.model.limits import MAX_REDIRECTS, MAX_URL_LENGTH, MAX_WAIT
from linkcheck.model.links import Link, Syntax
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.reasons import Category, Reason, Severity, Skip
from linkcheck.model.wording import status_line

ERROR, WARNING, NOTICE = Severity.ERROR, Severity.WARNING, Severity.NOTICE
_VARIABLE = re.compile(r"\$[A-Z][A-Z_\d]*")


class Weight(NamedTuple):
    category: Category
    own_site: Severity
    other_host: Severity


TABLE = {
    Reason.NOT_FOUND: Weight(Category.BROKEN, ERROR, ERROR),
    Reason.INVALID_URL: Weight(Category.BROKEN, ERROR, ERROR),
    Reason.REDIRECT_LOOP: Weight(Category.BROKEN, ERROR, ERROR),
    Reason.MISSING_FRAGMENT: Weight(Category.BROKEN, ERROR, WARNING),
    Reason.MISSING_TEXT: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.LOCAL_FILE: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.UNDEFINED_REFERENCE: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.NOT_A_LINK: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.EMPTY_LINK: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.MISTYPED: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.MIXED_CONTENT: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.HTTP_ERROR: Weight(Category.BROKEN, ERROR, WARNING),
    Reason.DNS: Weight(Category.UNREACHABLE, ERROR, ERROR),
    Reason.TLS: Weight(Category.UNREACHABLE, ERROR, ERROR),
    Reason.REFUSED: Weight(Category.UNREACHABLE, ERROR, ERROR),
    Reason.TIMEOUT: Weight(Category.UNREACHABLE, ERROR, WARNING),
    Reason.CONNECTION: Weight(Category.UNREACHABLE, ERROR, WARNING),
    Reason.BLOCKED: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.RATE_LIMITED: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.SERVER_ERROR: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.UNREADABLE: Weight(Category.UNVERIFIED, ERROR, WARNING),
    Reason.TOO_LONG: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.OUTSIDE_BASE: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.NEEDS_BUILD: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.SOFT_404: Weight(Category.UNVERIFIED, WARNING, WARNING),
    Reason.PERMANENT_REDIRECT: Weight(Category.MOVED, NOTICE, NOTICE),
    Reason.TEMPORARY_REDIRECT: Weight(Category.MOVED, NOTICE, NOTICE),
    Reason.ARCHIVED: Weight(Category.MOVED, NOTICE, NOTICE),
    Reason.WRONG_REDIRECT: Weight(Category.BROKEN, ERROR, ERROR),
    Reason.REMOVED_PAGE: Weight(Category.BROKEN, WARNING, WARNING),
    Reason.PACKAGE_README: Weight(Category.BROKEN, NOTICE, NOTICE),
}

WITHOUT_A_REQUEST = {
    Reason.INVALID_URL: "A browser cannot parse this URL.",
    Reason.LOCAL_FILE: "A file: URL works only on the machine where it was written.",
    Reason.TOO_LONG: f"Not requested: the URL is past the limit of {MAX_URL_LENGTH:,} characters.",
}


class Fault(NamedTuple):
    reason: Reason
    message: str
    own: bool
    status: int | None = None
    about_fragment: bool = False
    doubts: tuple[Doubt, ...] = ()  # With any, it is no error.
    if_certain: tuple[Reason, str] | None = None  # What a needs-build would say without them.
    if_doubted: "Fault | None" = None  # The needs-build that an error would be, had there been any evidence.

    @property
    def category(self) -> Category:
        return TABLE[self.reason].category

    @property
    def severity(self) -> Severity:
        severity = TABLE[self.reason].own_site if self.own else TABLE[self.reason].other_host
        if PLACEHOLDER in self.doubts:
            return NOTICE
        return WARNING if self.doubts and severity is ERROR else severity

    def doubted(self, doubt: Doubt, remark: str = "") -> "Fault":
        return self._replace(doubts=(*self.doubts, doubt), message=f"{self.message} {remark}".rstrip())


Verdict = Fault | Skip | None  # None if all is well.


def is_sound(verdict: Verdict) -> bool:
    """Say whether a reader who follows the link gets to its page."""
    return verdict is None or (isinstance(verdict, Fault) and verdict.category is Category.MOVED)


def fault_in(end: Reply | Failure, own: bool, accepted: frozenset[int]) -> Fault | None:
    """Judge the last hop of a link."""
    if isinstance(end, Failure):
        return Fault(end.reason, end.message, own, end.status, doubts=end.doubts)
    if end.location is not None:
        return Fault(Reason.REDIRECT_LOOP, f"It redirects more than {MAX_REDIRECTS} times.", own, end.status)
    if end.soft_404:
        return soft_404(end.status)
    if end.failure:
        return Fault(Reason.SOFT_404, end.failure, own, end.status)
    if end.is_a_shell and end.status not in accepted:
        message = "The server answers 404, but with an application that may still show the page. Try it in a browser."
        return Fault(Reason.BLOCKED, message, own, end.status)
    if end.status is None or end.succeeded or end.status in accepted:
        return None
    reason, remark = _meaning(end, end.status, own)
    message = f"The server answers {status_line(end.status)}{remark}."
    return Fault(reason, message, own, end.status, doubts=(OUR_SIDE,) if end.status == 407 else ())


def soft_404(status: int | None) -> Fault:
    message = f"The server answers {status} with the page that it also gives for a URL that cannot exist."
    return Fault(Reason.SOFT_404, message, True, status)


def image_is_a_page(status: int | None) -> Fault:
    return Fault(Reason.SOFT_404, "It is used as an image, and answers with a page.", True, status)


def unless_it_explains(fault: Fault, link: Link, *, is_in_a_form: bool = False) -> Fault:
    """In prose, http://host:port/ explains something, and nobody is meant to follow it. Nor is $URL."""
    explains = (fault.reason is Reason.INVALID_URL and link.syntax is Syntax.BARE) or _VARIABLE.fullmatch(link.href)
    return fault.doubted(PLACEHOLDER, "It may be a placeholder.") if explains or is_in_a_form else fault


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
