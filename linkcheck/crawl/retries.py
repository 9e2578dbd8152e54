"""Which outcomes deserve another try, and after how long."""

import random

from linkcheck.model.limits import MAX_WAIT
from linkcheck.model.outcomes import Failure, Outcome, Reply
from linkcheck.model.reasons import Reason

_FIRST_WAIT = 0.5


def is_rate_limited(outcome: Outcome, accepted: frozenset[int]) -> bool:
    """Say whether an outcome is only the host's wish to be left alone."""
    if isinstance(outcome, Failure):
        return outcome.reason is Reason.RATE_LIMITED
    if not isinstance(outcome, Reply) or outcome.status in accepted:
        return False
    return outcome.status == 429 or (outcome.retry_after or 0) > MAX_WAIT


def back_off(failures: int) -> float:
    """Return the seconds to wait. The jitter keeps requests that failed together from returning together."""
    return min(_FIRST_WAIT * 2.0 ** min(failures, 10) * random.uniform(0.75, 1.5), MAX_WAIT)


def asked_wait(outcome: Outcome) -> float | None:
    """Return how long the whole host wants to be left alone: 0 if it did not say, None if it did not ask."""
    if not isinstance(outcome, Reply) or outcome.challenged:
        return None
    return 0 if outcome.retry_after is None and outcome.status == 429 else outcome.retry_after
