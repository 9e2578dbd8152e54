"""Small rules that the sites of the other tests do not reach."""

import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check, faults

VITEPRESS = {".vitepress/config.js": "export default {}"}
DOCUSAURUS = {"docusaurus.config.js": "module.exports = {baseUrl: '/', presets: ['classic']}"}
MYST = "project = 'x'\nextensions = ['myst_parser']\n"
HUGO = {"hugo.toml": "baseURL = 'https://x.test/'", "layouts/single.html": "{{ .Content }}"}
SITES = {
    "a base path that code sets": {
        "next.config.mjs": "import nextra from 'nextra'\nexport default nextra({})({basePath: compute()})",
        "pages/index.mdx": "[a](/gone) UNSURE",
    },
    "a page among Next.js's other files": {
        "next.config.mjs": "import nextra from 'nextra'\nexport default nextra({})({})",
        "app/page.mdx": "[a](/tea)\n\n[b](/_hidden) DEAD",
        "app/tea/page.mdx": "",
        "app/_hidden/page.mdx": "",
    },
    "some lines of an include": VITEPRESS
    | {
        "index.md": "<!--@include: ./parts/a.txt{1,1}-->\n\n[a](#one)\n\n[a](#two) NO-ANCHOR",
        "parts/a.txt": "## One\n## Two\n",
    },
    "raw HTML in MyST with html_image": {
        "docs/conf.py": MYST + "myst_enable_extensions = ['html_image']",
        "docs/index.md": '<img src="pot.png">\n\n<a href="cups.md">a</a> DEAD',
        "docs/pot.png": "",
        "docs/cups.md": "# Cups",
    },
    "raw HTML in MyST without it": {
        "docs/conf.py": MYST,
        "docs/index.md": '<img src="pot.png"> DEAD',
        "docs/pot.png": "",
    },
    "what autosummary writes beside the pages": {
        "docs/conf.py": "project = 'x'\nextensions = ['sphinx.ext.autosummary']",
        "docs/index.rst": ".. autosummary::\n   :toctree: .\n\n   tea.Pot\n\n"
        ":doc:`tea.Pot` UNSURE\n\n:doc:`gone` DEAD\n",
    },
    "raw HTML that names a source": DOCUSAURUS | {"docs/a.mdx": '<a href="./b.md">b</a> DEAD', "docs/b.md": ""},
    "a shortcode whose partial writes an id": HUGO
    | {
        "layouts/shortcodes/box.html": '{{ partial "box.html" . }}',
        "layouts/partials/box.html": '<div id="{{ .Get 0 }}"></div>',
        "content/a.md": "---\ntitle: a\n---\n{{< box tea >}}\n\n[a](#tea) UNSURE",
    },
    "a heading with only a class": {
        "book.toml": "",
        "src/SUMMARY.md": "- [A](a.md)",
        "src/a.md": "# Tea {.green}\n\n[a](#tea)\n\n[a](#tea-green) NO-ANCHOR",
    },
}


@pytest.mark.parametrize("name", SITES)
def test_a_site_gets_its_marks(workspace, name):
    assert_verdicts(workspace, SITES[name])


@pytest.mark.parametrize(("rule", "found"), [("/old /a/ 301", ["permanent-redirect"]), ("/old /a/ 302", [])])
def test_only_a_permanent_redirect_is_a_move(workspace, rule, found):
    workspace.commit({"mkdocs.yml": "", "docs/_redirects": rule, "docs/a.md": "[a](/old)"})
    assert list(faults(check(".")).values()) == found


def test_a_site_that_has_redirects_of_its_own_gets_more_of_those(workspace):
    config = "plugins:\n- redirects:\n    redirect_maps: {x.md: a.md}"
    workspace.commit({"mkdocs.yml": config, "docs/_redirects": "/old /a/", "docs/a.md": "", "docs/b.md": "B"})
    workspace.git("mv", "docs/b.md", "docs/c.md")
    assert [each.redirect_to_add.path for each in check(".", since="HEAD").findings] == ["mkdocs.yml"]


def test_an_ignored_file_that_is_there_and_not_built_is_no_scripts_work(workspace):
    workspace.commit(
        {"mkdocs.yml": "exclude_docs: b.md", ".gitignore": "b.md", "docs/a.md": "[a](/b/)", "docs/b.md": ""}
    )
    assert list(faults(check(".")).values()) == ["not-found"]


def test_a_missing_ref_is_named_from_its_page(workspace):
    workspace.commit(HUGO | {"content/tea/a.md": '---\ntitle: a\n---\n[a]({{< relref "gone.md" >}})'})
    assert faults(check(".")) == {"content/tea/gone.md": "not-found"}
