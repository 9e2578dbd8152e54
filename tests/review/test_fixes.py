"""A fix is right, or it is not made."""

import signal
from pathlib import Path

import pytest

from linkcheck.review.mend import fixes
from tests.helpers import check, suggestions
from tests.loopback import links


def test_a_near_match_needs_the_flag_for_unsafe_fixes(workspace):
    workspace.write({"a.md": "[a](giude.md)", "guide.md": ""})
    check(".", fix=True)
    assert workspace.read("a.md") == "[a](giude.md)"
    check(".", fix=True, unsafe_fixes=True)
    assert workspace.read("a.md") == "[a](guide.md)"


@pytest.mark.parametrize(
    ("href", "file", "fixed"),
    [
        ("setup.md", "docs/setup.md", True),
        ("notes/index.md", "docs/notes/index.md", True),
        ("notes/index.md", "blog/index.md", False),
        ("img/a.png", "assets/a.png", False),
        ("LICENSE.md", "lib/LICENSE.md", False),
        ("/llms.txt", "static/llms.txt", False),
        ("llms.txt", "tests/site/llms.txt", False),
        ("llms.txt", "src/testdata/llms.txt", False),
        ("setup", "bin/setup", False),
        ("setup.html", "layouts/setup.html", False),
    ],
)
def test_a_namesake_is_certain_only_if_it_differs_by_folders_in_front(workspace, href, file, fixed):
    workspace.commit({"a.md": f"[a]({href})", file: ""})
    check(".", fix=True)
    assert workspace.read("a.md") == f"[a]({file if fixed else href})"


def test_test_data_is_not_even_suggested(workspace):
    workspace.commit({"a.md": "[a](/llms.txt)", "tests/fixtures/llms.txt": ""})
    assert suggestions(check(".")) == {"/llms.txt": None}


def test_a_forgotten_base_path_is_fixed(workspace):
    workspace.write({"out/index.html": links("/a.html"), "out/a.html": ""})
    check("out", site_url="https://site.test/proj/", external=False, fix=True)
    assert workspace.read("out/index.html") == links("/proj/a.html")


def test_the_address_is_edited_and_not_the_same_words_in_the_text(workspace):
    workspace.write({"index.html": '<code>Guide.html</code><a href="Guide&#46;html">', "guide.html": ""})
    check(".", fix=True)
    assert workspace.read("index.html") == '<code>Guide.html</code><a href="guide.html">'


def test_a_read_only_file_is_left_alone(workspace):
    workspace.write({"a.md": "[a](Guide.md)", "guide.md": ""})
    Path("a.md").chmod(0o444)
    report = check(".", fix=True)
    assert (workspace.read("a.md"), report.summary.errors, "read-only" in report.hints[0]) == ("[a](Guide.md)", 1, True)


def test_a_file_with_invalid_bytes_is_left_alone(workspace):
    before = b"\xef\xbb\xbf[a](Guide.md) \xff"
    workspace.write({"a.md": before, "guide.md": ""})
    assert "not valid" in check(".", fix=True).hints[0]
    assert Path("a.md").read_bytes() == before


def test_a_file_that_has_changed_since_it_was_read_is_left_alone(workspace, monkeypatch):
    plan = fixes.Fixer.plan
    monkeypatch.setattr(
        fixes.Fixer, "plan", lambda *given: workspace.write({"a.md": "# Mine now, all"}) or plan(*given)
    )
    workspace.write({"a.md": "[a](Guide.md)", "guide.md": ""})
    assert "changed" in check(".", fix=True).hints[0]
    assert workspace.read("a.md") == "# Mine now, all"


def test_no_file_is_edited_after_a_signal(workspace, monkeypatch, cli):
    write = fixes.write_file
    monkeypatch.setattr(fixes, "write_file", lambda *given: write(*given) or signal.raise_signal(signal.SIGINT))
    workspace.write({"a.md": "[a](Guide.md)", "b.md": "[a](Guide.md)", "guide.md": ""})
    assert cli("--fix").code == 3
    assert (workspace.read("a.md"), workspace.read("b.md")) == ("[a](guide.md)", "[a](Guide.md)")
