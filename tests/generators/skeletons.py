"""The smallest site of each generator, for the rules that hold in all of them."""

from typing import NamedTuple

_MATTER = "---\ntitle: Ferns\n---\n\n"
_STARLIGHT = "import starlight from '@astrojs/starlight';\nexport default {integrations: [starlight({title: 'Ferns'})]}"
_NEXTRA = "import nextra from 'nextra';\nexport default nextra({})({});"
_PARTIAL = "import Part from './PATH';\n\n<Part />"


class Skeleton(NamedTuple):
    configs: dict[str, str]
    page: str
    opening: str = ""  # What a page must begin with.
    include: str = ""  # How the page includes the file at PATH, from its own folder.
    part: str = "_part.md"  # A name for that file which makes it no page.

    @property
    def folder(self):
        return self.page.rpartition("/")[0]

    def with_page(self, text):
        return self.configs | {self.page: self.opening + text + "\n"}

    def including(self, path):
        return self.include.replace("PATH", path)


def _mkdocs(settings, include=""):
    config = f"site_name: Ferns\nexclude_docs: _*\n{settings}\n"
    return Skeleton({"mkdocs.yml": config}, "docs/index.md", include=include)


def _sphinx(page, include):
    config = "project = 'Ferns'\nextensions = ['myst_parser']\nexclude_patterns = ['_*']\n"
    return Skeleton({"docs/conf.py": config}, page, include=include, part="_part." + page.rpartition(".")[2])


SKELETONS = {
    "astro": Skeleton({"astro.config.mjs": _STARLIGHT}, "src/content/docs/index.md", _MATTER),
    "astro mdx": Skeleton({"astro.config.mjs": _STARLIGHT}, "src/content/docs/index.mdx", _MATTER, _PARTIAL),
    "docsify": Skeleton(
        {"docs/index.html": "<script>window.$docsify = {}</script>"}, "docs/README.md", "", "[a](PATH ':include')"
    ),
    "docusaurus": Skeleton(
        {"docusaurus.config.js": "export default {baseUrl: '/', presets: [['classic', {}]]}"},
        "docs/index.md",
        include=_PARTIAL,
    ),
    "eleventy": Skeleton({".eleventy.js": "module.exports = () => ({dir: {input: 'docs'}})"}, "docs/index.md"),
    "hugo": Skeleton({"hugo.toml": 'baseURL = "/"'}, "content/fern/index.md", _MATTER, '{{% include file="PATH" %}}'),
    "jekyll": Skeleton(
        {"_config.yml": "baseurl: ''", "Gemfile": "gem 'jekyll'"},
        "docs/index.md",
        _MATTER,
        "{% include_relative PATH %}",
    ),
    "mdbook": Skeleton(
        {"book.toml": "[book]", "src/SUMMARY.md": "- [Ferns](index.md)"}, "src/index.md", "", "{{#include PATH}}"
    ),
    "mintlify": Skeleton(
        {"docs.json": '{"theme": "mint", "navigation": {"pages": ["docs/index"]}}', ".mintignore": "_*"},
        "docs/index.mdx",
        _MATTER,
        _PARTIAL,
    ),
    "mkdocs include": _mkdocs("plugins: [include-markdown]", '{% include-markdown "./PATH" %}'),
    "mkdocs macros": _mkdocs("plugins: [macros]"),
    "mkdocs mdx_include": _mkdocs("markdown_extensions: [mdx_include]", "{!PATH!}"),
    "mkdocs snippets": _mkdocs("markdown_extensions: [pymdownx.snippets: {base_path: docs}]", '--8<-- "PATH"'),
    "nextra": Skeleton({"next.config.mjs": _NEXTRA}, "pages/index.mdx", include=_PARTIAL),
    "sphinx": _sphinx("docs/index.rst", ".. include:: PATH"),
    "sphinx myst": _sphinx("docs/index.md", "```{include} PATH\n```"),
    "vitepress": Skeleton(
        {"docs/.vitepress/config.js": "export default {srcExclude: ['_*']}"},
        "docs/index.md",
        include="<!--@include: PATH-->",
    ),
    "vuepress": Skeleton({"docs/.vuepress/config.js": "export default {}"}, "docs/README.md"),
    "zola": Skeleton({"config.toml": 'base_url = "https://example.org"'}, "content/_index.md", "+++\n+++\n\n"),
}
