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


def with_the_redirect_pasted(workspace, files, old, new, paste):
    """Move a page, and return the site with the lines that the report gives. `paste` adds them to a file's text."""
    workspace.commit(files)
    workspace.git("mv", old, new)
    (redirect,) = (each.redirect_to_add for each in check(".", since="HEAD").findings if each.reason == "removed-page")
    moved = {new if name == old else name: text for name, text in files.items()}
    moved[redirect.path] = paste(moved[redirect.path], redirect.frame.replace("{}", redirect.line))
    workspace.write(moved)
    assert {each.reason for each in check(".", since="HEAD").findings} == {"permanent-redirect"}
    return moved


def at_the_end(text, lines):
    return f"{text}\n{lines}\n"


def in_the_front_matter(text, lines):
    return lines.removesuffix("---") + text.removeprefix("---\n")
