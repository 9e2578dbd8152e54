import pytest

from linkcheck.cli.arguments import parse_arguments


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        (["--tiemout"], "Did you mean '--timeout'?"),
        (["--fxi"], "Did you mean '--fix'?"),
        (["--max-retries=3"], "Did you mean '--retries'?"),
        (["--silent"], "--silent. See --help."),
        (["--no-progress"], "--no-progress. See --help."),
        (["-x"], "-x. See --help."),
        (["map", "--fix"], "not a flag of 'linkcheck map'. See its --help."),
    ],
)
def test_an_unknown_flag_gets_a_match_only_if_one_is_near(cli, arguments, ending):
    assert cli(*arguments).err.endswith(f"{ending}\n")


def test_a_dash_is_a_target():
    assert parse_arguments(["a.md", "--header", "A: b", "-", "-q"]).given["targets"] == ["a.md", "-"]


def test_quiet_shows_no_progress(cli, site, monkeypatch):
    monkeypatch.setattr("linkcheck.cli.progress._BETWEEN_LINES", 0.01)
    site.page("/", "Slow", delay=0.1)
    assert "queued" in cli(site.url()).err
    assert cli(site.url(), "--quiet").err == ""


def test_quiet_keeps_hints_off_stderr(cli, workspace):
    workspace.write({"a.md": "", "lychee.toml": "threads = 2"})
    assert ["hint:" in cli("--diff", *flags).err for flags in ([], ["--quiet"])] == [True, False]
