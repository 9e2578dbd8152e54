"""`explain`, `links --to`, the concise format and --help."""

import json
import re

import pytest

from linkcheck.cli.arguments import flag_of
from linkcheck.options.config import FIELDS

SITE = {
    "mkdocs.yml": "site_name: x\nsite_url: https://tea.test/\nmarkdown_extensions: [pymdownx.snippets]\n",
    "docs/index.md": '# Tea\n\n[a](pots.md#use-1) [b](pots.md#dryng)\n[c](tel:1)\n\n--8<-- "parts/foot.md"\n',
    "docs/pots.md": "# Pots\n\n## Use\n\n## Drying\n\n## Use-1\n",
    "parts/foot.md": "[d](pots.md#drying)\n",
    "README.md": "[e](https://tea.test/pots/#drying) [f](docs/pots.md) [g](docs/gone.md)\n",
}


def test_explain_shows_each_link_of_a_line(workspace, cli):
    workspace.commit(SITE)
    run = cli("explain", "docs/index.md:3", "--no-external")
    works, fails = run.out.split("\n\n")
    assert run.code == 0
    assert all(each in works for each in ("MkDocs site", "https://tea.test/pots/#use-1", "docs/pots.md:7", "It works"))
    assert all(each in fails for each in ("error [missing-fragment]", "use, drying", "pots.md#drying"))


def test_explain_gives_the_reason_for_a_skip_and_the_page_that_includes_a_line(workspace, cli):
    workspace.commit(SITE)
    assert "not checked [scheme]" in cli("explain", "docs/index.md:4").out
    assert re.search(
        r"(?s)Included in: +docs/index.md.*docs/pots.md:5.*It works", cli("explain", "parts/foot.md:1").out
    )


def test_explain_requests_only_the_links_of_its_line(workspace, cli, other):
    workspace.write({"a.md": f"<{other.url('/one')}>\n\n<{other.url('/two')}>"})
    assert "404" in cli("explain", "a.md:3", "--allow-private").out
    assert {each.path for each in other.requests} & {"/one", "/two"} == {"/two"}


def test_explain_reads_a_built_page(workspace, cli):
    workspace.write(
        {"out/index.html": '<p>\n<a href="a.html#x">a</a> <a href="b.html">b</a>', "out/a.html": '\n<h2 id="x">'}
    )
    works, fails = cli("explain", "out/index.html:2").out.split("\n\n")
    assert ("out/a.html:2" in works, "[not-found]" in fails) == (True, True)


@pytest.mark.parametrize("asked", [["docs/index.md:1"], ["docs/index.md"], ["gone.md:1"], []])
def test_explain_refuses_what_is_no_line_with_a_link(workspace, cli, asked):
    workspace.commit(SITE)
    run = cli("explain", *asked)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("docs/pots.md#drying", ["https://tea.test/pots/#drying", "pots.md#drying"]),
        ("./docs/pots.md#use-1", ["pots.md#use-1"]),
        ("docs/gone.md", ["docs/gone.md"]),
        ("docs/index.md", []),
    ],
)
def test_links_to(workspace, cli, to, expected):
    workspace.commit(SITE)
    pages = json.loads(cli("links", "--to", to, "--format", "json").out)["pages"]
    assert [link["href"] for page in pages for link in page["links"]] == expected


def test_links_to_finds_a_label(workspace, cli):
    workspace.commit(
        {"conf.py": "project = 'x'", "index.rst": ":ref:`tea-pots`", "pots.rst": ".. _tea-pots:\n\nPots\n====\n"}
    )
    assert "index.rst" in cli("links", "--to", "pots.rst#tea-pots").out


def test_concise_has_a_line_for_each_new_link_and_tells_a_fix_from_a_guess(workspace, cli):
    workspace.commit({"a.md": "[a](old.md)", "kettle.md": ""})
    workspace.write({"a.md": "[a](old.md) [b](Kettle.md)\n[c](ketle.md)"})
    assert cli("--format", "concise", "--since", "HEAD").out.splitlines() == [
        "a.md:1:17: error: Kettle.md: No such file. Write kettle.md instead. [not-found]",
        "a.md:2:5: error: ketle.md: No such file. Did you mean kettle.md? [not-found]",
    ]


def test_help_begins_with_examples_and_has_every_flag(cli, capfdbinary):
    with pytest.raises(SystemExit):
        cli("--help")
    shown = capfdbinary.readouterr().out.decode()
    assert shown.index("Examples:") < shown.index("Results:") < shown.index("Requests:")
    assert [key for key in FIELDS if key != "targets" and flag_of(key) not in shown] == []
