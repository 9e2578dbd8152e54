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


def test_links_resolves_a_route_as_a_check_does(workspace, cli):
    workspace.commit(SITE)
    assert "docs/pots.md#clay" in cli("links", "docs/index.md").out
