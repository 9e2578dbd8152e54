"""The words that reports use for what happened to a link."""

from enum import StrEnum


class Category(StrEnum):
    BROKEN = "broken"
    UNREACHABLE = "unreachable"
    UNVERIFIED = "unverified"
    MOVED = "moved"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTICE = "notice"

    @property
    def rank(self) -> int:
        """Sorts the gravest first."""
        return ("error", "warning", "notice").index(self)

    def is_at_least(self, other: "Severity") -> bool:
        return self.rank <= other.rank


class Reason(StrEnum):
    NOT_FOUND = "not-found"
    INVALID_URL = "invalid-url"
    REDIRECT_LOOP = "redirect-loop"
    MISSING_FRAGMENT = "missing-fragment"
    MISSING_TEXT = "missing-text"
    LOCAL_FILE = "local-file"
    UNDEFINED_REFERENCE = "undefined-reference"
    NOT_A_LINK = "not-a-link"
    EMPTY_LINK = "empty-link"
    MISTYPED = "mistyped"
    MIXED_CONTENT = "mixed-content"
    HTTP_ERROR = "http-error"
    DNS = "dns"
    TLS = "tls"
    REFUSED = "refused"
    TIMEOUT = "timeout"
    CONNECTION = "connection"
    BLOCKED = "blocked"
    RATE_LIMITED = "rate-limited"
    SERVER_ERROR = "server-error"
    UNREADABLE = "unreadable"
    TOO_LONG = "too-long"
    OUTSIDE_BASE = "outside-base"
    NEEDS_BUILD = "needs-build"
    SOFT_404 = "soft-404"
    PERMANENT_REDIRECT = "permanent-redirect"
    TEMPORARY_REDIRECT = "temporary-redirect"
    ARCHIVED = "archived"
    WRONG_REDIRECT = "wrong-redirect"
    REMOVED_PAGE = "removed-page"
    PACKAGE_README = "package-readme"


class Skip(StrEnum):
    """Why a link was not checked."""

    SCHEME = "scheme"
    FORM = "form"
    HINT = "hint"
    EXCLUDED = "excluded"
    IGNORED = "ignored"
    OUTSIDE_CONTENT = "outside-content"
    EXTERNAL = "external"
    UNCHANGED = "unchanged"
    ROBOTS = "robots"
    PRIVATE_ADDRESS = "private-address"
    OUTSIDE_ROOT = "outside-root"
    ACTION = "action"
    EXAMPLE = "example"
    TEMPLATE = "template"
    TRAP = "trap"
    NOT_REACHED = "not-reached"


class StopReason(StrEnum):
    START_FAILED = "start-failed"
    RATE_LIMITED = "rate-limited"
    MAX_PAGES = "max-pages"
    MAX_TIME = "max-time"
    SIGNAL = "signal"
    INTERNAL_ERROR = "internal-error"
