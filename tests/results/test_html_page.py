from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.helpers import CHROMIUM, needs_browser
from tests.loopback import links

pytestmark = needs_browser
MARKUP = "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;"


@pytest.fixture
def report(workspace, cli):
    workspace.write({f"out/{n}.html": f"<p>{n}" + links(f"lost{n}") for n in range(250)})
    hrefs = links(f"http://[{MARKUP}", "file:///x", "Guide.html", "guide.html", *(f"{n}.html" for n in range(250)))
    workspace.write({"out/index.html": f"<title>{MARKUP}</title>{hrefs}", "out/guide.html": "<p>Guide"})
    cli("out", "--output", "report.html")
    return Path("report.html").resolve().as_uri()


@pytest.fixture
async def page(report):
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"])
        page, requests, errors = await browser.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        await page.goto(report)
        yield page
        await browser.close()
    assert (requests, errors) == ([report], [])


async def test_findings_can_be_searched_and_filtered(page):
    entries = page.locator("#finding-list > details")
    await expect(entries).to_have_count(100)
    await page.get_by_role("button", name="Show more").click()
    await expect(entries).to_have_count(200)
    await page.get_by_label("252 errors").uncheck()
    await expect(entries).to_have_count(1)
    await page.get_by_label("252 errors").check()
    await page.get_by_role("searchbox").fill("guide")
    await expect(entries).to_contain_text(["out/index.html:3:10Guide.html→ guide.html"])
    await page.get_by_role("searchbox").fill("onerror")
    await expect(entries).to_contain_text(["</script><img src=x onerror=alert(1)>"])
    await expect(page.locator("img")).to_have_count(0)


async def test_the_tree_works_from_the_keyboard_and_in_the_dark(page):
    for key in ("Tab", "ArrowRight", "/", *"249", "Tab", "Tab", "ArrowRight"):
        await page.keyboard.press(key)
    await expect(page.locator("#tree")).to_contain_text("not-foundlost249")
    await page.get_by_role("searchbox").fill("")
    await expect(page.locator("#tree > details > summary")).to_contain_text("250 pages with findings below")
    background = "getComputedStyle(document.body).backgroundColor"
    light = await page.evaluate(background)
    await page.emulate_media(color_scheme="dark")
    assert await page.evaluate(background) != light
