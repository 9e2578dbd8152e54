"""Which of a repository's files a site's generator sees."""

from pathlib import Path

from tests.generators.sites import assert_verdicts
from tests.helpers import check


def test_a_symbolic_link_is_followed_unless_it_is_broken_or_endless(workspace):
    page = """[a](/pot/) [a](/common/pot/)

[a](/broken/) DEAD

[a](/again/) DEAD

[a](/common/more/cup/) DEAD
"""
    files = {"mkdocs.yml": "", "docs/index.md": page, "common/pot.md": "", "more/cup.md": ""}
    workspace.write(files)
    links = {"pot.md": "../common/pot.md", "common": "../common", "broken.md": "gone.md", "again": "."}
    for name, target in links.items():
        Path("docs", name).symlink_to(target)
    Path("common/more").symlink_to("../more")
    assert_verdicts(workspace, files)


def test_hidden_files_packages_and_the_build_are_no_sources(workspace):
    hidden = ("docs/.drafts/a.md", "docs/node_modules/a.md", "docs/out/a.md")
    page = "[a](/.drafts/a/) DEAD\n\n[a](/node_modules/a/) DEAD\n\n[a](/out/a/) DEAD"
    assert_verdicts(workspace, {"mkdocs.yml": "site_dir: docs/out", "docs/index.md": page} | dict.fromkeys(hidden, ""))


def test_what_is_missing_from_the_ignored_build_is_no_scripts_work(workspace):
    files = {"mkdocs.yml": "site_dir: docs/out", ".gitignore": "out/", "docs/index.md": "![a](out/plot.png) DEAD"}
    assert_verdicts(workspace, files)


def test_a_pattern_that_git_would_refuse_is_blamed_on_its_config(workspace):
    files = {"mkdocs.yml": "exclude_docs: '!'", "docs/index.md": "[a](/gone/) DEAD"}
    assert_verdicts(workspace, files, unreadable="mkdocs.yml")


def test_a_document_for_github_is_judged_as_github_shows_it_even_among_the_sources(workspace):
    names = ("docs/tea/readme.md", "docs/CONTRIBUTING.md")
    workspace.commit({"mkdocs.yml": "exclude_docs: '*.md'"} | dict.fromkeys((*names, "docs/a.md"), "[a](gone.md)"))
    assert {at.source.path for each in check(".").findings for at in each.occurrences} == set(names)
