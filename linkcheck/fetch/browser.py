"""Running a page's scripts in Chromium. The browser has no network: our transport answers all its requests."""

import asyncio
import html
import os
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import unquote

import webencodings

from linkcheck.fetch.redirects import follow
from linkcheck.fetch.transport import Answer, BodyLimit, Transport
from linkcheck.fetch.web import is_redirect, location_of
from linkcheck.model import queries, urls
from linkcheck.model.errors import UnreadableError, UsageError
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.outcomes import Failure, Job, Want
from linkcheck.model.reasons import Reason
from linkcheck.options.settings import Settings
from linkcheck.parsing.reader import Download
from linkcheck.publishers.filters import Filters

try:
    from playwright import async_api as playwright
except ImportError:
    raise UsageError("--render needs Playwright. In linkcheck's checkout, run: pip install '.[render]'") from None

_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",  # Whatever is not routed to us goes nowhere.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--no-proxy-server",
    "--disable-quic",
]
_SANDBOX_FAILED = re.compile("sandboxing failed|No usable sandbox|SUID sandbox|Failed to move to new namespace")
_SANDBOX_ADVICE = "Allow user namespaces, install chromium-sandbox or google-chrome, or run as root in a container."
_PAGES_AT_ONCE = 4
_QUIET_SECONDS = 0.5
_PAUSES_FOR_AN_ANCHOR = 16
_NEEDLESS = {"image", "media", "font", "ping", "eventsource"}  # They make no links. The crawl checks them anyway.
_MAX_CACHED_BYTES = 64 * 2**20
_FRAMING_HEADERS = {"content-encoding", "content-length", "transfer-encoding", "set-cookie"}
_MAY_MAKE_LINKS = {"Script", "Fetch", "XHR", "Stylesheet"}
# The pause is in the page's own time, so that on a busy machine all that was due before its end has run.
_LINKS_AFTER_A_PAUSE = """async (milliseconds) => {
    await new Promise((done) => setTimeout(done, milliseconds));
    await new Promise((done) => { requestAnimationFrame(done); setTimeout(done, milliseconds); });
    await new Promise((done) => requestIdleCallback(done, { timeout: Math.max(milliseconds, 1) }));
    return document.readyState + [...document.querySelectorAll("[href], [src], [id]")]
        .map((each) => each.getAttribute("href") ?? each.getAttribute("src") ?? each.id).join();
}"""
_HAS_ANCHORS = "(names) => names.every((each) => document.getElementById(each) ?? document.getElementsByName(each)[0])"


@asynccontextmanager
async def launch(settings: Settings, filters: Filters, transport: Transport) -> AsyncIterator["Browser"]:
    found = filter(None, map(shutil.which, [settings.browser] if settings.browser else _BROWSER_NAMES))
    if not (paths := list(found)):
        missing = settings.browser or "chromium"
        raise UsageError(f"--render found no {missing}. Run 'apt-get install chromium', or name one with --browser.")
    async with playwright.async_playwright() as driver:
        chromium = await _first_that_starts(driver, paths)
        try:
            yield Browser(chromium, settings, _Network(settings, filters, transport))
        finally:
            with suppress(Exception):  # Ctrl-C reaches Playwright's driver too, which may be gone by now.
                await chromium.close()


async def _first_that_starts(driver: playwright.Playwright, paths: list[str]) -> playwright.Browser:
    """Ubuntu lets only some browsers make a sandbox: on GitHub's runners google-chrome, and not chromium."""
    sandboxed = os.geteuid() != 0  # Chromium refuses to start its sandbox for root.
    complaints = []
    for path in paths:
        try:
            return await driver.chromium.launch(
                executable_path=path, args=_FLAGS, handle_sigint=False, chromium_sandbox=sandboxed
            )
        except playwright.Error as error:
            if sandboxed and _SANDBOX_FAILED.search(error.message):
                complaints.append(f"the sandbox of {path}. {_SANDBOX_ADVICE}")
            else:
                complaints.append(f"{path}: {error.message.splitlines()[0]}")
    raise UsageError(f"--render could not start {complaints[0]}")


