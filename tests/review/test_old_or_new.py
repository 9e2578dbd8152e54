from pathlib import Path

from tests.helpers import check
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
