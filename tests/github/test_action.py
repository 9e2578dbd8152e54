import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.github.pull_requests import pull_request
from tests.helpers import ROOT
from tests.loopback import links


def test_a_step_annotates_summarises_and_sets_outputs(action, workspace):
    workspace.write({"a,b.md": "\n[a](100%25.md) [b](skip.md)"})
    step = action({"exclude": "\n skip \n", "timeout": "", "header": "h.example=X-Key: hunter22"})
    (annotation,) = step.annotations
    assert annotation.startswith("::error file=a%2Cb.md,line=2,col=5,title=linkcheck%3A not-found::100%25.md")
    counts = {"errors": "1", "warnings": "0", "pages": "1", "links": "2", "exit-code": "1"}
    assert step.outputs == counts | {"report": "linkcheck-report.json"}
    assert "--exclude=skip --header 'h.example=X-Key: VALUE'" in step.summary


@pytest.mark.parametrize("inputs", [{"external": "no"}, {"depth": "deep"}, {"render": "true"}])
def test_a_bad_input_is_named(action, inputs):
    step = action(inputs)
    assert (step.code, step.outputs["exit-code"]) == (2, "2")
    assert next(iter(inputs)) in step.annotations[0]


def test_the_summary_keeps_within_its_limit_with_true_totals(action, workspace):
    workspace.write({"index.html": links(*(f"http://[{'é' * 300}{n}" for n in range(1500)))})
    summary = action({}).summary
    assert len(summary.encode()) < 2**20
    assert all(words in summary for words in ("1,500 errors", "did not fit", "docker run"))


def test_a_pull_request_is_blamed_on_its_own_lines_with_changed_files_first(action, workspace):
    text = "line\n" * 9
    base = {"a.md": "[a](z.md#old)", "z.md": f"# Old\n{text}"}
    head = {"z.md": f"# New\n{text}[b](zz.md) https://github.com/org/repo/blob/main/z.md#new\n"}
    context = pull_request(workspace, base, head, {"z.md": f"# Old\nline\nline\n\n[c](theirs.md)\n{text[10:]}"})
    step = action({"only-new": "true", "external": "false"}, **context)
    assert [re.findall(r"file=(.*?),line=(\d+)", each)[0] for each in step.annotations] == [
        ("z.md", "11"),
        ("a.md", "1"),
    ]
    assert f"/blob/{context['event']['pull_request']['head']['sha']}/z.md?plain=1#L11" in step.summary
    assert "<summary>1 old finding</summary>" in step.summary
    assert "skipped" not in step.summary


@pytest.mark.parametrize(("inputs", "told"), [({}, True), ({"only-new": "true"}, False), ({"fail-on": "never"}, False)])
def test_a_pull_request_that_fails_without_only_new_is_told_of_it(action, workspace, inputs, told):
    context = pull_request(workspace, {"a.md": "[a](old.md)"}, {"b.md": "[b](new.md)"}, {"c.md": ""})
    assert ("only-new: true" in action(inputs, **context).summary) == told


@pytest.mark.parametrize("output", ["{temp}/r.json", "../r.json", "{workspace}/out/r.json"])
def test_the_report_output_is_a_file_in_the_workspace(action, workspace, tmp_path, output):
    workspace.write({"a.md": ""})
    report = action({"output": (named := output.format(temp=tmp_path, workspace=os.getcwd()))}).outputs["report"]
    assert report == ("out/r.json" if "workspace" in output else "linkcheck-report.json")
    assert json.loads(workspace.read(report)) == json.loads(workspace.read(named))


# Two network namespaces of the test's own, joined to each other and to nothing else: a runner and a container.
RUNNER_AND_CONTAINER = """
set -e
unshare --net sleep 60 & container=$!
until [ "$(readlink /proc/$container/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do sleep 0.05; done
inside="nsenter --target $container --net"
ip link set lo up
ip link add runner type veth peer name job netns $container
ip address add 192.0.2.1/24 dev runner && ip link set runner up
$inside sh -c 'ip link set lo up; ip address add 192.0.2.2/24 dev job; ip link set job up'
$inside ip route add default via 192.0.2.1
"$1" -c "$4" "$3" & server=$!
trap 'kill $container $server' EXIT
for _ in $(seq 200); do [ -e listening ] || sleep 0.05; done
$inside "$1" -I "$2" http://localhost:8000/
"""
SERVER = """
import http.server, sys
class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        super().do_GET() if self.headers["Host"] == "localhost:8000" else self.send_error(400)
server = http.server.HTTPServer((sys.argv[1], 8000), Handler)
open("listening", "w")
server.serve_forever()
"""


@pytest.mark.parametrize(("bind", "code", "said"), [("0.0.0.0", 1, "localhost:8000/gone"), ("127.0.0.1", 3, "0.0.0.0")])
def test_localhost_reaches_the_runner_from_the_container(workspace, bind, code, said):
    unshare = ["unshare", "--net", *["--map-root-user"] * bool(os.geteuid())]
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("this machine does not let the test make network namespaces")
    workspace.write({"index.html": links("gone")})
    command = [*unshare, "sh", "-c", RUNNER_AND_CONTAINER, "sh", sys.executable, ROOT / "entrypoint.py", bind, SERVER]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert run.returncode == code, run.stderr
    assert said in run.stdout


