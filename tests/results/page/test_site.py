from playwright.async_api import expect

from tests.loopback import links
from tests.results.page.reports import IN_A_BROWSER, MANUAL, labels, panel, row, save_baseline, search, show, view

pytestmark = IN_A_BROWSER


async def test_a_folder_is_a_tree_of_folders_that_count_each_finding_once(tab, workspace):
    workspace.write(MANUAL)
    await show(tab, "out", at="view=site")
    await expect(labels(tab)).to_have_text(["out/", "guide/", "about.html", "faq.html", "index.html"])
    await expect(row(tab, "out/").locator(".badge")).to_have_text(["5 errors", "1 warning"])
    await tab.get_by_label("Only with findings").check()
    await row(tab, "guide/").click()
    await expect(labels(tab)).to_have_text(["out/", "guide/", "deep/", "start.html", "faq.html", "index.html"])


async def test_a_crawl_is_a_tree_of_clicks(tab, site):
    site.page("/", links("/a"))
    site.page("/a", links("/b"))
    site.page("/b", "\n\n" + links("/gone"))
    await show(tab, site.url(), at="view=site")
    await expect(row(tab, "/a").locator(".size")).to_have_text("1 error below")
    await row(tab, "/a").locator(".twisty").click()
    await row(tab, "/b").click()
    await expect(panel(tab)).to_contain_text(f"2 clicks from the start page, through {site.url('/a')}")
    await expect(panel(tab).locator(".places")).to_contain_text("line 3")


async def test_a_page_has_its_findings_lines_and_its_links_both_ways(tab, workspace):
    workspace.write(MANUAL)
    await show(tab, "out", at="view=site&page=out/guide/start.html")
    await expect(panel(tab).locator(".position")).to_have_text(["line 1:30", "line 2:10", "line 3:10"])
    await panel(tab).get_by_text("Links to").click()
    await panel(tab).get_by_text("Linked from").click()
    await expect(panel(tab).locator(".rows a")).to_have_text(["out/guide/deep/end.html", "out/index.html"])


async def test_a_finding_sits_on_the_alias_that_has_it(tab, workspace):
    workspace.write({"out/index.html": links("main.html", "print.html"), "out/main.html": "<p>Main"})
    workspace.write({"out/print.html": '<link rel="canonical" href="main.html">' + links("gone")})
    for tree in ("folders", "clicks"):
        await show(tab, "out", at=f"view=site&tree={tree}&page=out/print.html")
        await expect(row(tab, "print.html").locator(".badge")).to_have_text(["1 error"])
        await expect(row(tab, "main.html").locator(".badge")).to_have_count(0)
    await panel(tab).get_by_role("link", name="out/main.html").click()
    await expect(panel(tab)).to_contain_text("No findings on this page")


async def test_a_page_is_found_by_an_alias(tab, site):
    site.page("/", links("/former"))
    site.redirect("/former", "/present")
    site.page("/present", links("/gone"))
    await show(tab, site.url(), at="q=former")
    await expect(tab.locator("#findings .places")).to_contain_text(site.url("/present"))
    await view(tab, "Site").click()
    await expect(row(tab, site.url("/present"))).to_contain_text(f"also at {site.url('/former')}")


async def test_a_finding_is_old_on_the_pages_that_had_it(tab, workspace):
    workspace.write({"out/index.html": links("gone")})
    baseline = await save_baseline("out")
    workspace.write({"out/added.html": "<p>Added" + links("gone")})
    await show(tab, "out", baseline=baseline, at="view=site&page=out/index.html")
    await expect(row(tab, "added.html").locator(".badge")).to_have_text(["1 error"])
    await expect(row(tab, "index.html").locator(".badge")).to_have_text(["1 old"])
    await expect(panel(tab).locator(".places .badge")).to_have_text(["old"])


async def test_a_page_past_a_findings_first_thousand_places_is_not_clean(tab, workspace):
    workspace.write({"out/index.html": links(*["gone"] * 1001), "out/last.html": links("gone")})
    await show(tab, "out", at="view=site&page=out/last.html")
    await expect(row(tab, "last.html").locator(".badge")).to_have_text(["1 error"])
    await expect(panel(tab).locator(".places")).to_contain_text("line not listed")
    await view(tab, "Findings").click()
    await expect(tab.locator("#findings summary .size")).to_have_text("1,002 links")
    await search(tab, "last.html")
    await expect(tab.locator("#findings .places code")).to_have_text(["out/last.html"])


async def test_style_sheets_with_findings_and_orphans_have_their_place(tab, workspace):
    workspace.write({"out/index.html": '<link rel="stylesheet" href="a.css">', "out/lone.html": "<p>Lone"})
    workspace.write({"out/a.css": "p { background: url(gone.png) }"})
    await show(tab, "out", at="view=site")
    await expect(row(tab, "a.css").locator(".badge")).to_have_text(["1 error"])
    await expect(row(tab, "lone.html")).to_contain_text("orphan")
    await tab.get_by_label("By links").check()
    await tab.get_by_text("Menus, style sheets and other files (1)").click()
    await tab.get_by_text("Orphan pages, which no links lead to (1)").click()
    await expect(labels(tab)).to_have_text(["out/index.html", "lone.html", "a.css"])
