"""Where an address leads once a site is deployed, whichever generator builds it."""

import pytest

from tests.generators.sites import assert_verdicts
from tests.generators.skeletons import SKELETONS
from tests.helpers import check, faults, finding, skips

SITE = {"mkdocs.yml": "site_url: https://docs.test/tea/", "docs/pots.md": "# Pots\n## Lids"}


def report_on(workspace, page, files=None):
    workspace.commit(SITE | {"docs/index.md": page} | (files or {}))
    return check(".", external=False)


@pytest.mark.parametrize(
    ("rule", "found"),
    [
        ("/tea/old /tea/pots/ 301", ["permanent-redirect"]),
        ("/tea/old /tea/pots/ 302", []),
        ("/tea/old https://shop.test/ 301", []),
        ("/tea/old /coffee/ 301", []),
        ("/tea/old /tea/pots/ 404", ["not-found"]),
    ],
    ids=["permanent", "temporary", "another host", "another site", "an error"],
)
def test_only_a_permanent_redirect_within_the_site_is_a_move(workspace, rule, found):
    assert list(faults(report_on(workspace, "[a](old)", {"docs/_redirects": rule})).values()) == found


def test_a_link_through_a_redirect_is_judged_where_that_ends(workspace):
    rules = """/tea/old /tea/pots/ 302
/tea/lids /tea/pots/#lids 302
/tea/lost /tea/gone/ 302
/tea/loop /tea/loop 302
/tea/map /tea/sitemap.xml 302
"""
    page = """[a](old#lids) [a](lids#spout) [a](map)

[a](old#spout) NO-ANCHOR

[a](lost) DEAD

[a](loop) DEAD
"""
    assert_verdicts(workspace, SITE | {"docs/index.md": page, "docs/_redirects": rules}, "docs/index.md")


def test_a_function_of_the_host_is_not_looked_for_among_the_files(workspace):
    files = {"mkdocs.yml": "", "docs/_redirects": "/api /.netlify/functions/api 302", "docs/index.md": "[a](/api)"}
    assert_verdicts(workspace, files)


def test_a_browser_reads_two_backslashes_as_the_start_of_a_host(workspace):
    report = report_on(workspace, r'<a href="\\shop.test/tea/gone">a</a>')
    assert not report.summary.errors


@pytest.mark.parametrize(("host", "mark"), [({"netlify.toml": ""}, ""), ({}, "DEAD")], ids=["netlify", "any"])
def test_only_some_hosts_serve_a_page_with_a_slash_in_the_place_of_its_ending(workspace, host, mark):
    files = {"mkdocs.yml": "use_directory_urls: false", "docs/pots.md": f"[a](/pots/) {mark}"}
    assert_verdicts(workspace, files | host)


def test_the_anchors_of_what_the_build_makes_are_not_known(workspace):
    assert_verdicts(workspace, SITE | {"docs/index.md": "[a](404.html) [a](404.html#top)\n\n[a](404.html#a) UNSURE"})


def test_a_link_that_leaves_the_base_path_is_an_error_only_if_the_site_has_its_page(workspace):
    report = report_on(workspace, "[a](/pots/) [a](/coffee/)")
    assert faults(report) == {"docs/pots/": "not-found", "https://docs.test/coffee/": "outside-base"}
    assert "It lacks /tea/" in finding(report, "/pots/").message


@pytest.mark.parametrize("address", ["", "site_url: https://docs.test/tea/"], ids=["at the top", "under a path"])
def test_a_link_that_climbs_out_is_an_error_only_if_it_names_what_the_repository_has(workspace, address):
    files = {"mkdocs.yml": address, "LICENSE": "", "art/pot.svg": ""}
    report = report_on(workspace, "[a](../LICENSE) [a](../art/) [a](../coffee.pdf)", files)
    assert faults(report) == {"LICENSE": "not-found", "art": "not-found"}
    assert skips(report) == {"coffee.pdf": "outside-root"}


def test_dots_that_stay_within_the_site_or_start_at_its_top_do_not_climb_out(workspace):
    page = "[a](../../gone/) DEAD\n\n[a](/../gone/) DEAD"
    assert_verdicts(workspace, {"mkdocs.yml": "", "docs/tea/pots.md": page})


def test_a_miss_names_the_source_that_is_not_published(workspace):
    files = {"mkdocs.yml": "exclude_docs: pots.md"}
    report = report_on(workspace, "[a](pots/) [a](pots.md)", files)
    assert finding(report, "pots/").message.endswith("It does not publish docs/pots.md: exclude_docs names it.")
    assert finding(report, "pots.md").message == "MkDocs does not publish this file: exclude_docs names it."


def test_a_script_may_write_only_what_git_ignores_and_is_missing(workspace):
    files = {
        "mkdocs.yml": "exclude_docs: b.md\ntheme: {custom_dir: theme}",
        ".gitignore": "b.md\nc.md\ntheme/plot.*\n",
        "docs/a.md": "[a](/b/) DEAD\n\n[a](/c/) UNSURE\n\n![a](/plot.png) UNSURE\n\n[a](/plot.html) DEAD",
        "docs/b.md": "",
    }
    assert_verdicts(workspace, files)


def test_a_script_may_write_a_page_into_any_folder_of_pages(workspace):
    files = SKELETONS["docusaurus"].with_page("[a](/docs/api) UNSURE\n\n[a](/api) DEAD")
    files["docusaurus.config.js"] = "export default {baseUrl: '/', presets: [['classic', {docs: {path: 'guide'}}]]}"
    files["guide/index.md"] = files.pop("docs/index.md")
    assert_verdicts(workspace, files | {".gitignore": "guide/api.md"})


def test_a_plugin_may_be_said_to_add_all_routes_but_some(workspace):
    files = {"mkdocs.yml": "plugins: [acme]", "docs/a.md": "[a](/tea/) UNSURE\n\n[a](/api/tea/) DEAD"}
    assert_verdicts(workspace, files, plugins={"acme": ["routes", "!/api/*"]})


@pytest.mark.parametrize(("settings", "name"), [("base: compute()", "base"), ("...more()", "options")])
def test_a_doubt_names_the_setting_that_code_makes(workspace, settings, name):
    files = {"docs/.vitepress/config.js": f"export default {{{settings}}}", "docs/index.md": "[a](/gone) UNSURE"}
    assert f"the code that sets {name} in" in assert_verdicts(workspace, files).findings[0].message


def test_a_rule_that_feeds_itself_is_reported_where_the_link_leads(workspace):
    files = {"mkdocs.yml": "", "docs/_redirects": "/a/* /a/b/:splat 302", "docs/index.md": "[a](/a/c) DEAD"}
    (found,) = assert_verdicts(workspace, files).findings
    assert (found.url, "in a loop" in found.message) == ("docs/a/c", True)


def test_an_address_in_code_ends_where_its_string_does(workspace):
    code = "say(`See\n  https://example.org/#tea`);\nsay('\\\n  https://example.org/#tea');"
    assert_verdicts(workspace, {"mkdocs.yml": "site_url: https://example.org/", "docs/index.md": "# Tea", "a.js": code})
