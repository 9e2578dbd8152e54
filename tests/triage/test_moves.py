from pathlib import Path
from typing import get_args

import pytest

from linkcheck.options.settings import ReportFormat
from linkcheck.triage.compare.renames import with_folders
from tests.helpers import check, faults, finding, suggestions

TOP = "https://docs.test/tea/"
TEXT = "These words stay as they are.\n" * 9
SITE = {
    "mkdocs.yml": f"site_name: x\nsite_url: {TOP}\n",
    "docs/index.md": "# Home",
    "docs/pots/index.md": "# Pots",
    "docs/pots/clay.md": f"# Clay\n\n## Care\n\n{TEXT}",
}


def move(workspace, old="docs/pots/clay.md", new="docs/pots/earthen.md"):
    Path(new).parent.mkdir(parents=True, exist_ok=True)
    workspace.git("mv", old, new)


def offline(*targets, **settings):
    return check(*targets or ["."], external=False, **settings)


def severities(report):
    """Return the severity of each new place, by its file and line."""
    found = (each for each in report.findings if each.reason != "removed-page")
    return {f"{at.source.path}:{at.source.line}": each.severity for each in found for at in each.occurrences if at.new}


def removed(report):
    return {each.url: each for each in report.findings if each.reason == "removed-page"}


def served_by(server):
    return SITE | {"mkdocs.yml": f"site_name: x\nsite_url: {server.url()}\n"}


def test_a_whole_address_is_judged_by_the_sources_even_in_a_readme_alone(workspace, site):
    workspace.commit(served_by(site) | {"README.md": f"{site.url('/pots/clay/#care')}\n\n{site.url('/pots/clay/#no')}"})
    assert faults(check("README.md")) == {"docs/pots/clay.md#no": "missing-fragment"}
    assert site.requests == []


@pytest.mark.parametrize(("answer", "severity"), [("page", "error"), ("redirect", None), ("offline", "warning")])
def test_an_address_whose_page_git_shows_as_gone(workspace, site, answer, severity):
    site.pages("/pots/earthen/", "/blog/")
    site.redirect("/pots/clay/", "/pots/earthen/") if answer == "redirect" else site.page("/pots/clay/")
    workspace.commit(served_by(site) | {"README.md": f"{site.url('/pots/clay/')}\n\n{site.url('/blog/')}"})
    move(workspace)
    workspace.commit({})
    report = check(".", external=answer != "offline")
    assert severities(report) == ({"README.md:1": severity} if severity else {})
    assert list(suggestions(report).values()) == ([site.url("/pots/earthen/")] if severity else [])


def test_code_fails_only_for_what_the_change_broke_and_is_mended(workspace):
    code = f'HELP = "{TOP}pots/clay#care"\nOLD = "{TOP}#never"\nELSE = "https://else.test/"\n'
    kept = dict.fromkeys(("tests/test_app.py", "refcache.json"), code)
    workspace.commit(SITE | {"app.py": code} | kept)
    assert severities(offline()) == {"app.py:2": "warning"}
    assert offline().skipped == []
    move(workspace)
    assert severities(offline(since="HEAD")) == {"app.py:1": "error"}
    offline(since="HEAD", fix=True)
    assert workspace.read("app.py") == code.replace("clay", "earthen")
    assert {name: workspace.read(name) for name in kept} == kept


def test_a_dead_redirect_is_an_error_only_if_the_change_broke_it(workspace):
    maps = "plugins:\n- redirects:\n    redirect_maps:\n      a.md: pots/clay.md\n      b.md: never.md\n"
    workspace.commit(SITE | {"mkdocs.yml": SITE["mkdocs.yml"] + maps, "docs/_redirects": "/tea/c /tea/pots/clay/"})
    move(workspace)
    assert severities(offline())["docs/_redirects:1"] == "warning"
    assert severities(offline(since="HEAD")) == {"mkdocs.yml:6": "error", "docs/_redirects:1": "error"}


