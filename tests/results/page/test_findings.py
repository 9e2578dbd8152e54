import pytest
from playwright.async_api import expect

from linkcheck.model.report import History
from linkcheck.results.entries import entries_of
from linkcheck.results.formats import render_report
from tests.loopback import links
from tests.results.page.reports import (
    IN_A_BROWSER,
    MANUAL,
    entries,
    open_html,
    run,
    save_baseline,
    search,
    show,
    subjects,
    view,
)

pytestmark = IN_A_BROWSER


@pytest.fixture
def manual(workspace):
    workspace.write(MANUAL)


async def message_of_the_missing_folder():
    report, _ = await run("out")
    return next(entry.message for entry in entries_of(report) if entry.subject == "out/old/")


async def test_it_opens_on_the_causes_gravest_and_then_largest_first(tab, manual):
    await show(tab, "out")
    await expect(subjects(tab)).to_have_text(["out/old/", "out/absent.html", "out/about.html#instal", "file:///notes"])
    await expect(entries(tab).first).to_contain_text(await message_of_the_missing_folder())
    await expect(entries(tab).locator(".size")).to_have_text(["4 links", "2 links", "1 link", "1 link"])
    await subjects(tab).first.click()
    await expect(tab.locator(".member .subject")).to_have_text(["out/old/a", "out/old/b", "out/old/c"])


async def test_they_can_be_grouped_by_the_file_to_edit(tab, manual):
    await show(tab, "out")
    await tab.get_by_label("By file to edit").check()
    files = ["out/guide/start.html", "out/faq.html", "out/guide/deep/end.html", "out/index.html"]
    assert (await subjects(tab).all_text_contents())[:2] == files[:2]
    await expect(subjects(tab)).to_have_count(len(files))
    await tab.locator("summary", has_text="faq.html").click()
    await expect(tab.locator(".places .href")).to_have_text(["old/a", "absent.html", "file:///notes"])


async def test_the_file_to_edit_is_the_source_and_a_templates_line_is_one_edit(tab, workspace):
    menu = '<a href="/no/such/place">Prices</a>'
    workspace.write({f"out/{name}.html": f"<p>{name}</p>{menu}" for name in ("index", "a", "b")})
    workspace.write({"src/_layouts/default.html": f"<p>{{{{ content }}}}</p>\n{menu}"})
    await show(tab, "out", sources="src", at="by=file")
    await expect(subjects(tab)).to_have_text(["src/_layouts/default.html"])
    await expect(tab.locator(".places > li")).to_contain_text(["On 3 pages"])


async def test_they_can_be_filtered_by_severity_and_reason(tab, manual):
    await show(tab, "out")
    await tab.get_by_label("5 errors").uncheck()
    await expect(subjects(tab)).to_have_text(["file:///notes"])
    await tab.get_by_label("Reason").select_option("missing-fragment")
    await tab.get_by_role("button", name="Clear the search and filters").click()
    await expect(entries(tab)).to_have_count(4)
    await tab.get_by_label("Reason").select_option("missing-fragment")
    await expect(subjects(tab)).to_have_text(["out/about.html#instal"])


async def test_a_search_for_a_file_shows_only_its_places(tab, manual):
    await show(tab, "out")
    await search(tab, "FAQ.html")
    await expect(tab.locator(".places .line code")).to_have_text(
        ["out/faq.html:2:10", "out/faq.html:1:34", "out/faq.html:3:10"]
    )
    await expect(entries(tab).locator("summary .size")).to_have_text(["1 of 2 links", "1 of 4 links", "1 link"])
    await search(tab, "faq absent")
    await expect(subjects(tab)).to_have_text(["out/absent.html"])


async def test_a_place_has_its_links_text_and_what_to_write(tab, manual):
    await show(tab, "out")
    await search(tab, "set up")
    await expect(tab.locator(".places q")).to_have_text("How to set up")
    await expect(tab.locator(".suggestion")).to_have_text("../../about.html#install")
    await expect(tab.locator(".suggestion mark")).to_have_text("install")
    await expect(tab.locator(".href mark")).to_have_text("instal")


