"""The language server, as an editor meets it. What it asks of the workspace has its own tests."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from linkcheck.model.limits import MAX_PAGE_BYTES
from tests.helpers import ROOT
from tests.server.client import RefusedError

MKDOCS = {"mkdocs.yml": "site_name: x\nmarkdown_extensions: [pymdownx.snippets]\n"}


def shows(editor, name, *expected):
    """Wait until just these texts are marked in a file."""
    editor.wait_until(
        lambda: [editor.text_in(name, each["range"]) for each in editor.marks.get(name, ())] == [*expected]
    )


def says(editor, words):
    editor.wait_until(lambda: any(words in each for each in editor.messages))


def fixes(editor, name):
    where = editor.marks[name][0]["range"]
    asked = {"textDocument": {"uri": editor.uri(name)}, "range": where, "context": {"diagnostics": []}}
    actions = editor.ask("textDocument/codeAction", **asked)
    return [(each["title"], each["isPreferred"], editor.after(each["edit"])[name]) for each in actions]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_marks_and_fixes_are_placed_in_the_editors_units_and_lines(edit, encoding):
    editor = edit({"a.md": "", "guide.md": "# Use"}, encoding=encoding)
    text = "\ufeff[é](gone.md)\x0c\u2028two\rthree\r\n🫖 né [a](Guide.md#use)\n"
    editor.type("a.md", text)
    shows(editor, "a.md", "gone.md", "Guide.md#use")
    version = editor.type("a.md", text := text.replace("gone", "a"))
    editor.wait_until(lambda: editor.versions["a.md"] == version)
    shows(editor, "a.md", "Guide.md#use")
    assert [(each["range"]["start"]["line"], each["code"], each["severity"]) for each in editor.marks["a.md"]] == [
        (2, "not-found", 1)
    ]
    assert fixes(editor, "a.md") == [("Write guide.md#use", True, text.replace("Guide", "guide"))]
    assert editor.ask_at("definition", "a.md", "(a.md")["uri"] == editor.uri("a.md")


def test_a_guess_is_offered_and_not_preferred(edit):
    editor = edit({"a.md": "[a](b.md#instalation)", "b.md": "# Installation"})
    shows(editor, "a.md", "b.md#instalation")
    assert fixes(editor, "a.md") == [("Did you mean b.md#installation?", False, "[a](b.md#installation)")]


def test_other_files_are_marked_and_cleared_and_nothing_is_requested_or_written(edit, workspace, site):
    config = f'targets = [".", "{site.origin}/"]\nstore = "links.db"\noutput = ["links.json"]\nsitemap = true\n'
    pages = {"docs/index.md": f"[a](pots.md#care) <{site.origin}/a>", "docs/pots.md": "# Care", "list.txt": site.origin}
    editor = edit(MKDOCS | pages | {"linkcheck.toml": config.replace('"."', '".", "list.txt"')})
    editor.type("docs/pots.md", "# Rinsing")
    shows(editor, "docs/index.md", "pots.md#care")
    editor.discard("docs/pots.md")
    shows(editor, "docs/index.md")
    assert (site.requests, editor.messages, workspace.git("status", "--porcelain")) == ([], [], "")


def test_a_file_that_was_never_saved_is_there_until_it_is_closed(edit):
    editor = edit({"a.md": "[a](notes/new.md)"})
    shows(editor, "a.md", "notes/new.md")
    editor.type("notes/new.md", "[a](lost.md)")
    shows(editor, "notes/new.md", "lost.md")
    shows(editor, "a.md")
    editor.discard("notes/new.md")
    editor.wait_until(lambda: editor.marks["a.md"] and not editor.marks["notes/new.md"])


def test_a_save_notices_the_disk_and_the_config(edit, workspace):
    editor = edit({"a.md": "", "b.md": "# One", "c.md": ""})
    editor.type("a.md", "[a](b.md#one) [b](c.md) [c](d.md)")
    shows(editor, "a.md", "d.md")
    workspace.write({"b.md": "# Two", "d.md": ""})
    os.remove("c.md")
    editor.save("a.md")
    shows(editor, "a.md", "b.md#one", "c.md")
    workspace.write({"linkcheck.toml": "fragments = false"})
    editor.save("a.md")
    shows(editor, "a.md", "c.md")


def test_an_editor_that_can_watch_files_is_asked_to(edit, workspace):
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    editor = edit({"a.md": "[a](b.md)"}, capabilities=watching)
    shows(editor, "a.md", "b.md")
    assert editor.requests == ["client/registerCapability"]
    workspace.write({"b.md": ""})
    editor.tell("workspace/didChangeWatchedFiles", changes=[{"uri": editor.uri("b.md"), "type": 1}])
    shows(editor, "a.md")


@pytest.mark.parametrize("config", ["exclude = [", 'generator = [".=nothing"]', 'targets = ["gone"]'])
def test_a_broken_config_gives_one_message_and_the_defaults(edit, workspace, config):
    editor = edit({"a.md": "[a](gone.md)", "linkcheck.toml": config})
    shows(editor, "a.md", "gone.md")
    editor.type("a.md", "[a](lost.md)")
    shows(editor, "a.md", "lost.md")
    assert ["config is not used" in each for each in editor.messages] == [True]
    workspace.write({"linkcheck.toml": 'exclude = ["lost"]'})
    editor.save("a.md")
    shows(editor, "a.md")


def test_what_a_baseline_has_is_not_marked(edit, workspace, cli):
    workspace.write({"a.md": "[a](gone.md)"})
    cli("--output", "old.json")
    editor = edit({"linkcheck.toml": 'baseline = "old.json"'})
    editor.type("a.md", "[a](gone.md) [b](lost.md)")
    shows(editor, "a.md", "lost.md")


def test_a_huge_file_is_marked_as_unread(edit):
    editor = edit({"a.md": "[a](gone.md)", "huge.md": "x" * (MAX_PAGE_BYTES + 1)})
    editor.wait_until(lambda: editor.marks.keys() == {"a.md", "huge.md"})
    assert "larger than the limit" in editor.marks["huge.md"][0]["message"]


def test_a_bug_gives_a_message_and_the_server_goes_on(edit, monkeypatch):
    program = (
        "import linkcheck.documents.markdown as m; parse = m.Markdown.parse\n"
        "m.Markdown.parse = lambda self, text: 1 / 0 if 'boom' in text else parse(self, text)\n"
        "import linkcheck.__main__"
    )
    monkeypatch.setattr("tests.server.conftest.COMMAND", [sys.executable, "-c", program])
    editor = edit({"a.md": ""})
    editor.type("a.md", "boom")
    says(editor, "ZeroDivisionError")
    with pytest.raises(RefusedError):
        editor.ask_at("definition", "a.md", "bo")
    editor.type("a.md", "[a](gone.md)")
    shows(editor, "a.md", "gone.md")


def test_pages_of_html_are_marked(edit):
    editor = edit({"index.html": '<a href="b.html#x">b</a>', "b.html": '<meta charset="latin1"><p id=x>'})
    editor.type("b.html", '<meta charset="latin1">é <a href="gone.html">a</a>')
    shows(editor, "b.html", "gone.html")
    shows(editor, "index.html", "b.html#x")


def test_a_folder_behind_a_symbolic_link_keeps_the_editors_names(edit):
    Path("../linked").symlink_to(Path.cwd())
    editor = edit({"a b.md": "[a](gone.md)"}, folder=Path.cwd().parent / "linked")
    shows(editor, "a b.md", "gone.md")


def test_without_a_folder_the_open_files_are_checked(edit):
    editor = edit({"a.md": "", "b.md": "[a](lost.md)"}, has_a_folder=False)
    editor.type("a.md", "[a](gone.md) [b](b.md)")
    shows(editor, "a.md", "gone.md")
    assert editor.marks.keys() == {"a.md"}


def test_each_request_reaches_the_workspace(edit):
    editor = edit(MKDOCS | {"docs/index.md": "[a](pots.md#care)\n", "docs/pots.md": "# Pots\n\n## Care\n"})
    (item,) = editor.ask_at("completion", "docs/index.md", "#")["items"][1:]
    assert (item["label"], editor.text_in("docs/index.md", item["textEdit"]["range"])) == ("care", "care")
    (link,) = editor.ask_at("references", "docs/pots.md", "## C", context={"includeDeclaration": False})
    assert editor.text_in("docs/index.md", link["range"]) == "pots.md#care"
    assert editor.text_in("docs/pots.md", editor.ask_at("prepareRename", "docs/pots.md", "## C")) == "Care"
    renamed = editor.after(editor.ask_at("rename", "docs/pots.md", "## C", newName="Use"))
    assert renamed == {"docs/index.md": "[a](pots.md#use)\n", "docs/pots.md": "# Pots\n\n## Use\n"}
    with pytest.raises(RefusedError, match="Only a heading"):
        editor.ask_at("rename", "docs/index.md", "[a", newName="Use")
    assert editor.messages == []
    files = [{"oldUri": editor.uri("docs/pots.md"), "newUri": editor.uri("docs/jars.md")}]
    assert editor.after(editor.ask("workspace/willRenameFiles", files=files)) == {
        "docs/index.md": "[a](jars.md#care)\n"
    }
    files[0]["newUri"] = editor.uri("pots.md")
    assert editor.after(editor.ask("workspace/willRenameFiles", files=files)) == {}
    says(editor, "Could not update 1 link")


@pytest.mark.parametrize(("shuts_down", "code"), [(True, 0), (False, 1)])
def test_it_exits_as_the_protocol_says(edit, shuts_down, code):
    editor = edit({"a.md": ""})
    if shuts_down:
        editor.ask("shutdown")
    editor.tell("exit")
    assert editor.process.wait(30) == code


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    run = cli("server", "--stdio")
    assert (run.code, "pip install '.[server]'" in run.err) == (2, True)


def test_a_check_does_not_import_it(workspace):
    workspace.write({"a.md": "[a](A.md)"})
    program = "import sys; from linkcheck.cli.main import main; main(['--diff']); print('pygls' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.endswith("False\n")


def test_the_manuals_task_for_vs_code_reads_the_commands_output(workspace, cli):
    (task,) = json.loads(re.search(r"(?s)```json\n(.*?)```", (ROOT / "docs/editor.md").read_text())[1])["tasks"]
    workspace.write({"my notes/a.md": "# A\n[a](gone.md)"})
    pattern = task["problemMatcher"]["pattern"]
    found = re.match(pattern["regexp"], cli(*task["args"]).out)
    fields = [found[pattern[each]] for each in ("file", "line", "column", "severity", "code")]
    assert fields == ["my notes/a.md", "2", "5", "error", "not-found"]
