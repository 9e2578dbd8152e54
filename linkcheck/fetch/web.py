"""One hop on the web: request it, read as much as the job needs, and say what the answer means."""

import re
import time
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Protocol
from urllib.parse import quote

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_a_pdf, format_of_a_sitemap, format_of_response
from linkcheck.documents.sitemap import is_a_sitemap
from linkcheck.fetch.challenges import headers_challenge, page_challenges
from linkcheck.fetch.services import Service, service_for
from linkcheck.fetch.streams import failure_in
from linkcheck.fetch.transport import PEEK_BYTES, Answer, BodyLimit, Head, Transport
from linkcheck.model import logins, urls
from linkcheck.model.doubts import OUR_SIDE, UNKNOWN_SERVER
from linkcheck.model.limits import MAX_PAGE_BYTES, MAX_SITEMAP_BYTES
from linkcheck.model.outcomes import Failure, Job, Kind, Outcome, Reply, Want
from linkcheck.model.reasons import Reason
from linkcheck.parsing.reader import Download, needs_body, reply_in

_REDIRECTS = {301, 302, 303, 307, 308}
_LOGIN_PAGE_BYTES = 2**20
_IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")
_MAY_BE_A_SITEMAP = re.compile(r"[/+]xml |^text/plain |sitemap[^/]*$")  # A media type, a space and a path.
_NAMES_A_FILE = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|json|xml|txt|pdf|zip|gz|woff2?|mp[34])$")
_ROBOTS_BYTES = 512 * 1024  # RFC 9309 asks that at least 500 KiB be read.
_NOT_LOGGED_IN = (
    "It shows a password field, as a login page does. Give a --header with the cookie of a session that is still "
    "valid. If the cookie is valid, prove it with --logged-in."
)
_LACKS_THE_PROOF = "It lacks the text that --logged-in names, so the login has failed or has expired."


class Renderer(Protocol):
    async def render(self, download: Download) -> Download | Failure: ...


