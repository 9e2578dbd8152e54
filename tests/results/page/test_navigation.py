import re

import pytest
from playwright.async_api import expect

from tests.loopback import links
from tests.results.page.reports import (
    IN_A_BROWSER,
    MANUAL,
    PHONE,
    entries,
    labels,
    panel,
    press,
    row,
    rows,
    search,
    show,
    subjects,
    view,
)

pytestmark = IN_A_BROWSER


@pytest.fixture
def manual(workspace):
    workspace.write(MANUAL)


@pytest.fixture
def long_lists(workspace):
    workspace.write({f"out/{number:03}.html": links(f"lost{number:03}", f"old/{number:03}") for number in range(120)})


async def test_a_finding_leads_to_its_page_and_back_returns_to_the_link(tab, manual):
    await show(tab, "out")
    await subjects(tab).nth(2).click()
    place = tab.get_by_role("link", name="out/guide/deep/end.html:2:10")
    await place.click()
    await expect(panel(tab).get_by_role("heading", name="out/guide/deep/end.html")).to_be_focused()
    await expect(row(tab, "end.html")).to_have_attribute("aria-selected", "true")
    await tab.go_back()
    await expect(place).to_be_focused()
    await tab.get_by_role("link", name="Show the page it leads to").click()
    await expect(panel(tab)).to_contain_text("Findings in links to this page")


async def test_a_page_leads_to_its_findings_however_far_down_they_are(tab, long_lists):
    await show(tab, "out", at="view=site&page=out/119.html&hide=error")
    await expect(row(tab, "119.html")).to_be_in_viewport()
    for index, address in enumerate(("out/lost119", "out/old/119")):
        await panel(tab).get_by_role("link", name="not-found").nth(index).click()
        await expect(tab.locator(":focus")).to_contain_text(address)
        await expect(tab.locator(":focus")).to_be_in_viewport()
        await tab.go_back()


async def test_the_tree_stays_as_it_was_through_tabs_and_a_reload(tab, manual):
    await show(tab, "out", at="view=site")
    await row(tab, "guide/").click()
    await row(tab, "deep/").click()
    await view(tab, "Findings").click()
    await view(tab, "Site").click()
    await expect(row(tab, "end.html")).to_be_visible()
    await tab.reload()
    await expect(row(tab, "end.html")).to_be_visible()


async def test_a_shared_link_shows_the_same_view(tab, manual):
    await show(tab, "out")
    await tab.get_by_label("By file to edit").check()
    await tab.get_by_label("1 warning").uncheck()
    await tab.get_by_role("searchbox").press_sequentially("out/")
    await expect(tab).to_have_url(re.compile("q=out/"))
    await tab.locator("summary", has_text="faq.html").click()
    await expect(tab).to_have_url(re.compile("open=out/faq.html"))
    other = await tab.context.new_page()
    await other.goto(tab.url)
    await expect(other.get_by_role("searchbox")).to_have_value("out/")
    await expect(other.locator(".places .href")).to_have_text(["old/a", "absent.html"])


async def test_back_undoes_a_whole_search_and_forward_redoes_it(tab, manual):
    await show(tab, "out")
    await tab.get_by_role("searchbox").press_sequentially("absent")
    await view(tab, "Site").click()
    await tab.go_back()
    await expect(subjects(tab)).to_have_text(["out/absent.html"])
    await tab.go_back()
    await expect(entries(tab)).to_have_count(4)
    await tab.go_forward()
    await expect(tab.get_by_role("searchbox")).to_have_value("absent")


async def test_an_address_from_another_report_shows_what_it_can(tab, manual):
    await show(tab, "out", at="view=fixed&by=colour&open=%&page=nowhere&reason=tls")
    await expect(entries(tab)).to_have_count(4)
    await view(tab, "Site").click()
    await expect(panel(tab)).to_have_text("This report has no such page.")


async def test_the_findings_work_from_the_keyboard(tab, manual):
    await show(tab, "out")
    await press(tab, "/", *"out/", "Tab", "Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowRight")
    await expect(tab.locator("details[open] > summary")).to_be_focused()
    await press(tab, "Tab", "Enter")
    await expect(panel(tab).get_by_role("heading", name="out/faq.html")).to_be_focused()


async def test_the_tree_works_from_the_keyboard(tab, manual):
    await show(tab, "out", at="view=site")
    await press(tab, "/", "Tab", "Tab", "Tab")
    for keys, label in [
        (["ArrowDown", "ArrowRight"], "guide/"),
        (["ArrowRight"], "deep/"),
        (["ArrowDown", "Enter"], "start.html"),
        (["ArrowLeft", "ArrowLeft", "ArrowDown"], "about.html"),
        (["End"], "index.html"),
        (["Tab", "Shift+Tab"], "index.html"),
        (["Home"], "out/"),
    ]:
        await press(tab, *keys)
        await expect(row(tab, label)).to_be_focused()
    await expect(panel(tab).locator("h2")).to_have_text("out/guide/start.html")


