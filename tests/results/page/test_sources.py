"""The page of a repository, and of a change to it."""

import pytest
from playwright.async_api import expect

from linkcheck.results.formats import render_map
from tests.loopback import links
from tests.results.page.reports import (
    IN_A_BROWSER,
    PHONE,
    entries,
    open_html,
    panel,
    row,
    run,
    save_baseline,
    search,
    show,
    view,
)

pytestmark = IN_A_BROWSER

SITE = {
    "mkdocs.yml": "site_name: Kettle\nsite_url: https://docs.test/\nnav: [index.md, care.md]\n",
    "docs/index.md": "# Home\n\n[Care](care.md)\n[Cups](cups.md)\n[Mail](mailto:a@b.example)\n",
    "docs/care.md": "# Care\n\n## Descaling\n\nUse vinegar, and rinse twice.\n",
    "docs/cups.md": "# Cups\n\nWarm them first.\n",
}
A_FIX_AND_A_GUESS = {"docs/index.md": "[Cups](Cups.md)\n[Descaling](care.md#descalng)\n"}


@pytest.fixture
def moved(workspace):
    """A change that moves two pages, in a site that had a broken link already."""
    workspace.commit(SITE | {"README.md": "[Licence](LICENCE.md)", "tests/data/a.md": "A", "tests/data/b.md": "B"})
    workspace.git("mv", "docs/care.md", "docs/cleaning.md")
    workspace.git("mv", "docs/cups.md", "docs/mugs.md")


async def test_moved_pages_have_their_redirects_to_copy(tab, moved):
    await tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await show(tab, ".", since="HEAD")
    await tab.locator("summary", has_text="removed-page").click()
    await expect(tab.locator(".paste p")).to_contain_text("mkdocs.yml")
    await tab.get_by_role("button", name="Copy").click()
    await expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert await tab.evaluate("navigator.clipboard.readText()") == (
        "plugins:\n  - redirects:\n      redirect_maps:\n        care.md: cleaning.md\n        cups.md: mugs.md"
    )
    await tab.get_by_role("link", name="docs/mugs.md").click()
    await expect(panel(tab).locator("pre")).to_have_text("plugins: - redirects: redirect_maps: cups.md: mugs.md")


async def test_without_a_clipboard_the_redirects_are_selected(tab, moved):
    await tab.add_init_script("delete Navigator.prototype.clipboard")
    await show(tab, ".", since="HEAD", at="reason=removed-page")
    await tab.get_by_role("button", name="Copy").click()
    await expect(tab.get_by_role("button", name="Selected")).to_be_visible()
    assert "cups.md: mugs.md" in await tab.evaluate("getSelection().toString()")


async def test_a_certain_fix_looks_unlike_a_guess(tab, workspace):
    workspace.commit(SITE | A_FIX_AND_A_GUESS)
    await show(tab, ".", at="by=file")
    await expect(tab.locator(".write")).to_have_text(
        ["Write cups.md--fix does this", "Did you mean care.md#descaling?"]
    )
    colours = await tab.locator(".suggestion").evaluate_all("(all) => all.map((each) => getComputedStyle(each).color)")
    assert len(set(colours)) == 2


async def test_a_map_does_not_advise_a_flag_that_it_refuses(tab, workspace):
    workspace.commit(SITE | A_FIX_AND_A_GUESS)
    report, site_map = await run(".")
    await open_html(tab, render_map("html", report, site_map), "view=findings&by=file")
    await expect(tab.locator(".write").first).to_have_text("Write cups.md")
    await tab.locator("#notes summary").click()
    assert "--fix" not in await tab.locator("body").inner_text()


@pytest.mark.parametrize("level", ["error", "warning"])
async def test_a_shared_link_opens_its_own_finding_of_a_url_that_has_two(tab, workspace, level):
    workspace.commit({"README.md": "[a](gone.md) [b](b.md) [c](c.md)", "other.md": "[unused]: gone.md"})
    await show(tab, ".")
    await tab.locator("summary", has_text="gone.md").filter(has=tab.locator(f".badge.{level}")).click()
    await expect(tab.locator("details[open]")).to_have_count(1)
    other = await tab.context.new_page()
    await other.goto(tab.url)
    await expect(other.locator("details[open] > summary .badge")).to_have_text([level])
    await expect(other.locator(":focus .badge")).to_have_text(level)


