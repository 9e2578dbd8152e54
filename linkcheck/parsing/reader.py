"""The work that takes CPU time: from a file or a downloaded body to a Reply. It runs in any process."""

import sys
import zlib
from collections.abc import Callable
from typing import NamedTuple

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.documents.formats import format_named, format_of_a_pdf, format_of_a_sitemap
from linkcheck.files.door import read_file
from linkcheck.model import urls
from linkcheck.model.doubts import UNKNOWN_TOOL
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import MAX_TEXT
from linkcheck.model.outcomes import Content, Failure, Job, Kind, Outcome, Reply, Want
from linkcheck.model.packed_links import Links, Packer, details_of
from linkcheck.model.reasons import Reason
from linkcheck.parsing.resolver import Resolver, resolve_in
from linkcheck.publishers.filters import Filters
from linkcheck.publishers.mounts import Mount, Mounts


class ReadOptions(NamedTuple):
    mounts: Mounts
    filters: Filters
    may_act_on: Callable[[str], bool]
    for_map: bool = False
    content: str | None = None  # --content.


class Download(NamedTuple):
    job: Job
    reply: Reply
    body: bytes
    charset: str | None = None
    is_rendered: bool = False

    @property
    def format(self) -> Format:
        assert self.reply.format
        return format_named(self.reply.format)


Task = Job | Download  # A bare job is for a file.


def reply_in(document_format: Format | None, status: int | None = None) -> Reply:
    return Reply(status, document_format.kind, document_format.name) if document_format else Reply(status)


def needs_body(job: Job, document_format: Format | None) -> bool:
    if document_format is None:
        return job.want in (Want.TEXT, Want.BYTES)
    if job.want > Want.LINKS:
        return job.want is not Want.LIKENESS or document_format.is_web_page
    return _gives_links(job, document_format.kind) or (document_format.kind.has_anchors and job.want >= Want.ANCHORS)


def _gives_links(job: Job, kind: Kind) -> bool:
    return job.own if kind is Kind.PART else kind in (Kind.PAGE, Kind.LIST) and job.want >= Want.LINKS


class Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._resolver = Resolver(options.filters, options.may_act_on)
        self._packer = Packer()

    def read(self, task: Task) -> Outcome:
        try:
            return self._read_download(task) if isinstance(task, Download) else self._read_file(task)
        except UnreadableError as error:
            return Failure(Reason.UNREADABLE, str(error), task.reply.status if isinstance(task, Download) else None)

    def links_of(self, document: Document, base: str, mount: Mount | None = None) -> Links:
        addresses, fragments = self._resolver.resolve(document, base, mount)
        written = self._packer.pack(document.hrefs, document.details or details_of(document.links))
        return Links(addresses, fragments, bytes(document.roles), written)

    def _read_file(self, job: Job) -> Outcome:
        mount = self._options.mounts.find(job.url)
        assert mount
        if (outcome := mount.answer(job.url)) is not None:
            return outcome
        path = mount.path_of(job.url)
        pdf = format_of_a_pdf(path) if job.reads_a_pdf else None
        by_its_use = format_of_a_sitemap() if job.want is Want.SITEMAP else pdf
        reply = reply_in(document_format := by_its_use or mount.format_of(path))
        if not needs_body(job, document_format):
            return reply
        try:
            body = read_file(mount.tree, mount.folder, path, as_a_page=True)
        except UnreadableError as error:
            if pdf:
                return Failure(Reason.UNREADABLE, str(error), doubts=(UNKNOWN_TOOL,))
            if reply.kind is Kind.ANCHORS:
                return Reply()  # For a link such as manual.pdf#page=3 it is enough that the file exists.
            raise
        if by_its_use:
            document = by_its_use.read(body)
        elif (content := self._options.content) and document_format:
            document = document_format.only_within(content).read(body)
        else:
            document = mount.read(path, body)
        return self._with(document, Download(job, reply, body), mount)

    def _read_download(self, download: Download) -> Reply:
        job, reply, body, charset, _ = download
        document_format = download.format
        if document_format.is_web_page and (job.want is Want.LIKENESS or job.not_found_page):
            from linkcheck.documents.likeness import could_be, likeness_digest

            if job.not_found_page is None or could_be(job.not_found_page, len(body), job.url):
                digest = likeness_digest(document_format.decode(body, charset).text, job.url)
                if job.not_found_page is None:
                    return reply._replace(content=Content(len(body), digest=digest))
                if digest == job.not_found_page.digest:
                    return reply._replace(soft_404=True)
        if self._options.content:
            document_format = document_format.only_within(self._options.content)
        positions = Positions.LINES if _gives_links(job, reply.kind) else Positions.IF_CHEAP
        return self._with(document_format.read(body, charset, positions), download, None)

    def _with(self, document: Document, download: Download, mount: Mount | None) -> Reply:
        """Return the reply with what its document holds."""
        job, reply, body, _, is_rendered = download
        base = self._resolver.base_of(document, job.url, mount)
        robots = set(f"{document.robots},{reply.robots_tag}".lower().replace(",", " ").split())
        canonical = self._web_url(document.canonical, base, mount) if mount is None or self._options.for_map else None
        content = Content(
            size=len(body),
            anchors=document.anchors,
            rule=document.rule,
            doubts=document.doubts,
            unreadable=document.unreadable,
            line_count=document.line_count,
            checksum=zlib.crc32(body) if mount and document.hrefs else None,
            encoding=document.encoding and sys.intern(document.encoding),
            base=base if base != job.url else None,
            forward=self._web_url(document.forward, base, mount),
            has_scripts=document.has_scripts,
            has_api_viewer=document.has_api_viewer,
            is_unfinished=document.is_unfinished and not is_rendered,
            lacks_content=document.lacks_content,
            title=document.title[:MAX_TEXT] if document.title and _gives_links(job, reply.kind) else None,
            upgrades_requests=document.upgrades_requests or reply.upgrades_requests,
            canonical=canonical if canonical and urls.identity(canonical) != urls.identity(job.url) else None,
            noindex=not robots.isdisjoint(("noindex", "none")),
            nofollow=not robots.isdisjoint(("nofollow", "none")),
        )
        if not _gives_links(job, reply.kind):
            return reply._replace(content=content)
        if self._options.for_map and reply.kind is Kind.PAGE:
            import hashlib

            digest = hashlib.blake2b(body, digest_size=12).hexdigest()
            content = content._replace(title=document.title, digest=digest, canonical=canonical)
        return reply._replace(content=content, links=self.links_of(document, base, mount))

    def _web_url(self, href: str | None, base: str, mount: Mount | None) -> str | None:
        url = href and resolve_in(mount, href, base)
        return url if url and urls.is_web(url) else None
