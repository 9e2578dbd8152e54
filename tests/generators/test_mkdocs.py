import pytest

from tests.generators.sites import assert_verdicts, at_the_end, with_the_redirect_pasted
from tests.helpers import check, suggestions

LIGHTHOUSE = {
    "mkdocs.yml": """INHERIT: base.yml
site_name: !ENV [NAME, Lighthouse]
site_url: https://docs.test/light/
theme: material
exclude_docs: private/
draft_docs: '*_draft.md'
nav:
  - Home: index.md
  - Lamp:
      - lamp/oil.md
      - Wick: lamp/wick.md  # DEAD
plugins:
  - search
  - blog
  - include-markdown
  - redirects:
      redirect_maps:
        fuel.md: lamp/oil.md
""",
    "base.yml": """markdown_extensions:
  admonition:
  attr_list:
  footnotes:
  pymdownx.snippets:
""",
    "docs/index.md": """# Home

- [a](lamp/oil.md#tea-cake)
- [a](lamp/oil.md#tea--cake) NO-ANCHOR
- [a](lamp/oil.md#step_1)
- [a](lamp/oil.md#step-1) NO-ANCHOR
- [a](lamp/oil.md#store)
- [a](lamp/oil.md#keeping-it) NO-ANCHOR
- [a](lamp/oil.md#Store) NO-ANCHOR
- [a](lamp/oil.md#fn:n)
- [a](lamp/oil.md#in-the-section)
- [a](lamp/oil.md#outside-the-section) NO-ANCHOR
- [a](lamp/oil/)
- [a](lamp/oil.html) DEAD
- [a](lamp/)
- [a](lamp/my notes.md)
- [a](/light/lamp/oil/)
- [a](/lamp/oil/) DEAD
- [a](/light/lamp/oil.md) DEAD
- [a](fuel/#store)
- [a](fuel.md) DEAD
- [a](private/keys.md) DEAD
- [a](fog_draft.md) DEAD
- [a](../README.md) DEAD
- [a](blog/2026/03/04/first-light/)
- [a](blog/posts/one.md)
- [a](blog/posts/one/) DEAD
- [a](sitemap.xml)

!!! note

    [a](lamp/gone.md) DEAD

{% include-markdown "lamp/README.md" %}
""",
    "docs/lamp/README.md": "[a](oil.md)\n",
    "docs/lamp/my notes.md": "Notes\n",
    "docs/lamp/oil.md": """# Oil

## Tea & Cake
## Step
## Step
## Keeping it { #store }

Note[^n]

[^n]: A note.

![a](can.svg)
<img src="../can.svg">
<img src="can.svg"> <!-- DEAD -->

--8<-- "parts/care.md:wanted"
""",
    "docs/lamp/can.svg": "<svg/>",
    "docs/private/keys.md": "[no](never.md)",
    "docs/fog_draft.md": "[no](never.md)",
    "docs/blog/index.md": "# Blog",
    "docs/blog/posts/one.md": "---\ndate: 2026-03-04\n---\n# First light\n",
    "parts/care.md": """## Outside the section
<!-- --8<-- [start:wanted] -->
## In the section
[a](README.md)
[a](care.md) DEAD
<!-- --8<-- [end:wanted] -->
""",
    "README.md": "[no](docs/lamp/oil.md#tea--cake)",
}
FLAT = {
    "site/mkdocs.yml": """site_name: Flat
docs_dir: ../text
site_dir: ../out
use_directory_urls: false
validation:
  links:
    absolute_links: relative_to_docs
markdown_extensions:
  - toc:
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
""",
    "text/index.md": """[a](a/b.html)
[a](a/b/) DEAD
[a](/a/b.md#café--thé)
[a](a/b.md#cafe-the) NO-ANCHOR
[a](a/b.md#x) NO-ANCHOR
""",
    "text/a/b.md": "# Café & Thé\n\n## One { #x }\n",
}


@pytest.mark.parametrize("files", [LIGHTHOUSE, FLAT], ids=["material", "flat"])
def test_links_get_the_verdict_of_the_built_site(workspace, files):
    assert_verdicts(workspace, files)


