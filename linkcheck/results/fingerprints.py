"""What tells a code host that a finding is the same as in an earlier run."""

import hashlib
from collections import Counter

from linkcheck.model.report import Finding, Source


class Fingerprints:
    def __init__(self) -> None:
        self._repeats: Counter[str] = Counter()

    def next_for(self, finding: Finding, source: Source) -> str:
        """No line number goes into it, so it stays the same when its link moves down the file."""
        self._repeats[identity := f"{finding.reason}\n{finding.url}\n{source.path}"] += 1
        return f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}:{self._repeats[identity]}"
