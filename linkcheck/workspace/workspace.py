"""The workspace: a tree, what has been worked out from it, and a verdict for each of its links."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import chain
from typing import NamedTuple

from linkcheck.documents.formats import format_of_a_pdf, is_prose
from linkcheck.files.overlay import Overlay, Texts, body_of
from linkcheck.files.tree import Entry, Tree, is_file, listing, read_whole
from linkcheck.judge.own_sites import LostPage
from linkcheck.judge.problems import Judgement
from linkcheck.judge.sources import SourceJudge, Web
from linkcheck.judge.verdicts import Fault, fault_in
from linkcheck.model.destinations import Destination, Local, Miss, Remote
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Span
from linkcheck.model.outcomes import Content, Failure, Kind
from linkcheck.model.reasons import Skip
from linkcheck.model.text import decode
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.parsing.forks import map_in_forks
from linkcheck.publishers.discovery import discover
from linkcheck.publishers.filters import Filters
from linkcheck.publishers.publisher import File, Resolved
from linkcheck.workspace.evidence import SiteEvidence
from linkcheck.workspace.offline import Offline
from linkcheck.workspace.reading import Parsed, ParseResult, parse
from linkcheck.workspace.resolving import Resolver


class _Reach(NamedTuple):
    """Where a page's links lead. With this kept, an edit of one page costs no step for each link of the others."""

    ends: dict[File, bool]  # Whether a link names an anchor there.
    parts: set[File | None]

    @classmethod
    def of(cls, links: list[Resolved]) -> "_Reach":
        ends: dict[File, bool] = {}
        for each in links:
            if end := each.end:
                ends[end] = ends.get(end) or bool(each.anchor)
        return cls(ends, {each.end for each in links if each.link.role is Role.PART})


