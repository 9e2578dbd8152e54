"""What settles a doubt: the user's word, the built folder, the published site, inventories and the change."""

import zlib

import pytest

from tests.helpers import check, faults
from tests.loopback import DROP, Response

PAGE = "[a](/made/) [b](/never/) [c](b.md#made) [d](b.md#never)"
DOUBTED = {"docs/made/", "docs/never/", "docs/b.md#made", "docs/b.md#never"}
INVENTORY_HEADER = b"# Sphinx inventory version 2\n#\n#\n#\n"
INVENTORY = INVENTORY_HEADER + zlib.compress(b"theirs std:label -1 a.html#$ -\n")


def mkdocs(url="https://docs.test/", plugins="[acme]"):
    return {"mkdocs.yml": f"site_name: x\nsite_url: {url}\nplugins: {plugins}", "docs/index.md": PAGE, "docs/b.md": ""}


def sphinx(others_url, more=""):
    mapping = {"a": (others_url, None)}
    config = f"project = 'x'\nextensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {mapping}\n{more}"
    return {"docs/conf.py": config, "docs/index.rst": ":ref:`theirs` :ref:`nobodys`"}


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
    other.page("/objects.inv", INVENTORY)
    workspace.commit(sphinx(other.url()))
    assert len(in_doubt(check(".", external=False))) == 2
    assert [(each.occurrences[0].href, each.severity) for each in check(".").findings] == [("nobodys", "error")]


@pytest.mark.parametrize(("after", "severity"), [("::: old", "error"), ("::: old\n\n::: pkg", "warning")])
def test_a_heading_may_be_handed_over_to_a_plugin(workspace, after, severity):
    files = {"docs/index.md": "[a](b.md#pkg)", "docs/b.md": "# pkg\n\n::: old"}
    workspace.commit(mkdocs(plugins="[mkdocstrings]") | files)
    workspace.write({"docs/b.md": after})
    assert [each.severity for each in check(".", external=False, since="HEAD").findings] == [severity]


def test_the_published_site_is_not_asked_without_external_links(workspace, site):
    workspace.commit(mkdocs(site.url()))
    workspace.write({"docs/b.md": "Edited"})
    assert (in_doubt(check(".", external=False, since="HEAD")), site.requests) == (DOUBTED, [])


def test_a_site_that_answers_everything_clears_only_an_anchor_that_it_shows(workspace, site):
    workspace.commit(mkdocs(site.url()))
    site.fallback = lambda request: Response(f"<p id=made>{request.path}")
    assert in_doubt(check(".")) == DOUBTED - {"docs/b.md#made"}


def test_a_probe_that_fails_clears_no_page(workspace, site):
    workspace.commit(mkdocs(site.url()))
    site.page("/made/")
    site.fallback = lambda request: Response(status=DROP)
    assert "docs/made/" in in_doubt(check(".", retries=0))


@pytest.mark.parametrize("to", ["/", "/login"])
def test_a_redirect_to_the_home_page_or_a_login_clears_nothing(workspace, site, to):
    workspace.commit(mkdocs(site.url()))
    site.page("/")
    site.page("/login", "<input type=password>")
    site.redirect("/made/", to)
    assert "docs/made/" in in_doubt(check("."))


def test_the_published_home_page_clears_its_own_anchor(workspace, site):
    workspace.commit(mkdocs(site.url()) | {"docs/index.md": "", "docs/b.md": "[a](index.md#made)"})
    site.page("/", "<p id=made>")
    assert faults(check(".")) == {}


def test_a_page_that_the_build_makes_needs_the_anchor_too(workspace):
    workspace.commit(mkdocs() | {".gitignore": "site", "docs/index.md": "[a](/made/#pot) [b](/made/#cup)"})
    workspace.write({"site/index.html": "", "site/made/index.html": "<p id=pot>"})
    assert faults(check(".", "site", external=False)) == {"docs/made/#cup": "missing-fragment"}


def test_a_built_folder_that_lacks_a_page_says_nothing_of_its_anchors(workspace):
    workspace.commit(mkdocs() | {".gitignore": "site", "docs/index.md": "[a](b.md#made)"})
    workspace.write({"site/index.html": ""})
    assert faults(check(".", "site", external=False)) == {"docs/b.md#made": "needs-build"}


@pytest.mark.parametrize(("built", "expected"), [("site/b/index.html", set()), ("site/c.html", {"docs/c.md"})])
def test_a_link_that_code_may_rewrite_is_left_to_its_built_page(workspace, built, expected):
    files = {".gitignore": "site", "docs/index.md": "", "docs/b.md": "[a](c.md)", "docs/deep/c.md": ""}
    workspace.commit(mkdocs() | files)
    workspace.write({"site/index.html": "", built: ""})
    assert in_doubt(check(".", "site", external=False, plugins={"acme": ["links"]})) == expected


