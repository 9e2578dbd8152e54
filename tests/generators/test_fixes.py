"""A fix is spelled as its place needs, and changes nothing but its link."""

import pytest

from tests.generators.skeletons import SKELETONS
from tests.helpers import check


def fixed(workspace, files, path):
    workspace.commit(files)
    check(".", external=False, fix=True)
    return workspace.read(path)


def test_mkdocs_does_not_decode_its_nav_but_does_decode_a_link(workspace):
    files = {
        "mkdocs.yml": "site_name: Ferns\nnav:\n  - Moss: Field notes/moss.md\n",
        "docs/index.md": "[a](Field%20notes/moss.md)",
        "docs/field notes/moss.md": "",
    }
    assert fixed(workspace, files, "mkdocs.yml") == files["mkdocs.yml"].replace("Field", "field")
    assert workspace.read("docs/index.md") == "[a](field%20notes/moss.md)"
    assert not check(".", external=False).findings


@pytest.mark.parametrize("link", ['<a href="#/Setup">a</a>', '<a href="./#/Setup?id=soil">a</a>', "[a](Setup#soil)"])
def test_docsify_keeps_what_stands_around_a_route(workspace, link):
    site = SKELETONS["docsify"]
    files = site.with_page(link) | {"docs/setup.md": "## Soil"}
    assert fixed(workspace, files, site.page) == link.replace("Setup", "setup") + "\n"


@pytest.mark.parametrize(
    "config",
    [
        "const name = 'Moss'\nexport default {title: name, themeConfig: {nav: [{link: name}]}}",
        "const link = 'Moss'\nexport default {title: link, themeConfig: {nav: [{link}]}}",
        "const site = {name: 'Moss'}\nexport default {title: site.name, themeConfig: {nav: [{link: site.name}]}}",
        "const nav = ['Moss'].map((text) => ({text, link: text}))\nexport default {themeConfig: {nav}}",
        "const [name] = ['Moss']\nexport default {title: name, themeConfig: {nav: [{link: name}]}}",
    ],
)
def test_a_constant_that_may_have_other_uses_is_left_alone(workspace, config):
    files = {"docs/.vitepress/config.js": config, "docs/index.md": "", "docs/moss.md": ""}
    assert fixed(workspace, files, "docs/.vitepress/config.js") == config
    assert [each.severity for each in check(".", external=False).findings] == ["error"]


def test_a_string_that_is_only_a_link_is_fixed(workspace):
    config = "const nav = [{text: 'Moss', link: '/Moss'}]\nexport default {themeConfig: {nav}}"
    files = {"docs/.vitepress/config.js": config, "docs/index.md": "", "docs/moss.md": ""}
    assert fixed(workspace, files, "docs/.vitepress/config.js") == config.replace("/Moss", "/moss")


def test_a_yaml_value_with_an_anchor_is_left_alone(workspace):
    config = "site_name: &name Moss.md\nnav: [*name]\n"
    assert fixed(workspace, {"mkdocs.yml": config, "docs/moss.md": ""}, "mkdocs.yml") == config
