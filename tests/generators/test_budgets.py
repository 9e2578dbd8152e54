"""A few lines can stand for endless work. Where that is not bounded, these tests fill the memory or never end."""

import json

import pytest

from linkcheck.generators.sphinx.code import Code
from tests.generators.sites import assert_verdicts
from tests.generators.skeletons import SKELETONS
from tests.helpers import check, finding

LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
LONG = "a" * 60  # A pattern that backtracks takes 2**60 steps to refuse this.
STARS = "*a" * 25 + "*b"


def test_aliases_in_a_config(workspace):
    files = {"mkdocs.yml": f"{LAUGHS}nav: *a40", "docs/index.md": "[a](gone.md) DEAD"}
    report = assert_verdicts(workspace, files, unreadable="mkdocs.yml")
    assert "with its aliases it is past the limit" in finding(report, "mkdocs.yml").message


def test_aliases_in_a_menu(workspace):
    files = SKELETONS["jekyll"].with_page("[a](/gone) DEAD") | {"_data/navigation.yml": LAUGHS}
    assert_verdicts(workspace, files, unreadable="_data/navigation.yml")


def test_aliases_in_front_matter(workspace):
    files = SKELETONS["hugo"].with_page("[a](/gone/) DEAD") | {"content/moss.md": f"---\n{LAUGHS}aliases: *a40\n---"}
    assert_verdicts(workspace, files, unreadable="content/moss.md")


def test_a_few_aliases_are_followed(workspace):
    files = {"mkdocs.yml": "extra: &pages\n  - gone.md # DEAD\nnav: [a: *pages, b: *pages]", "docs/index.md": ""}
    assert_verdicts(workspace, files)


def test_a_value_that_doubles_in_python(workspace):
    config = "project = 'Ferns'\nextensions = ['a']\n" + "extensions = extensions + extensions\n" * 60
    assert_verdicts(workspace, {"conf.py": config, "index.rst": ":doc:`gone` UNSURE"}, unreadable="conf.py")


_INCLUDING = [name for name, each in SKELETONS.items() if each.include]


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr("linkcheck.generators.page_source._MAX_INCLUDED", 10_000)


def why_given_up(workspace, files, page):
    workspace.commit(files)
    (found,) = check(".", external=False).findings
    assert (found.url, found.severity, found.reason) == (page, "error", "unreadable")
    return found.message


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("name", _INCLUDING)
def test_a_page_that_repeats_an_include_too_often_is_given_up_on(workspace, name):
    site = SKELETONS[name]
    files = site.with_page("\n\n".join([site.including(site.part)] * 11)) | {f"{site.folder}/{site.part}": "a" * 1000}
    assert "Its includes are past the limit" in why_given_up(workspace, files, site.page)


@pytest.mark.usefixtures("small_limits")
def test_the_limit_is_for_one_page(workspace):
    text = "{{#include part.txt}}\n"
    files = SKELETONS["mdbook"].with_page(text) | {"src/SUMMARY.md": "- [a](index.md)\n- [b](moss.md)"}
    assert_verdicts(workspace, files | {"src/moss.md": text, "src/part.txt": "a" * 7000})


_NESTING = [name for name in _INCLUDING if name != "docsify"]


def _chain(site, levels, width):
    """The page includes a file, which includes the next `width` times, and so on."""
    names = [site.part.replace("part", f"part{level}") for level in range(levels + 1)]
    one = [site.including(name) for name in names]
    if "import" in site.include:
        texts = [each + "\n\n<Part />" * (width - 1) for each in one]
    else:
        texts = ["\n\n".join([each] * width) for each in one]
    parts = {f"{site.folder}/{name}": text + "\n" for name, text in zip(names, [*texts[1:], "Moss"], strict=True)}
    return site.with_page(one[0]) | parts


@pytest.mark.parametrize("name", _NESTING)
def test_small_files_that_multiply_are_refused_by_their_count(workspace, monkeypatch, name):
    monkeypatch.setattr("linkcheck.generators.page_source._MAX_NESTED", 30)
    site = SKELETONS[name]
    assert "limit of 30 within included files" in why_given_up(workspace, _chain(site, 2, 6), site.page)


@pytest.mark.parametrize("name", _NESTING)
def test_includes_that_are_too_deep_to_follow_are_reported(workspace, name):
    site = SKELETONS[name]
    report = assert_verdicts(workspace, _chain(site, 10, 1), unreadable=site.page)
    assert "limit of 10 that each name the next" in finding(report, site.page).message


@pytest.mark.usefixtures("small_limits")
def test_empty_includes_are_paid_for_too(workspace):
    parts = {f"src/{level}.txt": f"{{{{#include {level + 1}.txt}}}}" * 20 for level in range(9)}
    files = SKELETONS["mdbook"].with_page("{{#include 0.txt}}") | parts | {"src/9.txt": ""}
    assert "Its includes are past the limit" in why_given_up(workspace, files, "src/index.md")


