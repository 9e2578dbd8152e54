"""Fixes as a patch."""

import io
import os
from collections.abc import Iterable, Iterator

from linkcheck.model.paths import is_inside, repository_of
from linkcheck.triage.mend.edits import Edit

_UNQUOTED_IN_A_PATCH = set(range(0x20, 0x100)) - set(b'"\\\x7f')
_CONTEXT = 3


def as_patch(edits: Iterable[Edit]) -> bytes:
    """Return a patch for `git apply`, with paths from the root of the repository, as git's own have."""
    lines = []
    for edit in edits:
        root = repository_of(os.getcwd())
        name = os.fsencode(os.path.relpath(edit.file.path, root if root and is_inside(edit.file.path, root) else None))
        old, new = _quoted(b"a/" + name), _quoted(b"b/" + name)
        before, after = (io.BytesIO(each).readlines() for each in (edit.file.body, edit.after))
        ending = b"\t" if b" " in name else b""
        lines.append(b"diff --git %s %s\n--- %s\n+++ %s\n" % (old, new, old + ending, new + ending))
        for line in _hunks(before, after):
            lines.append(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n")
    return b"".join(lines)


def _hunks(before: list[bytes], after: list[bytes]) -> Iterator[bytes]:
    """A fix keeps each line in its place, so there is no need for difflib, which is quadratic."""
    if len(before) != len(after):  # An address that was wrapped is on one line now.
        yield b"@@ -1,%d +1,%d @@\n" % (len(before), len(after))
        yield from (*(b"-" + each for each in before), *(b"+" + each for each in after))
        return
    hunks: list[range] = []
    for index in (index for index, (old, new) in enumerate(zip(before, after, strict=True)) if old != new):
        start = hunks.pop().start if hunks and hunks[-1].stop >= index - _CONTEXT else max(index - _CONTEXT, 0)
        hunks.append(range(start, min(index + _CONTEXT + 1, len(before))))
    for hunk in hunks:
        yield b"@@ -%d,%d +%d,%d @@\n" % ((hunk.start + 1, len(hunk)) * 2)
        for old, new in zip(before[hunk.start : hunk.stop], after[hunk.start : hunk.stop], strict=True):
            yield from (b" " + old,) if old == new else (b"-" + old, b"+" + new)


def _quoted(name: bytes) -> bytes:
    if _UNQUOTED_IN_A_PATCH.issuperset(name):
        return name
    return b'"%s"' % b"".join(bytes([each]) if each in _UNQUOTED_IN_A_PATCH else b"\\%03o" % each for each in name)