async def test_a_phones_first_screen_has_a_finding_and_the_notes_on_request(tab, moved):
    await tab.set_viewport_size(PHONE)
    await show(tab, ".", since="HEAD")
    await expect(entries(tab).first.locator(".subject")).to_be_in_viewport()
    note = tab.get_by_role("listitem").filter(has_text="--fix")
    await expect(note).to_be_hidden()
    await tab.get_by_text("notes about this run").click()
    await expect(note).to_be_visible()


@pytest.mark.parametrize("config", [{}, {"mkdocs.yml": "site_name: Kettle"}])
@pytest.mark.parametrize("matter", ["---\ntitle: 'Tea: a guide'\n---", '+++\ntitle = "Tea: a guide"\n+++'])
async def test_a_page_has_the_title_of_its_front_matter(tab, workspace, config, matter):
    workspace.commit(config | {"docs/index.md": f"{matter}\n\n## Water\n"})
    await show(tab, ".", at="view=site&page=docs/index.md")
    await expect(panel(tab).locator(".title")).to_have_text("Tea: a guide")


@pytest.mark.parametrize(("nav", "orphans"), [("nav: [index.md]", 1), ("", 0)])
async def test_a_page_is_an_orphan_only_if_the_whole_menu_is_known(tab, workspace, nav, orphans):
    workspace.commit(SITE | {"mkdocs.yml": f"site_name: Kettle\n{nav}", "docs/lone.md": "# Lone"})
    await show(tab, ".", at="view=site&page=docs/lone.md")
    await expect(panel(tab)).to_contain_text("an orphan page" if orphans else "a generated menu")
    await expect(row(tab, "lone.md").get_by_text("orphan")).to_have_count(orphans)


async def test_it_names_the_revision(tab, workspace, moved):
    workspace.git("tag", "v1")
    await show(tab, ".", since="v1")
    commit = workspace.git("rev-parse", "HEAD")[:7]
    await expect(tab.get_by_text(f"Compared with commit {commit} (--since v1).")).to_be_visible()


async def test_it_names_the_baseline(tab, workspace):
    workspace.write({"out/index.html": links("gone")})
    await show(tab, "out", baseline=await save_baseline("out"))
    await expect(tab.get_by_text("Compared with the baseline baseline.json.")).to_be_visible()


async def test_the_totals_of_the_tabs_are_those_of_the_headline(tab, moved):
    await show(tab, ".", since="HEAD")
    await expect(tab.locator("h1")).to_contain_text("2 errors, 2 warnings in 6 links on 5 pages")
    await expect(tab.locator("#tabs .amount")).to_have_text(["4", "5", "3"])
    await expect(tab.locator("#findings-status")).to_contain_text("4 new findings and 1 old")
    await view(tab, "Site").click()
    await search(tab, ".")
    await expect(tab.locator("#site-status")).to_have_text("5 pages found")
    await view(tab, "Not checked").click()
    await expect(tab.locator("#skipped-status")).to_have_text("1 URL and 2 files")


async def test_the_files_that_were_not_read_are_listed_with_the_reason(tab, moved):
    await show(tab, ".", at="view=skipped")
    await tab.locator("#skipped summary", has_text="test data").click()
    await expect(tab.locator("#skipped .rows code")).to_have_text(["tests/data/a.md", "tests/data/b.md"])
    await search(tab, "b.md")
    await expect(tab.locator("#skipped .rows code")).to_have_text(["tests/data/b.md"])


async def test_the_reason_for_skipping_a_link_is_explained(tab, moved):
    await show(tab, ".", at="view=skipped")
    await expect(tab.locator("summary", has_text="scheme")).to_contain_text("such as mailto:")
