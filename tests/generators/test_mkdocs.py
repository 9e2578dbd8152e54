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
        shop.md: https://shop.test/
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
- [a](shop/)
- [a](objects.inv) DEAD
- [a](blog/can.svg)
- <a href="blog/one.md">a</a> DEAD
- [a](blog/posts/draft.md) DEAD
- [a](templates/page.md) DEAD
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
    "docs/templates/page.md": "[no](never.md)",
    "docs/blog/index.md": "# Blog",
    "docs/blog/posts/draft.md": "---\ndate: 2026-03-05\ndraft: true\n---\n# Draft\n",
    "docs/blog/posts/can.svg": "<svg/>",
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
    page = "[a](api.md#pkg.go) UNSURE\n[a](#pkg.run) NO-ANCHOR\n[a](cli.md) UNSURE\n[a](gone.md) DEAD\n"
    page += "[a][pkg.run] to it"
    files = {
        "mkdocs.yml": "site_name: Tides\nplugins: [mkdocstrings]",
        ".gitignore": "cli.md",
        "docs/api.md": "::: pkg",
        "pkg.py": "def run():\n    'Run.'",
    }
    assert_verdicts(workspace, files | {"docs/index.md": page})


TIDES = '''
"""Tides."""
from ._gauge import Gauge, Hidden

__all__ = ["Gauge", "DATUM", "bare"]
DATUM = 0
"""The lowest tide."""
def bare(): ...
'''
GAUGE = '''
class Base:
    def reset(self):
        """Reset."""
class Gauge(Base):
    depth: int
    """In metres."""
    def __init__(self):
        self.unit = "m"
        """Of length."""
    def read(self):
        """Read."""
    def _tare(self):
        """Tare."""
class Hidden:
    """It is imported, and not exported."""
'''
API_PAGE = """
[a](all.md#tides) [a](all.md#tides.DATUM) [a](all.md#tides.Gauge.read) [a](all.md#tides.Gauge.depth)
[a](all.md#tides.Gauge.unit)
[a](all.md#tides.bare) UNSURE
[a](all.md#tides.Hidden) UNSURE
[a](all.md#tides.Gauge._tare) UNSURE
[a](all.md#tides.Gauge.reset) UNSURE
[a](all.md#currents) NO-ANCHOR
[a](some.md#tides.Gauge) [a](some.md#tides.Gauge.reset) [a](some.md#tides.Gauge._tare)
[a](some.md#tides.Gauge.read) UNSURE
[a](some.md#tides.DATUM) NO-ANCHOR
"""


def test_the_anchors_of_an_api_block_follow_from_the_code(workspace):
    files = {
        "mkdocs.yml": "site_name: Tides\nplugins: [{mkdocstrings: {handlers: {python: {paths: [code]}}}}]",
        "code/tides/__init__.py": TIDES,
        "code/tides/_gauge.py": GAUGE,
        "docs/all.md": "::: tides",
        "docs/some.md": "::: tides.Gauge\n    options:\n      inherited_members: true\n      members: [reset, _tare]",
    }
    assert_verdicts(workspace, files | {"docs/index.md": API_PAGE})


def test_an_unknown_plugin_is_named(workspace):
    report = assert_verdicts(workspace, {"mkdocs.yml": "plugins: [gen-files]", "docs/a.md": "[a](ref/x.md) UNSURE"})
    assert "gen-files" in report.findings[0].message


def test_a_config_that_cannot_be_read_is_named_and_leaves_routes_in_doubt(workspace):
    page = "# Café\n## Tea { #own }\n[a](b/) UNSURE\n[a](b.md) DEAD\n[a](#café) [a](#cafe) [a](#own)"
    files = {"mkdocs.yml": "a: [", "docs/a.md": page}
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
        "docs/index.md": "[a](/a/) [a](/old/)\n[a](/gone/) DEAD",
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

