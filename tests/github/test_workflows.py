"""The workflows that the docs offer, and the project's own, fit action.yml."""

import re

import pytest
import yaml

from tests.helpers import ROOT

NEEDS = {"comment": "pull-requests", "suggest": "pull-requests", "issue": "issues", "sarif_file": "security-events"}


def workflows():
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))):
        blocks = re.findall(r"^```yaml\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        yield from (pytest.param(each, id=page.name) for each in blocks if re.search("^jobs:", each, re.MULTILINE))
    yield from (pytest.param(each.read_text(), id=each.name) for each in sorted(ROOT.glob(".github/workflows/*.yml")))


@pytest.mark.parametrize("text", list(workflows()))
def test_a_workflow_uses_real_inputs_and_has_the_permissions_that_they_need(text):
    workflow, inputs = yaml.safe_load(text), yaml.safe_load((ROOT / "action.yml").read_text())["inputs"]
    for job in workflow["jobs"].values():
        permissions = job.get("permissions") or workflow.get("permissions", {})
        for step in job.get("steps", ()):
            given = step.get("with", {}).keys()
            if step.get("uses") in ("./", "org/linkcheck@v1"):
                assert given <= inputs.keys()
            assert all(permissions.get(NEEDS[each]) == "write" for each in given & NEEDS.keys())


@pytest.mark.parametrize("name", ["release.yml", "ci.yml"])
def test_a_release_runs_other_peoples_actions_only_by_commit(name):
    used = re.findall(r"uses: (?!\./)(.*)", (ROOT / ".github/workflows" / name).read_text())
    assert used
    assert [each for each in used if not re.fullmatch(r"\S+@[0-9a-f]{40} # v[\d.]+", each)] == []


def test_the_readmes_first_workflow_is_short_and_covers_changes_and_the_week():
    text = next(workflows()).values[0]
    events = yaml.safe_load(text)[True]  # YAML 1.1 reads the key "on" as a switch.
    assert events.keys() >= {"pull_request", "merge_group", "push", "schedule"}
    assert len(text.splitlines()) < 25
