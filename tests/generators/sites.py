"""Checking a small site, and comparing the findings with its marks."""

from tests.generators.marks import marks_in
from tests.helpers import check


def assert_verdicts(workspace, files, target=".", *, unreadable=None, **settings):
    """`unreadable` names a file that must draw that warning as a whole."""
    workspace.commit(files)
    report = check(target, external=False, **settings)
    expected = {(*place, mark.severity, mark.reason) for place, mark in marks_in(files).items()}
    expected |= {(unreadable, None, "warning", "unreadable")} if unreadable else set()
    found = {
        (at.source.path, at.source.line, each.severity, each.reason)
        for each in report.findings
        for at in each.occurrences
        if each.severity != "notice"
    }
    assert report.complete
    assert found == expected
    return report
