"""Each test runs in a new process, since only one that has no threads may fork."""

import json
import subprocess
import sys

import pytest

_PRELUDE = """
import os, linkcheck.parsing.forks as forks
from linkcheck.model.stopping import Stopper
forks.usable_cpus, parent = lambda: 3, os.getpid()
"""


def _run(program, *arguments):
    command = [sys.executable, "-c", _PRELUDE + program, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)


@pytest.mark.parametrize(
    ("setup", "count", "processes"),
    [
        ("", 200, 3),
        ("", 600, 3),
        ("", 20, 1),
        ("os.pipe = lambda: os.close(-1)", 200, 1),
        ("os.fork = lambda: os.close(-1)", 200, 1),
        ("os.register_at_fork(after_in_child=lambda: os._exit(1))", 200, 1),
    ],
)
def test_each_item_gets_its_result_with_forks_or_without(setup, count, processes):
    work = f"forks.map_in_forks(lambda n: time.sleep(0.003) or (n * n, os.getpid()), range({count}), Stopper())"
    results = dict(json.loads(_run(f"import json, time\n{setup}\nprint(json.dumps(list({work})))").stdout))
    assert {item: square for item, (square, _) in results.items()} == {n: n * n for n in range(count)}
    assert len({pid for _, pid in results.values()}) == processes


def test_a_bug_in_a_fork_is_raised_by_its_parent():
    run = _run("list(forks.map_in_forks(lambda n: 1 / (n - 1), range(200), Stopper()))")
    assert run.stderr.count("ZeroDivisionError") == 1


@pytest.mark.parametrize("flags", [[], ["--staged"]])
def test_a_fault_on_every_page_has_each_of_its_lines(workspace, flags):
    workspace.write({f"site/{n}.html": "\n" * n + '<a href="gone">a</a>' for n in range(200)} | {"site/index.html": ""})
    workspace.git("init")
    workspace.git("add", "site")
    run = _run("from linkcheck.cli.main import run; run()", "site", "--format", "json", *flags)
    (finding,) = json.loads(run.stdout)["findings"]
    sources = {tuple(each["source"].values())[:3] for each in finding["occurrences"]}
    assert sources == {(f"site/{n}.html", n + 1, 10) for n in range(200)}
