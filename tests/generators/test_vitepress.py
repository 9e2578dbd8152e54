from pathlib import Path

import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check, suggestions

SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
CONFIG = ".vitepress/config.js"

KITCHEN = {
    "package.json": '{"type": "module", "devDependencies": {"vitepress": "^1.6"}}',
    ".vitepress/config/index.ts": """import {defineConfig} from 'vitepress'
import {sidebar} from './menus'
const plain = (md) => { md.renderer.rules.code_inline = (tokens, at) => md.utils.escapeHtml(tokens[at].content) }
export default defineConfig({
  base: '/kitchen/', srcDir: 'pages', srcExclude: ['parts/**', '**/NOTES.md'], ignoreDeadLinks: true,
  rewrites: {'en/:rest*': ':rest*', 'kits/:kit/readme.md': 'sets/:kit.md'},
  markdown: {config(md) { plain(md) }},
  vite: {plugins: [{name: 'own', configureServer() {}}]},
  themeConfig: {logo: {light: '/pot.ico', dark: '/pot.svg'}, sidebar: sidebar(), nav: [
    {text: 'a', link: '/soups/'},
    {text: 'a', link: '/soups/leek.md'},
    {text: 'a', link: '/kitchen/soups/'}, // DEAD
  ]},
})
""",
    ".vitepress/config/menus.ts": """export function sidebar() {
  return {'/': {base: '/soups/', items: [
    {text: 'a', link: 'leek'},
    {text: 'a', link: 'pea'}, // DEAD
    {base: '/soups', items: [{text: 'a', link: '/leek'}]},
    {base: '//example.com/', items: [{text: 'a', link: 'pea'}]},
  ]}}
}
""",
    ".vitepress/theme/index.js": """import theme from 'vitepress/theme'
const components = Object.entries(import.meta.glob('./*.vue', {eager: true}))
const enhanceApp = ({app}) => components.forEach(([path, each]) => app.component(path.slice(2, -4), each.default))
export default {...theme, enhanceApp}
""",
    ".vitepress/theme/Hot.vue": "<template><b>Hot</b></template>",
    "pages/index.md": """---
layout: home
hero:
  actions:
    - {text: a, link: /soups/leek}
    - {text: a, link: /soups/onion} # DEAD
    - {text: a, link: ./soups/miso} # DEAD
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
(<a href="soups/index.md">a</a>){target} DEAD
<a href="/kitchen/raw.md">a</a> [a](/kitchen/pot.ico){target="_self"}
[a](/sitemap.xml) DEAD
[a](/days/monday) UNSURE
[a](#menu) NO-ANCHOR

[a](soups/leek#leek) [a](soups/leek#_2-creme-fraiche) [a](soups/leek#salt) [a](soups/leek#Own_Id)
[a](soups/leek#stock) [a](soups/leek#serve) [a](soups/leek#a-amp-b) [a](soups/leek#enjoy)
[a](soups/leek#bowls) [a](soups/leek#chop) [a](soups/leek#wash)
[a](soups/leek#pepper) NO-ANCHOR
[a](soups/leek#own-id) NO-ANCHOR
[a](soups/leek#fry) NO-ANCHOR
[a](soups/leek#title-wash) NO-ANCHOR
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
## Bowls {.wide}

![a](./bowl.svg) ![a](bowl.svg) [a](../bread/README.md) <Hot />

<!--@include: @/parts/steps.md{4,4}-->

<!--@include: @/parts/wash.md-->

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
    "pages/parts/steps.md": "---\ntitle: Steps\n---\n## Chop\n## Fry\n",
    "pages/parts/wash.md": "---\ntitle: Wash\n---\n## Wash\n",
    "pages/kits/pans/readme.md": "",
    "pages/bread/README.md": "",
    "pages/bread/1.rye.md": "",
    "pages/bread/notes.pdf": "",
    "pages/NOTES.md": "[no](bread/notes.pdf)\n[no](bread/gone.pdf) DEAD",
    "pages/days/[day].md": "",
    "pages/days/[day].paths.js": "export default {paths: () => [{params: {day: 'monday'}}]}",
    "pages/public/menu.txt": "",
    "pages/public/pot.svg": SVG,
    "pages/public/pot.ico": "",
    "pages/public/raw.md": "",
}


def test_a_site_gets_the_verdicts_of_its_build(workspace):
    assert_verdicts(workspace, KITCHEN)


def test_files_that_the_build_needs(workspace):
    page = """![a](a.svg) STOPS-BUILD
![a](/b.svg) STOPS-BUILD
<img src="./c.svg"> STOPS-BUILD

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
        "index.md": f"# Café\n[a](./a/b)\n[a](#Café) {fragment}\n\n<!--@include: a/PART.md-->",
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
    config = f"function own(md) {{ {body} }}\n"
    config += "export default {markdown: {config(md) { md.use((parser) => own(parser)) }}}"
    assert_verdicts(workspace, {"docs/.vitepress/config.js": config, "docs/index.md": f"[a](#gone) {mark}"})


def test_an_ending_that_it_does_not_know_is_taken_for_a_page(workspace):
    files = {
        "docs/.vitepress/config.js": "export default {ignoreDeadLinks: true}",
        "docs/public/get.sh": "",
        "docs/public/a.zip": "",
    }
    report = assert_verdicts(workspace, files | {"docs/index.md": "[a](/a.zip)\n\n[a](/get.sh) DEAD"})
    assert 'target="_self"' in report.findings[0].message


def test_version_2_reads_the_config_of_a_folder_and_keeps_the_fragment_of_an_image(workspace):
    menu = "{themeConfig: {nav: [{text: 'a', link: '/fr/gone'}]}}"
    files = {
        CONFIG: "export default {}",
        "package.json": '{"devDependencies": {"vitepress": "2.0.0-alpha.19"}}',
        "fr/config.ts": f"import {{defineAdditionalConfig as x}} from 'vitepress'\nexport default x({menu}) // DEAD",
        "demo/config.ts": f"export default {menu}",
        "index.md": "![a](./pots.svg#Big_Pot)",
        "pots.svg": '<svg xmlns="http://www.w3.org/2000/svg"><view id="Big_Pot"/></svg>',
    }
    assert_verdicts(workspace, files)


def test_a_stray_byte_changes_no_other_link_and_stops_a_fix(workspace):
    body = "[a](crème.md) [b](Flan.md) ".encode() + b"\x92"
    workspace.commit({CONFIG: "export default {}", "a.md": body, "crème.md": "", "flan.md": ""})
    report = check(".", fix=True)
    assert [(at.href, at.source.column) for each in report.findings for at in each.occurrences] == [("Flan.md", 19)]
    assert Path("a.md").read_bytes() == body
    assert "Did not fix a.md: it has bytes that are not valid in its encoding." in report.hints
