"""The words that end a line of a test site, and say what is wrong with its link.

The links on every other line work. A comment may close after the mark.
"""

import re
from enum import Enum


class Mark(Enum):
    DEAD = "error", "not-found", "The page or the file is not in the built site."
    NO_ANCHOR = "error", "missing-fragment", "The page is there, and the anchor is not."
    STOPS_BUILD = "error", "not-found", "The target is missing, and the generator refuses to go on."
    UNSURE = "warning", "needs-build", "Only the build can tell."

    def __init__(self, severity, reason, meaning):
        self.severity, self.reason, self.__doc__ = severity, reason, meaning

    def __str__(self):
        return self.name.replace("_", "-")


_BY_WORD = {str(each): each for each in Mark}
_AT_THE_END = re.compile(rf"\b({'|'.join(_BY_WORD)})\W*$")


def marks_in(files):
    """Return each mark by its file's name and its line's number."""
    return {
        (name, number): _BY_WORD[found[1]]
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := _AT_THE_END.search(line))
    }
