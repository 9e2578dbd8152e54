import pytest

from tests.helpers import check, faults, skips, suggestions


def severities(report):
    return {each.url: each.severity for each in report.findings}


def test_slips_are_warnings_and_prose_is_not(workspace):
    workspace.write({"a.md": "[a](my file.md) [b](two words) [c]() and [the guide][d]", "my file.md": ""})
    found = sorted((each.reason, each.severity) for each in check(".").findings)
    assert found == [("empty-link", "warning"), ("not-a-link", "warning"), ("undefined-reference", "warning")]


@pytest.mark.parametrize(
    ("href", "reason", "meant"),
    [
        ("htps://h.org/", "mistyped", "https://h.org/"),
        ("ttp://h.org/", "mistyped", "http://h.org/"),
        ("mailto:me.h.org", "mistyped", None),
        ("https//h.org/", "not-found", "https://h.org/"),
        ("www.h.org/x", "not-found", "https://www.h.org/x"),
        ("me@h.org", "not-found", "mailto:me@h.org"),
        ("logo@2x.png", "not-found", None),
    ],
)
def test_a_typo_gets_what_was_meant(workspace, href, reason, meant):
    workspace.write({"a.md": f"[a]({href}) [b](gemini://h.org/) [c](mailto:?subject=x)"})
    report = check(".", external=False)
    assert (list(faults(report).values()), suggestions(report)) == ([reason], {href: meant})


def test_theme_fragments_and_example_names_are_no_findings(workspace):
    workspace.write({"a.md": "![a](a.svg#gh-dark-mode-only) https://example.com/a", "a.svg": "<svg/>"})
    report = check(".", external=False)
    assert (faults(report), list(skips(report).values())) == ({}, ["example"])


def test_a_templates_placeholder_is_a_notice(workspace):
    workspace.commit({".github/ISSUE_TEMPLATE/bug.md": "[a](url)", "a.md": "[a](gone.md)"})
    assert severities(check(".")) == {".github/ISSUE_TEMPLATE/url": "notice", "gone.md": "error"}


def test_an_ignored_target_and_a_climb_to_nothing_are_warnings(workspace):
    workspace.commit({".gitignore": "notes.md", "notes.md": "", "a.md": "[a](notes.md) [b](../../issues) [c](../x.md)"})
    assert severities(check(".")) == {"notes.md": "warning", "../x.md": "warning"}


def test_test_data_is_counted_and_read_only_when_named(workspace):
    workspace.commit(dict.fromkeys(["tests/README.md", "tests/data/a.md", "vendor/README.md", "b.org"], "[a](x.md)"))
    report = check(".")
    assert (list(faults(report)), report.summary.unread) == (["tests/x.md"], 3)
    assert list(faults(check("vendor"))) == ["vendor/x.md"]


@pytest.mark.parametrize("remote", ["https://github.com/o/r.git", "git@github.com:o/r"])
def test_links_to_the_base_branch_are_looked_up_in_the_checkout(workspace, remote):
    blob = "https://github.com/o/r/blob"
    workspace.commit({"a.md": f"{blob}/main/a.md {blob}/main/gone.md {blob}/v1/old.md"})
    workspace.git("remote", "add", "origin", remote)
    assert [each.rpartition("/")[2] for each in faults(check(".", external=False))] == ["gone.md"]


def test_lazy_images_icons_and_cards_are_links_and_placeholders_are_not(workspace):
    page = "<link rel=manifest href=a.webmanifest><meta property=og:url content=/card><img data-src=lazy.png>"
    page += '<template><a href="${url}"></a></template><a href=no data-proofer-ignore></a>'
    workspace.write({"out/index.html": page, "out/a.webmanifest": '{"icons": [{"src": "icon.png"}]}'})
    assert sorted(faults(check("out"))) == ["out/card", "out/icon.png", "out/lazy.png"]


def test_a_folder_without_a_readme_has_no_anchors(workspace):
    workspace.commit({"a.md": "[a](bin/#usage) [b](bin/#readme) [c](bin/)", "bin/run": ""})
    assert severities(check(".")) == {"bin/#usage": "warning"}
    assert not check(".", fragments=False).findings


def test_the_tabs_above_a_readme_are_anchors(workspace):
    workspace.write({"README.md": "[a](#Apache-2.0-1-ov-file) [b](#licence)"})
    assert list(faults(check("."))) == ["README.md#licence"]


def test_a_heading_that_names_its_id_has_no_plain_slug(workspace):
    workspace.write({"a.md": "## Wax {#comb}\n\n[a](#comb) [b](#wax-comb) [c](#wax)"})
    assert list(faults(check("."))) == ["a.md#wax"]


def test_the_stand_ins_of_a_table_of_contributors_are_skipped(workspace):
    table = '<!-- ALL-CONTRIBUTORS-LIST:START -->\n<a href="#talk-ann">a</a> <a href="gone.md">b</a>\n'
    workspace.write({"a.md": f"{table}<!-- ALL-CONTRIBUTORS-LIST:END -->\n\n[a](#after)"})
    assert set(faults(check("."))) == {"gone.md", "a.md#after"}


def test_an_mdx_comment_may_open_with_a_heading(workspace):
    workspace.write({"a.mdx": "{/* ## Old\n\n```\nx\n``` */}\n\n## New {/* #fresh */}\n\n[a](#fresh) [b](#old)"})
    assert list(faults(check("."))) == ["a.mdx#old"]


def test_a_link_to_a_variable_is_a_placeholder(workspace):
    workspace.commit({"a.md": "[a]($BRANCH_URL) [b]($gone.md)"})
    assert {each.url: each.severity for each in check(".").findings} == {"$BRANCH_URL": "notice", "$gone.md": "error"}


def test_the_text_report_says_once_what_was_not_read(workspace, cli):
    workspace.commit({"a.md": "[a](a.md)", "tests/b.md": ""})
    assert cli(".").out.count("1 file") == 1
