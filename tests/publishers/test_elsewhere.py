"""Text that is shown in another place than the one where it lies."""

from pathlib import Path

import pytest

from tests.helpers import check


def verdicts(*targets):
    findings = check(*targets, external=False).findings
    return {(at.source.path, at.href, each.severity) for each in findings for at in each.occurrences}


@pytest.mark.parametrize("target", [".", "pkg/README.md"])
def test_a_linked_readme_is_judged_on_the_front_page_too(workspace, target):
    workspace.write({"pkg/README.md": "[a](LICENSE) [b](usage.md) [c](lost.md) [d](/LICENSE)"})
    workspace.write({"pkg/usage.md": "", "LICENSE": ""})
    Path("README.md").symlink_to("pkg/README.md")
    workspace.commit({})
    severities = {"LICENSE": "warning", "usage.md": "warning", "lost.md": "error"}
    assert verdicts(target) == {("pkg/README.md", *each) for each in severities.items()}


def test_no_fix_breaks_a_linked_readme_in_its_other_place(workspace):
    workspace.write({"pkg/README.md": "[a](LICENSE.md) [b](usage.md)", "pkg/usage.md": "", "LICENSE.md": ""})
    Path("README.md").symlink_to("pkg/README.md")
    workspace.commit({})
    check(".", external=False, fix=True, unsafe_fixes=True)
    assert workspace.read("pkg/README.md") == "[a](LICENSE.md) [b](usage.md)"


def test_a_changelogs_link_that_works_only_in_the_site_is_a_warning(workspace):
    files = {
        "mkdocs.yml": "markdown_extensions: [pymdownx.snippets]",
        "docs/news.md": '--8<-- "CHANGELOG.md"',
        "docs/usage.md": "",
        "CHANGELOG.md": "[a](usage.md) [b](docs/usage.md)",
    }
    workspace.commit(files)
    assert verdicts(".") == {("CHANGELOG.md", "usage.md", "warning"), ("CHANGELOG.md", "docs/usage.md", "error")}


@pytest.mark.parametrize("name", ["tools/readme.tmpl.md", "tools/templates/top.md", "changelog.d/12.md"])
def test_a_templates_link_may_start_in_a_folder_above(workspace, name):
    workspace.commit({name: "[a](LICENSE) [b](NOTICE)", "LICENSE": "", "tools/notes.md": "[a](LICENSE)"})
    expected = {(name, "LICENSE", "warning"), (name, "NOTICE", "error"), ("tools/notes.md", "LICENSE", "error")}
    assert verdicts(".") == expected


def test_the_top_of_a_generated_page_has_that_pages_links(workspace):
    top = "# Keys\n\n[a](keys.yaml)\n"
    workspace.commit(
        {"gen/keys.md": top, "copy/keys.md": "[a](keys.yaml)!", "docs/keys.md": f"{top}\nMore", "docs/keys.yaml": ""}
    )
    assert verdicts(".") == {("gen/keys.md", "keys.yaml", "warning"), ("copy/keys.md", "keys.yaml", "error")}


def test_a_changelogs_entry_needs_no_definitions_of_its_own(workspace):
    workspace.commit(dict.fromkeys(("newsfragments/7.md", "notes/7.md"), "Thanks to [the finder][ann]."))
    assert verdicts(".") == {("notes/7.md", "ann", "warning")}