def test_a_link_through_the_sites_own_redirect_is_a_notice_with_a_fix(workspace):
    links = {"README.md": f"[a]({TOP}old/#care)", "docs/index.md": "[a](/tea/old/#care)"}
    workspace.commit(SITE | links | {"docs/_redirects": "/tea/old/ /tea/pots/clay/"})
    (found,) = offline().findings
    assert (found.severity, found.message) == (
        "notice",
        "It works only through a redirect. Link to docs/pots/clay.md instead.",
    )
    assert offline(fix=True).findings == []
    assert {name: workspace.read(name) for name in links} == {
        name: text.replace("old", "pots/clay") for name, text in links.items()
    }


def test_a_new_base_path_breaks_the_links_that_name_the_old_one(workspace):
    workspace.commit(SITE | {"docs/index.md": "[a](/tea/pots/clay/#care)\n[b](/shop/)"})
    workspace.write({"mkdocs.yml": SITE["mkdocs.yml"].replace("tea", "v2")})
    report = offline(since="HEAD")
    assert severities(report) == {"docs/index.md:1": "error"}
    assert {each.redirect_to_add for each in removed(report).values()} == {None}
    offline(since="HEAD", fix=True)
    assert workspace.read("docs/index.md") == "[a](/v2/pots/clay/#care)\n[b](/shop/)"


@pytest.mark.parametrize("since", ["HEAD", None])
def test_a_page_that_moved_keeps_its_targets_and_not_their_namesakes(workspace, since):
    workspace.commit(
        {"README.md": "", "a.md": "", "x/a.md": "", "b.md": f"{TEXT}[a](a.md) [r](README.md) [n](never.md)"}
    )
    move(workspace, "b.md", "y/b.md")
    offline(since=since, fix=True)
    assert workspace.read("y/b.md") == f"{TEXT}[a](../a.md) [r](../README.md) [n](never.md)"


@pytest.mark.parametrize("since", ["HEAD", None])
def test_a_link_to_a_folder_follows_it(workspace, since):
    workspace.commit({"a.md": "[a](tools/) [b](tools/sub)", "tools/README.md": TEXT, "tools/sub/x.py": "x = 1"})
    move(workspace, "tools", "gear")
    offline(since=since, fix=True)
    assert workspace.read("a.md") == "[a](gear/) [b](gear/sub)"


def test_a_heading_that_went_to_another_page_is_a_guess(workspace):
    workspace.commit({"a.md": "[a](b.md#care)", "b.md": f"{TEXT}[b](#care)\n# Care", "old.md": "# Care"})
    workspace.write({"b.md": f"{TEXT}[b](#care)", "c.md": "# Care"})
    places = finding(offline(since="HEAD"), "#care").occurrences
    assert [(each.suggestion, each.certain) for each in places] == [("c.md#care", False)] * 2


def test_guesses_leave_old_findings_alone(workspace):
    workspace.commit({"a.md": "[a](c.md#instal)", "c.md": "# Install"})
    workspace.write({"b.md": "[a](c.md#instal)"})
    offline(since="HEAD", fix=True, unsafe_fixes=True)
    assert (workspace.read("a.md"), workspace.read("b.md")) == ("[a](c.md#instal)", "[a](c.md#install)")


def test_since_compares_with_the_merge_base(workspace):
    workspace.commit({"a.md": "[a](gone.md)"})
    workspace.git("branch", "topic")
    workspace.commit({"a.md": ""})
    workspace.git("switch", "topic")
    assert severities(offline(since="main")) == {}