class Workspace:
    def __init__(self, tree: Tree, targets: list[str], settings: Settings, invocation: Invocation) -> None:
        self.tree, self.targets, self.settings, self._invocation = Overlay(tree), targets, settings, invocation
        self.weighs_doubts = True
        self._lay_out()

    def change(self, texts: Texts) -> None:
        """Put text over some files. The tree below is left as it is."""
        changed = {path: body for path, body in texts.items() if body is None or body != body_of(self.tree, path)}
        keeps_the_layout = all(self._keeps_its_exports(path, body) for path, body in changed.items())
        self.tree.unsaved = {**self.tree.unsaved, **texts}
        if not keeps_the_layout:
            self._lay_out()
        elif changed:
            self._forget(changed)
            self.evidence.forget_the_pages()

    def revert(self, path: str) -> None:
        """Take away the text over a file."""
        self.change({path: body_of(self.tree.below, path)})
        self.tree.unsaved = {each: body for each, body in self.tree.unsaved.items() if each != path}

    def after(self, texts: Texts, targets: list[str] | None = None) -> "Workspace":
        """Return another workspace, which has any edits and reads everything anew. This one stays as it is."""
        return Workspace(Overlay(self.tree, texts), targets or self.targets, self.settings, self._invocation)

    @contextmanager
    def trying(self, texts: Texts) -> Iterator["Workspace"]:
        """Yield a workspace in which only some links are edited. This one must not be used meanwhile."""
        trial, unsaved = copy(self), self.tree.unsaved
        trial._readings, trial._pages, trial._reaches = dict(self._readings), dict(self._pages), dict(self._reaches)
        self.tree.unsaved = {**unsaved, **texts}
        try:
            is_in_a_menu = any(path in site.model.menus for site in self.layout.sites for path in texts)
            trial._lay_out() if is_in_a_menu else trial._forget(texts)
            yield trial
        finally:
            self.tree.unsaved = unsaved

    @property
    def pages(self) -> dict[File, list[Resolved]]:
        """The links of each file that is read for them."""
        if not self._is_read:
            self._read_all()
        return self._pages

    @property
    def past_the_limit(self) -> list[File]:
        if len(self.layout.sources) <= self.settings.max_pages:
            return []
        return sorted(self.layout.sources, key=lambda each: each.path)[self.settings.max_pages :]

    def pages_showing(self, paths: Collection[str]) -> list[File]:
        """Return the pages whose readers see the text of any of these files."""
        shown = (page for page in self.pages if not self.files_in(page).isdisjoint(paths))
        return [page for page in shown if page not in self._partials]

    def reading_of(self, file: File) -> ParseResult:
        if file not in self._readings:
            self._readings[file] = self._parse(file)
        return self._readings[file]

    def content_of(self, file: File) -> Content:
        reading = self.reading_of(file)
        return reading.content if isinstance(reading, Parsed) else Content(0)

    def kind_of(self, file: File) -> Kind:
        reading = self.reading_of(file)
        return reading.kind if isinstance(reading, Parsed) else Kind.OTHER

    def resolve(self, page: File, link: Link) -> Resolved:
        """Say where a link would lead if it were on a page."""
        return self._resolver.resolve(page, link, page.publisher.follow(link, page.path))

    def links_on_all(self, files: list[File]) -> Iterator[Resolved]:
        """Yield the links of files that need not be among the targets."""
        pages = self.pages
        self._read_anchors([each for each in files if each not in self._readings])
        for file in files:
            if file in pages:
                yield from pages[file]
            elif isinstance(reading := self.reading_of(file), Parsed):
                yield from (self.resolve(file, link) for link in reading.links)

    def remote_links(self, only: Collection[File] | None = None) -> Iterator[Resolved]:
        pages = (links for page, links in self._pages_among(only).items() if page not in self._partials)
        return (each for links in pages for each in links if isinstance(each.destination, Remote))

    def judge(
        self, web: Web | None = None, before: "Workspace | None" = None, only: Collection[File] | None = None
    ) -> SourceJudge:
        """Return what gives each link its verdict, or `only` those on some pages. `before` is that of --since."""
        pages, readings = self.pages, self._readings.items()
        return SourceJudge(
            web or Offline(self.filters, self.settings.site_url),
            {file: each.content if isinstance(each, Parsed) else each for file, each in readings if each},
            self._lost_pages(before, only),
            {part for page in pages for part in self._reaches[page].parts},
            self.layout.package_readmes,
            self.settings.fragments,
            self.evidence if self.weighs_doubts else None,
            self._showings(),
        )

    def judge_into(
        self,
        judgement: Judgement,
        web: Web | None = None,
        before: "Workspace | None" = None,
        only: Collection[File] | None = None,
    ) -> None:
        """The files that could not be read are among the findings, even if `only` some pages are judged."""
        judge = self.judge(web, before, only)
        for page, links in self._pages_among(only).items():
            page_name = page.name
            for index, resolved in enumerate(() if page in self._partials else links):
                verdict = judge.verdict_on(page, resolved)
                if isinstance(verdict, Skip):
                    judgement.skip(judge.name_of(resolved, verdict), verdict, page_name)
                elif isinstance(verdict, Fault):
                    name = judge.name_of(resolved, verdict)
                    place = judgement.add(page, index, resolved.link, resolved.target, name, verdict)
                    place.anchor, place.end = resolved.anchor, resolved.end
            if why := self.content_of(page).unreadable:
                judgement.add_partly_read(page, page_name, why)
        for file in (each for each in self._documents if each not in self._pages):
            reading = self._readings.get(file, Skip.NOT_REACHED)
            if isinstance(reading, Failure | Skip):
                verdict = fault_in(reading, True, frozenset()) if isinstance(reading, Failure) else reading
                judgement.add_document(file, file.name, verdict)
        for file, why in self.layout.unreadable.items():
            judgement.add_partly_read(file, file.name, why)

    def _showings(self) -> dict[tuple[File, Span | None], list[tuple[File, Resolved]]]:
        """Find the links of each page on GitHub wherever an include or a symbolic link shows them too."""
        on_github = defaultdict(list)
        for page in self.pages:
            if page.publisher not in self.layout.sites and page not in self._partials:
                on_github[self.real_path(page.path)].append(page)
        showings = defaultdict(list)
        for other, links in self.pages.items():
            shared = (path for path in self.files_in(other) if any(page != other for page in on_github.get(path, ())))
            if not any(shared):
                continue
            for each in links:
                for page in on_github.get(self.real_path(each.link.path or other.path), ()):
                    showings[page, each.link.span].append((other, each))
        return showings

    def _pages_among(self, only: Collection[File] | None) -> dict[File, list[Resolved]]:
        return self.pages if only is None else {page: self.pages[page] for page in only}

    def _lay_out(self) -> None:
        layout = None
        with self._invocation.stopper.breakable():
            layout = discover(self.tree, self.targets, self.settings, self._invocation)
        self.layout = layout or discover(self.tree, [], self.settings, self._invocation)
        self.filters = Filters(self.settings, self.layout.mounts)
        self._resolver = Resolver(self.layout, self.filters)
        self.evidence = SiteEvidence(self)
        self._readings: dict[File, ParseResult] = {}
        self._pages: dict[File, list[Resolved]] = {}
        self._reaches: dict[File, _Reach] = {}
        self._documents: dict[File, None] = {}
        self._partials: set[File] = set()
        self._is_read = False

    def _forget(self, paths: Collection[str]) -> None:
        edited = [each for each in self._readings if not self.files_in(each).isdisjoint(paths)]
        for file in {*edited, *self._namesakes_with_a_miss(paths)}:
            del self._readings[file]
            self._pages.pop(file, None)
        self._is_read = False

    def _namesakes_with_a_miss(self, paths: Collection[str]) -> Iterator[File]:
        """On GitHub, a broken link may be excused by the text of another file of its page's name."""
        names = set(map(os.path.basename, paths))
        for page, links in self._pages.items():
            is_a_namesake = os.path.basename(page.path) in names and page.publisher not in self.layout.sites
            if is_a_namesake and any(isinstance(each.destination, Miss) for each in links):
                yield page

    def files_in(self, file: File) -> set[str]:
        """Return the paths whose text a file has."""
        reading = self._readings.get(file)
        paths = {file.path, *((reading.content.included or ()) if isinstance(reading, Parsed) else ())}
        return paths | set(map(self.real_path, paths))

    def real_path(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        return self.tree.follow(path) if listing(self.tree, folder or "/").get(name) is Entry.SYMLINK else path

    def _keeps_its_exports(self, path: str, body: bytes | None) -> bool:
        """Say whether an edit leaves every site's model, and who publishes what, as it is."""
        if body is None or not is_prose(path) or not is_file(self.tree, "/", path):
            return False
        try:
            before, after = decode(read_whole(self.tree, path)).text, decode(body).text
        except UnreadableError:
            return False
        return self.layout.exports(path, before) == self.layout.exports(path, after)

    def _read_all(self) -> None:
        """Read the documents, then the files whose links count since they are linked to, and then the anchors."""
        self._documents = dict.fromkeys(
            sorted(self.layout.sources, key=lambda each: each.path)[: self.settings.max_pages]
        )
        unread, wanted = list(self._documents), set[File]()
        while unread:
            self._read_pages([each for each in unread if each not in self._pages])
            reached = [each for page in unread if page in self._pages for each in self._reaches[page].ends.items()]
            ends = dict(reached)
            wanted.update(end for end, names_an_anchor in reached if names_an_anchor and self.settings.fragments)
            unread = [each for each in ends if each not in self._documents and self._has_links_that_count(each)]
            self._documents.update(dict.fromkeys(unread))
        self._pages = {page: self._pages[page] for page in self._documents if page in self._pages}
        self._read_anchors([each for each in wanted if each not in self._readings])
        included = {path for page in self._pages for path in self.content_of(page).included or ()}
        self._partials = {
            each for each in self._pages if each.path in included and each.publisher.is_only_a_partial(each.path)
        }
        self._is_read = True

    def _read_pages(self, files: list[File]) -> None:
        def read(file: File) -> tuple[ParseResult, list[Destination]]:
            reading = self._parse(file)
            links = reading.links if isinstance(reading, Parsed) else ()
            return reading, [self._resolver.ahead(file.publisher.follow(link, file.path)) for link in links]

        progress, stopper = self._invocation.progress, self._invocation.stopper
        # The first is read before any fork, which then need not import the parser for itself.
        for file, (reading, destinations) in chain(
            *(map_in_forks(read, each, stopper) for each in (files[:1], files[1:]))
        ):
            self._readings[file] = reading
            if isinstance(reading, Parsed):
                pairs = zip(reading.links, destinations, strict=True)
                self._pages[file] = [self._resolver.resolve(file, link, destination) for link, destination in pairs]
                self._reaches[file] = _Reach.of(self._pages[file])
                progress.pages, progress.links = len(self._pages), progress.links + len(destinations)
                progress.show()

    def _read_anchors(self, files: Iterable[File]) -> None:
        with_anchors = [
            each for each in files if (found := each.publisher.format_of(each.path)) and found.kind.has_anchors
        ]
        self._readings.update(dict.fromkeys(with_anchors, Skip.NOT_REACHED))
        self._readings.update(map_in_forks(self._parse, with_anchors, self._invocation.stopper))

    def _parse(self, file: File) -> ParseResult:
        return parse(file, reads_a_pdf=self.settings.pdf)

    def _has_links_that_count(self, file: File) -> bool:
        """A style sheet's do, once a page uses it."""
        found = file.publisher.format_of(file.path)
        counts = (found and found.kind is Kind.PART) or (self.settings.pdf and format_of_a_pdf(file.path))
        return bool(counts) and not self.layout.is_excluded(file.path)

    def _lost_pages(self, before: "Workspace | None", only: Collection[File] | None) -> dict[str, LostPage]:
        """Find the whole addresses under the repository's own sites that their sources do not have."""
        lost = {}
        for url in {str(each.named) for each in self.remote_links(only)} if self.layout.published else ():
            site, route = self.layout.site_at(url) or (None, "")
            if site and not site.serves(route):
                miss, then = site.preview.missing_route(route), before and before.layout.file_at(url)
                is_gone = isinstance(miss.target, Local) and site.is_gone(miss.target.path)
                lost[url] = LostPage(miss, is_gone, tuple(then[0].model.doubts) if then else None)
        return lost
