"""Keeping a process that runs for days at the size of what it holds."""

import ctypes
import gc


def free_memory(*, only_the_young: bool = False) -> None:
    """Parsers and workspaces leave cycles, which this process seldom looks for. The young are quick to search."""
    gc.collect(1 if only_the_young else 2)
    # glibc keeps what is freed in the middle of its heap until it is asked for it.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
