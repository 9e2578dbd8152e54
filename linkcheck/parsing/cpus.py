"""How many CPUs this process can really use."""

import math
import os
from pathlib import Path

MAX_WORKERS = 8  # One coordinator cannot keep more busy.
_CGROUP = Path("/sys/fs/cgroup")


def usable_cpus() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, quota_in(_CGROUP) or allowed)


def quota_in(cgroup: Path) -> int | None:
    """Return a container's CPU quota, by either version of cgroups."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
        except OSError:
            continue
        return math.ceil(int(quota) / int(period)) if quota.isdigit() else None
    return None
