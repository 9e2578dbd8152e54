"""A file that is given up on is named, and no other file gets the blame."""

import pytest

from tests.generators.sites import assert_verdicts
from tests.generators.skeletons import SKELETONS
from tests.helpers import check, finding

_DOCUSAURUS = "export default {baseUrl: '/', presets: [['classic', {docs: {sidebarPath: './sidebars.js'}}]]}"


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("docusaurus", {"docusaurus.config.js": _DOCUSAURUS, "sidebars.js": "export default {a: ['index' 'gone']}"}),
        ("docusaurus", {"docs/_category_.yml": "label: Ferns: all"}),
        ("jekyll", {"_data/navigation.yml": "- url: /gone\n title: Gone"}),
        ("nextra", {"pages/_meta.js": "export default {a: {href: '/gone'}"}),
        ("nextra", {"pages/_meta.json": '{"a": }'}),
    ],
    ids=["sidebars", "category", "data", "meta script", "meta json"],
)
def test_a_menu_that_cannot_be_parsed_leaves_other_misses_certain(workspace, name, files):
    assert_verdicts(workspace, SKELETONS[name].with_page("[a](/gone) DEAD") | files, unreadable=[*files][-1])


def test_a_part_of_a_config_that_cannot_be_parsed_is_named_itself(workspace):
    files = {
        "docs/.vitepress/config.js": "import nav from './nav'\nexport default {themeConfig: {nav}}",
        "docs/.vitepress/nav.js": "export default [{link: '/gone'}",
        "docs/index.md": "[a](/gone) DEAD",
    }
    assert_verdicts(workspace, files, unreadable="docs/.vitepress/nav.js")


def test_without_a_readable_list_of_versions_their_folders_are_still_checked(workspace):
    files = SKELETONS["docusaurus"].with_page("[a](/docs/next/) [a](/docs/old)") | {
        "versions.json": '["1.0" "0.9"]',
        "versioned_docs/version-1.0/old.md": "[a](./gone.md) DEAD\n\n[a](/docs/0.9/) UNSURE",
    }
    assert_verdicts(workspace, files, unreadable="versions.json")


@pytest.mark.parametrize(
    ("path", "text"),
    [("vercel.json", '{"redirects": [{"source": "/old"},]}'), ("netlify.toml", "[[redirects]\nfrom = '/old'")],
)
@pytest.mark.parametrize("name", ["mkdocs snippets", "docusaurus"])
def test_a_file_of_redirects_that_cannot_be_parsed_may_serve_any_route(workspace, name, path, text):
    files = SKELETONS[name].with_page("[a](/old/) UNSURE\n\n[a](#gone) NO-ANCHOR") | {path: text}
    assert_verdicts(workspace, files, unreadable=path)


@pytest.mark.parametrize(
    ("name", "path", "matter", "route"),
    [
        ("hugo", "content/moss.md", "url: /lichen/", "/lichen/"),
        ("jekyll", "moss.md", "permalink: /lichen/", "/lichen/"),
        ("docusaurus", "docs/moss.md", "slug: /lichen", "/docs/lichen"),
        ("astro", "src/content/docs/moss.md", "slug: lichen", "/lichen/"),
    ],
    ids=["hugo", "jekyll", "docusaurus", "astro"],
)
def test_front_matter_that_cannot_be_parsed_may_give_only_the_routes_that_it_mentions(
    workspace, name, path, matter, route
):
    files = SKELETONS[name].with_page(f"[a]({route}) UNSURE\n\n[a](/gone/) DEAD")
    files[path] = f"---\ntitle: Moss: a primer\n{matter}\n---\n\n[a](/lost/) DEAD"
    report = assert_verdicts(workspace, files, unreadable=path)
    assert "line 2" in finding(report, path).message


@pytest.mark.parametrize(
    "files",
    [
        {"vercel.json": '{"redirects": [{"source": "/:a*", "has": [{"type": "host"}], "destination": "/"}]}'},
        {"vercel.json": '{"redirects": [{"source": "/((?!api).*)", "missing": [{}], "destination": "/"}]}'},
        {"public/_redirects": "/* /en/ 302 Language=en"},
        {"public/_redirects": "https://old.example.org/* /:splat 301!"},
        {"netlify.toml": "[[redirects]]\nfrom = '/*'\nto = '/'\nconditions = {Country = ['nz']}"},
        {
            "next.config.mjs": "import nextra from 'nextra'\nexport default nextra({})({redirects: () => "
            "[{source: '/:a(.*)', has: [{type: 'host'}], destination: 'https://example.org/'}]})"
        },
    ],
    ids=["vercel", "vercel looking around", "language", "domain", "country", "next"],
)
def test_a_conditional_rule_for_every_path_hides_no_miss(workspace, files):
    assert_verdicts(workspace, SKELETONS["nextra"].with_page("[a](/gone) DEAD") | files)


@pytest.mark.parametrize(
    "setting",
    [
        "include_patterns = ['index.rst', *more()]",
        "include_patterns = ['index.rst'] + extra",
        "if quick:\n    include_patterns = ['index.rst']",
        "if quick:\n    exclude_patterns = ['moss.rst']",
        "try:\n    import api\nexcept ImportError:\n    exclude_patterns.append('moss.rst')",
    ],
)
def test_a_page_is_checked_unless_sphinx_surely_leaves_it_out(workspace, setting):
    files = {"conf.py": f"project = 'Ferns'\n{setting}", "index.rst": ":doc:`moss`", "moss.rst": ":doc:`gone` DEAD"}
    assert_verdicts(workspace, files)


def test_sphinx_builds_only_what_a_known_include_patterns_names(workspace):
    files = {"conf.py": "project = 'Ferns'\ninclude_patterns = ['index.rst']", "index.rst": ":doc:`moss` DEAD"}
    assert_verdicts(workspace, files | {"moss.rst": ":doc:`gone`"})


def test_a_menu_of_jekylls_that_a_change_breaks_whole_is_an_error(workspace):
    menu = "".join(f"- url: /guide/{each}\n" for each in "abc")
    pages = {f"guide/{each}.md": f"---\n---\n{each}" for each in "abc"}
    before = workspace.commit(SKELETONS["jekyll"].with_page("") | pages | {"_data/navigation.yml": menu})
    workspace.git("mv", "guide", "manual")
    workspace.commit({})
    assert check(".", external=False, since=before).summary.errors == 3
