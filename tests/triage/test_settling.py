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


def test_a_clean_run_says_what_could_not_have_failed_it(workspace, cli):
    workspace.commit(mkdocs() | {"docs/index.md": ""})
    assert "acme may add" in cli(".", "--no-external").out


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
