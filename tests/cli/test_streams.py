"""Files and streams that are not what they usually are."""

import json
import os
import signal
import subprocess

import pytest

from linkcheck.triage.mend.suggestions import Suggester
from tests.helpers import COMMAND


def shell(line):
    return subprocess.run(["bash", "-c", f'"$@" {line}', "bash", *COMMAND], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("name", ["a.md", "notes/linked.md"])
def test_an_output_does_not_replace_a_document_that_is_read(workspace, cli, name):
    workspace.write({"a.md": "[a](notes/linked.md#x)", "notes/linked.md": "# X"})
    before = workspace.read(name)
    assert (cli("a.md", "--output", name).code, workspace.read(name)) == (2, before)


@pytest.mark.parametrize("name", ["report.md", "report.html"])
def test_an_earlier_report_is_replaced_and_not_read(workspace, cli, name):
    workspace.write({"a.md": "[a](gone.md)"})
    for _ in range(2):
        assert json.loads(cli("--output", name, "--format=json").out)["summary"]["pages"] == 1


def test_a_config_from_a_pipe_is_read_whole(workspace):
    workspace.write({"a.md": "[x](gone.md)"})
    assert shell("""--config <(printf '# CI\\nfail-on = "never"\\n')""").returncode == 0


def test_a_closed_stdout_changes_no_exit_code_and_a_full_one_is_named(workspace):
    workspace.write({"a.md": ""})
    assert shell(">&- 2>&-").returncode == 0
    if os.path.exists("/dev/full"):
        assert "No space" in shell(">/dev/full").stderr


def test_a_pipe_is_not_a_store(workspace, cli):
    workspace.write({"a.md": ""})
    os.mkfifo("links.db")
    assert "pipe" in cli("--store", "links.db").err


def test_a_signal_during_the_review_is_heard(workspace, cli, monkeypatch):
    monkeypatch.setattr(Suggester, "suggest", lambda *given: signal.raise_signal(signal.SIGTERM))
    workspace.write({"a.md": "[x](gone.md)"})
    report = json.loads(cli("--format=json").out)
    assert (report["stopped"]["reason"], report["summary"]["errors"]) == ("signal", 1)
