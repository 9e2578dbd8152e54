import json

import pytest

from tests.helpers import check, faults, finding, places


def notebook(*sources, kind="markdown"):
    return json.dumps({"cells": [{"cell_type": kind, "source": each} for each in sources]}, indent=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fix_changes_only_the_address(workspace, cli, encoding, line_end):
    text = notebook(["# T\n", '"é😀" [a](guide.md)']).replace("\n", line_end)
    workspace.write({"a.IPYNB": text.encode(encoding), "Guide.md": ""})
    assert places(check("."), "guide.md") == ["a.IPYNB:7:33"]
    assert cli(".", "--fix").code == 0
    with open("a.IPYNB", "rb") as fixed:
        assert fixed.read() == text.replace("guide", "Guide").encode(encoding)


def test_anchors_are_jupyters_and_githubs(workspace):
    links = "[a](#Data-(raw)) [b](#data-raw-1) [c](#nope) ![d](attachment:d.png)"
    workspace.write({"a.ipynb": notebook("# Data (raw)", "# Data (raw)", links)})
    assert faults(check(".")) == {"a.ipynb#nope": "missing-fragment"}


def test_code_and_latex_hold_no_links(workspace):
    workspace.write({"a.ipynb": notebook("f[i](x)", kind="code"), "b.ipynb": notebook(r"\begin{a}f[i](x)\end{a}")})
    assert check(".").summary.links == 0


@pytest.mark.parametrize(("text", "cause"), [("{\n<<<<<<< HEAD", "conflict"), ("", "empty"), ("[]", "no cells")])
def test_a_damaged_notebook_is_named_and_the_rest_is_checked(workspace, text, cause):
    workspace.write({"a.ipynb": text, "b.md": "[a](gone.md)"})
    report = check(".")
    assert faults(report) == {"a.ipynb": "unreadable", "gone.md": "not-found"}
    assert cause in finding(report, "a.ipynb").message


def test_since_tells_old_links_from_new(workspace):
    workspace.commit({"a.ipynb": notebook("[a](old.md)")})
    workspace.write({"a.ipynb": notebook("[b](new.md)", "[a](old.md)")})
    new = {each.url: each.occurrences[0].new for each in check(".", since="HEAD").findings}
    assert new == {"old.md": False, "new.md": True}