[a](#recipe) [a](#appended)

![a](lamp.svg#only-dark)

[a](/gone.md) DEAD

[twice]: https://kettle.org/
[twice]: index.md

See [a][twice] and [a][shared].
"""
    files = {
        "mkdocs.yml": config,
        "docs/index.md": page,
        "parts/links.md": "## Appended\n\n[shared]: index.md",
        "docs/lamp.svg": "<svg/>",
    }
    assert_verdicts(workspace, files)
    workspace.write({"docs/index.md": "[twice]: lost.md\n[twice]: gone.md\n\nSee [a][twice].\n"})
    assert {each.url: each.severity for each in check(".").findings} == {
        "docs/gone.md": "error",
        "docs/lost.md": "warning",
    }


@pytest.mark.parametrize(
    ("name", "config"), [("zensical.toml", '[project]\nsite_name = "x"'), ("properdocs.yml", "site_name: x")]
)
def test_the_configs_of_its_successors(workspace, name, config):
    assert_verdicts(workspace, {name: config, "docs/index.md": "[a](/b/)\n\n[a](/c/) DEAD", "docs/b.md": ""})


@pytest.mark.parametrize(("structure", "name"), [("suffix", "{}.{}.md"), ("folder", "{1}/{0}.md")])
def test_static_i18n_names_a_page_without_its_language(workspace, structure, name):
    languages = "[{locale: en, name: en, default: true}, {locale: fr, name: fr}]"
    config = f"site_name: x\nplugins:\n  - i18n: {{docs_structure: {structure}, languages: {languages}}}"
    pages = {
        ("index", "fr"): "[a](b.md)\n\n[a](c.md) DEAD\n\n[a](tea.md#the)\n\n[a](tea.md#tea) NO-ANCHOR",
        ("index", "en"): "[a](/fr/b/) [a](/b/)\n\n[a](/en/b/) DEAD\n\n[a](/fr/fr/tea/) DEAD",
        ("b", "en"): "",
        ("tea", "en"): "# Tea",
        ("tea", "fr"): "# Thé",
    }
    files = {f"docs/{name.format(*key)}": text for key, text in pages.items()}
    assert_verdicts(workspace, {"mkdocs.yml": config} | files)


@pytest.mark.parametrize(
    ("toc", "anchor", "other"),
    [
        ("{}", "cafe-au-lait-tea", "café-au-lait-tea"),
        ("{separator: _}", "cafe_au-lait_tea", "cafe_au_lait_tea"),
        ("{slugify: !!python/name:markdown.extensions.toc.slugify }", "cafe-au-lait-tea", "café-au-lait-tea"),
        ("{slugify: !!python/name:markdown.extensions.toc.slugify_unicode }", "café-au-lait-tea", "cafe-au-lait-tea"),
        ("{slugify: !!python/object/apply:pymdownx.slugs.slugify {}}", "Café-au-lait--Tea", "café-au-lait--tea"),
        (
            "{separator: _, slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: none}}}",
            "Café_au-lait__Tea",
            "café_au-lait__tea",
        ),
    ],
    ids=["default", "separator", "named", "unicode", "cased", "case none"],
)
def test_an_anchor_follows_the_options_of_toc(workspace, toc, anchor, other):
    page = f"# Café au-lait & Tea\n\n[a](#{anchor})\n\n[a](#{other}) NO-ANCHOR"
    config = f"site_name: x\nmarkdown_extensions:\n  - toc: {toc}"
    assert_verdicts(workspace, {"mkdocs.yml": config, "docs/index.md": page})


def test_a_slugify_that_is_not_known_may_give_any_anchor(workspace):
    config = "site_name: x\nmarkdown_extensions:\n  - toc: {slugify: !!python/name:posixpath.join }"
    assert_verdicts(workspace, {"mkdocs.yml": config, "docs/index.md": "# Tea\n\n[a](#pot) UNSURE"})


def test_an_extension_changes_anchors_only_where_it_is_on(workspace):
    page = """## Tea :smile:
## Pot { .wide }
## Cup_1
## Cup_1
## ?

=== "One"

    Text.

[a](#tea) [a](#pot) [a](#cup_2) [a](#_1) [a](#__tabbed_1_1)

[a](#tea-smile) NO-ANCHOR
"""
    config = "site_name: x\nmarkdown_extensions: [markdown.extensions.extra, pymdownx.emoji, pymdownx.tabbed]"
    assert_verdicts(workspace, {"mkdocs.yml": config, "docs/index.md": page})


def test_a_tab_is_named_by_the_slugify_of_its_own_extension(workspace):
    options = "{alternate_style: true, slugify: !!python/object/apply:pymdownx.slugs.slugify {}}"
    page = '=== "Whale"\n\n    Text.\n\n[a](#Whale)\n\n[a](#whale) NO-ANCHOR'
    config = f"site_name: x\nmarkdown_extensions:\n  - pymdownx.tabbed: {options}"
    assert_verdicts(workspace, {"mkdocs.yml": config, "docs/index.md": page})


def test_the_syntax_of_a_plugin_that_is_off_is_only_text(workspace):
    page = """## Tea :smile:
## {{ pot }}

{{ table }} [TAGS] {!gone.md!} {% include "gone.md" %}

--8<-- "gone.md"

```python exec="on"
```

Text
{ #own }

$[a](gone.md)$ DEAD

{% comment %}[a](gone.md){% endcomment %} DEAD

[a](#tea-smile) [a](#pot)

[a](#own) NO-ANCHOR

[a](blog/) DEAD
"""
    config = "site_name: x\nplugins:\n  - material/blog: {enabled: false}"
    assert_verdicts(workspace, {"mkdocs.yml": config, "docs/index.md": page})


@pytest.mark.parametrize(
    ("plugin", "text"),
    [
        ("macros", "{{ table() }}"),
        ("macros", "## The {{ version }}"),
        ("markdown-exec", '```python exec="on"\n```'),
        ("tags", "<!-- material/tags -->"),
        ("search", "---\ntemplate: 404.html\n---"),
    ],
    ids=["macro", "macro in a heading", "exec", "tags", "template"],
)
def test_code_may_add_anchors_only_to_the_page_that_calls_it(workspace, plugin, text):
    files = {"docs/index.md": "[a](b.md#pot) UNSURE\n\n[a](#pot) NO-ANCHOR", "docs/b.md": text}
    config = f"site_name: x\ntheme: material\nplugins: [{plugin}]\nmarkdown_extensions: [pymdownx.superfences]"
    assert_verdicts(workspace, files | {"mkdocs.yml": config})


def test_the_tags_plugin_turns_attributes_on(workspace):
    page = "# Tea { #own }\n\n[a](#own)\n\n[a](#tea-own) NO-ANCHOR"
    assert_verdicts(workspace, {"mkdocs.yml": "site_name: x\ntheme: material\nplugins: [tags]", "docs/index.md": page})


def test_macros_may_write_an_address_or_hide_one(workspace):
    page = "[a]({{ base }}/gone.md) [a](<{% if x %}gone.md{% endif %}>)\n\n{% raw %}[a](gone.md){% endraw %} DEAD"
    assert_verdicts(workspace, {"mkdocs.yml": "plugins: [macros]", "docs/index.md": page})


def test_a_snippet_may_be_some_lines_indented_or_one_of_several(workspace):
    page = """Code:

    --8<-- "code.txt"

--8<-- "steps.txt:2:2"

!!! note

    --8<-- "note.txt"

--8<--
more.txt
; gone.txt
--8<--

[a](#two) [a](#more) [a](#noted)

[a](#one) NO-ANCHOR

[a](#three) NO-ANCHOR
"""
    files = {
        "mkdocs.yml": "site_name: x\nmarkdown_extensions: [admonition, pymdownx.snippets: {base_path: parts}]",
        "docs/index.md": page,
        "parts/steps.txt": "## One\n## Two\n## Three\n",
        "parts/note.txt": "## Noted\n\n[a](gone.md) DEAD\n",
        "parts/code.txt": "Text\n\n[no](gone.md)\n",
        "parts/more.txt": "## More\n",
    }
    assert_verdicts(workspace, files)


def test_a_snippet_may_start_from_a_folder_that_a_tag_names(workspace):
    config = "site_name: x\nmarkdown_extensions:\n  - pymdownx.snippets: {base_path: !relative $docs_dir}"
    files = {"docs/index.md": '--8<-- "part.txt"\n\n[a](#part)', "docs/part.txt": "## Part"}
    assert_verdicts(workspace, files | {"mkdocs.yml": config})


def test_include_markdown_cuts_at_its_marks_and_rewrites_links_unless_told_not_to(workspace):
    page = """{% include-markdown "../parts/cut.md" start="<!--from-->" end="<!--to-->" %}

{% include-markdown "../parts/kept.md" rewrite-relative-urls=false %}

{% include "../parts/plain.md" %}

{!gone.md!}

[a](#two)

[a](#one) NO-ANCHOR

[a](#three) NO-ANCHOR
"""
    files = {
        "mkdocs.yml": "site_name: x\nplugins: [include-markdown]",
        "docs/index.md": page,
        "parts/cut.md": "## One\n<!--from-->\n## Two\n[a](../docs/index.md)\n\n[a](plain.md) DEAD\n<!--to-->\n## Three",
        "docs/tea/pot.md": '{% include "./lid.txt" %}\n\n{% include "tea/lid.txt" %}',
        "docs/tea/lid.txt": "Lid",
        "parts/kept.md": "[a](index.md)",
        "parts/plain.md": "[a](index.md)",
    }
    assert_verdicts(workspace, files)


def test_a_post_gets_its_route_from_its_front_matter_and_the_blogs_options(workspace):
    config = """site_name: x
theme: material
plugins:
  - blog:
      blog_dir: .
      post_url_format: '{categories}/{date}/{slug}'
      post_url_date_format: yyyy
"""
    page = """[a](/green-tea/2026/own/) [a](/2025/first-flush/) [a](/2024/third/)

[a](/green-tea/2026/heading/) DEAD

[a](/2025/heading/) DEAD

[a](posts/draft.md) DEAD

[a](/archive/2026/) UNSURE
"""
    files = {
        "mkdocs.yml": config,
        "docs/index.md": "# Blog",
        "docs/links.md": page,
        "docs/posts/one.md": "---\ndate: {created: 2026-03-04}\nslug: own\ncategories: [Green tea]\n---\n# Heading",
        "docs/posts/two.md": "---\ndate: 2025-03-04\ntitle: First flush\n---\n# Heading",
        "docs/posts/third.md": "---\ndate: 2024-03-04\n---\nText.",
        "docs/posts/draft.md": "---\ndate: 2026-03-04\ndraft: true\n---\n# Draft",
    }
    assert_verdicts(workspace, files)


def test_index_md_takes_the_place_of_a_readme(workspace):
    files = {
        "mkdocs.yml": "site_name: x\ntheme: {name: material, custom_dir: theme}\nplugins: [offline]",
        "docs/index.md": "[a](README.md) DEAD\n\n[a](tea/index.html) [a](pot.svg)\n\n[a](tea/cup/) DEAD",
        "docs/README.md": "",
        "docs/tea/README.md": "",
        "docs/tea/cup.md": "",
        "theme/pot.svg": "<svg/>",
    }
    assert_verdicts(workspace, files)


def test_an_absolute_link_to_a_source_is_dead_though_it_leaves_the_base_path(workspace):
    config = "site_name: x\nsite_url: https://docs.test/tea/\nvalidation: {absolute_links: relative_to_docs}"
    assert_verdicts(workspace, {"mkdocs.yml": config, "docs/index.md": "[a](/index.md)\n\n[a](/gone.md) DEAD"})


def test_plugins_that_choose_the_pages(workspace):
    files = {
        "mkdocs.yml": "plugins:\n- mkdocs-jupyter\n- exclude: {glob: [old.md]}\n- !ENV [EXTRA, search]\n"
        "- redirects: {redirect_maps: {a.md: !ENV NEW}}",
        "docs/index.md": "[a](/tides/)\n\n[a](old.md) DEAD",
        "docs/tides.ipynb": '{"nbformat": 4, "cells": []}',
        "docs/old.md": "",
    }
    assert_verdicts(workspace, files)


def test_a_plugin_excuses_only_a_source_whose_route_it_may_add(workspace):
    page = """[a](api/run.md) UNSURE
![a](api/run.svg) UNSURE
![a](plot.svg) UNSURE
[a](plot.md) DEAD
[a](api/old.md) DEAD
"""
    files = {"mkdocs.yml": "exclude_docs: old.md\nplugins: [acme]", "docs/index.md": page, "docs/api/old.md": ""}
    assert_verdicts(workspace, files, plugins={"acme": ["/api/*", "/plot.*"]})


def test_a_config_that_inherits_from_itself_is_given_up_on(workspace):
    assert_verdicts(workspace, {"mkdocs.yml": "INHERIT: mkdocs.yml", "docs/a.md": ""}, unreadable="mkdocs.yml")


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"mkdocs.yml": "plugins:\n- redirects:\n    redirect_maps: {x.md: a.md}"}, "mkdocs.yml"),
        ({"mkdocs.yml": ""}, "docs/_redirects"),
        ({"zensical.toml": "[project.plugins.redirects.redirect_maps]\n'x.md' = 'a.md'"}, "docs/_redirects"),
    ],
    ids=["its own", "its host's", "not in TOML"],
)
def test_a_site_gets_more_of_the_redirects_that_it_has(workspace, files, path):
    workspace.commit(files | {"docs/_redirects": "/old /a/", "docs/a.md": "", "docs/b.md": "B"})
    workspace.git("mv", "docs/b.md", "docs/c.md")
    assert [each.redirect_to_add.path for each in check(".", since="HEAD").findings] == [path]


def test_a_name_in_a_redirect_is_quoted_only_if_yaml_needs_that(workspace):
    workspace.commit({"mkdocs.yml": "site_url: https://docs.test/", "docs/a.md": "A"})
    workspace.git("mv", "docs/a.md", "docs/[b].md")
    assert [each.redirect_to_add.line.strip() for each in check(".", since="HEAD").findings] == ['a.md: "[b].md"']


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {
        "mkdocs.yml": "site_name: x\nsite_url: https://docs.test/tea/",
        "docs/index.md": "[a](/tea/pots/old/)",
        "docs/pots/old.md": "# Pots",
    }
    moved = with_the_redirect_pasted(workspace, files, "docs/pots/old.md", "docs/new.md", at_the_end)
    assert_verdicts(workspace, moved)


@pytest.mark.parametrize(
    ("others", "config"),
    [
        ({}, "mkdocs-base.yml"),
        ({"mkdocs-a.yml": "INHERIT: mkdocs-base.yml", "mkdocs-nav.yml": "nav: [index.md]"}, "mkdocs-a.yml"),
        ({"mkdocs.yml": "site_name: x", "mkdocs.zh.yml": "site_name: x"}, "mkdocs.yml"),
        ({"mkdocs-base.yml": "on: push"}, None),
        ({"mkdocs-base.yml": "site_name: x\ndocs_dir: gone"}, None),
    ],
)
def test_a_config_under_another_name_counts_if_there_is_no_usual_one(workspace, others, config):
    workspace.commit({"mkdocs-base.yml": "site_name: x", "docs/index.md": ""} | others)
    assert [each.config for each in check(".").sites] == ([config] if config else [])