async def test_a_finding_says_since_when_it_has_failed(tab, workspace):
    workspace.write({"out/index.html": links("gone")})
    report, site_map = await run("out")
    report.findings[0] = report.findings[0].model_copy(update={"history": History(since="2026-12-01", runs=3)})
    for at in ("by=cause", "by=file", "view=site&page=out/index.html"):
        await open_html(tab, render_report("html", report, site_map), at)
        await expect(tab.get_by_text("Failing since 2026-12-01")).to_be_visible()


async def test_addresses_in_other_scripts_are_readable_and_found_in_either_spelling(tab, site):
    site.page("/", links("/статья", "/other", "http://пример.рф/", "http://xn--pple-43d.com/"))
    await show(tab, site.url())
    for query in ("СТАТЬЯ", "%D1%81%D1%82%D0"):
        await search(tab, query)
        await expect(subjects(tab)).to_have_text([site.url("/статья")])
    await search(tab, "")
    await view(tab, "Not checked").click()
    # The second has one Cyrillic letter, and would pass for another name.
    await expect(tab.locator("#skipped .places > li > code")).to_have_text(
        ["http://пример.рф/", "http://xn--pple-43d.com/"]
    )


async def test_old_findings_come_last_and_fixed_ones_are_listed(tab, workspace):
    workspace.write({"out/index.html": links("lasting", "lasting", "mended")})
    baseline = await save_baseline("out")
    workspace.write({"out/index.html": links("lasting", "lasting", "recent")})
    await show(tab, "out", baseline=baseline)
    await expect(subjects(tab)).to_have_text(["out/recent", "out/lasting"])
    await expect(entries(tab).locator("summary .badge")).to_have_text(["error", "old"])
    await view(tab, "Fixed").click()
    await expect(tab.locator("#fixed code")).to_have_text(["out/mended"])


async def test_text_from_a_page_stays_text_and_secrets_stay_hidden(tab, site):
    markup = "&lt;/script&gt;&lt;!--&lt;img src=x&gt;$data"
    site.page(
        "/", f'<title>{markup} s3cret-value</title><a href="http://[{markup}">{markup}</a>' + links("/s3cret-value")
    )
    await show(tab, site.url(), header=["X-Key: s3cret-value"], at="by=file")
    await expect(tab.locator("#findings summary")).to_contain_text("</script><!--<img src=x>$data ***")
    await expect(tab.locator(".places q", has_text="img")).to_have_text("</script><!--<img src=x>$data")
    await expect(tab.locator("img")).to_have_count(0)
    assert "s3cret" not in await tab.content()


async def test_links_past_a_findings_first_thousand_are_counted_in_their_files(tab, workspace):
    amounts = {"a": 900, "b": 400, "c": 297, "d": 1}
    workspace.write({f"out/{name}.html": links(*["gone"] * amount) for name, amount in amounts.items()})
    await show(tab, "out", at="by=file")
    await expect(tab.locator("summary .links")).to_have_text(["900 links", "400 links", "297 links", "1 link"])
    await tab.get_by_label("By cause").check()
    await search(tab, "c.html")
    await expect(tab.locator("#findings summary .size")).to_have_text("297 of 1,598 links")
    await expect(tab.locator(".places")).to_contain_text("297 links, lines not listed")


async def test_a_search_finds_what_an_entry_shows(tab, manual, workspace):
    workspace.write({"out/tr.html": '<a href="lost">İstanbul &imath;rmağ&imath; Straße οδός</a>'})
    await show(tab, "out")
    for query, subject in [
        ("end.html:2:10", "out/about.html#instal"),
        ("end.html:", "out/about.html#instal"),
        ("about.html#install", "out/about.html#instal"),
        (await message_of_the_missing_folder(), "out/old/"),
        ("istanbul IRMAĞI strasse ΟΔΟΣ", "out/lost"),
        ("questions notes", "file:///notes"),
    ]:
        await search(tab, query)
        await expect(subjects(tab)).to_have_text([subject])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.html", links("b.html?x=1&amp;y=2#instal")),
        ("index.html", "<a href='b.html?x=&#39;1&#38;y#instal'>b</a>"),
        ("index.md", r"[b](b\(1\).md#instal)"),
    ],
)
async def test_the_escapes_that_a_file_needs_are_not_marked_as_a_change(tab, workspace, name, text):
    workspace.write({f"out/{name}": text, "out/b.html": "<p id=install>", "out/b(1).md": "# Install"})
    await show(tab, "out")
    await expect(tab.locator("mark")).to_have_text(["instal", "install"])