async def test_a_long_list_comes_in_parts_and_the_focus_goes_to_the_next(tab, long_lists):
    await show(tab, "out")
    await expect(entries(tab)).to_have_count(50)
    await tab.get_by_role("button", name="Show 50 of 71 more").press("Enter")
    await expect(entries(tab).nth(50).locator("summary")).to_be_focused()
    await view(tab, "Site").click()
    await rows(tab).last.press("Enter")
    await expect(row(tab, "050.html")).to_be_focused()
    await search(tab, "119")
    await expect(labels(tab)).to_have_text(["out/119.html"])


async def test_a_phone_shows_the_page_in_place_of_the_tree(tab, manual):
    await tab.set_viewport_size(PHONE)
    await show(tab, "out", at="view=site")
    await row(tab, "faq.html").click()
    await expect(tab.get_by_role("tree")).to_be_hidden()
    await expect(panel(tab).locator("h2")).to_be_focused()
    await tab.get_by_role("button", name="All pages").click()
    await expect(row(tab, "faq.html")).to_be_focused()
    await press(tab, "Enter")
    await search(tab, "about")
    await expect(row(tab, "out/about.html")).to_be_visible()


async def test_a_search_shows_its_first_match_however_far_the_list_was_scrolled(tab, long_lists):
    await show(tab, "out")
    await entries(tab).last.scroll_into_view_if_needed()
    await search(tab, "lost")
    await expect(entries(tab).first).to_be_in_viewport()


@pytest.fixture
def long_pages(workspace):
    for page in range(45):
        workspace.write({f"out/deep/{page:02}.html": links(*(f"lost{page:02}-{number}" for number in range(15)))})


@pytest.mark.parametrize("query", ["", "deep"])
async def test_a_tab_returns_to_its_view_as_it_was_left(tab, long_pages, query):
    await show(tab, "out", at=f"view=site&only=findings&q={query}")
    selected = rows(tab).filter(has_text="44.html")
    await selected.click()
    finding = panel(tab).get_by_role("link", name="not-found").last
    await finding.click()
    await expect(tab.locator(":focus")).to_contain_text("lost44-14")
    await view(tab, "Site").click()
    await expect(selected).to_be_in_viewport()
    await expect(finding).to_be_in_viewport()
    await expect(tab.get_by_label("Only with findings")).to_be_checked()
    await expect(tab.get_by_role("searchbox")).to_have_value(query)
    await view(tab, "Findings").click()
    await expect(tab.locator("#findings [data-arrival]").last).to_be_in_viewport()


async def test_a_visit_to_a_page_keeps_the_filters_of_the_findings(tab, manual):
    await show(tab, "out", at="hide=warning&q=instal")
    await tab.get_by_role("link", name="out/guide/deep/end.html:2:10").click()
    await view(tab, "Findings").click()
    await expect(tab.get_by_label("1 warning")).not_to_be_checked()
    await expect(tab.get_by_role("searchbox")).to_have_value("instal")


async def test_back_returns_to_the_link_in_the_pages_panel(tab, long_pages):
    await show(tab, "out", at="view=site&page=out/deep/44.html")
    finding = panel(tab).get_by_role("link", name="not-found").last
    await finding.click()
    await tab.go_back()
    await expect(finding).to_be_focused()
    await expect(finding).to_be_in_viewport()
    await expect(row(tab, "44.html")).to_be_in_viewport()


async def test_back_finds_the_link_below_an_entry_that_was_opened_and_closed(tab, manual):
    await show(tab, "out")
    for index in (0, 0, 2):
        await subjects(tab).nth(index).click()
    place = tab.get_by_role("link", name="out/guide/deep/end.html:2:10")
    await place.click()
    await tab.go_back()
    await expect(place).to_be_focused()


async def test_clearing_the_search_shows_the_selected_page_in_the_tree(tab, long_pages):
    await show(tab, "out", at="view=site&q=44")
    await rows(tab).click()
    await search(tab, "")
    await expect(panel(tab).locator("h2")).to_have_text("out/deep/44.html")
    await expect(row(tab, "44.html")).to_be_in_viewport()


async def test_an_opened_entry_of_what_was_not_checked_can_be_shared(tab, workspace):
    workspace.write({"out/index.html": links("mailto:a@b.example", "https://other.org/")})
    await show(tab, "out", at="view=skipped")
    await tab.locator("summary", has_text="scheme").click()
    await expect(tab).to_have_url(re.compile("skipped=scheme"))
    other = await tab.context.new_page()
    await other.goto(tab.url)
    await expect(other.get_by_text("mailto:a@b.example")).to_be_visible()
