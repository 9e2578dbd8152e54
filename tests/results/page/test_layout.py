import pytest
from playwright.async_api import expect

from tests.helpers import ROOT
from tests.loopback import links
from tests.results.page.reports import IN_A_BROWSER, MANUAL, PHONE, save_baseline, show, subjects

pytestmark = IN_A_BROWSER
AXE = ROOT / "tests/results/node_modules/axe-core/axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed. `make test` installs it")
VIEWS = [
    "open=out/old/a",
    "q=instal",
    "by=file&open=out/faq.html",
    "q=nothing+like+this",
    "view=site&page=out/faq.html",
    "view=site&tree=clicks",
    "view=fixed",
    "view=skipped",
]


@pytest.fixture
def awkward(workspace):
    title, long_name = "עברית " * 60, "x" * 200
    page = f'<title>{title}</title><a href="/{long_name}/{long_name}?{long_name * 9}">{long_name}</a>'
    workspace.write(MANUAL | {f"out/{long_name}.html": page + links(f"mailto:{long_name}@b.example", "/mended")})


async def show_every_kind_of_row(tab, workspace):
    baseline = await save_baseline("out")
    workspace.write({"out/mended": "", "out/added.html": links("new", "file:///new")})
    await show(tab, "out", baseline=baseline, depth=1)


async def visit(tab, at):
    await tab.goto(f"{tab.url.partition('#')[0]}#{at}")


async def faults(tab):
    if not await tab.evaluate("'axe' in window"):
        await tab.evaluate(AXE.read_text(encoding="utf-8"))
    found = await tab.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    return [(each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in found]


@needs_axe
@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_axe_finds_no_fault(tab, workspace, awkward, theme):
    await tab.emulate_media(color_scheme=theme)
    await show_every_kind_of_row(tab, workspace)
    for at in VIEWS:
        await visit(tab, at)
        assert await faults(tab) == [], at
    await show(tab, "out", max_pages=4, severity={"not-found": "notice"})
    assert await faults(tab) == []
    await show(tab, "out/about.html")
    assert await faults(tab) == []


@needs_axe
@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_axe_finds_no_fault_in_fixes_redirects_and_notes(tab, workspace, theme):
    workspace.commit({"mkdocs.yml": "site_name: x", "docs/index.md": "[a](cups.md)", "docs/cups.md": "# Cups"})
    workspace.git("mv", "docs/cups.md", "docs/mugs.md")
    await tab.emulate_media(color_scheme=theme)
    await show(tab, ".", since="HEAD")
    await tab.locator("#notes summary").click()
    await expect(tab.locator(".paste, .certain")).to_have_count(2)
    assert await faults(tab) == []


async def test_it_follows_the_systems_theme(tab, workspace):
    workspace.write(MANUAL)
    await show(tab, "out")
    background = "getComputedStyle(document.body).backgroundColor"
    light = await tab.evaluate(background)
    await tab.emulate_media(color_scheme="dark")
    assert await tab.evaluate(background) != light


@pytest.mark.parametrize("viewport", [PHONE, {"width": 900, "height": 700}])
async def test_nothing_overflows_however_long_it_is(tab, workspace, awkward, viewport):
    overflowing = """[...document.querySelectorAll("body *")]
        .filter((each) => !each.closest(".tree .title") && each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.outerHTML.slice(0, 200))"""
    await tab.set_viewport_size(viewport)
    await show_every_kind_of_row(tab, workspace)
    for at in [*VIEWS, "q=xxx", "q=xxx&by=file", "view=site&q=xxx", f"view=site&page=out/{'x' * 200}.html"]:
        await visit(tab, at)
        assert await tab.evaluate(overflowing) == [], at


async def test_right_to_left_text_keeps_the_order_of_a_row(tab, workspace):
    workspace.write({"out/index.html": '<meta charset="utf-8"><a href="ספר/פרק">\u202eערב</a>'})
    await show(tab, "out")
    folder, name = [await each.bounding_box() for each in await subjects(tab).locator("bdi").all()]
    assert folder["x"] < name["x"]
    await expect(tab.locator(".places q")).to_have_text("\\u202eערב")