def test_a_link_that_the_build_has_cleared_is_not_judged_again_by_the_change(workspace):
    workspace.commit(mkdocs() | {".gitignore": "site", "docs/index.md": "[a](/made/)", "docs/made.md": ""})
    workspace.git("rm", "docs/made.md")
    workspace.write({"site/index.html": "", "site/made/index.html": ""})
    workspace.git("add", "--force", "site")
    assert "docs/made/" not in faults(check(".", "site", external=False, since="HEAD"))


def test_a_link_that_only_a_new_answer_has_made_certain_is_old(workspace, other):
    other.page("/objects.inv", INVENTORY)
    workspace.commit(sphinx(other.url()))
    report = check(".", since="HEAD")
    assert (report.summary.errors, [each.severity for each in report.findings]) == (0, ["error"])


def test_an_inventory_that_cannot_be_read_makes_nothing_certain(workspace, other):
    other.page("/objects.inv", INVENTORY, status=500)
    workspace.commit(sphinx(other.url()))
    assert len(in_doubt(check(".", retries=0))) == 2


def test_an_extension_keeps_a_label_in_doubt_unless_the_published_site_has_it(workspace, site, other):
    other.page("/objects.inv", INVENTORY_HEADER + zlib.compress(b""))
    site.page("/objects.inv", INVENTORY)
    workspace.commit(sphinx(other.url(), f"extensions += ['acme']\nhtml_baseurl = '{site.url()}'"))
    assert in_doubt(check(".")) == {"docs#nobodys"}


def test_a_page_that_a_change_hands_to_a_script_stays_in_doubt(workspace):
    workspace.commit(mkdocs(plugins="[]") | {"docs/index.md": "[a](b.md)"})
    workspace.git("rm", "docs/b.md")
    workspace.write({".gitignore": "docs/b.md"})
    assert in_doubt(check(".", external=False, since="HEAD")) == {"docs/b.md"}


@pytest.mark.parametrize(("before", "reason"), [("[acme]", "not-found"), ("[]", "needs-build")])
def test_a_page_that_a_change_deletes_stays_in_doubt_only_if_it_adds_a_plugin(workspace, before, reason):
    workspace.commit(mkdocs(plugins=before) | {"docs/index.md": "[a](b.md)"})
    workspace.git("rm", "docs/b.md")
    workspace.write({"mkdocs.yml": mkdocs()["mkdocs.yml"]})
    assert faults(check(".", external=False, since="HEAD"))["docs/b.md"] == reason


def test_a_page_that_goes_when_a_generator_comes_stays_in_doubt(workspace):
    workspace.commit({"docs/index.md": "[a](b.md)", "docs/b.md": ""})
    workspace.git("rm", "docs/b.md")
    workspace.write({"mkdocs.yml": mkdocs()["mkdocs.yml"]})
    assert in_doubt(check(".", external=False, since="HEAD")) == {"docs/b.md"}


def test_a_link_that_a_change_takes_out_of_the_base_path_says_so(workspace):
    workspace.commit(mkdocs(plugins="[]") | {"docs/index.md": '<a href="/b/">a</a>'})
    workspace.git("mv", "docs/b.md", "docs/c.md")
    workspace.write({"mkdocs.yml": mkdocs("https://docs.test/v2/", "[]")["mkdocs.yml"]})
    (found,) = (each for each in check(".", external=False, since="HEAD").findings if each.severity == "error")
    assert "now leads out of the path" in found.message


def test_a_site_that_a_change_gives_a_script_keeps_its_warning_although_it_has_no_config(workspace):
    workspace.commit({"docs/index.md": "[a](b.md)", "docs/b.md": ""})
    workspace.git("rm", "docs/b.md")
    workspace.write({".gitignore": "docs/b.md"})
    assert in_doubt(check(".", since="HEAD", generator=["docs=mkdocs"])) == {"docs/b.md"}


def test_an_error_that_was_never_in_doubt_is_not_cleared_by_the_published_site(workspace, site):
    workspace.commit(mkdocs(site.url(), "[]") | {"docs/index.md": "[a](/made/) [b](c.md)", ".gitignore": "c.md"})
    site.page("/made/")
    assert faults(check("."))["docs/made/"] == "not-found"


def test_a_missing_page_is_not_made_certain_by_the_inventories_of_a_label(workspace, other):
    other.page("/objects.inv", INVENTORY)
    workspace.commit(sphinx(other.url()) | {"docs/index.rst": ":ref:`theirs` :download:`a.zip`", ".gitignore": "*.zip"})
    assert [each.severity for each in check(".").findings] == ["warning"]


def test_a_link_to_rewrite_beside_one_to_look_up_is_left_to_its_built_page(workspace):
    files = {".gitignore": "site", "docs/index.md": "[a](c.md) [b](/made/)", "docs/deep/c.md": ""}
    workspace.commit(mkdocs() | files)
    workspace.write({"site/index.html": "", "site/made/index.html": ""})
    assert faults(check(".", "site", external=False, plugins={"acme": ["links", "/made/*"]})) == {}
