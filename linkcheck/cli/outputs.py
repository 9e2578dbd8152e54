"""Refusing an output before any work is spent on it."""

import os
from collections.abc import Collection
from pathlib import Path

from linkcheck.files.outputs import Outputs
from linkcheck.files.writing import check_writable
from linkcheck.model.errors import UsageError
from linkcheck.options.settings import Settings

_CONFIGS_OF_OTHERS = ("package.json",)  # It may hold lychee's settings. No other config has a report's ending.


def check_outputs(paths: Collection[Path], settings: Settings) -> None:
    """The disk refuses to replace what is read through it. These are the inputs that are read in other ways."""
    for path in paths:
        check_writable(path)
        if settings.store and os.path.realpath(path) == os.path.realpath(settings.store):
            raise UsageError(f"cannot write {path}: it is the store. Name another file.")
    outputs = Outputs(paths)
    for each in filter(None, (settings.cookies, settings.baseline, *settings.targets, *_CONFIGS_OF_OTHERS)):
        if os.path.isfile(each):
            outputs.refuse_as_an_input(os.stat(each))
