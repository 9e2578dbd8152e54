"""What settles a doubt: the user's word, the built folder, the published site, inventories and the change."""

import zlib

import pytest

from tests.helpers import check, faults

PAGE = "[a](/made/) [b](/never/) [c](b.md#made) [d](b.md#never)"
DOUBTED = {"docs/made/", "docs/never/", "docs/b.md#made", "docs/b.md#never"}


def mkdocs(url="https://docs.test/", plugins="[acme]"):
    return {"mkdocs.yml": f"site_name: x\nsite_url: {url}\nplugins: {plugins}", "docs/index.md": PAGE, "docs/b.md": ""}


def in_doubt(report):
    return {url for url, reason in faults(report).items() if reason == "needs-build"}


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        (None, DOUBTED),
        ([], set()),
        (["/made/*"], {"docs/made/"}),
        (["routes"], {"docs/made/", "docs/never/"}),
        (["anchors"], {"docs/b.md#made", "docs/b.md#never"}),
    ],
)
def test_the_user_may_say_what_a_plugin_does(workspace, effects, expected):
    workspace.commit(mkdocs())
    report = check(".", external=False, plugins={} if effects is None else {"acme": effects})
    assert (in_doubt(report), set(faults(report))) == (expected, DOUBTED)


def test_a_plugin_is_known_by_its_whole_name(workspace):
    workspace.commit(mkdocs(plugins="[search, acme-search]"))
    (site,) = check(".", external=False).sites
    assert (site.generator, site.folder, site.config, site.url) == (
        "mkdocs",
        "docs",
        "mkdocs.yml",
        "https://docs.test/",
    )
    assert [(each.by, each.may) for each in site.doubts] == [("acme-search", ["routes", "anchors", "links"])]


def test_a_sites_line_names_the_code_that_is_not_run_only_if_that_matters(workspace, cli):
    workspace.commit(mkdocs() | {"docs/index.md": ""})
    line = "MkDocs site in docs/: 2 pages. Some broken links may be only warnings, since linkcheck does not run plugins"
    assert f"{line}: acme." in cli(".", "--no-external").out
    assert "MkDocs site in docs/: 2 pages.\n" in cli(".", "--no-external", "--plugins", "acme=anchors").out


def test_a_warning_names_what_git_ignores_and_the_command_that_would_tell(workspace):
    workspace.commit(mkdocs(plugins="[]") | {".gitignore": "made/", "docs/index.md": "[a](made/api/pot.md)"})
    (found,) = check(".", external=False).findings
    assert found.message.endswith(
        "Git ignores docs/made/, so the build may generate it. To be sure, build the site and run 'linkcheck . site'."
    )


def test_an_entry_does_not_give_one_links_cause_for_others(workspace, cli, other):
    for path, status in (("/a", 401), ("/b", 403), ("/c", 403), ("/d", 403)):
        other.page(path, status=status)
    workspace.write({"a.md": " ".join(f"<{other.url(each)}>" for each in ("/a", "/b", "/c", "/d"))})
    shown = cli("a.md", "--allow-private").out
    assert ("401" in shown, "3 URLs. " in shown) == (True, True)


def test_the_built_folder_settles_both_ways(workspace):
    workspace.commit(mkdocs() | {".gitignore": "site"})
    workspace.write({"site/index.html": "", "site/made/index.html": "", "site/b/index.html": '<p id="made">'})
    found = faults(check(".", "site", external=False))
    assert found == {"docs/never/": "not-found", "docs/b.md#never": "missing-fragment"}


def test_the_published_site_clears_what_it_serves_and_makes_nothing_certain(workspace, site):
    workspace.commit(mkdocs(site.url()))
    site.page("/made/")
    site.page("/b/", '<p id="made">')
    assert faults(check(".")) == {"docs/never/": "needs-build", "docs/b.md#never": "needs-build"}


def test_the_published_site_does_not_clear_a_page_that_was_deleted(workspace, site):
    workspace.commit(mkdocs(site.url()) | {"docs/made.md": "Made."})
    workspace.git("rm", "docs/made.md")
    workspace.commit({})
    site.page("/made/")
    assert "docs/made/" in faults(check("."))


def test_an_inventory_settles_a_label(workspace, other):
    inventory = b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(b"theirs std:label -1 a.html#$ -\n")
    other.page("/objects.inv", inventory)
    mapping = {"a": (other.url(), None)}
    config = f"project = 'x'\nextensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {mapping}"
    workspace.commit({"docs/conf.py": config, "docs/index.rst": ":ref:`theirs` :ref:`nobodys`"})
    assert len(in_doubt(check(".", external=False))) == 2
    assert [(each.occurrences[0].href, each.severity) for each in check(".").findings] == [("nobodys", "error")]


@pytest.mark.parametrize(("after", "severity"), [("::: old", "error"), ("::: old\n\n::: pkg", "warning")])
def test_a_heading_may_be_handed_over_to_a_plugin(workspace, after, severity):
    files = {"docs/index.md": "[a](b.md#pkg)", "docs/b.md": "# pkg\n\n::: old"}
    workspace.commit(mkdocs(plugins="[mkdocstrings]") | files)
    workspace.write({"docs/b.md": after})
    assert [each.severity for each in check(".", external=False, since="HEAD").findings] == [severity]
