"""A site for each plugin that plugins.toml vouches for, with the options that change what it writes.

The oracle builds them, and also compares each page and anchor of the build with what linkcheck expects.
"""

import json
import re

import pytest

from tests.generators import test_astro, test_docusaurus
from tests.generators.sites import assert_verdicts
from tests.helpers import ROOT
from tests.oracle.plugin_table import claims

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
LINKS = "[a](b.md#mist)\n\n[a](b.md#fog) NO-ANCHOR\n\n[a](gone.md) DEAD\n\n"
TEXT = """# Rain

## Mist

## Hail & sleet

![a](drop.svg)

```python
print(1)
```
"""


def mkdocs(config, page="", files=None):
    return "mkdocs", {
        "mkdocs.yml": f"site_name: Rain\nsite_url: https://example.org/\nsite_description: Wet\n{config}",
        "docs/index.md": f"# Home\n\n{LINKS}{page}",
        "docs/b.md": TEXT,
        "docs/drop.svg": SVG,
    } | (files or {})


def material(config, page="", files=None):
    return mkdocs(f"theme: {{name: material, font: false}}\n{config}", page, files)


def sphinx(extensions, config="", page="", files=None):
    links = ":ref:`mist`\n\n:ref:`fog` DEAD\n\n:doc:`gone` DEAD\n\n.. toctree::\n\n   b"
    return "sphinx", {
        "conf.py": f"html_baseurl = 'https://example.org/'\nextensions = {extensions.split()}\n{config}",
        "index.rst": f"Home\n====\n\n{links}\n\n{page}",
        "b.rst": "Rain\n====\n\n.. _mist:\n\nMist\n----\n\n.. code-block:: python\n\n   print(1)\n",
    } | (files or {})


def jekyll(plugins, config="", page="", files=None):
    links = "[a](b.html#mist)\n\n[a](b.html#fog) NO-ANCHOR\n\n[a](gone.html) DEAD\n\n"
    return "jekyll", {
        "Gemfile": "gem 'jekyll'",
        "_config.yml": f"url: https://example.org\nplugins: {plugins.split()}\n{config}",
        "index.md": f"---\n---\n{links}{page}",
        "b.md": f"---\n---\n{TEXT}",
        "drop.svg": SVG,
    } | (files or {})


def hugo(config, page):
    links = "[a](/b/#mist)\n\n[a](/b/#fog) NO-ANCHOR\n\n[a](b.md) DEAD\n\n[a](#fog) NO-ANCHOR\n\n"
    return "hugo", {
        "hugo.toml": f'baseURL = "https://example.org/"\ndisableKinds = ["taxonomy", "term"]\n{config}',
        "content/a.md": f"---\ntitle: Home\n---\n{links}{page}",
        "content/b.md": "## Mist",
        "static/drop.svg": SVG,
    }


def imports(**packages):
    return "".join(f"import {name} from '{package}';\n" for name, package in packages.items())


def starlight(settings="", plugins="", integrations="", page="", files=None, **packages):
    config = test_astro.config(
        f"site: 'https://example.org', {settings}", f"plugins: [{plugins}],", imports(**packages)
    )
    links = ["[a](/b/#mist)", "[a](/b/#fog) NO-ANCHOR", "[a](/gone/) DEAD", page]
    return "astro", {
        "astro.config.mjs": config.replace("})]});", f"}}), {integrations}]}});"),
        "src/content.config.ts": test_astro.COLLECTION,
        f"{test_astro.DOCS}/index.md": test_astro.page(*links),
        f"{test_astro.DOCS}/b.md": test_astro.page(TEXT),
        f"{test_astro.DOCS}/drop.svg": SVG,
    } | (files or {})


def vitepress(head, settings, page=""):
    return "vitepress", {
        ".vitepress/config.js": f"{head}export default {{ignoreDeadLinks: true, {settings}}}",
        "index.md": f"# Home\n\n{LINKS}{page}",
        "b.md": TEXT,
        "drop.svg": SVG,
    }


def docusaurus(head, settings, docs="", page=""):
    preset = f"presets: [['classic', {{blog: false, docs: {{routeBasePath: '/', {docs}}}}}]]"
    config = f"{head}export default {{{test_docusaurus.TOLERANT} baseUrl: '/', {preset}, {settings}}}"
    return "docusaurus", {
        "docusaurus.config.js": config,
        "docs/index.md": f"# Home\n\n{LINKS}{page}",
        "docs/b.md": TEXT,
        "docs/drop.svg": SVG,
    }


