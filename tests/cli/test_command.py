import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from linkcheck.options.targets import as_url
from linkcheck.results.formats import render_report
from tests.helpers import COMMAND, ROOT, check
from tests.loopback import Response, links


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["README.md"], "no such file"),
        (["ftp://h/"], "ftp"),
        (["http://me:hunter2@[h"], "not a valid URL"),
        (["--timeout", "nan"], "timeout"),
        (["--exlude=hunter2"], "--exclude"),
        (["--header", "hunter2"], "Name: value"),
        (["--accept", "599-500"], "accept"),
        (["--severity", "not-fund=ignore"], "not-found"),
        (["--output", "r.docx"], "r.docx"),
        (["--output", "a.md/r.json"], "a.md"),
        (["--resume"], "--store"),
        (["--config", "none.toml"], "none.toml"),
        (["map", "--format", "xml"], "--site-url"),
    ],
)
def test_a_wrong_call_gets_one_line_that_names_the_cause(workspace, cli, arguments, cause):
    workspace.write({"a.md": ""})
    run = cli(*arguments)
    assert (run.code, run.out, len(run.err.splitlines())) == (2, "", 1)
    assert cause in run.err
    assert "hunter2" not in run.err


@pytest.mark.parametrize(
    ("target", "url"),
    [
        ("example.com/docs", "https://example.com/docs"),
        ("example.com:8443", "https://example.com:8443/"),
        ("localhost:8000", "http://localhost:8000/"),
        ("127.0.0.1:8000/a", "http://127.0.0.1:8000/a"),
        *((path, None) for path in ("README.md", "pubilc/", "docs/a.b.html", "*.md", "../x", "v1.2")),
    ],
)
def test_a_bare_host_is_told_from_a_missing_path(target, url):
    assert as_url(target) == url


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_win_over_the_config_file(workspace, cli, encoding):
    config = '[tool.linkcheck]\r\ntargets = ["docs"]\r\nexclude = ["é"]\r\nseverity = { not-found = "warning" }\r\n'
    workspace.write({"pyproject.toml": config.encode(encoding), ".lycheeignore": "# why\nskip\n"})
    workspace.write({"docs/a.md": "[a](é) [b](skip) [c](gone)", "b.md": "[a](lost)"})
    assert cli().out.count("[not-found]") == 1
    assert [cli(*flags).code for flags in ([], ["--fail-on=warning"], ["--severity=not-found=error"])] == [0, 1, 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("header = ['A: b']", "may not set"),
        ("browser = 'x'", "may not set"),
        ("allow_private = true", "allow-private"),
        ("output = ['../r.json']", "outside the repository"),
        ("store = '.git/x'", "outside the repository"),
        ("targets = ['/']", "outside the repository"),
        ("exclude = 'x'", "list"),
        ("exclude = [", "TOML"),
    ],
)
def test_a_config_file_has_limits(workspace, cli, line, cause):
    workspace.write({"linkcheck.toml": line, "a.md": ""})
    run = cli()
    assert run.code == 2
    assert cause in run.err


def test_a_configured_url_gets_no_header_and_no_leave_to_be_private(workspace, site, cli):
    site.pages("/")
    workspace.write({"linkcheck.toml": f"targets = ['{site.url()}']"})
    assert (cli().code, site.requests) == (3, [])
    assert cli("--allow-private", "--header", "X-Key: secret").code == 0
    assert not any(each.headers["X-Key"] for each in site.requests)


def test_one_run_writes_every_format(workspace, cli):
    workspace.write({"a.md": "[a](<gone & lost.md>) [b](file:///x) <mailto:a@example.com>"})
    assert cli("a.md", *(f"--output=r/r.{each}" for each in ("json", "sarif", "xml", "MD", "txt", "html"))).code == 1
    jsonschema.validate(
        json.loads(workspace.read("r/r.json")), json.loads((ROOT / "docs/report.schema.json").read_text())
    )
    results = json.loads(workspace.read("r/r.sarif"))["runs"][0]["results"]
    assert [(each["ruleId"], each["level"]) for each in results] == [("not-found", "error"), ("local-file", "warning")]
    assert len(ElementTree.parse("r/r.xml").findall(".//failure")) == 1
    assert all("gone & lost.md" in workspace.read(f"r/r.{each}") for each in ("MD", "txt", "html"))