def test_only_what_something_unread_could_make_is_in_doubt(workspace):
    page = (
        "[a](api.md#pkg.run) UNSURE\n[a](#pkg.run) NO-ANCHOR\n[a](cli.md) UNSURE\n[a](gone.md) DEAD\n[a][pkg.run] to it"
    )
    files = {
        "mkdocs.yml": "site_name: Tides\nplugins: [mkdocstrings]",
        ".gitignore": "cli.md",
        "docs/api.md": "::: pkg",
        "pkg.py": "def run():\n    'Run.'",
    }
    assert_verdicts(workspace, files | {"docs/index.md": page})


def test_an_unknown_plugin_is_named(workspace):
    report = assert_verdicts(workspace, {"mkdocs.yml": "plugins: [gen-files]", "docs/a.md": "[a](ref/x.md) UNSURE"})
    assert "gen-files" in report.findings[0].message


def test_a_config_that_cannot_be_read_is_named_and_leaves_routes_in_doubt(workspace):
    files = {"mkdocs.yml": "a: [", "docs/a.md": "[a](b/) UNSURE\n[a](b.md) DEAD"}
    assert_verdicts(workspace, files, unreadable="mkdocs.yml")


def test_suggestions_are_spelled_as_the_link_was(workspace):
    expected = {"B.md#x": "b.md#x", "../B/": "../b/", "/b/": "/p/b/", "/p/B/": "/p/b/", "/p/b.md": "/p/b"}
    page = " ".join(f"[a]({href})" for href in expected)
    workspace.commit({"mkdocs.yml": "site_url: https://docs.test/p/", "docs/a.md": page, "docs/b.md": "# X"})
    assert suggestions(check(".")) == expected


@pytest.mark.parametrize(
    ("code", "source", "route", "anchor"),
    [
        ("def on_serve(server, **_): ...", "DEAD", "DEAD", "NO-ANCHOR"),
        ("def on_files(files, **_): ...", "UNSURE", "UNSURE", "NO-ANCHOR"),
        ("def on_post_build(**_): ...", "DEAD", "UNSURE", "NO-ANCHOR"),
        ("if True:\n    on_page_markdown = lambda text, **_: text", "DEAD", "DEAD", "UNSURE"),
        ("from os.path import *", "UNSURE", "UNSURE", "UNSURE"),
    ],
    ids=["serve", "files", "post_build", "page_markdown", "star"],
)
def test_a_hook_may_do_what_its_events_allow(workspace, code, source, route, anchor):
    files = {
        "mkdocs.yml": "site_name: Tides\nhooks: [hooks/main.py]\n",
        "hooks/main.py": code,
        "docs/index.md": f"[a](history.md) {source}\n\n[b](/tables/) {route}\n\n[c](#spring) {anchor}\n",
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("setting", "mark"),
    [("plugins: [mike]", "UNSURE"), ("extra: {version: {provider: mike}}", "UNSURE"), ("plugins: [search]", "DEAD")],
)
def test_mike_may_publish_other_versions(workspace, setting, mark):
    page = f"[a](/latest/a/) {mark}\n[a](/v1.2/) {mark}\n[a](/latest-news/) DEAD\n[a](/tides/) DEAD"
    assert_verdicts(workspace, {"mkdocs.yml": f"site_name: Tides\n{setting}", "docs/a.md": page})


def test_a_setting_from_the_environment_has_its_default(workspace):
    config = """site_name: Tides
docs_dir: !ENV [TIDES_DOCS, text]
site_url: !ENV [TIDES_URL, TIDES_OTHER_URL, 'https://docs.test/tides/']
use_directory_urls: !ENV [TIDES_FOLDERS, false]
"""
    page = "[a](/tides/a.html)\n[a](/tides/a/) DEAD\n[a](/a.html) DEAD"
    assert_verdicts(workspace, {"mkdocs.yml": config, "text/a.md": page})


def test_a_miss_on_a_page_that_is_not_built_is_not_certain(workspace):
    files = {
        "mkdocs.yml": "site_name: Tides\nexclude_docs: old.md",
        "docs/a.md": "",
        "docs/old.md": "[no](a.md)\n[no](gone.md) UNSURE\n[no](/gone/) UNSURE",
    }
    report = assert_verdicts(workspace, files, "docs/old.md")
    assert all("does not build this page" in each.message for each in report.findings)


