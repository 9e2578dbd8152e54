"""Small sites whose links are marked with the verdict that the real generator's build gave them.

A line that ends in DEAD has a link that is dead in the built site. One that ends in UNSURE has a link about which only
the build can tell. The links on every other line work. A comment may close after the mark.
"""

import re

from tests.helpers import check

_MARK = re.compile(r"\b(DEAD|UNSURE)\W*$")


def assert_verdicts(workspace, files, target=".", **settings):
    workspace.commit(files)
    report = check(target, external=False, **settings)
    expected = {
        (name, number): {"DEAD": "error", "UNSURE": "warning"}[mark[1]]
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (mark := _MARK.search(line))
    }
    found = {(at.source.path, at.source.line): each.severity for each in report.findings for at in each.occurrences}
    assert report.complete
    assert found == expected
    return report
