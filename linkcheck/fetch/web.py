"""One hop on the web: request it, read as much as the job needs, and say what the answer means."""

import re
import time
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Protocol
from urllib.parse import quote

from linkcheck import logins, urls
from linkcheck.documents.parsing import kind_of_file, kind_of_media
from linkcheck.fetch.challenges import headers_challenge, page_challenges
from linkcheck.fetch.reader import Download, needs_body
from linkcheck.fetch.transport import GLANCE_BYTES, Answer, Appetite, Head, Transport
from linkcheck.model import MAX_PAGE_BYTES, MAX_SITEMAP_BYTES, Failure, Job, Kind, Outcome, Reply, Want
from linkcheck.reasons import Reason

_REDIRECTS = {301, 302, 303, 307, 308}
_LOGIN_PAGE_BYTES = 2**20
_ROBOTS_BYTES = 512 * 1024  # RFC 9309 asks that at least 500 KiB be read.


class Renderer(Protocol):
    async def render(self, download: Download) -> Download | Failure: ...


class WebFetcher:
    def __init__(self, transport: Transport, renderer: Renderer | None = None) -> None:
        self._transport, self._renderer = transport, renderer

    async def fetch(self, job: Job) -> Outcome | Download:
        answer = await self._transport.get(job, partial(_appetite, job))
        if not isinstance(answer, Answer):
            return answer
        head, body = answer
        reply = Reply(head.status, _kind(job, head), retry_after=_retry_after(head))
        # The own site's pages may well be about challenges, so only its headers count.
        if headers_challenge(head.headers) or (not job.own and page_challenges(body[:GLANCE_BYTES])):
            return reply._replace(challenged=True)
        if is_redirect(head):
            return _redirect(job, head)
        if logins.address_says_login(job.url) and logins.has_password_field(body):
            reply = reply._replace(login=True)
        if not reply.succeeded or not needs_body(job, reply.kind):
            return reply
        if job.want is Want.TEXT:
            return reply._replace(text=body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
        if head.media_type is None and job.want <= Want.LINKS and body.count(b"\0", 0, 1024):
            return reply._replace(kind=Kind.OTHER)
        download = Download(job, reply, body, head.charset)
        if self._renderer and job.own and reply.kind is Kind.HTML and job.want is not Want.SITEMAP:
            return await self._renderer.render(download)
        return download


def is_redirect(head: Head) -> bool:
    return head.status in _REDIRECTS and "Location" in head.headers


def location_of(url: str, head: Head) -> str | None:
    # Browsers escape the header's bytes as they come, whatever encoding they were meant in.
    raw = head.headers["Location"].encode(errors="surrogateescape")
    return urls.resolve(quote(raw, safe=bytes(range(0x20, 0x7F))), url)


def seconds_to_wait(retry_after: str, now: float) -> float:
    """Read Retry-After as seconds or as a date. Anything else asks for a wait of no stated length."""
    if re.fullmatch(r"\d{1,18}(\.\d+)?", retry_after := retry_after.strip(), re.ASCII):
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now, 0)


def _appetite(job: Job, head: Head) -> Appetite:
    kind = _kind(job, head)
    if 200 <= head.status < 300 and needs_body(job, kind):
        return Appetite(MAX_SITEMAP_BYTES if job.want is Want.SITEMAP else MAX_PAGE_BYTES)
    if kind is Kind.HTML and logins.address_says_login(job.url):
        return Appetite(_LOGIN_PAGE_BYTES, glance=True)
    # A page may turn out to be a challenge, and reading a small body to its end keeps the connection usable.
    length = head.headers.get("Content-Length", "")
    small = re.fullmatch(r"[0-9]{1,9}", length) and int(length) <= GLANCE_BYTES
    return Appetite(GLANCE_BYTES if small or kind is Kind.HTML else 0, glance=True)


def _kind(job: Job, head: Head) -> Kind:
    if head.media_type is not None:
        return kind_of_media(head.media_type)
    name = urls.split(job.url).path.rpartition("/")[2]
    return kind_of_file(name) if "." in name else Kind.HTML


def _retry_after(head: Head) -> float | None:
    asked = head.headers.get("Retry-After") if head.status == 429 or head.status >= 500 else None
    return None if asked is None else seconds_to_wait(asked, time.time())


def _redirect(job: Job, head: Head) -> Reply | Failure:
    if (location := location_of(job.url, head)) is None or location.startswith("file:"):
        message = f"It answers {head.status} with a Location that a browser cannot follow."
        return Failure(Reason.INVALID_URL, message, head.status)
    return Reply(head.status, location=location, cookies=tuple(head.headers.getall("Set-Cookie", ())))
