from tests.generators.sites import assert_verdicts

USUAL = """# Home

## Tea { #own }

## Pot (c) `#!py boil()`

=== "One"

    ``` py
    x
    ```

[a](#own) [a](#pot-boil) [a](#__tabbed_1_1) [a](b.md) [a](/b/) [a](/search.json) [a](/sitemap.xml)

[a](#__codelineno-0-1) UNSURE

[a](#tea) NO-ANCHOR

[a](/search/search_index.json) DEAD

[a](/b.html) DEAD
"""


def test_it_has_its_usual_extensions_and_files(workspace):
    files = {"zensical.toml": '[project]\nsite_name = "Tea"', "docs/index.md": USUAL, "docs/b.md": ""}
    assert_verdicts(workspace, files)


def test_its_config_may_name_other_extensions(workspace):
    config = """[project]
site_name = "Tea"
nav = [{Gone = "gone.md"}]  # DEAD
[project.markdown_extensions.pymdownx.snippets]
[project.markdown_extensions.toc]
slugify = {object = "pymdownx.slugs.slugify", kwds = {case = "lower"}}
"""
    page = '--8<-- "part.txt"\n\n[a](#café)\n\n[a](#own) NO-ANCHOR'
    files = {"zensical.toml": config, "docs/index.md": page, "part.txt": "## Café\n## Tea { #own }"}
    assert_verdicts(workspace, files)