MARKDOWNS_OWN = """## Wind -- and rain {.wide}

## *Sun*{.hot} {#sun}

Term {#term}
:   Its meaning.[^one]

[^one]: A note.

| Cell {#cell} |
|---|
| **Bold**{#bold} |

!!! note "Title"
    Text
    {: id=note }

<div markdown>
## Inside
</div>

A sentence. {#text}

- An item {#item}

*[HTML]: Markup

[a](#wind-and-rain) [a](#sun) [a](#term) [a](#cell) [a](#bold) [a](#note) [a](#inside) [a](#fn-one)

[a](#text) NO-ANCHOR

[a](#item) NO-ANCHOR
"""
PYMDOWN = """## `#!python pour()`

## Jug (c) --> cup (tm) `(r)`

## :smile: ==Warm== ^^tea^^ ~~now~~ {--not this--}

=== "One"

    - [x] $x$ ++ctrl+c++ [=50% "half"] https://example.com/

??? note "More"
    Text

[a](#pour) [a](#jug-cup-tm-r) [a](#warm-tea-now) [a](#__tabbed_1_1)

[a](b.md#line-0-1) UNSURE
"""
BLOCKS = """/// note | Heat
    attrs: {id: heat}

Text
///

/// html | div#rinse
Text
///

/// details | More
Text
///

/// define
Term

- Meaning
///

/// tab | One
Text
///

![a](drop.svg)
/// figure-caption
Text
///

[a](#heat) [a](#rinse) [a](#__tabbed_1_1)

[a](#__figure-caption_1) UNSURE
"""
COMMAND = "import click\n\n@click.command()\ndef pour():\n    'Pour.'\n"
NOTEBOOK = json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []})
MODULE = '"""Clouds."""\n\ndef seed(count: int):\n    """Seed."""\n'
LUNARIA = {
    "repository": {"name": "a/b"},
    "defaultLocale": {"label": "English", "lang": "en"},
    "locales": [{"label": "French", "lang": "fr"}],
    "files": [{"location": "src/content/docs/**/*.md", "pattern": "src/content/docs/@lang/@path", "type": "universal"}],
}
POST = "---\ndate: 2024-01-02\n---\n# First\n"
HUGOS_OWN = """{{< details summary="More" >}}Rain{{< /details >}}

{{< figure src="/drop.svg" title="Drop" caption="Wet" >}}

{{< highlight go >}}x{{< /highlight >}}

{{< instagram CxOWiQNP2MO >}} {{< param title >}} {{< qr text="rain" />}} {{< vimeo 1 >}} {{< youtube rain >}}
"""
DOCSY = """[[module.imports]]
path = "docsy"
ignoreConfig = true
mounts = [
  {source = "layouts/_shortcodes", target = "layouts/_shortcodes"},
  {source = "layouts/_markup", target = "layouts/_markup"},
  {source = "layouts/_partials", target = "layouts/_partials"},
]
"""
DOCSYS_OWN = """{{% alert title="Wet" %}}Rain{{% /alert %}}

{{% pageinfo %}}Rain{{% /pageinfo %}}

{{< comment >}}Rain{{< /comment >}}

{{< cardpane >}}{{< card header="Wet" title="Rain" >}}Rain{{< /card >}}{{< /cardpane >}}

{{< tabpane text=true >}}{{< tab header="One" >}}Rain{{< /tab >}}{{< /tabpane >}}
"""
STARLIGHTS_OWN = """import {Image} from 'astro:assets';
import {Code} from 'astro:components';
import {Aside, Badge, FileTree, Icon, Steps, TabItem, Tabs} from '@astrojs/starlight/components';
import drop from './drop.svg';

<Image {...{src: drop, alt: ''}} /> <Code code="1" lang="js" /> <Badge text="New" /> <Icon name="star" />

<Aside title="Wet">Rain</Aside>

<Tabs>
  <TabItem label="One">Rain</TabItem>
</Tabs>

<Steps>
1. Rain
</Steps>

<FileTree>
- rain.txt
</FileTree>

[a](#fog) NO-ANCHOR
"""
DOCUSAURUS_OWN = """import BrowserOnly from '@docusaurus/BrowserOnly';
import {BeakerIcon} from '@heroicons/react/24/solid';
import Admonition from '@theme/Admonition';
import CodeBlock from '@theme-original/CodeBlock';
import TabItem from '@theme/TabItem';
import Tabs from '@theme/Tabs';
import TOCInline from '@theme/TOCInline';
import {Cloud} from 'lucide-react';
import {Fragment} from 'react';
import {FaCloud} from 'react-icons/fa';

<Fragment><BeakerIcon /><Cloud /><FaCloud /><BrowserOnly>{() => 'Rain'}</BrowserOnly></Fragment>

<Admonition type="tip" title="Wet">Rain</Admonition>

<CodeBlock title="Wet">1</CodeBlock>

<Tabs><TabItem value="one">Rain</TabItem></Tabs>

<TOCInline toc={toc} />

[a](#fog) NO-ANCHOR
"""
VITEPRESS_OWN = """<script setup>
import {VPTeamMembers} from 'vitepress/theme'
import {KeepAlive} from 'vue'
</script>

<KeepAlive><VPTeamMembers :members="[{name: 'Rain'}]" /></KeepAlive>

[a](#fog) NO-ANCHOR
"""

