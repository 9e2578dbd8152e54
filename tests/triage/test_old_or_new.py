from pathlib import Path

import pytest

from tests.helpers import check, finding
from tests.loopback import links

FILLER = "Words that stay the same.\n" * 9


def test_a_finding_is_old_only_if_it_was_at_least_as_grave(site, workspace):
    site.page("/", links("/worse", "/better"))
    site.redirect("/worse", "/", 301)
    workspace.write({"base.json": check(site.url()).model_dump_json()})
    site.page("/worse", status=404)
    site.redirect("/better", "/", 301)
    report = check(site.url(), baseline="base.json")
    assert [each.url for each in report.findings if each.is_new] == [site.url("/worse")]


def test_with_since_another_hosts_link_is_old_only_in_the_file_that_had_it(workspace, other):
    dead, added = other.url("/dead"), other.url("/added")
    workspace.commit({"a.md": dead})
    workspace.write({"a.md": f"{dead} {added}", "b.md": dead})
    places = [
        (each.url, place.page, place.new) for each in check(".", since="HEAD").findings for place in each.occurrences
    ]
    assert places == [(added, "a.md", True), (dead, "b.md", True), (dead, "a.md", False)]


def test_a_dead_link_that_moved_with_its_file_is_old(workspace):
    workspace.commit({"a.md": f"{FILLER}[a](gone.md)"})
    Path("docs").mkdir()
    workspace.git("mv", "a.md", "docs/a.md")
    summary = check(".", since="HEAD").summary
    assert (summary.errors, summary.old, summary.fixed) == (0, 1, 0)


def new_places(report):
    return [(each.url, place.page) for each in report.findings for place in each.occurrences if place.new]


def test_with_since_a_finding_is_old_only_in_the_file_that_had_it(workspace):
    workspace.commit({"a.md": "[a](gone.md) [b](mended.md)", "b.md": ""})
    workspace.write({"a.md": "\n\n[a](gone.md)", "b.md": "[a](gone.md)", "c.md": "[a](gone.md)"})
    report = check(".", since="HEAD")
    assert (new_places(report), report.fixed) == ([("gone.md", "b.md"), ("gone.md", "c.md")], ["mended.md"])


def test_deleting_a_file_makes_the_untouched_links_to_it_new(workspace):
    workspace.commit({"a.md": "[b](b.md)", "b.md": ""})
    Path("b.md").unlink()
    assert new_places(check(".", since="HEAD")) == [("b.md", "a.md")]


def test_with_since_a_warning_that_has_become_an_error_is_new(workspace):
    workspace.commit({"my file.md": "", "b.md": "[a](my file.md)"})
    workspace.write({"b.md": "[a](<my file.md>)"})
    Path("my file.md").unlink()
    assert new_places(check(".", since="HEAD")) == [("my file.md", "b.md")]


def test_with_since_a_new_fragment_of_another_hosts_page_is_new_only_if_it_is_the_fault(workspace, other):
    other.pages("/page")
    page, dead = other.url("/page"), other.url("/dead")
    workspace.commit({"a.md": f"<{page}#old> <{dead}#old> <mailto:a@b.test>"})
    workspace.write({"a.md": f"<{page}#old> <{page}#new> <{dead}#new>"})
    assert new_places(check(".", since="HEAD")) == [(f"{page}#new", "a.md")]


def test_with_since_old_links_stay_old_in_a_renamed_file(workspace, other):
    workspace.commit({"a.md": f"{FILLER}[a](gone.md) <{other.url('/dead')}>"})
    workspace.git("mv", "a.md", "b.md")
    workspace.write({"b.md": workspace.read("b.md").replace("(gone.md)", "(./gone.md)")})
    report = check(".", since="HEAD")
    assert (new_places(report), report.summary.old, report.fixed) == ([], 1, [])


def test_with_since_a_missing_anchor_stays_old_when_its_file_is_renamed(workspace):
    workspace.commit({"a.md": "[a](b.md#no)", "b.md": FILLER})
    workspace.git("mv", "b.md", "c.md")
    workspace.write({"a.md": "[a](c.md#no)"})
    report = check(".", since="HEAD")
    assert (new_places(report), report.summary.old, report.fixed) == ([], 1, [])


def test_a_dead_link_added_to_a_moved_file_is_new(workspace):
    workspace.commit({"a.md": f"{FILLER}[a](gone.md)"})
    Path("docs").mkdir()
    workspace.git("mv", "a.md", "docs/a.md")
    workspace.write({"docs/a.md": f"{FILLER}[a](gone.md) [b](added.md)"})
    assert new_places(check(".", since="HEAD")) == [("docs/added.md", "docs/a.md")]


def test_the_same_words_that_now_lead_to_another_dead_address_are_new(workspace):
    workspace.commit({"index.html": links("gone.html")})
    workspace.write({"index.html": '<base href="docs/">' + links("gone.html")})
    assert new_places(check(".", since="HEAD")) == [("docs/gone.html", "index.html")]


def test_a_file_that_could_not_be_read_at_the_revision_is_old_after_a_move(workspace):
    workspace.commit({"a.ipynb": FILLER})
    workspace.git("mv", "a.ipynb", "b.ipynb")
    summary = check(".", since="HEAD").summary
    assert (summary.errors, summary.old) == (0, 1)


# Nothing is known of this generator, so a build may make any route or anchor.
UNKNOWN = {"generator": ["docs=other"], "since": "HEAD"}


