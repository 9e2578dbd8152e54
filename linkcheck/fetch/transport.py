"""One request, with no redirect followed and no retry. Network failures come back as values."""

import asyncio
import ssl
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from time import monotonic
from typing import NamedTuple
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from multidict import CIMultiDictProxy
from yarl import URL

from linkcheck.fetch import compression
from linkcheck.fetch.access import Access, is_private, is_this_machine
from linkcheck.fetch.connector import Connector
from linkcheck.fetch.descriptors import spare_descriptors
from linkcheck.fetch.dns import SystemResolver, look_up
from linkcheck.fetch.failures import failure_from
from linkcheck.fetch.jar import Jar
from linkcheck.model import urls
from linkcheck.model.credentials import names_a_secret
from linkcheck.model.outcomes import Failure, Job
from linkcheck.model.reasons import Reason, Skip
from linkcheck.options.settings import OTHER_PER_HOST, Settings

PEEK_BYTES = 64 * 1024
_PEEK_SECONDS = 0.5
_IDLE_SECONDS = 1.5  # Less than servers commonly allow, so that we are the ones to hang up.
_MAX_HEADER_BYTES = 64 * 1024  # With their number, this bounds the memory that one answer's head can take.
_MAX_HEADERS = 400
_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": compression.ACCEPTED,
    "Accept-Language": "en, *;q=0.5",
}
_NOT_ON_THE_RUNNER = (
    "Nothing listens there, in this container or on its host. "
    "A server that runs outside the container must listen on 0.0.0.0, not on 127.0.0.1."
)


class Head(NamedTuple):
    status: int
    headers: CIMultiDictProxy[str]
    media_type: str | None
    charset: str | None
    wait: float = 0  # The seconds that it took to come.


class BodyLimit(NamedTuple):
    """How much of a body to read. A peek takes what comes quickly, and cannot fail the request."""

    limit: int
    peek: bool = False


class Answer(NamedTuple):
    head: Head
    body: bytes


