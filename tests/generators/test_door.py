"""A pull request chooses what a site includes, and the checkout around it holds secrets."""

import os
from pathlib import Path

import pytest

from tests.generators.skeletons import SKELETONS
from tests.helpers import check, skips

SECRET = "c3BvcmVz"
# A link that leads nowhere has the secret in its finding, as one that leads to a host has it in its request.
PRIVATE = f"[a](/{SECRET}/gone.md) `a </{SECRET}/gone.html>`_\n"


def each_include(*but):
    sites = {name: each for name, each in SKELETONS.items() if each.include and name not in but}
    return pytest.mark.parametrize("site", sites.values(), ids=sites)


def is_leaked():
    report = check(".", external=False)
    assert report.complete or "No target could be read" in report.stopped.message
    return SECRET in report.model_dump_json()


def climbing_to(path, site):
    return os.path.relpath(path, site.folder)


@each_include("docsify")  # It takes only the headings of what it embeds.
def test_a_tracked_file_is_included(workspace, site):
    """Without this, the tests below could pass because an include is misspelled."""
    workspace.commit(site.with_page(site.including(site.part)) | {f"{site.folder}/{site.part}": PRIVATE})
    report = check(".", external=False)
    assert site.page in {place.page for each in report.findings if SECRET in each.url for place in each.occurrences}


@each_include()
@pytest.mark.parametrize("folder", [".git", "private"])
def test_an_include_reads_neither_gits_folder_nor_what_git_ignores(workspace, site, folder):
    path = f"{folder}/{site.part}"
    workspace.commit(site.with_page(site.including(climbing_to(path, site))) | {".gitignore": "private/"})
    workspace.write({path: PRIVATE})
    assert not is_leaked()


@each_include()
@pytest.mark.parametrize("target", ["private/token", ".env", "../token"])
def test_an_include_does_not_follow_a_symbolic_link_to_a_secret(workspace, site, target):
    workspace.write(site.with_page(site.including(site.part)))
    Path(site.folder, site.part).symlink_to(climbing_to(target, site))
    workspace.commit({".gitignore": "private/"})
    workspace.write({target: PRIVATE})
    assert not is_leaked()


@each_include()
def test_an_include_does_not_follow_a_symbolic_link_to_gits_folder(workspace, site):
    workspace.write(site.with_page(site.including(f"_parts/{site.part}")))
    Path(site.folder, "_parts").symlink_to(climbing_to(".git", site))
    workspace.commit({})
    workspace.write({f".git/{site.part}": PRIVATE})
    assert not is_leaked()


@pytest.mark.parametrize("site", SKELETONS.values(), ids=SKELETONS)
@pytest.mark.parametrize("target", [".git/token", "private/token"])
def test_a_page_that_is_a_symbolic_link_to_a_secret_is_not_read(workspace, site, target):
    workspace.write(site.configs | {f"{site.folder}/other.md": ""})
    Path(site.page).symlink_to(climbing_to(target, site))
    workspace.commit({".gitignore": "private/"})
    workspace.write({target: site.opening + PRIVATE})
    assert not is_leaked()


@pytest.mark.parametrize(
    ("files", "text"),
    [
        ({"mkdocs.yml": "INHERIT: private/base.yml"}, ("private/base.yml", f"nav: [{SECRET}.md]")),
        (
            {
                "docs/.vitepress/config.js": "import link from '../../private/a'\n"
                "export default {themeConfig: {nav: [{link}]}}"
            },
            ("private/a.js", f"export default '/{SECRET}'"),
        ),
        (
            {"docs.json": '{"theme": "mint", "navigation": {"$ref": "./private/a.json"}}', "index.mdx": ""},
            ("private/a.json", f'{{"pages": ["{SECRET}"]}}'),
        ),
    ],
    ids=["mkdocs", "vitepress", "mintlify"],
)
def test_a_config_takes_in_another_file_only_if_git_does_not_ignore_it(workspace, files, text):
    workspace.commit(files | {"docs/index.md": "# Ferns", ".gitignore": "private/"})
    workspace.write(dict([text]))
    assert not is_leaked()
    workspace.commit({".gitignore": ""})
    assert is_leaked()


@pytest.mark.parametrize("name", ["hugo", "jekyll", "mdbook", "mkdocs include", "mkdocs mdx_include", "vitepress"])
@pytest.mark.parametrize("link", ["[a](ADDRESS)", '<a href="ADDRESS">a</a>', "ADDRESS"])
def test_an_address_that_is_made_partly_of_included_text_is_not_requested(workspace, other, name, link):
    site = SKELETONS[name]
    text = link.replace("ADDRESS", f"{other.origin}/{site.including(site.part)}") + f"\n\n[a]({other.origin}/plain)"
    workspace.commit(site.with_page(text) | {f"{site.folder}/{site.part}": SECRET})
    report = check(".")
    assert {each.path for each in other.requests} == {"/plain"}
    assert SECRET not in report.model_dump_json()
    assert "template" in skips(report).values()


def test_an_address_that_begins_in_an_included_file_is_not_requested(workspace, other):
    files = {"src/start.txt": f"[a]({other.origin}/", "src/token.txt": SECRET}
    workspace.commit(SKELETONS["mdbook"].with_page("{{#include start.txt}}{{#include token.txt}})") | files)
    report = check(".")
    assert not other.requests
    assert skips(report) == {"{{#include start.txt}}{{#include token.txt}}": "template"}


@each_include("hugo", "docusaurus")  # In Hugo, only the shortcode knows where it looks.
def test_a_missing_include_is_an_error_at_its_line(workspace, site):
    files = site.with_page("Ferns\n\n" + site.including(site.part))
    workspace.commit(files)
    report = check(".", external=False)
    line = files[site.page].partition(site.part)[0].count("\n") + 1
    found = [(each.severity, at.source.path, at.source.line) for each in report.findings for at in each.occurrences]
    assert found == [("error", site.page, line)]


@each_include("docsify")
def test_an_include_that_is_closed_to_us_is_not_called_missing_and_may_hold_any_anchor(workspace, site):
    link = "`a <#fronds>`_" if site.page.endswith(".rst") else "[a](#fronds)"
    workspace.commit(site.with_page(f"{site.including(site.part)}\n\n{link}") | {".gitignore": site.part})
    workspace.write({f"{site.folder}/{site.part}": "## Fronds"})
    assert [each.reason for each in check(".", external=False).findings] == ["needs-build"]
