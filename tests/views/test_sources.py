import json

SITE = {
    "README.md": "# Tea",
    "mkdocs.yml": "site_name: x\nsite_url: https://docs.test/tea/\nnav: [index.md, cups.md]",
    "docs/index.md": "[a](/tea/pots/#clay)",
    "docs/pots.md": "# Pots\n\n## Clay",
    "docs/cups.md": "# Cups",
    "docs/lost.md": "# Lost",
}


def test_a_map_of_sources_has_routes_and_anchors_and_follows_menus(workspace, cli):
    workspace.commit(SITE)
    found = json.loads(cli("map", "--format", "json").out)
    (pots,) = (each for each in found["pages"] if each["page"] == "docs/pots.md")
    assert (pots["route"], {"pots", "clay"} <= set(pots["anchors"])) == ("/tea/pots/", True)
    assert found["orphans"] == ["docs/lost.md"]
    assert "<loc>https://docs.test/tea/cups/</loc>" in cli("map", "--format", "xml").out


def test_a_page_that_a_generated_menu_may_list_is_no_orphan(workspace, cli):
    workspace.commit(SITE | {"mkdocs.yml": "site_name: x", "NOTES.md": "# Notes"})
    found = json.loads(cli("map", "--format", "json").out)
    assert found["orphans"] == ["NOTES.md"]
    assert {"docs/cups.md", "docs/lost.md"} <= set(found["maybe_orphans"])
    assert "may show them:\n  docs/cups.md" in cli("map").out


def test_a_link_to_a_folder_leads_to_its_readme(workspace, cli):
    workspace.commit({"README.md": "[a](cli/) [b](lib)", "cli/README.md": "# CLI", "lib/readme.md": "# Library"})
    assert len(json.loads(cli("map", "--format", "json").out)["pages"]) == 3


def test_what_github_or_an_include_shows_is_no_orphan(workspace, cli):
    shown = {".github/ISSUE_TEMPLATE/bug.md": "# Bug", "CONTRIBUTING.md": "# Help", "news.rst": "News"}
    workspace.commit(shown | {"README.md": "# Tea", "docs/conf.py": "", "docs/index.rst": ".. include:: ../news.rst"})
    found = json.loads(cli("map", "--format", "json").out)
    assert (found["orphans"], found["maybe_orphans"]) == ([], list(shown))


def test_links_resolves_a_route_as_a_check_does(workspace, cli):
    workspace.commit(SITE)
    assert "docs/pots.md#clay" in cli("links", "docs/index.md").out
