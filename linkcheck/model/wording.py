"""Small pieces of English that messages share."""

from collections.abc import Callable
from http import HTTPStatus

from linkcheck.model.outcomes import Failure, Outcome
from linkcheck.model.reasons import Skip

WHY_SKIPPED: dict[str, str] = {
    Skip.SCHEME: "with another scheme, such as mailto:",
    Skip.FORM: "sent by a form",
    Skip.HINT: "only a hint to the browser",
    Skip.EXCLUDED: "excluded by your settings",
    Skip.IGNORED: "marked to be ignored",
    Skip.OUTSIDE_CONTENT: "outside --content",
    Skip.EXTERNAL: "on another site",
    Skip.UNCHANGED: "on another site and not added by this change",
    Skip.ROBOTS: "closed by robots.txt",
    Skip.PRIVATE_ADDRESS: "on a private network (see --allow-private)",
    Skip.OUTSIDE_ROOT: "outside the repository or the site's folder",
    Skip.ACTION: "likely to change something if requested",
    Skip.EXAMPLE: "on a host for examples",
    Skip.TEMPLATE: "written with a template's placeholder",
    Skip.TRAP: "in a part of the site that has no end",
    Skip.NOT_REACHED: "not reached before the run stopped",
}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def status_line(status: int) -> str:
    try:
        return f"{status} {HTTPStatus(status).phrase}"
    except ValueError:
        return str(status)


def describe(outcome: Outcome, name: Callable[[str], str] = str) -> str:
    """Say in a few words what happened to one request."""
    if isinstance(outcome, Skip):
        return f"skipped ({outcome})"
    if isinstance(outcome, Failure):
        return f"{outcome.reason} ({outcome.message.rstrip('.')})"
    words = [status_line(outcome.status) if outcome.status else "found"]
    if outcome.location:
        words.append(f"leads to {name(outcome.location)}")
    if outcome.challenged:
        words.append("a bot challenge")
    if outcome.soft_404:
        words.append("the site's page for missing URLs")
    if outcome.links:
        words.append(count(len(outcome.links.addresses), "link"))
    return ", ".join(words)