class WebFetcher:
    def __init__(self, transport: Transport, logged_in: str | None = None, renderer: Renderer | None = None) -> None:
        self._transport, self._logged_in, self._renderer = transport, logged_in, renderer

    async def fetch(self, job: Job) -> Outcome | Download:
        service = service_for(job.url) if job.want <= Want.ANCHORS and not job.own else None
        if service and (said := await self._ask_instead(job, *service)):
            return said
        answer = await self._transport.request(job, partial(_body_limit, job))
        if (
            isinstance(answer, Failure)
            and answer.reason is Reason.UNREADABLE
            and format_of_a_pdf(urls.split(job.url).path)
        ):
            return answer._replace(doubts=(OUR_SIDE,))  # The link to it works.
        if not isinstance(answer, Answer):
            return answer
        head, body = answer
        document_format = _format_of(job, head)
        if document_format and not _is_really(document_format, job, head, body):
            document_format = None
        reply = _reply(job, head, document_format)
        # The own site's pages may well be about challenges, so only its headers count.
        if headers_challenge(head.headers) or (not job.own and page_challenges(body[:PEEK_BYTES])):
            return reply._replace(challenged=True)
        if is_redirect(head):
            return _redirect(job, head)
        if logins.address_says_login(job.url) and logins.has_password_field(body):
            reply = reply._replace(login=True)
        if document_format and document_format.is_web_page and job.want <= Want.LINKS:
            reply = self._as_a_browser_shows_it(job, reply, answer, document_format)
        if not reply.succeeded or not needs_body(job, document_format):
            return reply
        if job.want is Want.TEXT:
            return reply._replace(text=body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
        if job.want is Want.BYTES:
            return reply._replace(text=body.decode("latin-1"))
        download = Download(job, reply, body, head.charset)
        is_a_page = job.own and download.format.is_web_page
        page = await self._renderer.render(download) if self._renderer and is_a_page else download
        complaint = self._sign_of_being_logged_out(page) if job.is_a_target and isinstance(page, Download) else None
        return Failure(Reason.BLOCKED, complaint, head.status) if complaint else page

    def _as_a_browser_shows_it(self, job: Job, reply: Reply, answer: Answer, page: Format) -> Reply:
        head, body = answer
        if head.status in _REDIRECTS:  # It has no Location.
            return reply._replace(is_shown=bool(body.strip()))
        if head.status == 404 and len(body) < PEEK_BYTES and not _NAMES_A_FILE.search(urls.split(job.url).path):
            is_a_shell = page.is_a_shell(body, head.charset)
            return reply._replace(is_a_shell=is_a_shell, is_shown=is_a_shell and job.own and self._renderer is not None)
        # How much is read of another host's page depends on other links to it, and a verdict must not.
        return reply._replace(failure=failure_in(body if job.own else body[:PEEK_BYTES])) if reply.succeeded else reply

    async def _ask_instead(self, job: Job, service: Service, question: str) -> Outcome | None:
        """Return None if the service only redirects, so that the link is requested after all."""
        answer = await self._transport.request(
            job._replace(url=question), lambda head: BodyLimit(PEEK_BYTES, peek=True)
        )
        if not isinstance(answer, Answer):
            return answer
        head = answer.head
        if headers_challenge(head.headers):
            return Reply(head.status, challenged=True)
        if head.status in service.is_gone:
            doubts = () if service.is_documented else (UNKNOWN_SERVER,)
            return Failure(Reason.NOT_FOUND, service.message, head.status, doubts=doubts)
        if head.status in service.works:
            return Reply(200)
        return None if is_redirect(head) else _reply(job, head, None)

    def _sign_of_being_logged_out(self, page: Download) -> str | None:
        if self._logged_in:
            text = page.format.decode(page.body, page.charset).text
            return None if logins.shows(self._logged_in, text) else _LACKS_THE_PROOF
        has_a_cookie = page.format.is_web_page and self._transport.access.has_a_cookie_for(page.job.url)
        return _NOT_LOGGED_IN if has_a_cookie and logins.shows_a_password_field(page.body) else None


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


def _reply(job: Job, head: Head, document_format: Format | None) -> Reply:
    reply = reply_in(document_format, head.status)._replace(retry_after=_retry_after(head))
    if job.own and head.media_type == "application/pdf" and job.want is not Want.TEXT:
        return reply._replace(is_pdf=True)
    if not (job.own and document_format and document_format.is_web_page):
        return reply
    return reply._replace(
        robots_tag=_robots_tag(head),
        upgrades_requests="upgrade-insecure-requests" in head.headers.get("Content-Security-Policy", ""),
        wait=head.wait if job.want is not Want.TEXT else None,
    )


def _is_really(document_format: Format, job: Job, head: Head, body: bytes) -> bool:
    """Servers call images HTML, or name no type at all, and a target that is XML need not be a sitemap."""
    if job.want > Want.LINKS:
        return True
    if document_format.kind is Kind.LIST:
        return is_a_sitemap(body, as_text_too=True)
    return not (body.startswith(_IMAGE_SIGNATURES) or (head.media_type is None and b"\0" in body[:1024]))


def _body_limit(job: Job, head: Head) -> BodyLimit:
    document_format = _format_of(job, head)
    is_web_page = document_format is not None and document_format.is_web_page
    may_be_shown = 200 <= head.status < 300 or (is_web_page and head.status in _REDIRECTS and not is_redirect(head))
    if may_be_shown and needs_body(job, document_format):
        return BodyLimit(MAX_SITEMAP_BYTES if document_format and document_format.kind is Kind.LIST else MAX_PAGE_BYTES)
    if is_web_page and logins.address_says_login(job.url):
        return BodyLimit(_LOGIN_PAGE_BYTES, peek=True)
    # A page may turn out to be a challenge, and reading a small body to its end keeps the connection usable.
    length = head.headers.get("Content-Length", "")
    small = re.fullmatch(r"[0-9]{1,9}", length) and int(length) <= PEEK_BYTES
    return BodyLimit(PEEK_BYTES if small or is_web_page else 0, peek=True)


def _format_of(job: Job, head: Head) -> Format | None:
    path = urls.split(job.url).path
    found = (job.reads_a_pdf and format_of_a_pdf(path, head.media_type)) or format_of_response(head.media_type, path)
    may_be_a_sitemap = job.is_a_target and found is None and _MAY_BE_A_SITEMAP.search(f"{head.media_type} {path}")
    return format_of_a_sitemap() if job.want is Want.SITEMAP or may_be_a_sitemap else found


def _robots_tag(head: Head) -> str:
    """Leave out what is addressed to one crawler by name, as in "googlebot: noindex"."""
    return ",".join(each for each in head.headers.getall("X-Robots-Tag", ()) if not re.match(r"\w+:", each))


def _retry_after(head: Head) -> float | None:
    asked = head.headers.get("Retry-After") if head.status == 429 or head.status >= 500 else None
    return None if asked is None else seconds_to_wait(asked, time.time())


def _redirect(job: Job, head: Head) -> Reply | Failure:
    if (location := location_of(job.url, head)) is None or location.startswith("file:"):
        message = f"It answers {head.status} with a Location that a browser cannot follow."
        return Failure(Reason.INVALID_URL, message, head.status)
    return Reply(head.status, location=location, cookies=tuple(head.headers.getall("Set-Cookie", ())))
