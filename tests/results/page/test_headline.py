import pytest
from playwright.async_api import expect

from linkcheck.results.formats import render_map
from tests.loopback import links
from tests.results.page.reports import IN_A_BROWSER, MANUAL, open_html, run, show, view

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize(
    ("href", "fail_on", "word", "explanation"),
    [
        ("gone", "error", "Failed", ""),
        ("gone", "never", "Passed", "With --fail-on never, errors do not fail the run."),
        ("file:///notes", "error", "Passed", "Warnings fail a run only with --fail-on warning."),
        ("file:///notes", "warning", "Failed", "With --fail-on warning, a warning fails the run."),
    ],
)
async def test_it_says_whether_the_run_passed(tab, workspace, href, fail_on, word, explanation):
    workspace.write({"out/index.html": links(href)})
    await show(tab, "out", fail_on=fail_on)
    await expect(tab.locator("h1 .word")).to_have_text(word)
    await expect(tab.locator(".explanation")).to_have_text(explanation)
    assert (await tab.title()).startswith(f"linkcheck: {word}. 1 ")


async def test_a_clean_run_says_so_and_names_what_it_skipped(tab, workspace):
    workspace.write({"out/index.html": links("index.html", "mailto:me@example.com")})
    await show(tab, "out")
    await expect(tab.locator("h1")).to_have_text("Passed No broken links in 2 links on 1 page")
    await expect(tab.get_by_role("main")).to_contain_text("Every link that was checked works.")
    await tab.get_by_role("link", name="what was not checked").click()
    await expect(tab.locator("#skipped .places")).to_have_text("mailto:me@example.comOn out/index.html")


async def test_a_run_that_was_cut_short_does_not_look_clean(tab, site):
    site.page("/", links("/next"))
    site.pages("/next")
    await show(tab, site.url(), max_pages=1)
    await expect(tab.locator("h1 .word")).to_have_text("Incomplete")
    await expect(tab.locator(".explanation")).to_contain_text("--max-pages 1")
    await expect(tab.get_by_role("main")).to_contain_text("No broken link was found before the run stopped")


async def test_a_run_that_read_nothing_still_has_a_site_view(tab, site):
    await show(tab, site.url())
    await expect(tab.locator(".explanation")).to_contain_text("404")
    await view(tab, "Site").click()
    await expect(tab.locator("#site-list")).not_to_be_empty()


async def test_a_map_says_plainly_what_its_depth_leaves_out(tab, workspace):
    workspace.write(MANUAL)
    report, site_map = await run("out", depth=1)
    await open_html(tab, render_map("html", report, site_map))
    await expect(tab.locator("h1")).to_have_text("Partial map 4 pages")
    await expect(tab.locator("#site")).to_contain_text("leaves out 1 page more than 1 click from the start")
    await expect(tab.get_by_role("tree")).to_be_visible()


async def test_the_headline_needs_no_script(browser, workspace):
    workspace.write(MANUAL)
    async with await browser.new_context(java_script_enabled=False) as context:
        await show(tab := await context.new_page(), "out")
        assert (await tab.locator("h1").text_content()).startswith("Failed 5 errors, 1 warning")