@pytest.mark.parametrize("name", _INCLUDING)
def test_a_file_that_includes_itself_is_put_in_once(workspace, name):
    site = SKELETONS[name]
    include, link = site.including(site.part), ":doc:`gone`" if site.page.endswith(".rst") else "[a](/gone.md)"
    files = site.with_page(f"{include}\n\n{link} DEAD") | {f"{site.folder}/{site.part}": "\n\n".join([include] * 9)}
    assert_verdicts(workspace, files)


def _vitepress(settings):
    return {"docs/.vitepress/config.js": f"export default {json.dumps(settings)}"}


def _docsify(settings):
    return {"docs/index.html": f"<script>window.$docsify = {json.dumps(settings)}</script>"}


def _docusaurus(options):
    return {"docusaurus.config.js": f"export default {{baseUrl: '/', presets: [['classic', {{docs: {options}}}]]}}"}


BACKTRACKING = {
    "docsify alias": ("docsify", _docsify({"alias": {"/(a+)+b": "/"}})),
    "docsify noCompileLinks": ("docsify", _docsify({"noCompileLinks": ["/(a+)+b"]})),
    "docsify routes": ("docsify", _docsify({"routes": {"/(a+)+b": "text"}})),
    "docusaurus exclude": ("docusaurus", _docusaurus({"exclude": [STARS]})),
    "hugo ignoreFiles": ("hugo", {"hugo.toml": 'baseURL = "/"\nignoreFiles = ["(a+)+b"]'}),
    "hugo cascade": ("hugo", {"hugo.toml": f'baseURL = "/"\n[[cascade]]\ndraft = true\ntarget.path = "{STARS}"'}),
    "jekyll exclude": ("jekyll", {"_config.yml": f"baseurl: ''\nexclude: ['{STARS}']"}),
    "jekyll defaults": ("jekyll", {"_config.yml": f"baseurl: ''\ndefaults: [{{scope: {{path: '{STARS}'}}}}]"}),
    "mintlify ignore": ("mintlify", {".mintignore": STARS}),
    "mkdocs exclude_docs": ("mkdocs snippets", {"mkdocs.yml": f"site_name: Ferns\nexclude_docs: '{STARS}'"}),
    "netlify": ("mkdocs snippets", {"docs/_redirects": "/a*" + "a" * 25 + "-b /"}),
    "sphinx exclude_patterns": (
        "sphinx myst",
        {"docs/conf.py": f"extensions = ['myst_parser']\nexclude_patterns = ['{STARS}']"},
    ),
    "vercel": ("mkdocs snippets", {"vercel.json": '{"redirects": [{"source": "/:a((a+)+b)", "destination": "/"}]}'}),
    "vitepress rewrites": ("vitepress", _vitepress({"rewrites": {":a((a+)+b)": "b.md"}})),
    "vitepress srcExclude": ("vitepress", _vitepress({"srcExclude": [STARS]})),
}


@pytest.mark.parametrize(("name", "files"), BACKTRACKING.values(), ids=BACKTRACKING)
def test_a_pattern_that_would_backtrack(workspace, name, files):
    site = SKELETONS[name]
    files = site.with_page(f"[a](/{LONG}c) DEAD") | {f"{site.folder}/{LONG}.md": site.opening} | files
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("docsify", _docsify({"alias": {"/(?!api).*": "/"}})),
        ("docsify", _docsify({"routes": {"/(?!api).*": "text"}})),
        ("vitepress", _vitepress({"rewrites": {":a((?!api).*)": ":a"}})),
        ("mkdocs snippets", {"vercel.json": '{"redirects": [{"source": "/((?!api).*)", "destination": "/"}]}'}),
    ],
    ids=["docsify alias", "docsify routes", "vitepress rewrites", "vercel"],
)
def test_a_pattern_that_cannot_be_run_in_linear_time_casts_doubt(workspace, name, files):
    assert_verdicts(workspace, SKELETONS[name].with_page("[a](/gone) UNSURE") | files)


def test_sphinx_projects_share_one_search_of_the_repositorys_code(workspace, monkeypatch):
    searches = []
    search = Code._texts
    monkeypatch.setattr(Code, "_texts", lambda code: searches.append(code) or search(code))
    files = {"ferns.py": '"""\n.. _frond:\n\nA leaf.\n"""'}
    for name in ("a", "b", "c"):
        files[f"{name}/docs/conf.py"] = "extensions = ['sphinx.ext.autodoc']"
        files[f"{name}/docs/index.rst"] = ":ref:`frond`"
    assert_verdicts(workspace, files)
    assert len(searches) == 1
