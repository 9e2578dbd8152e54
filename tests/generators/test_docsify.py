import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check


def site(settings, *lines):
    return {
        "docs/index.html": f"<div id=app></div><script>window.$docsify = {{{settings}}}</script>",
        "docs/README.md": "# Bees",
        "docs/care/README.md": "\n\n".join(lines),
        "docs/care/hives.md": "# 1. Hives\n\n## Roofs :id=own\n\n## A & B\n\n[a](smoke.md ':include')\n\n"
        "## Frames <!-- {docsify-ignore} -->",
        "docs/care/smoke.md": "## Smoke",
        "docs/care/bee.svg": "<svg/>",
        "docs/plan.pdf": "",
        "outside.md": "",
    }


def test_links_start_at_the_top_and_images_at_the_page(workspace):
    files = site(
        "",
        "[a](care/hives.md) [b](/care/hives) [c](/) [d](care/) ![e](bee.svg) [f](plan.pdf ':ignore')",
        "[a](gone ':disabled') <a href='#/care/hives'>b</a> <img src='care/bee.svg'>",
        "[a](hives.md) DEAD",
        "[a](/care) DEAD",
        "[a](plan.pdf) DEAD",
        "![a](care/bee.svg) DEAD",
        "<a href='#/wax'>a</a> DEAD",
        "[a](../care/hives.md) UNSURE",
        "[a](../care/wax.md) DEAD",
        "[a](outside.md) DEAD",
        "[a](care/{{page}}) <a href='#app'>b</a> <a href='/bees/plan.pdf'>c</a>",
        "![a](/bees/plan.pdf) DEAD",
        "[a](./bee.svg ':ignore') DEAD",
        "<div><a href=wax.pdf ':disabled'>a</a></div> DEAD",
    )
    report = assert_verdicts(workspace, files | {"docs/care/_sidebar.md": "![a](care/bee.svg)"})
    assert [each.url for each in report.findings if "':ignore'" in each.message] == ["docs/plan.pdf"]


def test_anchors(workspace):
    files = site(
        "",
        "[a](care/hives#_1-hives) [b](care/hives?id=OWN) [c](care/hives#smoke)",
        "[a](care/hives#a-amp-b) [b](care/hives#a--b)",
        "[a](care/hives#frames) [b](care/hives#frames-)",
        "[a](care/hives#1-hives) NO-ANCHOR",
        "[a](care/hives?id=roofs) NO-ANCHOR",
        "[a](/#smoke) NO-ANCHOR",
        "[a](#wax) NO-ANCHOR",
    )
    assert_verdicts(workspace, files | {"docs/README.md": "[a](care/smoke.md)"})


def test_settings_change_where_a_link_leads(workspace):
    files = site(
        "relativePath: true, alias: {'/old/(.*)': '/care/$1'}, fallbackLanguages: ['fr'], routes: {'/made/.*': f}",
        "[a](hives.md) [b](../README.md) [c](/old/hives) [d](/fr/care/hives) [e](./bee.svg ':ignore')",
        "[a](care/hives.md) DEAD",
        "[a](/old/wax) DEAD",
        "[a](/made/wax) UNSURE",
    )
    assert_verdicts(workspace, files)


def test_a_page_that_only_shows_a_config_is_no_site(workspace):
    files = site("", "[a](hives.md)") | {"docs/index.html": "<pre>window.$docsify = {}</pre>"}
    assert_verdicts(workspace, files)


def test_the_config_may_lie_in_a_script_file(workspace):
    files = {
        "docs/index.html": '<script src="c.js"></script><script src="//cdn.test/docsify.min.js"></script>',
        "docs/c.js": "window.$docsify = {}",
        "docs/b.md": "",
    }
    assert_verdicts(workspace, files | {"docs/x/a.md": "[a](b)\n\n[a](c) DEAD", "docs/README.md": ""})


def test_in_history_mode_a_raw_link_may_name_a_route(workspace):
    files = site("routerMode: 'history'", "<a href='/care/hives'>a</a> ![b](care/bee.svg)", "![a](care/hives) DEAD")
    assert_verdicts(workspace, files)


def test_the_pages_and_the_home_page_may_lie_elsewhere(workspace):
    files = site("basePath: '/care/', homepage: 'hives.md'", "[a](smoke) [b](/#own)", "[a](care/smoke) DEAD")
    assert_verdicts(workspace, files)


@pytest.mark.parametrize("settings", ["basePath: 'https://example.com/'", "alias: aliases()", "...shared"])
def test_settings_that_leave_misses_in_doubt(workspace, settings):
    assert_verdicts(workspace, site(settings, "[a](wax) UNSURE"))


def test_a_translation_with_a_copy_of_the_sites_page_is_read_through_the_original(workspace):
    files = site("", "[a](care/hives) [b](hives)", "[a](wax) DEAD")
    assert_verdicts(workspace, files | {"docs/care/index.html": files["docs/index.html"]})


def test_a_site_at_the_top_leaves_the_contributors_guide_to_github(workspace):
    files = {"index.html": site("")["docs/index.html"], "README.md": "[a](run.sh) DEAD", "run.sh": ""}
    assert_verdicts(workspace, files | {"CONTRIBUTING.md": "[a](run.sh)"})


def test_the_alias_that_a_report_gives_keeps_the_old_address(workspace):
    files = {"index.html": site("HERE")["docs/index.html"], "README.md": "[a](old/)", "old/README.md": "# Pots"}
    workspace.commit(files)
    workspace.git("mv", "old/README.md", "new.md")
    (redirect,) = (each.redirect_to_add for each in check(".", since="HEAD").findings if each.reason == "removed-page")
    page = files[redirect.path].replace("HERE", redirect.frame.replace("{}", redirect.line))
    assert_verdicts(workspace, {redirect.path: page})