class Transport:
    def __init__(self, settings: Settings, access: Access, gateway: str | None = None) -> None:
        self._settings, self.access, self._gateway = settings, access, gateway
        self._jar = Jar(access.cookies)
        self._sessions: dict[tuple[bool, bool], aiohttp.ClientSession] = {}
        self._proxies: Mapping[str, str] = getproxies_environment()
        self._on_the_runner: set[str] = set()
        self._kept_alive: set[str] = set()
        self._max_kept_alive = spare_descriptors() // 3 // (settings.per_host or OTHER_PER_HOST)

    async def aclose(self) -> None:
        for session in self._sessions.values():
            await session.close()

    async def request(
        self,
        job: Job,
        limit_for: Callable[[Head], BodyLimit],
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Answer | Failure | Skip:
        """It is a GET, or with a body a POST."""
        parts = urls.split(job.url)
        if refusal := self.access.refusal(job.url, parts, own=job.own, of_a_list=job.of_a_list):
            return refusal
        for url, cookie in job.cookies:
            self._jar.take(urls.split(url), cookie)
        rerouted = parts.origin in self._on_the_runner
        answer = await self._attempt(job, parts, limit_for, headers or {}, body, rerouted)
        refused = isinstance(answer, Failure) and answer.reason is Reason.REFUSED
        if refused and not rerouted and job.own and self._gateway and is_this_machine(parts.hostname):
            answer = await self._attempt(job, parts, limit_for, headers or {}, body, rerouted=True)
            if isinstance(answer, Failure) and answer.status is None and answer.reason is not Reason.TLS:
                return Failure(Reason.REFUSED, _NOT_ON_THE_RUNNER)
            self._on_the_runner.add(parts.origin)
        return answer

    async def _attempt(
        self,
        job: Job,
        parts: urls.Parts,
        limit_for: Callable[[Head], BodyLimit],
        extra_headers: Mapping[str, str],
        body: bytes | None,
        rerouted: bool,
    ) -> Answer | Failure | Skip:
        proxy, public_only = self._proxy_for(parts), not self.access.may_be_private(parts)
        url, headers = _as_sent(parts), {**extra_headers, **self.access.headers_for(parts, of_a_list=job.of_a_list)}
        if cookies := self._jar.header_for(parts, headers.get("Cookie", "")):
            headers["Cookie"] = cookies
        if rerouted and self._gateway:
            url, headers = url.with_host(self._gateway), {"Host": parts.host, **headers}
        if not job.own and not self._keeps_alive(parts.origin):
            headers["Connection"] = "close"
        head, started, timeout = None, monotonic(), self._settings.for_host(job.url).timeout
        try:
            async with asyncio.timeout(timeout) as clock:
                if proxy and public_only and await _resolves_to_private(parts.hostname):
                    return Skip.PRIVATE_ADDRESS
                async with self._session(public_only and not proxy, job.fresh).request(
                    "GET" if body is None else "POST",
                    url,
                    data=body,
                    headers=headers,
                    proxy=proxy,
                    ssl=self._tls if parts.scheme == "https" else True,
                    allow_redirects=False,
                    server_hostname=parts.hostname if rerouted and parts.scheme == "https" else None,
                ) as response:
                    head = _head_of(response, monotonic() - started)
                    self._take_cookies(job, parts, head)
                    limit, peek = limit_for(head)
                    if not peek:
                        return await _read_whole(response, head, limit)
                    clock.reschedule(None)
                    return Answer(head, await _peek(response, head, limit))
        except TimeoutError:
            what = "The page did not finish" if head else "No answer"
            message = f"{what} within {timeout:g} s."
            return Failure(Reason.TIMEOUT, message, head.status if head else None, temporary=True)
        except (aiohttp.ClientError, OSError) as error:
            if head:
                return _cut_short(head)
            return failure_from(error, own=job.own, proxied=proxy is not None)

    def note_a_cookie(self, job: Job, name: str, value: str) -> None:
        """Have it hidden from now on. A guest's cookies hold little but a session, and a stranger's are not ours."""
        is_logged_in = self.access.has_credentials_for(urls.split(job.url), of_a_list=job.of_a_list)
        if is_logged_in or (job.own and names_a_secret(name)):
            self._settings.cookies_set.append((name, value))

    def _take_cookies(self, job: Job, parts: urls.Parts, head: Head) -> None:
        for header in head.headers.getall("Set-Cookie", ()):
            if cookie := self._jar.take(parts, header):
                self.note_a_cookie(job, cookie.name, cookie.value)

    def _session(self, public_only: bool, fresh: bool) -> aiohttp.ClientSession:
        """Each rule on addresses has its own pool, so that no connection or DNS answer passes between them."""
        if (public_only, fresh) not in self._sessions:
            connector = Connector(
                limit=0,  # The dispatcher limits requests. Waiting here would count toward the timeout.
                resolver=SystemResolver(public_only=public_only),
                ttl_dns_cache=600,
                force_close=fresh,
                keepalive_timeout=None if fresh else _IDLE_SECONDS,
            )
            self._sessions[public_only, fresh] = aiohttp.ClientSession(
                connector=connector,
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": self._settings.user_agent, **_HEADERS},
                auto_decompress=False,
                middlewares=[_without_silent_retry],
                timeout=aiohttp.ClientTimeout(total=None),
                max_line_size=_MAX_HEADER_BYTES,
                max_field_size=_MAX_HEADER_BYTES,
                max_headers=_MAX_HEADERS,
            )
        return self._sessions[public_only, fresh]

    @cached_property
    def _tls(self) -> ssl.SSLContext | bool:
        if self._settings.insecure:
            return False
        context = ssl.create_default_context()
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # From Python 3.13 on, it refuses chains that browsers trust.
        context.set_alpn_protocols(["http/1.1"])
        return context

    def _proxy_for(self, parts: urls.Parts) -> str | None:
        # aiohttp's own trust_env would also send the passwords in .netrc.
        proxy = self._proxies.get(parts.scheme)
        if not proxy or is_this_machine(parts.hostname) or proxy_bypass_environment(parts.host, self._proxies):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    def _keeps_alive(self, origin: str) -> bool:
        """Idle connections hold descriptors too, so only so many hosts may leave theirs open."""
        if len(self._kept_alive) < self._max_kept_alive:
            self._kept_alive.add(origin)
        return origin in self._kept_alive


async def _without_silent_retry(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp sends a GET again after these two errors, unseen by --retries and --delay, so they are disguised."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError(error) from error


def _as_sent(parts: urls.Parts) -> URL:
    # yarl would rewrite escapes, and drops a "?" with nothing after it unless that is part of the path.
    path = parts.path + "?" if parts.query == "?" else parts.path
    return URL.build(scheme=parts.scheme, authority=parts.host, path=path, query_string=parts.query[1:], encoded=True)


def _head_of(response: aiohttp.ClientResponse, wait: float) -> Head:
    media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return Head(response.status, response.headers, media_type or None, response.charset, wait)


async def _resolves_to_private(hostname: str) -> bool:
    try:
        return any(is_private(address) for _, address in await look_up(hostname))
    except OSError:
        return False  # Behind a proxy, outside names often resolve only there.


async def _read_whole(response: aiohttp.ClientResponse, head: Head, limit: int) -> Answer | Failure:
    chunks, size = [], 0
    while size <= limit and (chunk := await response.content.readany()):
        chunks.append(chunk)
        size += len(chunk)
    body, is_whole = compression.inflate(b"".join(chunks), _encoding(head), limit)
    if max(size, len(body)) > limit:
        return Failure(Reason.UNREADABLE, f"The page is larger than the limit of {limit >> 20} MiB.", head.status)
    return Answer(head, body) if is_whole else _cut_short(head)


async def _peek(response: aiohttp.ClientResponse, head: Head, limit: int) -> bytes:
    seen = b""
    with suppress(aiohttp.ClientError, OSError):
        async with asyncio.timeout(_PEEK_SECONDS):
            while len(seen) < limit and (chunk := await response.content.read(limit - len(seen))):
                seen += chunk
    return compression.inflate(seen, _encoding(head), limit)[0]


def _encoding(head: Head) -> str:
    return head.headers.get("Content-Encoding", "").strip().lower()


def _cut_short(head: Head) -> Failure:
    return Failure(Reason.UNREADABLE, "The body was cut short, or cannot be decoded.", head.status, temporary=True)
