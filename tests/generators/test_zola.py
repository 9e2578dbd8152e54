from tests.generators.sites import assert_verdicts

PAGE = """+++
+++
[a](@/birds/wren.md#song) [a](/birds/wren/)

[a](@/birds/dodo.md) DEAD

[a](/tags/) UNSURE
"""
PAGES = {"content/_index.md": PAGE, "content/birds/wren.md": "+++\n+++\n## Song"}


def test_an_internal_link_names_a_file_in_the_content_folder(workspace):
    assert_verdicts(workspace, PAGES | {"config.toml": 'base_url = "https://example.org"'})


def test_the_generator_may_be_named_for_a_folder_without_a_config(workspace):
    files = {name: text.replace(" [a](/birds/wren/)", "") for name, text in PAGES.items()}
    assert_verdicts(workspace, files, generator=["content=zola"])


def test_the_templates_are_no_pages(workspace):
    files = {
        "site/config.toml": 'base_url = "/"',
        "site/content/a.md": "",
        "site/templates/a.html": '<img src="/a.png">',
    }
    assert_verdicts(workspace, files, "site")
