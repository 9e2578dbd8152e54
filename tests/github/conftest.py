import json
import re
from types import SimpleNamespace

import pytest

from linkcheck.github.action import run_action
from tests.github.fake_github import FakeGitHub


@pytest.fixture
def action(tmp_path, capfd):
    def run(inputs, event=None, **variables):
        files = {name: tmp_path / name for name in ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_EVENT_PATH")}
        for name, path in files.items():
            path.write_text(json.dumps(event) if "EVENT" in name else "")
        environment = {"GITHUB_REPOSITORY": "org/repo", "GITHUB_EVENT_NAME": "pull_request" if event else "push"}
        environment |= {name: str(path) for name, path in files.items()} | variables
        code = run_action(environment | {f"INPUT_{key.upper()}": value for key, value in inputs.items()})
        out, err = capfd.readouterr()
        return SimpleNamespace(
            code=code,
            log=out + err,
            annotations=re.findall(r"^::(?:error|warning|notice).*", out, re.MULTILINE),
            summary=files["GITHUB_STEP_SUMMARY"].read_text(),
            outputs=dict(line.split("=") for line in files["GITHUB_OUTPUT"].read_text().splitlines()),
        )

    return run


@pytest.fixture
def github(serve, monkeypatch):
    monkeypatch.setattr("linkcheck.github.api._PAUSE", 0.01)
    return FakeGitHub(serve())


@pytest.fixture
def posting(action, github):
    """Run a step that may post to the fake GitHub."""
    return lambda inputs, **context: action({"token": "t0ken"} | inputs, GITHUB_API_URL=github.server.origin, **context)
