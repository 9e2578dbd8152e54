"""Running a page's scripts in Chromium. The browser has no network: our transport answers all its requests."""

import asyncio
import html
import os
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from linkcheck.fetch.redirects import follow
from linkcheck.fetch.transport import Answer, BodyLimit, Transport
from linkcheck.fetch.web import is_redirect, location_of
from linkcheck.model import urls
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
_NEEDLESS = {"image", "media", "font", "ping", "eventsource"}  # They make no links. The crawl checks them anyway.
_MAX_CACHED_BYTES = 64 * 2**20
_FRAMING_HEADERS = {"content-encoding", "content-length", "transfer-encoding", "set-cookie"}
_LINKS_AND_ANCHORS = """() => [...document.querySelectorAll("[href], [src], [id]")]
    .map((each) => each.getAttribute("href") ?? each.getAttribute("src") ?? each.id).join()"""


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
                    body = (await visit.settled_markup(page)).encode(errors="replace")
                    for cookie in await context.cookies():  # Those that its scripts set.
                        self._network.transport.note_a_cookie(download.job, cookie["name"], cookie["value"])
            except TimeoutError:
                return Failure(Reason.TIMEOUT, f"Its scripts were still running after {timeout:g} s.", status)
            except (playwright.Error, UnreadableError) as error:
                return Failure(
                    Reason.UNREADABLE, f"The browser could not show it: {str(error).splitlines()[0]}", status
                )
            finally:
                await context.close()
        if len(body) > MAX_PAGE_BYTES:
            return Failure(Reason.UNREADABLE, f"Its scripts made it larger than {MAX_PAGE_BYTES >> 20} MiB.", status)
        return download._replace(body=body, charset="utf-8")


class _Visit:
    """One page in the browser."""

    def __init__(self, download: Download, network: "_Network") -> None:
        self._url, self._network = download.job.url, network
        self._markup: str | None = download.format.decode(download.body, download.charset).text
        self._forward: str | None = None
        self._requests = 0  # Each counts twice: when it starts and when it ends.
        self._slot = asyncio.Lock()  # The page's job holds one of its host's slots, which its requests share.

    async def open(self, context: playwright.BrowserContext) -> playwright.Page:
        await context.route("**/*", self._answer)
        return await context.new_page()

    async def settled_markup(self, page: playwright.Page) -> str:
        """Wait until neither requests nor links have changed for a while."""
        await page.goto(self._url, wait_until="commit", timeout=0)
        before = None
        while (now := (await page.evaluate(_LINKS_AND_ANCHORS), self._requests)) != before or self._slot.locked():
            before = now
            await asyncio.sleep(_QUIET_SECONDS)
        markup = await page.content()
        if self._forward and "http-equiv" not in markup:
            markup += f'<meta http-equiv="refresh" content="0; url={html.escape(self._forward)}">'
        return markup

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


async def _fulfil(route: playwright.Route, answer: Answer) -> None:
    headers = {name: value for name, value in answer.head.headers.items() if name.lower() not in _FRAMING_HEADERS}
    await route.fulfill(status=answer.head.status, headers=headers, body=answer.body)
