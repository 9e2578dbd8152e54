import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check, suggestions

SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
CONFIG = ".vitepress/config.js"

KITCHEN = {
    "package.json": '{"type": "module", "devDependencies": {"vitepress": "^1.6"}}',
    ".vitepress/config/index.ts": """import {defineConfig} from 'vitepress'
import {sidebar} from './menus'
export default defineConfig({
  base: '/kitchen/', srcDir: 'pages', srcExclude: ['parts/**', '**/NOTES.md'], ignoreDeadLinks: true,
  rewrites: {'en/:rest*': ':rest*', 'kits/:kit/readme.md': 'sets/:kit.md'},
  themeConfig: {sidebar: sidebar(), nav: [
    {text: 'a', link: '/soups/'},
    {text: 'a', link: '/kitchen/soups/'}, // DEAD
  ]},
})
""",
    ".vitepress/config/menus.ts": """export function sidebar() {
  return {'/': {base: '/soups/', items: [
    {text: 'a', link: 'leek'},
    {text: 'a', link: 'pea'}, // DEAD
  ]}}
}
""",
    "pages/index.md": """---
layout: home
hero:
  actions:
    - {text: a, link: /soups/leek}
    - {text: a, link: /soups/onion} # DEAD
---
[a](soups/leek) [a](./soups/leek.md) [a](/soups/leek.html) [a](/soups/) [a](soups/index.md) [a](/sets/pans)
[a](/soups/leek/) DEAD
[a](/soups) DEAD
[a](/kitchen/soups/leek) DEAD
[a](./en/soups/leek.md) DEAD
[a](/bread/README) [a](/bread/1.rye)
[a](/bread/) DEAD
[a](/parts/stock) DEAD
[a](/menu.txt) ![a](/pot.svg) <a href="/kitchen/soups/leek.html">a</a>
[a](./bread/notes.pdf) DEAD
<a href="/soups/leek.html">a</a> DEAD
<a href="soups/leek.md">a</a> DEAD
[a](/days/monday) UNSURE

[a](soups/leek#leek) [a](soups/leek#_2-creme-fraiche) [a](soups/leek#salt) [a](soups/leek#Own_Id)
[a](soups/leek#stock) [a](soups/leek#serve) [a](soups/leek#a-amp-b) [a](soups/leek#enjoy)
[a](soups/leek#pepper) NO-ANCHOR
[a](soups/leek#bones) NO-ANCHOR
[a](soups/leek#Salt) NO-ANCHOR
[a](soups/#cup) UNSURE
""",
    "pages/en/soups/leek.md": """# Leek
## 2. Crème fraîche
## Salt <Badge text="new" />
## Pepper {#Own_Id}
## A &amp; B
## Enjoy :tada:

![a](./bowl.svg) [a](../bread/README.md)

<!--@include: @/parts/stock.md#short-->

::: tip
<div>Hot.</div>
:::
## Serve
""",
    "pages/en/soups/bowl.svg": SVG,
    "pages/en/soups/index.md": "<script setup>\nimport Sizes from './Sizes.vue'\n</script>\n\n<Sizes />\n",
    "pages/en/soups/Sizes.vue": """<template><h2 v-for="size in ['cup']" :id="size" /></template>""",
    "pages/parts/stock.md": """## Bones
<!-- #region short -->
## Stock
[a](./leek)
[a](./stock) DEAD
<!-- #endregion short -->
""",
    "pages/kits/pans/readme.md": "",
    "pages/bread/README.md": "",
    "pages/bread/1.rye.md": "",
    "pages/bread/notes.pdf": "",
    "pages/NOTES.md": "[no](bread/notes.pdf)",
    "pages/days/[day].md": "",
    "pages/days/[day].paths.js": "export default {paths: () => [{params: {day: 'monday'}}]}",
    "pages/public/menu.txt": "",
    "pages/public/pot.svg": SVG,
}


def test_a_site_gets_the_verdicts_of_its_build(workspace):
    assert_verdicts(workspace, KITCHEN)


def test_files_that_the_build_needs(workspace):
    page = """![a](a.svg) STOPS-BUILD
![a](/b.svg) STOPS-BUILD

<<< @/c.js{2}

<<< ./d.js STOPS-BUILD

<!--@include: e.md--> DEAD
"""
    assert_verdicts(workspace, {CONFIG: "export default {}", "c.js": "", "index.md": page})


def test_clean_urls_reach_a_folder_without_its_slash(workspace):
    config = "export default {cleanUrls: true, ignoreDeadLinks: true}"
    assert_verdicts(workspace, {CONFIG: config, "index.md": "[a](/b)", "b/index.md": ""})


