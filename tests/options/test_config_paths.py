"""What a config file names passes the door, and no output replaces an input."""

import json
from pathlib import Path

import pytest

SECRET = "s3cr3t-51d0c7aa"
REPOSITORY = {".gitignore": ".env\nprivate/\npublic/\nout/\n", "README.md": "# Tea", "package.json": "{}\n"}


@pytest.mark.parametrize(
    "setting",
    [
        'targets = [".env"]',
        'targets = ["private"]',
        'targets = ["private/notes.md"]',
        'targets = ["priv*/*.md"]',
        'targets = ["link.txt"]',
        'targets = [".token"]',
        'targets = ["public/keys.txt"]',
        'redirect-map = ".env"',
        'sources = "private"',
        'generator = ["private=mkdocs"]',
    ],
)
def test_a_config_may_not_name_what_git_ignores_or_what_is_hidden_and_untracked(workspace, cli, setting):
    Path("link.txt").symlink_to(".env")
    workspace.commit(REPOSITORY | {"linkcheck.toml": setting})
    secrets = (".env", ".token", "private/notes.md", "public/keys.txt")
    workspace.write(dict.fromkeys(secrets, f"https://kettle.org/{SECRET}") | {"public/index.html": ""})
    run = cli("--no-external", "--format", "json")
    assert (run.code, SECRET in run.out + run.err) == (2, False)
    assert "Give it as a flag" in run.err


def test_a_tracked_home_page_does_not_open_an_ignored_folder(workspace, cli):
    workspace.commit(REPOSITORY | {"linkcheck.toml": 'targets = ["private/notes.html"]', "private/index.html": ""})
    workspace.git("add", "--force", "private/index.html")
    workspace.write({"private/notes.html": SECRET})
    assert cli().code == 2


@pytest.mark.parametrize("target", ["public", "public/**/*.html"])
def test_a_config_may_name_a_built_site(workspace, cli, target):
    workspace.commit(REPOSITORY | {"linkcheck.toml": f'targets = ["{target}"]\noutput = ["out/links.json"]'})
    workspace.write({"public/index.html": '<a href="gone.html">a</a>'})
    assert [cli().code, cli().code] == [1, 1]
    assert json.loads(workspace.read("out/links.json"))["summary"]["errors"] == 1


@pytest.mark.parametrize("name", [".lycheeignore", "linkcheck.toml", "lychee.toml"])
def test_a_config_that_is_a_link_to_an_ignored_file_is_not_read(workspace, cli, name):
    Path(name).symlink_to(".env")
    workspace.commit(REPOSITORY)
    workspace.write({".env": f"{SECRET} = ({SECRET}"})
    run = cli()
    assert (run.code, SECRET in run.err, "git ignores it" in run.err) == (2, False, True)


@pytest.mark.parametrize("setting", ['output = ["data.json"]', 'output = ["empty.txt"]', 'store = "empty.txt"'])
def test_a_config_has_no_file_replaced_that_linkcheck_did_not_write(workspace, cli, setting):
    files = {"data.json": '{"schema_version": 1, "rows": []}', "empty.txt": ""}
    workspace.commit(REPOSITORY | files | {"linkcheck.toml": setting})
    assert cli().code == 2
    assert {name: workspace.read(name) for name in files} == files


@pytest.mark.parametrize("ending", ["txt", "json", "md", "sarif", "xml", "html", "csv"])
def test_a_configs_output_replaces_the_last_runs(workspace, cli, ending):
    config = f'output = ["links.{ending}"]\nstore = "links.db"'
    workspace.commit({"a.md": "[a](gone.md)", "linkcheck.toml": config})
    assert [cli().code, cli().code] == [1, 1]


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("cookies.txt", ["--cookies", "cookies.txt"]),
        ("sitemap.xml", [".", "sitemap.xml"]),
        ("sitemap.xml", [".", "*.xml"]),
        ("urls.csv", ["--redirect-map", "urls.csv"]),
        ("docs.json", []),
        ("docs.json", ["--staged"]),
        ("package.json", []),
        ("index.md", []),
    ],
)
def test_an_output_replaces_no_input(workspace, cli, name, flags):
    files = {
        "cookies.txt": "kettle.org\tFALSE\t/\tFALSE\t0\tsession\t0123456789\n",
        "sitemap.xml": '<?xml version="1.0"?>\n<urlset><url><loc>https://kettle.org/</loc></url></urlset>',
        "urls.csv": "https://kettle.org/a,https://kettle.org/b\n",
        "docs.json": '{"name": "x", "theme": "mint", "navigation": {"pages": ["index"]}}',
        "index.md": "# Tea",
        "package.json": "{}",
    }
    workspace.commit(files)
    run = cli("--no-external", "--output", name, *flags)
    assert (run.code, workspace.read(name)) == (2, files[name])
    assert "this run reads it" in run.err


def test_an_output_is_not_the_store(workspace, cli):
    workspace.write({"a.md": "# Tea"})
    assert cli("--store", "links.json", "--output", "links.json").code == 2


def test_a_map_replaces_the_sitemap_that_it_wrote_and_no_other_that_it_reads(workspace, cli):
    theirs = '<?xml version="1.0"?>\n<urlset><url><loc>https://kettle.org/</loc></url></urlset>'
    workspace.write({"site/index.html": "<p>Tea", "site/sitemap.xml": theirs})
    command = "map", "site", "--site-url", "https://kettle.org/", "--sitemap", "--output", "site/sitemap.xml"
    assert (cli(*command).code, workspace.read("site/sitemap.xml")) == (2, theirs)
    Path("site/sitemap.xml").unlink()
    assert [cli(*command).code, cli(*command).code] == [0, 0]


def test_a_flag_may_name_what_the_config_may_not(workspace, cli):
    workspace.commit(REPOSITORY | {"linkcheck.toml": 'targets = ["private"]'})
    workspace.write({"private/notes.md": "[a](gone.md)"})
    assert cli("private", "--no-external").code == 1
