"""What a link in a repository's sources deserves, beyond whether its target is there."""

import pytest

from tests.helpers import check, faults, finding

MKDOCS = {"mkdocs.yml": "site_name: x"}


def severities(report):
    return {each.url: each.severity for each in report.findings}


def test_asciidoc_on_github_is_only_in_doubt_where_a_build_may_show_it(workspace):
    whole = "link:built.html[a] link:gone.pdf[a]\n\ninclude::part.adoc[]"
    workspace.commit({"whole.adoc": whole, "part.adoc": "link:lost.pdf[a]"})
    assert severities(check(".")) == {"built.html": "warning", "gone.pdf": "error", "lost.pdf": "warning"}


def test_a_url_that_is_written_as_code_may_be_meant_for_a_tool(workspace):
    workspace.commit({"a.md": "[a](`Tea.brew/2`) [b](`gone.md)"})
    assert severities(check(".")) == {"`Tea.brew/2`": "warning", "`gone.md": "error"}


def test_only_a_relative_link_that_works_and_is_shown_is_lost_on_pypi(workspace):
    readme = "[a](guide.md) [b](gone.md) [c](https://github.com/o/r/blob/main/guide.md)\n\n[unused]: notes.md"
    project = '[project]\nname = "tea"\nreadme = "README.md"'
    workspace.commit({"README.md": readme, "guide.md": "", "notes.md": "", "pyproject.toml": project})
    workspace.git("remote", "add", "origin", "https://github.com/o/r")
    report = check(".", external=False)
    assert faults(report) == {"guide.md": "package-readme", "gone.md": "not-found"}
    assert finding(report, "guide.md").occurrence_count == 1


def test_without_fragments_a_missing_file_is_still_an_error(workspace):
    workspace.commit({"a.md": "[a](gone.md#a) [b](empty#b)", "empty/x.txt": ""})
    assert faults(check(".", fragments=False)) == {"gone.md": "not-found"}


def test_a_copied_page_that_only_forwards_is_not_asked_for_its_anchors(workspace):
    forward = '<meta http-equiv="refresh" content="0; url=/">'
    files = {"docs/index.md": "[a](old.html#a) [b](still.html#b)", "docs/old.html": forward, "docs/still.html": ""}
    workspace.commit(MKDOCS | files)
    assert faults(check(".")) == {"docs/still.html#b": "missing-fragment"}


def test_a_warning_elsewhere_is_enough_to_doubt_a_link_that_is_broken_on_github(workspace):
    config = "site_name: x\nmarkdown_extensions: [pymdownx.snippets]"
    files = {"README.md": "[a](made.md)", "docs/index.md": '--8<-- "README.md"', ".gitignore": "docs/made.md"}
    workspace.commit(files | {"mkdocs.yml": config})
    assert set(severities(check(".")).values()) == {"warning"}


def test_a_doubt_does_not_make_a_notice_graver(workspace):
    workspace.commit({".github/issue_template.md": "[a](gone.md)"})
    assert severities(check(".")) == {".github/gone.md": "notice"}


def with_a_link_to_a_deleted_page(workspace, site, config=""):
    files = {"README.md": f"<{site.url('/old/')}>", "docs/index.md": "", "docs/old.md": "Old"}
    workspace.commit(files | {"mkdocs.yml": f"site_name: x\nsite_url: {site.url()}\n{config}"})
    workspace.git("rm", "docs/old.md")


@pytest.mark.parametrize(
    ("status", "config", "severity", "says"),
    [
        (200, "", "error", "Git shows"),
        (200, "plugins: [acme]", "warning", "Git shows"),
        (404, "", "error", "404"),
        (503, "", "warning", "Git shows"),
    ],
)
def test_a_deleted_page_is_weighed_against_the_published_site(workspace, site, status, config, severity, says):
    with_a_link_to_a_deleted_page(workspace, site, config)
    site.page("/old/", status=status)
    found = finding(check(".", retries=0), "/old/")
    assert (found.severity, says in found.message) == (severity, True)


@pytest.mark.parametrize(
    ("before", "after", "severity"), [("", "", "error"), ("acme", "acme", "error"), ("", "acme", "warning")]
)
def test_a_page_that_a_change_deletes_is_an_error_unless_it_brings_a_plugin(workspace, site, before, after, severity):
    with_a_link_to_a_deleted_page(workspace, site, f"plugins: [{before}]")
    workspace.write({"mkdocs.yml": f"site_name: x\nsite_url: {site.url()}\nplugins: [{after}]"})
    report = check(".", since="HEAD", external=False)
    assert [each.severity for each in report.findings if each.reason == "not-found"] == [severity]


def test_a_file_that_the_build_leaves_out_stays_a_warning_if_a_step_names_it(workspace):
    files = {"docs/index.md": "[a](made.pdf)", "Makefile": "all:\n\tcp made.pdf docs\n"}
    workspace.commit(MKDOCS | files | {".gitignore": "made.pdf"})
    assert "Git ignores" in finding(check("."), "made.pdf").message