@pytest.mark.parametrize(("version", "fragment", "mark"), [("^1.6.4", "NO-ANCHOR", "DEAD"), ("2.0.0-alpha.19", "", "")])
def test_version_2_makes_slugs_of_fragments_and_rebases_includes(workspace, version, fragment, mark):
    files = {
        "package.json": f'{{"type": "module", "devDependencies": {{"vitepress": "{version}"}}}}',
        "index.md": f"# Café\n[a](#Café) {fragment}\n\n<!--@include: a/PART.md-->",
        "a/PART.md": f"[a](./b) {mark}\n",
        "a/b.md": "",
    }
    assert_verdicts(workspace, files | {CONFIG: "export default {ignoreDeadLinks: true, srcExclude: ['a/PART.md']}"})


@pytest.mark.parametrize(("function", "mark"), [("id => id.replace('en/', '')", ""), ("id => move(id)", "UNSURE")])
def test_rewrites_by_a_function(workspace, function, mark):
    assert_verdicts(workspace, {CONFIG: f"export default {{rewrites: {function}}}", "en/a.md": f"[a](/a) {mark}"})


def test_a_config_that_cannot_be_read_is_named(workspace):
    files = {CONFIG: "export default {]", "a.md": "[a](/b) UNSURE"}
    assert_verdicts(workspace, files, unreadable=CONFIG)


def test_odd_values_do_not_raise(workspace):
    odd = "export default {base: 1, srcDir: [], srcExclude: 2, locales: {a: 3}, themeConfig: {sidebar: 4}, vite: 5}"
    assert_verdicts(workspace, {CONFIG: odd, "a.md": "---\nlayout: home\nhero: 6\n---\n[a](a.md)"})


def test_suggestions_are_spelled_as_the_link_is(workspace):
    page = '[a](./Bee.md) [a](/hive/bee) <a href="/bee.html">a</a>'
    workspace.commit({CONFIG: "export default {base: '/hive/'}", "a.md": page, "bee.md": ""})
    expected = {"./Bee.md": "./bee.md", "/hive/bee": "/bee", "/bee.html": "/hive/bee.html"}
    assert suggestions(check(".", external=False)) == expected


def test_settings_spread_from_another_config(workspace):
    shared = "defineConfig({markdown: {attrs: {leftDelimiter: '%{', rightDelimiter: '}%'}}})"
    config = f"""import {{defineConfig}} from 'vitepress'
const shared = {shared}
export default {{...shared, ignoreDeadLinks: true}}"""
    assert_verdicts(workspace, {CONFIG: config, "a.md": "# A %{#b}%\n[a](#b)\n[a](#a-b) NO-ANCHOR\n[a](/c) DEAD"})


def test_files_saved_on_windows_get_the_same_verdicts(workspace):
    texts = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in KITCHEN.items()}
    assert_verdicts(workspace, texts)


@pytest.mark.parametrize(("hook", "mark"), [("buildEnd", "UNSURE"), ("transformHead", "DEAD")])
def test_the_last_hook_of_a_build_may_write_files_that_are_no_pages(workspace, hook, mark):
    page = f'<a href="/feed.rss">a</a> {mark}\n\n[a](/feed) DEAD\n\n[a](/feed.html) DEAD'
    config = f"export default {{ignoreDeadLinks: true, {hook}() {{}}}}"
    assert_verdicts(workspace, {CONFIG: config, "index.md": page})


@pytest.mark.parametrize(
    ("body", "mark"),
    [("md.renderer.rules.fence = () => ''", "NO-ANCHOR"), ("md.core.ruler.push('a', () => {})", "UNSURE")],
    ids=["fence", "core"],
)
def test_a_function_that_is_handed_the_parser_is_judged_by_what_it_uses(workspace, body, mark):
    config = f"function own(md) {{ {body} }}\nexport default {{markdown: {{config(md) {{ own(md) }}}}}}"
    assert_verdicts(workspace, {"docs/.vitepress/config.js": config, "docs/index.md": f"[a](#gone) {mark}"})


def test_an_ending_that_it_does_not_know_is_taken_for_a_page(workspace):
    files = {
        "docs/.vitepress/config.js": "export default {ignoreDeadLinks: true}",
        "docs/public/get.sh": "",
        "docs/public/a.zip": "",
    }
    assert_verdicts(workspace, files | {"docs/index.md": "[a](/a.zip)\n\n[a](/get.sh) DEAD"})