def test_only_a_page_that_loses_its_address_is_removed(workspace):
    workspace.commit(SITE | {"docs/cups.md": "Cups.\n" * 9, "docs/pots/iron.md": "Iron."})
    move(workspace)
    move(workspace, "docs/cups.md", "docs/cups/index.md")
    workspace.git("rm", "docs/pots/iron.md")
    found = removed(offline(since="HEAD"))
    assert {url: (each.occurrences[0].where, each.redirect_to_add.line.strip()) for url, each in found.items()} == {
        f"{TOP}pots/clay/": ("docs/pots/earthen.md", "pots/clay.md: pots/earthen.md"),
        f"{TOP}pots/iron/": ("mkdocs.yml", "pots/iron.md: pots/index.md"),
    }
    assert list(removed(offline(since="HEAD", exclude=["iron"]))) == [f"{TOP}pots/clay/"]
    assert removed(offline(since="HEAD", severity={"removed-page": "ignore"})) == removed(offline()) == {}


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("docs/_redirects", "/tea/a /tea/", "/tea/pots/clay/ /tea/pots/earthen/"),
        ("netlify.toml", '[[redirects]]\nfrom = "/tea/a"\nto = "/tea/"', 'from = "/tea/pots/clay/"'),
        ("vercel.json", '{"redirects": [{"source": "/tea/a", "destination": "/tea/"}]}', '"source": "/tea/pots/clay'),
    ],
)
def test_the_redirect_is_in_the_form_that_the_site_uses(workspace, name, text, line):
    workspace.commit(SITE | {name: text})
    move(workspace)
    (found,) = removed(offline(since="HEAD")).values()
    assert (found.redirect_to_add.path, line in found.redirect_to_add.line) == (name, True)


@pytest.mark.parametrize("name", get_args(ReportFormat))
def test_every_format_shows_a_removed_page_beside_a_link_to_it(workspace, cli, name):
    workspace.commit(SITE | {"README.md": f"[a]({TOP}pots/clay/)"})
    move(workspace)
    run = cli("--no-external", "--since", "HEAD", "--format", name, "--store", "links.db")
    assert (run.code, run.err) == (1, "")
    assert "removed-page" in run.out or name == "html"
    assert "        pots/clay.md: pots/earthen.md" in run.out or name not in ("text", "markdown")


def test_staged_judges_the_index_and_not_the_disk(workspace):
    workspace.commit({"a.md": "[a](old.md) [b](b.md#b)", "b.md": "# B"})
    workspace.write({"c/c.md": "[a](untracked.md) [b](../b.md#b)"})
    workspace.git("add", "c")
    workspace.write({"c/untracked.md": "", "b.md": "# Changed, and not staged"})
    report = offline(staged=True)
    assert [each.url for each in report.findings if each.is_new] == ["c/untracked.md"]
    assert report.summary.old == 1


def test_staged_reads_the_index_that_git_gives_a_hook(workspace, monkeypatch):
    workspace.commit({"a.md": ""})
    workspace.write({"a.md": "[a](gone.md)"})
    assert offline(staged=True).findings == []
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index")
    workspace.git("add", "a.md")
    assert faults(offline(staged=True)) == {"gone.md": "not-found"}


def test_staged_works_before_the_first_commit_and_refuses_to_fix(workspace, cli):
    workspace.write({"a.md": "[a](gone.md)"})
    workspace.git("init")
    workspace.git("add", "a.md")
    assert cli("--staged").code == 1
    assert cli("--staged", "--fix").code == 2


def test_a_report_marks_what_fix_would_do_and_verbose_lists_every_place(workspace, cli):
    workspace.write({"a.md": "[a](B.md)\n" * 5 + "[b](b.md#instal)", "b.md": "# Install"})
    brief, whole = cli().out, cli("-v").out
    assert (brief.count("Write b.md"), whole.count("Write b.md")) == (3, 5)
    assert "To fix 5 links automatically" in brief
    assert "Did you mean b.md#install?" in brief


def test_a_miss_says_that_the_page_is_a_draft(workspace):
    workspace.commit(SITE | {"mkdocs.yml": "site_name: x\ndraft_docs: clay.md", "docs/index.md": "[a](pots/clay/)"})
    assert "docs/pots/clay.md: " in finding(offline(), "clay/").message


def test_exclude_matches_a_route(workspace):
    workspace.commit(SITE | {"docs/index.md": "[a](api/x.md) [b](y.md)"})
    assert faults(offline(exclude=["^/tea/api/"])) == {"docs/y.md": "not-found"}


