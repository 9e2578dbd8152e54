"""Which generator a folder belongs to, and what follows from not knowing."""

import pytest

from tests.helpers import check, faults
from tests.loopback import links

PAGES = {f"text/{n}.md": f"[next](/manual/{n + 1}/)" for n in range(12)}


def test_routes_that_mostly_miss_make_a_site_and_the_run_names_the_flag(workspace):
    workspace.commit(PAGES | {"text/a.md": "[a](gone.md) ![a](lost.png) ![a](/logo.png)", "README.md": "[a](missing)"})
    report = check(".")
    errors = {each.url for each in report.findings if each.severity == "error"}
    doubts = {each.reason for each in report.findings if each.url not in errors}
    assert (errors, doubts) == ({"text/gone.md", "text/lost.png", "text/logo.png", "text/12", "missing"}, set())
    assert "--generator text=github" in report.sites[0].reading


def test_a_few_dead_routes_among_working_links_stay_errors(workspace):
    workspace.commit(PAGES | {"text/a.md": "[a](0.md) " * 13})
    assert check(".").summary.errors == 12


def test_a_folder_that_git_shows_as_deleted_stays_an_error(workspace):
    workspace.commit(PAGES | {"text/a.md": "[a](../tool/)", "tool/x.py": ""})
    workspace.git("rm", "-r", "tool")
    workspace.commit({})
    assert faults(check("."))["tool"] == "not-found"


@pytest.mark.parametrize(("name", "errors"), [("github", 12), ("other", 1), ("mkdocs", 12)])
def test_the_generator_can_be_named(workspace, name, errors):
    workspace.commit(PAGES)
    assert check(".", generator=[f"text={name}"]).summary.errors == errors


@pytest.mark.parametrize(("choice", "said"), [("text=mkdoks", "mkdocs"), ("nowhere=hugo", "nowhere"), ("text", "DIR")])
def test_a_wrong_choice_of_generator_is_named(workspace, cli, choice, said):
    workspace.write(PAGES)
    assert said in cli("--generator", choice).err


def test_a_built_folder_takes_its_base_path_from_the_config(workspace):
    workspace.commit({"mkdocs.yml": "site_url: https://docs.test/p/", "docs/index.md": ""})
    workspace.write({"site/index.html": links("/p/a/", "/p/gone/", "/a/"), "site/a/index.html": ""})
    assert faults(check("site", external=False)) == {"site/gone/": "not-found", "https://docs.test/a/": "outside-base"}


def test_includes_that_multiply_are_refused(workspace):
    parts = {f"{n}.txt": f'--8<-- "{n + 1}.txt"\n' * 9 for n in range(9)}
    workspace.write(parts | {"mkdocs.yml": "markdown_extensions: [pymdownx.snippets]", "docs/a.md": '--8<-- "0.txt"'})
    assert faults(check(".")) == {"docs/a.md": "unreadable"}


def test_an_include_reads_nothing_outside_the_repository(workspace, tmp_path):
    (tmp_path / "secret.md").write_text("[a](leak.md)")
    workspace.commit({"mkdocs.yml": "markdown_extensions: [pymdownx.snippets]", "docs/a.md": '--8<-- "../secret.md"'})
    assert check(".").findings == []
