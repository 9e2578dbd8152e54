"""How many connections this process can afford. Running out must never look like a broken link."""

import resource
from contextlib import suppress

_WANTED = 16_384
_RESERVED = 64  # For files, worker processes and the loop itself.


def spare_descriptors() -> int:
    """Raise the limit on open files as far as is allowed and useful, and return what is left for sockets."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _WANTED
    wanted = _WANTED if hard == resource.RLIM_INFINITY else min(hard, _WANTED)
    if soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return max(soft - _RESERVED, 3)


def affordable_concurrency(wanted: int) -> int:
    # A request may hold two while it tries both IP versions, and idle connections get the last third.
    return min(wanted, spare_descriptors() // 3)
