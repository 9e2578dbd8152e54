from tests.generators.sites import assert_verdicts


def site(settings, *lines):
    return {
        "docs/index.html": f"<div id=app></div><script>window.$docsify = {{{settings}}}</script>",
        "docs/README.md": "# Bees",
        "docs/care/README.md": "\n\n".join(lines),
        "docs/care/hives.md": "# 1. Hives\n\n## Roofs :id=own\n\n## A & B\n\n[a](smoke.md ':include')",
        "docs/care/smoke.md": "## Smoke",
        "docs/care/bee.svg": "<svg/>",
        "docs/plan.pdf": "",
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
    )
    assert_verdicts(workspace, files)


def test_anchors(workspace):
    files = site(
        "",
        "[a](care/hives#_1-hives) [b](care/hives?id=OWN) [c](care/hives#smoke)",
        "[a](care/hives#a-amp-b) [b](care/hives#a--b)",
        "[a](care/hives#1-hives) NO-ANCHOR",
        "[a](care/hives?id=roofs) NO-ANCHOR",
    )
    assert_verdicts(workspace, files)


def test_settings_change_where_a_link_leads(workspace):
    files = site(
        "relativePath: true, alias: {'/old/(.*)': '/care/$1'}, fallbackLanguages: ['fr'], routes: {'/made/.*': f}",
        "[a](hives.md) [b](../README.md) [c](/old/hives) [d](/fr/care/hives)",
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