def test_a_merge_queue_compares_with_the_groups_base(action, workspace):
    base = workspace.commit({"a.md": "[a](old.md)"})
    head = workspace.commit({"b.md": "[b](new.md) https://github.com/org/repo/blob/main/b.md"})
    event = {"merge_group": {"base_sha": base, "base_ref": "refs/heads/main"}}
    inputs = {"only-new": "true", "external": "false"}
    step = action(inputs, event, GITHUB_EVENT_NAME="merge_group", GITHUB_SHA=head, GITHUB_REF_NAME="queue")
    assert (step.outputs["errors"], "skipped" in step.summary) == ("1", False)


def test_a_checkout_without_the_pull_request_says_so_and_posts_nothing(action, workspace, other):
    context = pull_request(workspace, {"a.md": ""}, {"a.md": "[a](gone.md)"}, {"c.md": ""})
    workspace.git("switch", "--detach", "HEAD^")
    context |= {"GITHUB_SHA": workspace.git("rev-parse", "HEAD"), "GITHUB_EVENT_NAME": "pull_request_target"}
    step = action({"comment": "true", "token": "t"}, GITHUB_API_URL=other.origin, **context)
    assert ("was not checked" in step.annotations[0], other.requests) == (True, [])
    assert action({"only-new": "true"}, **context).code == 2


def test_links_to_main_are_not_looked_up_in_another_branchs_history(action, workspace):
    main = workspace.commit({"docs/index.md": ""})
    workspace.git("switch", "--orphan", "gh-pages")
    workspace.commit({"index.html": links("https://github.com/org/repo/blob/main/docs/index.md")})
    assert action({"external": "false"}, GITHUB_REF_NAME="main", GITHUB_SHA=main).code == 0


def test_with_a_baseline_only_new_needs_no_history(action, workspace):
    workspace.write({"a.md": "[a](old.md)"})
    action({"output": "base.json"})
    assert action({"only-new": "true", "baseline": "base.json"}, {"pull_request": {"number": 7}}).code == 0


@pytest.mark.parametrize(("key", "name"), [("output", "r.html"), ("store", "links.db"), ("baseline", "old.json")])
def test_a_path_that_other_steps_cannot_see_is_named(action, workspace, tmp_path, key, name):
    workspace.write({"a.md": ""})
    (temp := tmp_path / "runner_temp").mkdir()
    assert action({"output": f"{temp}/old.json"}, RUNNER_TEMP=str(temp)).annotations == []
    assert action({key: f"{temp}/{name}"}, RUNNER_TEMP=str(temp)).annotations == []
    for path in (f"{tmp_path}/{name}", f"../{name}"):
        step = action({key: path}, RUNNER_TEMP=str(temp))
        assert step.annotations[0].startswith(f"::warning title=linkcheck::{key}: {path} is in this step's container")
        assert key == "baseline" or (step.code, "is lost" in step.summary) == (0, True)


def test_the_runners_paths_are_translated_on_every_line(action, workspace, tmp_path):
    workspace.write({"a.md": "", "b.md": ""})
    (temp := tmp_path / "runner_temp").mkdir()
    work = tmp_path / "home/runner/work"
    inputs = {"targets": f"a.md\n{work}/repo/repo/b.md", "output": f"r.txt\n{work}/_temp/r.md\n{work}/repo/repo/r.json"}
    step = action(inputs, GITHUB_WORKSPACE=os.getcwd(), RUNNER_WORKSPACE=f"{work}/repo", RUNNER_TEMP=str(temp))
    assert (step.outputs["pages"], step.outputs["report"], step.annotations) == ("2", "r.json", [])
    assert (temp / "r.md").is_file()
    assert "--output=r.json" in step.summary


@pytest.mark.parametrize(("base", "code"), [("main", 1), ("stable", 0)])
def test_pull_request_target_holds_the_default_branch_whatever_the_base_is(action, workspace, base, code):
    sha = workspace.commit({"a.md": f"https://github.com/org/repo/blob/{base}/gone.md"})
    event = {"pull_request": {"base": {"ref": base}}, "repository": {"default_branch": "main"}}
    assert action({"external": "false"}, event, GITHUB_EVENT_NAME="pull_request_target", GITHUB_SHA=sha).code == code


def test_the_summary_has_a_patch_that_the_text_of_a_page_cannot_leave(action, workspace):
    workspace.commit({"a.md": "````\ncode\n````\n[a](B.md) [b](b.md#instal)\n", "b.md": "# Install"})
    patch = re.search(r"(?s)`````diff\n(.*\n)`````\n", action({}).summary)[1]
    workspace.git("apply", stdin=patch.encode())
    assert workspace.read("a.md").endswith("[a](b.md) [b](b.md#instal)\n")
