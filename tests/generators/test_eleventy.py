import pytest

from tests.generators.sites import assert_verdicts

PAGES = {"site/index.md": "[a](/birds/wren/)\n\n[a](/birds/dodo/) UNSURE", "site/wren.md": ""}


@pytest.mark.parametrize(
    "config",
    [
        "export default () => ({dir: {input: 'site'}, pathPrefix: '/birds/'})",
        "export default {dir: {input: 'site'}, pathPrefix: '/birds/'}",
        "export const config = {pathPrefix: '/birds/'}\nexport default (it) => { it.setInputDirectory('site') }",
    ],
    ids=["returned", "a table", "exported and set"],
)
def test_the_config_names_the_folder_and_the_base_path(workspace, config):
    report = assert_verdicts(workspace, PAGES | {"eleventy.config.js": config})
    assert [(each.generator, each.folder) for each in report.sites] == [("eleventy", "site")]


@pytest.mark.parametrize(("plugin", "mark"), [("InputPathToUrlTransformPlugin", ""), ("Other", "DEAD")])
def test_a_plugin_finds_a_source_from_the_input_folder(workspace, plugin, mark):
    config = f"export default (it) => {{ it.addPlugin({plugin}) }}"
    assert_verdicts(workspace, {"eleventy.config.js": config, "a/b.md": f"[a](a/c.md) {mark}", "a/c.md": ""})