class Browser:
    def __init__(self, chromium: playwright.Browser, settings: Settings, network: "_Network") -> None:
        self._chromium, self._settings, self._network = chromium, settings, network
        self._turns = asyncio.Semaphore(_PAGES_AT_ONCE)

    async def render(self, download: Download) -> Download | Failure:
        status, timeout = download.reply.status, self._settings.timeout
        async with self._turns:
            context = await self._chromium.new_context(user_agent=self._settings.user_agent, service_workers="block")
            try:
                visit = _Visit(download, self._network)
                page = await visit.open(context)
                async with asyncio.timeout(timeout):
                    await visit.settle(page)
                async with asyncio.timeout(timeout + _PAUSES_FOR_AN_ANCHOR * _QUIET_SECONDS):
                    await _wait_for_anchors(page, download.job.awaited)
                    markup = await visit.markup(page)
                    for cookie in await context.cookies():  # Those that its scripts set.
                        self._network.transport.note_a_cookie(download.job, cookie["name"], cookie["value"])
            except TimeoutError:  # This machine may only have been busy.
                return Failure(
                    Reason.TIMEOUT, f"Its scripts were still running after {timeout:g} s.", status, temporary=True
                )
            except (playwright.Error, UnreadableError) as error:
                return Failure(
                    Reason.UNREADABLE, f"The browser could not show it: {str(error).splitlines()[0]}", status
                )
            finally:
                await context.close()
        # It goes back into its own encoding, in which a browser sends the queries of its links.
        charset = download.format.read(download.body, download.charset).encoding or "utf-8"
        body = webencodings.encode(markup, charset, errors="xmlcharrefreplace")
        if len(body) > MAX_PAGE_BYTES:
            return Failure(Reason.UNREADABLE, f"Its scripts made it larger than {MAX_PAGE_BYTES >> 20} MiB.", status)
        reply = download.reply._replace(failure=download.reply.failure or visit.missing_data())
        return Download(download.job, reply, body, charset, is_rendered=True)


async def _wait_for_anchors(page: playwright.Page, anchors: tuple[str, ...]) -> None:
    for _ in range(_PAUSES_FOR_AN_ANCHOR):
        if not anchors or await page.evaluate(_HAS_ANCHORS, list(map(unquote, anchors))):
            return
        await page.evaluate(_LINKS_AFTER_A_PAUSE, 1000 * _QUIET_SECONDS)


class _Visit:
    """One page in the browser."""

    def __init__(self, download: Download, network: "_Network") -> None:
        self._url, self._network = download.job.url, network
        self._markup: str | None = download.format.decode(download.body, download.charset).text
        self._forward: str | None = None
        self._requests = 0  # Each counts twice: when it starts and when it ends.
        self._unanswered: set[str] = set()  # By the page's own account, which comes before the request reaches us.
        self._own_data: dict[str, int] = {}  # The status of each request for what the page's URL names.
        self._slot = asyncio.Lock()  # The page's job holds one of its host's slots, which its requests share.

    async def open(self, context: playwright.BrowserContext) -> playwright.Page:
        await context.route("**/*", self._answer)
        page = await context.new_page()
        events = await context.new_cdp_session(page)
        events.on("Network.requestWillBeSent", self._expect)
        for name in ("Network.responseReceived", "Network.loadingFailed"):
            events.on(name, lambda event: self._unanswered.discard(event["requestId"]))
        await events.send("Network.enable")
        return page

    async def settle(self, page: playwright.Page) -> None:
        """Wait until neither requests nor links have changed for a while."""
        await page.goto(self._url, wait_until="commit", timeout=0)
        before, now = None, (await page.evaluate(_LINKS_AFTER_A_PAUSE, 0), self._requests)
        while now != before:
            was_waiting = bool(self._unanswered) or self._slot.locked()
            before = None if was_waiting else now
            now = await page.evaluate(_LINKS_AFTER_A_PAUSE, 1000 * _QUIET_SECONDS), self._requests

    def missing_data(self) -> str:
        """Return a sentence if the view has asked for its own data, and there was none."""
        if not self._own_data or not set(self._own_data.values()) <= {404, 410}:
            return ""
        url, status = min(self._own_data.items())
        return f"The page loads, but its data does not: {url} answers {status}."

    async def markup(self, page: playwright.Page) -> str:
        markup = await page.content()
        if self._forward and "http-equiv" not in markup:
            markup += f'<meta http-equiv="refresh" content="0; url={html.escape(self._forward)}">'
        return markup

    def _expect(self, event: dict[str, Any]) -> None:
        # A worker's script has no loader, and its answer is told only to the worker.
        if event.get("type") in _MAY_MAKE_LINKS and event.get("loaderId"):
            self._unanswered.add(event["requestId"])
            self._requests += 1

    async def _answer(self, route: playwright.Route) -> None:
        request = route.request
        with suppress(playwright.Error):  # The page may have been closed meanwhile.
            if request.is_navigation_request():
                await self._navigate(route)
            elif request.method != "GET" or request.resource_type in _NEEDLESS or not urls.is_web(request.url):
                await route.abort()
            else:
                self._requests += 1
                async with self._slot:
                    answer = await self._network.get(request, urls.origin(self._url))
                    if answer and _asks_for_the_data_of(self._url, request):
                        self._own_data[request.url] = answer.head.status
                    await (_fulfil(route, answer) if answer else route.abort())
                self._requests += 1

    async def _navigate(self, route: playwright.Route) -> None:
        if self._markup is not None:
            markup, self._markup = self._markup, None
            await route.fulfill(body=markup.encode(), content_type="text/html; charset=utf-8")
            return
        # A script that leaves the page has made a link. Frames are links already. 204 keeps the page in place.
        with suppress(playwright.Error):
            if route.request.frame.parent_frame is None and route.request.url != self._url:
                self._forward = self._forward or route.request.url
        await route.fulfill(status=204)