def test_marks_with_reasons_work_in_restructuredtext_and_menus(workspace):
    nav = "nav:\n- index.md\n# linkcheck-disable-next-line: made by the release\n- notes.md\n- gone.md\n"
    page = ".. linkcheck-disable-next-line -- made later\n\n`a <a.md>`_\n\n`b <b.md>`_\n"
    workspace.commit(SITE | {"mkdocs.yml": SITE["mkdocs.yml"] + nav, "a.rst": page})
    assert set(faults(offline())) == {"docs/gone.md", "b.md"}


@pytest.mark.parametrize(("more", "is_published"), [("", True), ('classifiers = ["Private :: Do Not Upload"]', False)])
def test_a_relative_link_in_a_packages_readme_is_a_notice(workspace, more, is_published):
    config = f'[project]\nname = "x"\nreadme = {{file = "README.md"}}\n{more}'
    workspace.commit(
        {"pyproject.toml": config, "README.md": "[a](a.md#a) ![b](b.png) [c](#top)", "a.md": "# A", "b.png": ""}
    )
    workspace.git("remote", "add", "origin", "git@github.com:org/tea.git")
    expected = {
        "a.md#a": "https://github.com/org/tea/blob/main/a.md#a",
        "b.png": "https://github.com/org/tea/raw/main/b.png",
    }
    assert suggestions(offline()) == (expected if is_published else {})


def test_a_link_whose_anchor_was_dead_already_still_follows_its_page(workspace):
    workspace.commit(SITE | {"docs/cups.md": f"{TEXT}[a](../pots/clay/#never)"})
    move(workspace, "docs/cups.md", "docs/ware/cups.md")
    assert severities(offline(since="HEAD", fix=True)) == {}
    assert workspace.read("docs/ware/cups.md") == f"{TEXT}[a](../../pots/clay/#never)"


def removed_pages():
    return {each.url for each in check(".", since="HEAD", external=False).findings if each.reason == "removed-page"}


def test_a_site_whose_config_moves_is_the_same_site(workspace):
    workspace.commit({"a/mkdocs.yml": "site_name: Teas", "a/docs/index.md": "Home", "a/docs/old.md": "Old"})
    workspace.git("mv", "a", "b")
    workspace.git("rm", "--force", "b/docs/old.md")
    assert removed_pages() == {"/old/"}


def test_a_site_that_changes_its_generator_is_known_by_its_url(workspace):
    other = {"other/mkdocs.yml": "site_name: x\nsite_url: https://cups.test/", "other/docs/old.md": ""}
    mkdocs = {"mkdocs.yml": "site_name: x\nsite_url: https://teas.test/", "docs/a.md": "A", "docs/old.md": "Old"}
    workspace.commit(mkdocs | other)
    workspace.git("rm", "-r", "mkdocs.yml", "docs")
    workspace.write({"hugo.toml": 'baseURL = "https://teas.test/"', "content/a.md": ""})
    assert removed_pages() == {"https://teas.test/old/"}


def test_a_page_that_another_of_the_repositorys_sites_takes_over_is_not_removed(workspace):
    config = "site_name: x\nsite_url: https://teas.test/"
    workspace.commit({"a/mkdocs.yml": config, "a/docs/index.md": "Home", "a/docs/shop/cups.md": "Cups"})
    workspace.git("rm", "a/docs/shop/cups.md")
    workspace.write({"b/mkdocs.yml": f"{config}shop/", "b/docs/cups.md": ""})
    assert removed_pages() == set()


def test_a_folder_counts_as_moved_only_as_far_up_as_the_names_agree():
    assert with_folders({"/r/a/pots/x.md": "/r/b/pots/x.md"}).keys() == {"/r/a/pots/x.md", "/r/a/pots", "/r/a"}
    assert with_folders({"/r/a/pots/x.md": "/r/b/cups/x.md"}).keys() == {"/r/a/pots/x.md", "/r/a/pots"}
    assert with_folders({"/r/a/x.md": "/r/a/y.md"}).keys() == {"/r/a/x.md"}
