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
