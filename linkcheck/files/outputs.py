"""Keeping an output from replacing an input."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from linkcheck.model.errors import UsageError

# How each file that linkcheck writes begins or ends.
_SIGNATURES = (
    rb"\A## \S+ linkcheck: ",
    rb"\A<!doctype html>.{0,1000}<title>linkcheck",
    rb'\A<\?xml[^>]*>\s*(?:<!-- Written by linkcheck|<testsuites.{0,200}<testsuite name="linkcheck")',
    rb'\A\{\s*"schema_version": \d+,\s*"(?:tool|pages|complete)"',
    rb'\A\{\s*"\$schema": "[^"]*sarif.{0,300}"name": "linkcheck"',
    rb"\A(?:\xef\xbb\xbf)?severity,reason,url,",
    rb" links? on [\d,]+ pages? \([\d.]+ s\)\.\n",
    rb"\ASQLite format 3\0.{52}LnkC",
)


def is_an_earlier_output(path: Path) -> bool:
    try:
        return re.search(b"|".join(_SIGNATURES), path.read_bytes(), re.DOTALL) is not None
    except OSError:
        return False


class Outputs:
    """The files that a run is going to replace."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        self.earlier: set[str] = set()  # Those that hold an earlier run's report, which is no document to check.
        self._foreign: dict[tuple[int, int], Path] = {}  # By device and inode, since a file may have several names.
        for path in filter(Path.is_file, paths):
            status = path.stat()
            if is_an_earlier_output(path):
                self.earlier.add(os.path.realpath(path))
            else:
                self._foreign[status.st_dev, status.st_ino] = path

    def refuse_as_an_input(self, status: os.stat_result) -> None:
        if path := self._foreign.get((status.st_dev, status.st_ino)):
            raise UsageError(f"cannot write {path}: this run reads it, and it is not a report. Name another file.")
