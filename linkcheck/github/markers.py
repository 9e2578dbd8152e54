"""The hidden first line by which a later run knows what an earlier one posted."""

import hashlib
import os
from collections.abc import Iterable

from linkcheck.github.runner import Runner
from linkcheck.model import urls


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:8]


def job_key(runner: Runner, targets: Iterable[str]) -> str:
    """Return what tells one job and its targets from the others that post in the same place."""
    # The workflow's file, since its name can be reworded.
    workflow = runner.variable("GITHUB_WORKFLOW_REF").partition("@")[0].rpartition("/")[2]
    names = sorted({each if urls.is_web(each) else os.path.relpath(each) for each in targets})
    return digest(workflow or runner.variable("GITHUB_WORKFLOW"), runner.variable("GITHUB_JOB"), *names)


def marker(*words: str) -> str:
    return f"<!-- {' '.join(('linkcheck', *words))} -->"
