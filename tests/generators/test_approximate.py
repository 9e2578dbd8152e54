import pytest

from tests.generators.sites import assert_verdicts

PAGE = "# Bees\n\n[a](hives.md) [b](#bees)\n\n[a](wax.md) DEAD\n\n[a](/tags/wax/) UNSURE\n\n[a](hives.md#wax) UNSURE"


@pytest.mark.parametrize(
    ("config", "text"),
    [
        ("config.toml", 'base_url = "https://example.com"'),
        ("content/.vuepress/config.js", "export default {}"),
        (".eleventy.js", "// input: 'old'\nmodule.exports = (config) => { return {dir: {input: 'content'}} }"),
        ("eleventy.config.js", "export default function (c) {}\nexport const config = {dir: {input: 'content'}}"),
        ("eleventy.config.mjs", "export default function (c) { c.addPlugin(a); c.setInputDirectory('content') }"),
    ],
)
def test_only_a_missing_source_file_is_certain(workspace, config, text):
    files = {config: text, "content/index.md": PAGE, "content/hives.md": "", "README.md": "[a](/tags/wax/) DEAD"}
    assert_verdicts(workspace, files)


def test_a_config_toml_without_a_base_url_is_not_zolas(workspace):
    assert_verdicts(workspace, {"config.toml": "port = 1", "content/index.md": "[a](/tags/wax/) DEAD"})


def test_an_eleventy_config_that_cannot_be_read_leaves_the_whole_folder_in_doubt(workspace):
    files = {".eleventy.js": "module.exports = {{", "index.md": "[a](/tags/wax/) UNSURE"}
    assert_verdicts(workspace, files, unreadable=".eleventy.js")


def test_a_zola_link_to_a_source_starts_at_the_content_folder(workspace):
    files = {
        "config.toml": 'base_url = "https://example.com"',
        "content/care/hives.md": "# Hives\n\n[a](@/care/hives.md#hives)\n\n[a](@/hives.md) DEAD",
    }
    assert_verdicts(workspace, files)
