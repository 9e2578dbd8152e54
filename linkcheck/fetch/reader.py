"""The work that takes CPU time: from a file or a downloaded body to a Reply. It runs in any process."""

from collections.abc import Callable
from typing import NamedTuple

from linkcheck import urls
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.documents.parsing import kind_of_file, parse
from linkcheck.documents.positions import Lines
from linkcheck.documents.text import decode
from linkcheck.errors import UnreadableError
from linkcheck.fetch.files import find_file
from linkcheck.fetch.resolver import Filters, Resolver
from linkcheck.files.mounts import Mount, Mounts
from linkcheck.files.tree import Tree, read_whole
from linkcheck.model import (
    KINDS_WITH_ANCHORS,
    PAGE_KINDS,
    Content,
    Failure,
    Hrefs,
    Job,
    Kind,
    Links,
    Outcome,
    Reply,
    Want,
)
from linkcheck.reasons import Reason


class Rules(NamedTuple):
    """What a reader knows of the run."""

    mounts: Mounts
    filters: Filters
    may_act_on: Callable[[str], bool]
    outline: bool = False


class Download(NamedTuple):
    job: Job
    reply: Reply
    body: bytes
    charset: str | None = None


Task = Job | Download  # A bare job is for a file.


def needs_body(job: Job, kind: Kind) -> bool:
    if job.want > Want.LINKS:
        return job.want is not Want.LIKENESS or kind is Kind.HTML
    return (kind is Kind.CSS and job.own) or (kind in KINDS_WITH_ANCHORS and job.want >= Want.ANCHORS)


class Reader:
    def __init__(self, rules: Rules, tree: Tree) -> None:
        self._rules, self._tree = rules, tree
        self._resolver = Resolver(rules.mounts, rules.filters, rules.may_act_on)

    def read(self, task: Task) -> Outcome:
        try:
            return self._read_body(task, None) if isinstance(task, Download) else self._read_file(task)
        except UnreadableError as error:
            return Failure(Reason.UNREADABLE, str(error), task.reply.status if isinstance(task, Download) else None)

    def _read_file(self, job: Job) -> Outcome:
        mount = self._rules.mounts.find(job.url)
        assert mount
        if (outcome := find_file(self._tree, mount, job.url)) is not None:
            return outcome
        path = mount.path_of(job.url)
        kind = kind_of_file(path)
        if mount.as_on_github and kind not in (Kind.MARKDOWN, Kind.SVG):
            kind = Kind.SOURCE
        if not needs_body(job, kind):
            return Reply(kind=kind)
        if kind is Kind.SOURCE:
            return self._count_lines(path)
        return self._read_body(Download(job, Reply(kind=kind), read_whole(self._tree, path)), mount)

    def _count_lines(self, path: str) -> Reply:
        """A download, such as manual.pdf#page=3, has no lines. It is enough that it exists."""
        try:
            body = read_whole(self._tree, path)
        except UnreadableError:
            return Reply()
        return Reply(kind=Kind.SOURCE, content=Content(len(body), line_count=len(body.splitlines())))

    def _read_body(self, download: Download, mount: Mount | None) -> Reply:
        job, reply, body, charset = download
        if job.want is Want.SITEMAP:
            return self._read_sitemap(download)
        text, _ = decode(body, reply.kind, charset)
        if job.want is Want.LIKENESS or (job.not_found_page and reply.kind is Kind.HTML):
            from linkcheck.documents.likeness import likeness_digest, resembles

            if job.not_found_page is None:
                return reply._replace(content=Content(len(body), digest=likeness_digest(text, job.url)))
            if resembles(text, len(body), job.url, job.not_found_page):
                return reply._replace(soft_404=True)

        for_links = reply.kind is Kind.CSS or (reply.kind in PAGE_KINDS and job.want is Want.LINKS)
        locate = for_links and mount is None
        document = parse(text, reply.kind, mount.dialect_of(job.url) if mount else Dialect(), locate=locate)
        base = self._resolver.base_of(document, job.url)
        content = Content(
            size=len(body),
            anchors=document.anchors,
            line_count=len(body.splitlines()) if reply.kind is Kind.MARKDOWN else 0,
            base=base if base != job.url else None,
            forward=self._web_url(document.forward, base, mount),
            scripted=document.scripted,
        )
        if not for_links:
            return reply._replace(content=content)
        if self._rules.outline and reply.kind in PAGE_KINDS:
            content = self._outlined(content, document, download, text, mount)
        lines = list(map(Lines(text).line, document.starts)) if locate else []
        return reply._replace(content=content, links=self._links(document, base, mount, lines))

    def _read_sitemap(self, download: Download) -> Reply:
        from linkcheck.documents.sitemap import parse_sitemap

        document, lines = parse_sitemap(download.body)
        links = self._links(document, download.job.url, None, lines)
        return download.reply._replace(kind=Kind.SITEMAP, content=Content(len(download.body)), links=links)

    def _outlined(
        self, content: Content, document: Document, download: Download, text: str, mount: Mount | None
    ) -> Content:
        import hashlib

        from linkcheck.documents.html import title_of

        return content._replace(
            title=title_of(text) if download.reply.kind is Kind.HTML else document.title,
            digest=hashlib.blake2b(download.body, digest_size=12).hexdigest(),
            canonical=self._web_url(document.canonical, content.base or download.job.url, mount),
        )

    def _links(self, document: Document, base: str, mount: Mount | None, lines: list[int]) -> Links:
        addresses, fragments = self._resolver.resolve(document, base, mount)
        return Links(addresses, fragments, bytes(document.roles), Hrefs.pack(document.hrefs), lines)

    def _web_url(self, href: str | None, base: str, mount: Mount | None) -> str | None:
        url = href and self._resolver.url_of(href, base, mount)
        return url if url and urls.is_web(url) else None
