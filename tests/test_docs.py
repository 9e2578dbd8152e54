"""action.yml, the schemas, the requirements and the docs stay in step with the code."""

import json
import re
import tomllib

import yaml

import linkcheck
from linkcheck.cli.arguments import flag_of
from linkcheck.generators.registry import REGISTRY
from linkcheck.github.inputs import OWN_INPUTS, SETTING_INPUTS
from linkcheck.judge.verdicts import TABLE
from linkcheck.model.reasons import Reason, Skip, StopReason
from linkcheck.model.report import report_schema
from linkcheck.options.config import FIELDS, config_schema
from tests.helpers import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_action_yml_has_every_setting_and_no_default():
    inputs = yaml.safe_load(read("action.yml"))["inputs"]
    assert list(inputs) == [*SETTING_INPUTS, *OWN_INPUTS]
    assert all(inputs[key]["description"].startswith(FIELDS[key].description) for key in SETTING_INPUTS)
    assert [key for key, details in inputs.items() if "default" in details] == ["token"]


def test_the_docs_have_every_setting_input_and_output():
    documented = re.findall(r"^\| `(--[\w-]+)", read("docs/settings.md"), re.MULTILINE)
    assert sorted(documented) == sorted(["--config", *(flag_of(key) for key in FIELDS if key != "targets")])
    names = [*OWN_INPUTS, *yaml.safe_load(read("action.yml"))["outputs"]]
    assert [name for name in names if f"`{name}`" not in read("docs/action.md")] == []


def test_the_verdict_table_in_the_docs_is_the_one_in_the_code():
    rows = re.findall(r"^\| `([\w-]+)` \| (\w+) \| (\w+) \| (\w+) \|", read("docs/verdicts.md"), re.MULTILINE)
    assert {reason: tuple(rule) for reason, *rule in rows} == TABLE
    assert set(TABLE) == set(Reason)


def test_the_docs_have_every_other_reason_and_generator():
    assert [each for each in (*Skip, *StopReason) if f"`{each}`" not in read("docs/verdicts.md")] == []
    assert [each for each in REGISTRY if f"`{each}`" not in read("docs/generators.md")] == []


def test_the_schemas_are_current():
    assert json.loads(read("docs/report.schema.json")) == report_schema(), "run: make schemas"
    assert json.loads(read("docs/config.schema.json")) == config_schema(), "run: make schemas"


def test_every_dependency_is_pinned_for_the_image():
    wanted = {re.match(r"[\w-]+", each)[0] for each in tomllib.loads(read("pyproject.toml"))["project"]["dependencies"]}
    assert wanted <= set(re.findall(r"^([\w-]+)==", read("requirements.txt"), re.MULTILINE))


def test_the_public_names():
    assert [getattr(linkcheck, name).__name__ for name in linkcheck.__all__] == [
        "Finding",
        "Report",
        "Settings",
        "check",
    ]