def test_sarif_keeps_within_its_limit_and_its_fingerprints_survive_a_move(workspace):
    def fingerprints(text):
        workspace.write({"a.md": text})
        results = json.loads(render_report("sarif", check("a.md")))["runs"][0]["results"]
        return {each["partialFingerprints"]["link/v1"] for each in results}

    assert fingerprints("[a](gone)") == fingerprints("\n\n[a](gone)")
    assert len(fingerprints("".join(f"[a](gone{n % 6})\n" for n in range(5400)))) == 5000


@pytest.mark.parametrize("name", ["text", "json", "markdown", "github", "junit", "sarif"])
def test_text_from_a_page_stays_text(site, name):
    site.page("/", links("http://[\x1b[2J&#10;::add-mask::x", "#a ##[error]b&lt;img&gt;"))
    shown = render_report(name, check(site.url()))
    assert "add-mask" in shown
    assert not any(danger in shown for danger in ("\x1b", "\n::add-mask", "##["))


def test_the_summary_shows_each_quotation_as_code(workspace):
    workspace.write({"a.md": "# Install\n[a](#instal)"})
    assert "no anchor `instal`." in render_report("markdown", check("a.md"))


def test_a_report_is_not_written_through_a_symbolic_link(workspace, cli, tmp_path):
    workspace.write({"a.md": ""})
    Path("reports").symlink_to(tmp_path)
    assert cli("--output", "reports/r.json").code == 2
    assert not (tmp_path / "r.json").exists()


def test_colour_is_for_terminals(workspace):
    workspace.write({"a.md": "[a](gone)"})

    def on_a_terminal(**variables):
        screen, terminal = os.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
        subprocess.run(COMMAND, stdout=terminal, env=environment, check=False)
        with open(screen, "rb", buffering=0) as shown, open(terminal, "wb"):
            return shown.read(4096)

    assert b"\x1b[" in on_a_terminal()
    assert b"\x1b[" not in on_a_terminal(NO_COLOR="1")


def test_links_lists_and_checks_nothing(site, workspace, cli):
    site.page("/", "<base href=/d/>" + links("a/#x", "tel:1"))
    workspace.write({"a.md": "\n[b](b.md#x)"})
    pages = json.loads(cli("links", site.url(), "a.md", "--format", "json").out)["pages"]
    assert [list(link.values()) for page in pages for link in page["links"]] == [
        ["a/#x", site.url("/d/a/#x"), site.url("/d/a"), 1, None],
        ["tel:1", "tel:1", None, 2, "scheme"],
        ["b.md#x", "b.md#x", "b.md", 2, None],
    ]
    assert list(site.hits) == ["/"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_writes_what_was_found(site, workspace, number):
    stuck = threading.Event()
    site.page("/", links("/gone", "/next"))
    site.page("/next", links("/stuck"), delay=0.3)
    site.routes["/stuck"] = lambda request: stuck.set() or Response(delay=30)
    with subprocess.Popen([*COMMAND, site.url(), "--output", "r.json"]) as process:
        assert stuck.wait(20)
        process.send_signal(number)
    report = json.loads(workspace.read("r.json"))
    assert (process.returncode, report["stopped"]["reason"], report["summary"]["errors"]) == (3, "signal", 1)


def test_a_small_run_imports_only_what_it_needs(workspace):
    workspace.write({"a.md": "[a](#a)\n# A"})
    program = "import sys; from linkcheck.cli.main import main; main(['a.md']); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr.split()
    assert "pyromark" in loaded
    assert not {"aiohttp", "distributed", "playwright", "rich", "sqlite3", "turbohtml"} & set(loaded)
    assert not [
        name for name in loaded if name.startswith(("linkcheck.generators.mkdocs", "re2", "linkcheck.documents.rst"))
    ]


def test_the_demo_shows_its_findings_and_succeeds():
    shown = subprocess.run(
        [sys.executable, ROOT / "examples/demo.py"], capture_output=True, text=True, check=True
    ).stdout
    assert "3 errors" in shown


def test_a_report_arrives_whole_if_its_write_is_interrupted(workspace):
    workspace.write({"a.md": "".join(f"[a](#{number})\n" for number in range(600))})
    command, unbuffered = [*COMMAND, "a.md", "--format", "json"], os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, env=unbuffered) as run:
        first = run.stdout.read(1)  # The report is larger than the pipe, so its write has not ended.
        run.send_signal(signal.SIGTERM)
        assert json.loads(first + run.stdout.readall())["summary"]["errors"] == 600