@pytest.fixture
def route_taken_away(workspace):
    workspace.commit({"docs/a.md": "[b](/b.md) [c](/never/)", "docs/b.md": "# B"})
    Path("docs/b.md").unlink()


def verdicts(report):
    return {each.occurrences[0].href: (each.reason, each.severity, each.is_new) for each in report.findings}


@pytest.mark.usefixtures("route_taken_away")
def test_a_link_that_resolved_at_the_revision_is_an_error_whatever_a_build_might_make(workspace):
    workspace.write({"docs/new.md": "[d](/added/)"})
    assert verdicts(check("docs", **UNKNOWN)) == {
        "/b.md": ("not-found", "error", True),
        "/never/": ("needs-build", "warning", False),
        "/added/": ("needs-build", "warning", True),
    }


@pytest.mark.usefixtures("route_taken_away")
def test_such_a_link_has_the_severity_that_is_set_for_its_reason():
    assert "/b.md" not in verdicts(check("docs", severity={"not-found": "ignore"}, **UNKNOWN))
    assert verdicts(check("docs", severity={"not-found": "notice"}, **UNKNOWN))["/b.md"][:2] == ("not-found", "notice")


def test_an_anchor_that_resolved_at_the_revision_is_an_error_too(workspace):
    config = "site_name: a\nplugins: [mkdocstrings]"
    workspace.commit(
        {"mkdocs.yml": config, "docs/a.md": f"{FILLER}[b](b.md#setup) [c](b.md#never)", "docs/b.md": "# Setup\n::: api"}
    )
    workspace.git("mv", "docs/a.md", "docs/c.md")
    workspace.write({"docs/b.md": "::: api"})
    assert finding(check("."), "#setup").reason == "needs-build"
    assert verdicts(check(".", since="HEAD")) == {
        "b.md#setup": ("missing-fragment", "error", True),
        "b.md#never": ("needs-build", "warning", False),
        "/a/": ("removed-page", "warning", True),
    }


def test_a_link_that_was_ignored_at_the_revision_is_not_known_to_have_resolved(workspace):
    workspace.commit({"docs/a.md": "<!-- linkcheck-disable -->\n\n[b](/b/)"})
    workspace.write({"docs/a.md": "[b](/b/)"})
    assert verdicts(check("docs", **UNKNOWN)) == {"/b/": ("needs-build", "warning", True)}


def test_a_dead_link_that_moves_with_its_page_is_neither_new_nor_fixed(workspace):
    workspace.commit({"a/teas.md": "# Teas\n\n[a](gone.md)", "b/cups.md": ""})
    workspace.git("mv", "a/teas.md", "b/teas.md")
    report = check(".", since="HEAD")
    assert (report.summary.errors, report.summary.old, report.fixed) == (0, 1, [])


def test_a_built_page_that_a_change_deletes_makes_its_links_new(workspace):
    workspace.commit({"out/index.html": '<a href="a.html">a</a>', "out/a.html": ""})
    workspace.git("rm", "out/a.html")
    assert check("out", since="HEAD").summary.errors == 1


def test_a_revision_in_which_nothing_could_be_read_does_not_stop_the_run(workspace):
    workspace.commit({"a.md": b"\0\0\0\0"})
    workspace.write({"a.md": "# A"})
    assert check(".", since="HEAD").complete


def test_a_link_that_worked_through_a_redirect_did_work(workspace):
    config = "site_name: x\nplugins: [acme, {redirects: {redirect_maps: {%s}}}]"
    workspace.commit({"mkdocs.yml": config % "old.md: b.md", "docs/index.md": '<a href="old/">a</a>', "docs/b.md": ""})
    workspace.write({"mkdocs.yml": config % ""})
    assert check(".", since="HEAD").summary.errors == 1


def test_a_link_that_is_old_in_either_parent_of_a_merge_is_old(workspace):
    workspace.commit({"a.md": ""})
    workspace.git("switch", "--create", "other")
    workspace.commit({"b.md": "[a](lost.md)"})
    workspace.git("switch", "main")
    workspace.commit({"c.md": "[a](gone.md)"})
    workspace.git("merge", "--no-commit", "other")
    assert (check(".", staged=True).summary.errors, check(".", staged=True).summary.old) == (0, 2)


def test_staged_files_are_compared_with_the_revision_that_is_named(workspace, monkeypatch):
    first = workspace.commit({"a.md": "[a](gone.md)"})
    workspace.commit({"b.md": "[a](lost.md)"})
    assert check(".", staged=True).summary.errors == 2
    assert check(".", staged=True, since=first).summary.errors == 1
    with monkeypatch.context() as at_a_push:
        at_a_push.setenv("PRE_COMMIT_FROM_REF", first)
        assert check(".", staged=True).summary.errors == 1
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")  # As in the hook of a commit that changes nothing.
    assert check(".", staged=True).summary.errors == 0


def test_a_revision_is_refused_for_what_lies_outside_the_repository(workspace, cli):
    workspace.write({"../b.md": ""})
    assert cli("../b.md", "--staged").code == 2
    workspace.commit({"a.md": ""})
    assert cli("a.md", "../b.md", "--since", "HEAD").code == cli("--staged", "--diff").code == 2


def test_a_dead_link_that_moves_with_its_page_keeps_its_new_name_among_the_earlier_findings(workspace):
    workspace.commit({"a/teas.md": "# Teas\n\n[a](gone.md)", "a/cups.md": "[a](gone.md)", "b/pots.md": ""})
    workspace.git("mv", "a/teas.md", "b/teas.md")
    workspace.write({"a/cups.md": ""})
    assert check(".", since="HEAD").fixed == []
