"""SARIF and JUnit, as GitHub's code scanning and GitLab read them."""

import json
from xml.etree import ElementTree

import pytest

from tests.loopback import links


def sarif(cli, *arguments):
    return json.loads(cli(*arguments, "--format=sarif").out)["runs"][0]["results"]


def location(result):
    return result["locations"][0]["physicalLocation"]


def test_a_crawled_page_is_a_relative_location_with_a_fingerprint_that_github_reads(cli, site):
    site.page("/", links("/gone", "/a%20b?c=d"))
    site.page("/a%20b?c=d", links("/gone"))
    results, host = sarif(cli, site.url()), f"127.0.0.1%3A{site.port}"
    uris = [location(each)["artifactLocation"]["uri"] for each in results]
    assert uris == [f"{host}/index.html", f"{host}/a%20b%3Fc%3Dd"]
    assert len({each["partialFingerprints"]["primaryLocationLineHash"] for each in results}) == 2
    assert f"Linked from {site.url('/a%20b?c=d')}" in results[1]["message"]["text"]


@pytest.mark.parametrize(("folder", "target"), [(".", "sub"), ("sub", "."), ("sub/docs", ".")])
def test_paths_start_at_the_repositorys_root(cli, workspace, monkeypatch, folder, target):
    workspace.write({"sub/docs/a.md": "[a](gone.md)"})
    workspace.git("init", "sub")
    monkeypatch.chdir(folder)
    assert location(sarif(cli, target)[0])["artifactLocation"]["uri"] == "docs/a.md"
    assert 'file="docs/a.md" line="1"' in cli(target, "--format=junit").out
    assert "::error file=docs/a.md," in cli(target, "--format=github").out


def test_a_result_marks_the_address_and_gives_the_links_text(cli, workspace):
    workspace.write({"a.md": "[The [new] guide](gone.md)"})
    (result,) = sarif(cli)
    assert location(result)["region"] == {"startLine": 1, "startColumn": 19, "endColumn": 26}
    assert r'"The \[new\] guide"' in result["message"]["text"]


def test_a_failures_text_explains_it(cli, workspace):
    workspace.write({"a.md": "# Install\n" + "[How to](#instal)\n" * 22})
    failure = ElementTree.fromstring(cli("--format=junit").raw).find(".//failure")
    lines = failure.text.splitlines()
    assert lines[0].endswith(failure.get("message"))
    assert (lines[1], lines[-1]) == ('a.md:2:10: #instal "How to" Did you mean #install?', "and 2 more links")


def test_a_files_line_hash_is_left_to_upload_sarif_which_warns_of_any_other(cli, workspace):
    workspace.write({"a.md": "[a](gone.md)", "../outside/b.md": "[b](lost.md)"})
    kinds = {
        location(each)["artifactLocation"]["uri"]: each["partialFingerprints"] for each in sarif(cli, ".", "../outside")
    }
    assert list(kinds["a.md"]) == ["link/v1"]
    assert "primaryLocationLineHash" in kinds["outside/b.md"]
