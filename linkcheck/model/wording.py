"""Small pieces of English that messages share."""

from collections.abc import Callable
from http import HTTPStatus

from linkcheck.model.outcomes import Failure, Outcome
from linkcheck.model.reasons import Skip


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
        words.append("the site's page for missing addresses")
    if outcome.links:
        words.append(count(len(outcome.links.addresses), "link"))
    return ", ".join(words)