SITES = {
    "Python-Markdown's own": mkdocs(
        "markdown_extensions: [abbr, admonition, attr_list, codehilite, def_list, fenced_code, legacy_em, md_in_html,"
        " meta, nl2br, sane_lists, smarty, tables, toc, {footnotes: {SEPARATOR: '-'}}]",
        MARKDOWNS_OWN,
    ),
    "extra": mkdocs("markdown_extensions: [extra]", "## Sun {#own}\n\n[a](#own)"),
    "pymdownx.extra": mkdocs("markdown_extensions: [pymdownx.extra]", "## Sun {#own}\n\n[a](#own)"),
    "wikilinks": mkdocs("markdown_extensions: [wikilinks]", "[[b]]\n\n[[gone]] DEAD"),
    "pymdownx": material(
        "markdown_extensions: [pymdownx.arithmatex, pymdownx.b64, pymdownx.betterem, pymdownx.caret, pymdownx.details,"
        " pymdownx.emoji, pymdownx.escapeall, pymdownx.fancylists, pymdownx.inlinehilite, pymdownx.keys,"
        " pymdownx.magiclink, pymdownx.mark, pymdownx.progressbar, pymdownx.quotes, pymdownx.saneheaders,"
        " pymdownx.smartsymbols, pymdownx.snippets, pymdownx.superfences, pymdownx.tasklist, pymdownx.tilde,"
        " {pymdownx.critic: {mode: accept}}, {pymdownx.tabbed: {alternate_style: true}},"
        " {pymdownx.highlight: {linenums: true, anchor_linenums: true, line_anchors: line, line_spans: span}}]",
        PYMDOWN,
    ),
    "pymdownx.blocks": material(
        "markdown_extensions: [pymdownx.blocks.admonition, pymdownx.blocks.caption, pymdownx.blocks.definition,"
        " pymdownx.blocks.details, pymdownx.blocks.html, pymdownx.blocks.tab]",
        BLOCKS,
    ),
    "includes": mkdocs(
        "markdown_extensions: [mdx_include, pymdownx.superfences, pymdownx.tabbed, mdx_truly_sane_lists, callouts]",
        '{! part.md !}\n\n=== "A"\n    ```\n    {!> code.py !}\n    {!code.py[ln:1-2]!}\n    ```'
        "\n\nNOTE: Text\n\n[a](#part)",
        {"part.md": "## Part", "code.py": "a = 1\n\nb = c[no](gone)\n"},
    ),
    "markdown_include": mkdocs(
        "markdown_extensions: [markdown_include.include, github-callouts]",
        "{!part.md!}\n\n> [!NOTE]\n> Text\n\n[a](#part)",
        {"part.md": "## Part"},
    ),
    "documenters of code": mkdocs(
        "markdown_extensions: [mkdocs-click]",
        "[a](cli.md#pour) UNSURE",
        {"docs/cli.md": "::: mkdocs-click\n    :module: jug\n    :command: pour", "jug.py": COMMAND},
    ),
    "mkautodoc": mkdocs("markdown_extensions: [mkautodoc]", "", {"docs/api.md": "::: os.getcwd\n    :docstring:"}),
    "Material's own": material(
        "plugins: [search, offline, privacy, typeset, {social: {cards: false}}, {group: {plugins: [search]}},"
        " {tags: {tags_file: tags.md}}]",
        "[a](tags.md#tag:wet) UNSURE",
        {"docs/tags.md": "# Tags", "docs/c.md": "---\ntags: [wet]\n---\n# C"},
    ),
    "blog and meta": material(
        "plugins: [meta, {blog: {post_url_format: '{categories}/{slug}'}}]",
        "[a](/blog/news/first/)",
        {
            "docs/blog/index.md": "# Blog",
            "docs/blog/posts/.meta.yml": "categories: [News]",
            "docs/blog/posts/a.md": POST,
        },
    ),
    "writers of files": material(
        "extra_css: [own.css]\nplugins:\n- rss: {feeds_filenames: {rss_created: news.xml}}\n"
        "- llmstxt: {full_output: all.txt, sections: {Docs: [b.md]}}\n"
        "- minify: {minify_html: true, minify_css: true, css_files: [own.css]}\n"
        "- print-site: {print_page_basename: whole}",
        "[a](/news.xml) UNSURE\n\n[a](/whole/) UNSURE\n\n[a](/all.txt) UNSURE\n\n[a](/own.min.css) UNSURE",
        {"docs/own.css": "a {}"},
    ),
    "coverage": mkdocs(
        "plugins: [{coverage: {page_path: covered}}]", "[a](/covered/) UNSURE", {"htmlcov/index.html": ""}
    ),
    "decorators": material(
        "repo_url: https://example.com/a/b\nplugins: [autorefs, glightbox, mermaid2, mike, section-index,"
        " awesome-pages, markdown-exec, git-revision-date-localized]\n"
        "markdown_extensions: [pymdownx.superfences]"
    ),
    "caseinsensitivefiles": mkdocs("plugins: [caseinsensitivefiles]", "[a](B.md) UNSURE"),
    "gen-files": mkdocs(
        "plugins: [{gen-files: {scripts: [make.py]}}]",
        "",
        {
            "docs/index.md": "[a](b.md#fog) NO-ANCHOR\n\n[a](made.md) UNSURE",
            "make.py": "import mkdocs_gen_files\nmkdocs_gen_files.open('made.md', 'w').close()",
        },
    ),
    "awesome-nav": mkdocs("plugins: [awesome-nav]"),
    "literate-nav": mkdocs(
        "plugins: [literate-nav]", "", {"docs/SUMMARY.md": "* [a](index.md)\n* [a](sub/)", "docs/sub/c.md": ""}
    ),
    "exclude": mkdocs(
        "plugins: [{exclude: {glob: ['*.tmp.md'], regex: ['.*old']}}]",
        "[a](sub/c.tmp.md) DEAD\n\n[a](sub/old.md) DEAD",
        {"docs/sub/c.tmp.md": "", "docs/sub/old.md": ""},
    ),
    "macros": mkdocs("extra: {to: b}\nplugins: [macros]"),
    "markdownextradata": mkdocs("plugins: [markdownextradata]"),
    "mkdocs-jupyter": mkdocs("plugins: [mkdocs-jupyter]", "[a](/notes/)", {"docs/notes.ipynb": NOTEBOOK}),
    "Sphinx's own": sphinx(
        "sphinx.ext.autodoc sphinx.ext.autodoc.typehints sphinx.ext.autosummary sphinx.ext.coverage sphinx.ext.doctest"
        " sphinx.ext.duration sphinx.ext.extlinks sphinx.ext.githubpages sphinx.ext.graphviz sphinx.ext.ifconfig"
        " sphinx.ext.imgconverter sphinx.ext.inheritance_diagram sphinx.ext.intersphinx sphinx.ext.mathjax"
        " sphinx.ext.napoleon sphinx.ext.todo sphinx.ext.viewcode sphinx.ext.apidoc",
        "todo_include_todos = True\napidoc_modules = [{'path': 'sky', 'destination': 'api'}]",
        ".. todo:: Dry.\n\n.. math:: x\n   :label: rain\n\n`a <CNAME>`__ UNSURE",
        {"sky/__init__.py": MODULE},
    ),
    "linkcode": sphinx("sphinx.ext.linkcode", "def linkcode_resolve(domain, info): pass"),
    "docstrings": sphinx(
        "sphinx.ext.autodoc numpydoc sphinx_autodoc_typehints sphinxcontrib_trio",
        files={"api.rst": "API\n===\n\n.. automodule:: sky\n   :members:", "sky/__init__.py": MODULE},
    ),
    "autoapi": sphinx("autoapi.extension", "autoapi_dirs = ['sky']", files={"sky/__init__.py": MODULE}),
    "looks": sphinx(
        "sphinx_copybutton sphinx_design sphinx_rtd_theme sphinxcontrib.jquery sphinxcontrib.mermaid sphinx_issues"
        " sphinx_removed_in sphinxcontrib.log_cabinet pygments_pytest sphinxcontrib.rsvgconverter sphinxext.opengraph"
        " sphinxcontrib.inkscapeconverter matplotlib.sphinxext.plot_directive sphinxcontrib.towncrier.ext",
        "version = '1.0'\nogp_social_cards = {'enable': False}",
        ".. dropdown:: More\n   :name: more\n\n   Text\n\n:ref:`a <more>`",
    ),
    "pallets": sphinx("pallets_sphinx_themes"),
    "sphinx_tabs": sphinx("sphinx_tabs.tabs", page=".. tabs::\n\n   .. tab:: One\n\n      Text"),
    "sphinx_inline_tabs": sphinx("sphinx_inline_tabs", page=".. tab:: One\n\n   Text"),
    "writers of pages": sphinx(
        "notfound.extension sphinx_sitemap sphinxcontrib.httpdomain",
        "sitemap_filename = 'map.xml'",
        ".. http:get:: /rain\n\n:ref:`routingtable` UNSURE\n\n`a <404.html>`__ UNSURE\n\n`a <map.xml>`__ UNSURE",
    ),
    "substitutions": sphinx(
        "sphinx_substitution_extensions",
        "rst_prolog = '.. |name| replace:: conf'",
        ".. literalinclude:: |name|.py\n   :path-substitutions:",
    ),
    "gallery": sphinx(
        "sphinx_gallery.gen_gallery sphinxcontrib.towncrier",
        "sphinx_gallery_conf = {'examples_dirs': 'examples', 'gallery_dirs': 'shown', 'plot_gallery': 'False'}",
        ":doc:`shown/index` UNSURE\n\n:ref:`sphx_glr_shown_rain.py` UNSURE",
        {"examples/README.txt": "Shown\n=====\n", "examples/rain.py": '"""\nRain\n====\n"""\n'},
    ),
    "sphinx_external_toc": sphinx("sphinx_external_toc", files={"_toc.yml": "root: index\nentries:\n- file: b\n"}),
    "myst_nb": sphinx("myst_nb", files={"c.md": "# C\n\n[a](b.rst)"}),
    "Jekyll's usual gems": jekyll(
        "jekyll-avatar jekyll-default-layout jekyll-feed jekyll-gist jekyll-include-cache jekyll-mentions"
        " jekyll-seo-tag jekyll-sitemap jekyll-titles-from-headings jekyll-toc jekyll-last-modified-at"
        " jekyll-sass-converter"
        " jekyll-redirect-from jekyll-watch jekyll-optional-front-matter jekyll-readme-index"
        " jekyll-relative-links",
        "repository: a/b\nbaseurl: ''",
        "[a](/feed.xml) [a](/sitemap.xml) [a](b.md)",
    ),
    "lists of posts": jekyll(
        "jekyll-archives jekyll-paginate jekyll-commonmark",
        "paginate: 1\njekyll-archives: {enabled: all}",
        "[a](/2024/) UNSURE",
        {"_posts/2024-01-02-a.md": "---\ntags: [wet]\n---\n"},
    ),
    "Starlight's plugins": starlight(
        plugins="badges(), zoom(), llms(), validator({failOnError: false}),"
        " topics([{label: 'A', link: '/b/', items: ['index', 'b']}])",
        integrations="sitemap(), react(), mdx(), markdoc()",
        page="## Drip :badge[New]\n\n[a](#drip)\n\n[a](/llms.txt) UNSURE",
        badges="starlight-heading-badges",
        zoom="starlight-image-zoom",
        llms="starlight-llms-txt",
        validator="starlight-links-validator",
        topics="starlight-sidebar-topics",
        sitemap="@astrojs/sitemap",
        react="@astrojs/react",
        mdx="@astrojs/mdx",
        markdoc="@astrojs/markdoc",
    ),
    "Lunaria": starlight(
        plugins="lunaria({sync: false})",
        page="[a](/lunaria/) UNSURE",
        files={"lunaria.config.json": json.dumps(LUNARIA)},
        lunaria="@lunariajs/starlight",
    ),
    "remark and rehype": starlight(
        "markdown: {processor: unified({remarkPlugins: [gfm, math], rehypePlugins: [slug, autolink, katex, outer]})},",
        plugins="utils()",
        integrations="worker()",
        utils="@lorenzo_lewis/starlight-utils",
        page="$x$",
        gfm="remark-gfm",
        math="remark-math",
        slug="rehype-slug",
        autolink="rehype-autolink-headings",
        katex="rehype-katex",
        outer="rehype-external-links",
        worker="astrojs-service-worker",
        **{"{unified}": "@astrojs/markdown-remark"},
    ),
    "VitePress's plugins": vitepress(
        imports(
            llms="vitepress-plugin-llms", uno="unocss/vite", alias="@rollup/plugin-alias", notes="markdown-it-footnote"
        )
        + "import {groupIconMdPlugin, groupIconVitePlugin} from 'vitepress-plugin-group-icons'\n"
        + "import {tabsMarkdownPlugin} from 'vitepress-plugin-tabs'\n"
        + "import {markdownItImageSize} from 'markdown-it-image-size'\n",
        "vite: {plugins: [llms(), uno(), alias({entries: []}), groupIconVitePlugin()]},\n"
        "markdown: {config(md) { md.use(groupIconMdPlugin).use(tabsMarkdownPlugin)"
        ".use(notes).use(markdownItImageSize) }}",
        "Rain[^one]\n\n[^one]: Wet.\n\n[a](#fn1)\n\n[a](/llms.txt) UNSURE",
    ),
    "Graphviz": vitepress(
        "import {graphvizMarkdownPlugin} from 'vitepress-plugin-graphviz'\n",
        "markdown: {async config(md) { await graphvizMarkdownPlugin(md) }}",
    ),
    "Docusaurus's plugins": docusaurus(
        imports(yarn="@docusaurus/remark-plugin-npm2yarn", tabs="docusaurus-remark-plugin-tab-blocks"),
        "plugins: ['docusaurus-plugin-sass', 'docusaurus-plugin-copy-page-button',"
        " '@docusaurus/plugin-pwa', ['@docusaurus/plugin-google-gtag', {trackingID: 'G-1'}],"
        " ['@docusaurus/plugin-google-tag-manager', {containerId: 'GTM-1'}]]",
        "remarkPlugins: [yarn, tabs]",
        "```bash npm2yarn\nnpm install\n```\n\n```js tab\n1\n```",
    ),
    "Hugo's shortcodes": hugo("", HUGOS_OWN),
    "Docsy": hugo(DOCSY, DOCSYS_OWN),
    "Starlight's components": starlight(files={f"{test_astro.DOCS}/c.mdx": test_astro.page(STARLIGHTS_OWN)}),
    "Docusaurus's components": docusaurus("", "", page=DOCUSAURUS_OWN),
    "VitePress's components": vitepress("", "", VITEPRESS_OWN),
    "mdBook's preprocessors": (
        "mdbook",
        {
            "book.toml": "[preprocessor.index]\n[preprocessor.links]\n[preprocessor.mermaid]",
            "src/SUMMARY.md": "- [a](a.md)\n- [a](b.md)",
            "src/a.md": f"# Home\n\n{LINKS}```mermaid\ngraph TD; A-->B\n```",
            "src/b.md": TEXT,
            "src/drop.svg": SVG,
        },
    ),
}


@pytest.mark.parametrize(("generator", "files"), SITES.values(), ids=SITES)
def test_a_plugin_does_what_the_table_says(workspace, generator, files):
    report = assert_verdicts(workspace, files)
    assert [each.generator for each in report.sites] == [generator]


def test_the_manual_lists_each_plugin_that_a_build_confirms():
    manual = (ROOT / "docs/oracle.md").read_text(encoding="utf-8").partition("### The plugins")[2].partition("\n#")[0]
    rows = "".join(re.findall(r"(?m)^\|.*", manual))
    assert set(re.findall("`(.+?)`", rows)) == {name for _, name in claims()}
