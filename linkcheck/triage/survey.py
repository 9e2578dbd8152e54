"""One look at the targets: the workspace, the crawl if there is need of one, and what both have found."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from linkcheck.files.tree import Tree
from linkcheck.judge.problems import Judgement
from linkcheck.judge.verdicts import Verdict
from linkcheck.model.crawled import Crawled
from linkcheck.model.destinations import Found, Moved, Remote, Works
from linkcheck.model.outcomes import Content, Failure, Outcome, Reply, Want
from linkcheck.model.reasons import Skip, StopReason
from linkcheck.model.stopping import Stop
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File, Location, Resolved
from linkcheck.store.store import Store
from linkcheck.workspace.workspace import Workspace

if TYPE_CHECKING:
    from linkcheck.crawl.run import Crawl, Crawler
    from linkcheck.judge.crawled import CrawlJudge


class Followed(NamedTuple):
    """A link on a page of either kind."""

    href: str
    target: Location | None  # None if no file and no request is behind its verdict.
    anchor: str
    is_checked: bool


class Survey:
    def __init__(self, tree: Tree | Workspace, targets: Targets, settings: Settings, invocation: Invocation) -> None:
        """Given a workspace in place of a tree, it uses what that has read already."""
        self.targets, self.settings, self.invocation = targets, settings, invocation
        self.workspace = tree if isinstance(tree, Workspace) else Workspace(tree, targets.paths, settings, invocation)
        self.tree, self.layout, self.mounts = self.workspace.tree, self.workspace.layout, self.workspace.layout.mounts
        self.crawl: Crawl | None = None
        self.crawled = Crawled()
        self.judgement = Judgement(settings.severity)
        self.file_of = lru_cache(1024)(self._find_file)

    def gather(self, store: Store, revisions: Iterable["Survey"] = (), only_hrefs: set[str] | None = None) -> None:
        """Read the sources, and crawl the rest: sites, built folders, lists, and the sources' outside addresses."""
        remote, settings = list(self.workspace.remote_links()), self.settings
        if only_hrefs is not None:
            remote = [each for each in remote if each.link.href in only_hrefs]
        if self._has_targets_to_crawl or (remote and settings.external) or settings.content or settings.sitemap:
            links_before = Counter[tuple[str, str]]()
            for each in revisions:  # A merge adds only what none of its parents has.
                links_before |= each._count_links_to_the_web()
            self.crawl = self._crawler.check(remote, store, links_before)
            self.crawled = self.crawl.crawled

    def gather_the_targets_alone(self) -> None:
        if self._has_targets_to_crawl:
            self.crawl = self._crawler.read_only()
            self.crawled = self.crawl.crawled

    def judge(self, before: "Survey | None" = None) -> None:
        if self._web:
            self._web.judge_into(self.judgement)
        self.workspace.judge_into(self.judgement, self._web, before.workspace if before else None)

    def ask(self, wants: Mapping[str, Want], *, even_offline: bool = False) -> "Crawl":
        """Make a few more requests. They discover nothing, and are no part of the site."""
        return self._crawler.ask(wants, even_offline=even_offline)

    def ask_once(self, url: str) -> Outcome:
        """Make one more request, and do not follow its redirect."""
        return self._crawler.ask_once(url)

    @property
    def stopped(self) -> Stop | None:
        if self.crawl and self.crawl.stopped:
            return self.crawl.stopped
        if self.workspace.past_the_limit:
            advice = "Raise the limit, or leave some files out with --exclude-path."
            return StopReason.MAX_PAGES, f"Stopped reading at --max-pages {self.settings.max_pages:,}. {advice}"
        return self.invocation.stopper.stop or self._nothing_read()

    @property
    def pages(self) -> Iterator[Location]:
        yield from self.workspace.pages
        yield from self.crawled.pages

    def files_among(self, locations: Iterable[Location]) -> list[File]:
        return list(filter(None, map(self.file_of, locations)))

    def name_of(self, location: Location) -> str:
        return location.name if isinstance(location, File) else self.mounts.name(location)

    def _find_file(self, location: Location) -> File | None:
        if isinstance(location, File):
            return location
        mount = self.mounts.find(location)
        return File(mount, mount.path_of(location)) if mount else None

    def is_on_disk(self, location: Location) -> bool:
        return isinstance(location, File) or self.mounts.holds(location)

    def is_own(self, location: Location) -> bool:
        return isinstance(location, File) or (self.crawl is not None and self.crawl.scope.is_own(location))

    def end_of(self, location: Location) -> Location:
        """Return where a reader is after any redirects."""
        return location if isinstance(location, File) else self.crawled.trail(location).hops[-1]

    def content_of(self, location: Location) -> Content:
        return self.workspace.content_of(location) if isinstance(location, File) else self.crawled.content_of(location)

    def links_on(self, page: Location) -> list[Followed]:
        if isinstance(page, File):
            return list(map(self._followed, self.workspace.pages[page]))
        crawled, links = self.crawled, []
        kept = crawled.pages[page]
        for href, number, fragment in zip(kept.written.hrefs(), kept.addresses, kept.fragments, strict=True):
            address, anchor = crawled.addresses.by_number[number], crawled.fragments.by_number[fragment]
            is_a_url = isinstance(address, str)
            links.append(self._requested(href, str(address), anchor) if is_a_url else Followed(href, None, "", False))
        return links

    def _count_links_to_the_web(self) -> Counter[tuple[str, str]]:
        if self.crawl:
            return self.crawled.count_links(self.crawled.linked())
        links = self.workspace.remote_links()
        return Counter((str(each.named), each.anchor if self.settings.fragments else "") for each in links)

    def verdict_on(self, page: Location, link: Followed, resolved: Resolved | None) -> Verdict:
        """Judge one link again. Of a crawled page's link, this tells only whether it was skipped."""
        if isinstance(page, File) and resolved:
            return self.workspace.judge(self._web).verdict_on(page, resolved)
        end = self.crawled.trail(link.target).end if isinstance(link.target, str) else Skip.SCHEME
        return end if isinstance(end, Skip) else None

    def _nothing_read(self) -> Stop | None:
        documents: list[Location] = [*self.layout.sources, *self.layout.documents]
        if self.targets.urls or self.crawled.link_count or not documents or not all(map(self._why_unread, documents)):
            return None
        first = f"{self.name_of(documents[0])}: {str(self._why_unread(documents[0])).rstrip('.')}."
        return StopReason.START_FAILED, f"No target could be read, so no link was checked. {first}"

    def _why_unread(self, document: Location) -> str | None:
        outcome = (
            self.workspace.reading_of(document) if isinstance(document, File) else self.crawled.outcomes.get(document)
        )
        if isinstance(outcome, Reply) and outcome.content and outcome.format in ("pdf", "spreadsheet"):
            return outcome.content.unreadable  # Of a document that authors write, that is only ever a part.
        return outcome.message if isinstance(outcome, Failure) else None

    def _followed(self, resolved: Resolved) -> Followed:
        href, anchor = resolved.link.href, resolved.anchor if self.settings.fragments else ""
        match resolved.destination:
            case Remote(url):
                return self._requested(href, url, anchor)
            case Found():
                return Followed(href, resolved.target, anchor, True)
            case Moved():
                return Followed(href, resolved.end, anchor, True)
            case Works():  # On GitHub that is a folder. In a site it is something that the build makes.
                return Followed(
                    href, None if isinstance(resolved.publisher, GeneratedSite) else resolved.target, "", True
                )
        return Followed(href, None, "", False)

    def _requested(self, href: str, url: str, anchor: str) -> Followed:
        end = self.crawled.trail(url).end
        return Followed(href, url, anchor, isinstance(end, Reply) and not (anchor and end.lacks_anchors))

    @property
    def _has_targets_to_crawl(self) -> bool:
        return bool(self.targets.urls or self.layout.documents)

    @cached_property
    def _web(self) -> "CrawlJudge | None":
        if self.crawl is None:
            return None
        from linkcheck.judge.crawled import CrawlJudge

        return CrawlJudge(self.crawl)

    @cached_property
    def _crawler(self) -> "Crawler":
        from linkcheck.crawl.run import Crawler

        return Crawler(self.targets, self.layout, self.workspace.filters, self.settings, self.invocation)