class _Network:
    """The requests of pages' scripts, under the run's rules at every hop."""

    def __init__(self, settings: Settings, filters: Filters, transport: Transport) -> None:
        self._settings, self.transport = settings, transport
        self._filters = filters
        self._cache: dict[str, Answer] = {}  # Every page of an application loads the same scripts.
        self._cached_bytes = 0

    async def get(self, request: playwright.Request, site: str) -> Answer | None:
        async def ask(hops: list[str]) -> dict[str, Answer | None]:
            return {url: await self._get_one(url, request, site) for url in hops}

        def next_hop(url: str, answer: Answer | None) -> str | None:
            return location_of(url, answer.head) if answer and is_redirect(answer.head) else None

        _, answer = (await follow([request.url], ask, next_hop))[request.url]
        return None if answer is None or is_redirect(answer.head) else answer

    async def _get_one(self, url: str, request: playwright.Request, site: str) -> Answer | None:
        if not urls.is_web(url) or self._filters.exclude(url):
            return None
        if not (own := urls.origin(url) == site) and not self._settings.external:
            return None
        job, headers = Job(urls.without_fragment(url), Want.TEXT, own), {"Accept": request.headers.get("accept", "*/*")}
        answer = self._cache.get(url) or await self.transport.request(job, lambda _: BodyLimit(MAX_PAGE_BYTES), headers)
        if not isinstance(answer, Answer):
            return None
        self._keep(url, answer, request.resource_type)
        return answer

    def _keep(self, url: str, answer: Answer, resource_type: str) -> None:
        static = resource_type in ("script", "stylesheet") and answer.head.status == 200
        if static and url not in self._cache and self._cached_bytes + len(answer.body) <= _MAX_CACHED_BYTES:
            self._cache[url] = answer
            self._cached_bytes += len(answer.body)


def _asks_for_the_data_of(page: str, request: playwright.Request) -> bool:
    """The view /shop/9 asks for /api/items/9 or /api/item?id=9. A framework also fetches other views ahead."""
    if request.resource_type not in ("fetch", "xhr") or any("prefetch" in each for each in request.headers):
        return False
    values = {each.partition("=")[2] for each in queries.parameters_of(request.url)}
    named = {each.partition("=")[2] for each in queries.naming_parameters_of(page)} or {_last_name(page)}
    return bool((named - {""}) & {_last_name(request.url), *values})


def _last_name(url: str) -> str:
    return re.sub(r"\.(?:json|md|html)$", "", urls.split(url).path.rstrip("/").rpartition("/")[2])


async def _fulfil(route: playwright.Route, answer: Answer) -> None:
    headers = {name: value for name, value in answer.head.headers.items() if name.lower() not in _FRAMING_HEADERS}
    await route.fulfill(status=answer.head.status, headers=headers, body=answer.body)
