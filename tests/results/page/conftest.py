import pytest_asyncio
from playwright.async_api import async_playwright

from tests.helpers import CHROMIUM


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as driver:
        arguments = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        launched = await driver.chromium.launch(executable_path=CHROMIUM, args=arguments)
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="module")
async def tab(browser):
    """Whatever a test does in it, the report must request nothing and log no error."""
    context = await browser.new_context(viewport={"width": 1200, "height": 800})
    context.set_default_timeout(10_000)
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: errors.append(message.text))
    yield await context.new_page()
    await context.close()
    assert [url for url in requests if not url.partition("#")[0].endswith("/report.html")] == []
    assert errors == []