def test_a_catch_all_rule_of_the_host_hides_no_miss(workspace):
    files = {
        "mkdocs.yml": "site_name: Tides",
        "docs/_redirects": "/old/ /a/ 301\n/* /index.html 200\n",
        "docs/index.md": "[a](/a/) [a](/old/)\n[a](/gone/) CATCH-ALL",
        "docs/a.md": "",
    }
    assert_verdicts(workspace, files)


HOOK_PAGE = "[a](gone.md) {}\n\n[a](#gone) {}"


@pytest.mark.parametrize(
    ("code", "marks"),
    [
        ("def on_nav(nav, **rest):\n    return nav", ("DEAD", "NO-ANCHOR")),
        ("def on_files(files, config):\n    return files", ("UNSURE", "NO-ANCHOR")),
        ("def on_page_markdown(markdown, **rest):\n    return markdown", ("DEAD", "UNSURE")),
        ("def on_config(config):\n    config.extra['a'] = 1\n    return config", ("DEAD", "NO-ANCHOR")),
        ("def on_config(config):\n    config['markdown_extensions'].append('abbr')", ("DEAD", "UNSURE")),
        ("def on_config(config):\n    id(config)", ("UNSURE", "UNSURE")),
    ],
    ids=["nav", "files", "text", "extra", "extensions", "handed on"],
)
def test_a_hook_is_judged_by_where_it_hooks_in(workspace, code, marks):
    files = {"mkdocs.yml": "site_name: x\nhooks: [hook.py]", "hook.py": code, "docs/index.md": HOOK_PAGE.format(*marks)}
    assert_verdicts(workspace, files)


def test_tabs_fences_appended_snippets_and_repeated_labels(workspace):
    config = """site_name: x
validation: {absolute_links: relative_to_docs}
markdown_extensions:
  - attr_list
  - pymdownx.superfences
  - pymdownx.snippets: {auto_append: [parts/links.md]}
  - pymdownx.tabbed:
      alternate_style: true
      combine_header_slug: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
"""
    page = """# Oil

=== "Whale"

    Text.

```{#recipe .text}
code
```

[a](#oil-whale)

[a](#whale) NO-ANCHOR

[a](#recipe)

![a](lamp.svg#only-dark)

[a](/gone.md) DEAD

[twice]: gone.md
[twice]: index.md

See [a][twice] and [a][shared].
"""
    files = {
        "mkdocs.yml": config,
        "docs/index.md": page,
        "parts/links.md": "[shared]: index.md",
        "docs/lamp.svg": "<svg/>",
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("name", "config"), [("zensical.toml", '[project]\nsite_name = "x"'), ("properdocs.yml", "site_name: x")]
)
def test_the_configs_of_its_successors(workspace, name, config):
    assert_verdicts(workspace, {name: config, "docs/index.md": "[a](/b/)\n\n[a](/c/) DEAD", "docs/b.md": ""})


@pytest.mark.parametrize(
    ("structure", "paths"),
    [("suffix", ("index.fr.md", "b.en.md", "index.en.md")), ("folder", ("fr/index.md", "en/b.md", "en/index.md"))],
)
def test_static_i18n_names_a_page_without_its_language(workspace, structure, paths):
    languages = "[{locale: en, name: en, default: true}, {locale: fr, name: fr}]"
    config = f"site_name: x\nplugins:\n  - i18n: {{docs_structure: {structure}, languages: {languages}}}"
    pages = zip(paths, ("[a](b.md)\n\n[a](c.md) DEAD", "", ""), strict=True)
    assert_verdicts(workspace, {"mkdocs.yml": config} | {f"docs/{path}": text for path, text in pages})


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {
        "mkdocs.yml": "site_name: x\nsite_url: https://docs.test/tea/",
        "docs/index.md": "[a](/tea/pots/old/)",
        "docs/pots/old.md": "# Pots",
    }
    moved = with_the_redirect_pasted(workspace, files, "docs/pots/old.md", "docs/new.md", at_the_end)
    assert_verdicts(workspace, moved)
