"""From a link in a built page to the line that its author wrote. A wrong line is worse than none."""

from collections.abc import Iterable
from functools import cached_property

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Entry, look_up
from linkcheck.files.walk import walk
from linkcheck.judge.problems import Place, Written
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import is_inside
from linkcheck.model.stopping import Stopper
from linkcheck.model.text import UTF_8
from linkcheck.triage.locate.builds import Builds
from linkcheck.triage.locate.built_page import BuiltPage
from linkcheck.triage.locate.guessing import Guess
from linkcheck.triage.locate.literals import LiteralSearch
from linkcheck.triage.locate.shared_links import SharedLinks
from linkcheck.triage.locate.source_file import SourceFile, by_page
from linkcheck.triage.locate.templates import TEMPLATE_NAME, Templates, read_templates
from linkcheck.triage.survey import Survey


class Tracer:
    def __init__(self, survey: Survey, scope: Scope, sources: str) -> None:
        self._survey, self._crawled, self._scope, self.tree, self.sources = (
            survey,
            survey.crawled,
            scope,
            survey.tree,
            sources,
        )
        self.builds = Builds(survey.crawled, scope, survey.tree, sources, survey.settings)

    def trace(self, places: Iterable[Place], stopper: Stopper) -> None:
        """Look in each page's own source first, and then in what the pages share."""
        pages = {
            url: in_page
            for url, in_page in by_page(places).items()
            if isinstance(url, str) and not (stopper.is_overdue() or self.is_handwritten(url))
            if self._crawled.pages[url].kind is not Kind.LIST
        }
        search = LiteralSearch({place.link.href for in_page in pages.values() for place in in_page if place.link})
        left: dict[str, list[Place]] = {}
        for url, in_page in pages.items():
            if stopper.is_overdue():
                return
            if unexplained := self._in_own_source(url, in_page, search):
                left[url] = unexplained
        if not left:
            return
        paths = (each for each in self._candidates if each not in self._guess.pages and not self.builds.is_a_page(each))
        templates = Templates(read_templates(self.tree, paths, self.sources, stopper), search)
        shared = SharedLinks(templates, (place for in_page in pages.values() for place in in_page))
        for url, in_page in left.items():
            if stopper.is_overdue():  # The templates may not all have been read, so none is surely the only one.
                return
            _note(in_page, shared.find(BuiltPage(self._survey, url), in_page, self.builds.around(url)))

    def is_handwritten(self, url: str) -> bool:
        """Say whether a checked file is written by hand: it is among the sources, and built from no others."""
        mount = self._scope.mounts.find(url)
        if mount is None or mount.holds_sources:
            return mount is not None
        return mount.path_of(url) in self._listing and not (self.builds.around(url) or self._guess.has_sources)

    def _in_own_source(self, url: str, places: list[Place], search: LiteralSearch) -> list[Place]:
        """Trace what a page's source accounts for. Return the places that it surely does not."""
        build = self.builds.around(url)
        origin = build if build and (build.source_of(url) or build.is_made_up(url)) else self._guess
        path = origin.source_of(url) if self._crawled.pages[url].kind is Kind.PAGE else None
        charset = UTF_8 if build and path in build.site.model.pages else None
        source = SourceFile.read(self.tree, path, charset) if path else None
        if source is None:
            return places
        found = BuiltPage(self._survey, url).find_in(source, origin, places, search)
        _note(places, found)
        return [place for place in places if place.index not in found]

    @cached_property
    def _listing(self) -> set[str]:
        files = walk(self.tree, self.sources, lambda name: is_prose(name) or bool(TEMPLATE_NAME.fullmatch(name)))
        return {path for path in files if look_up(self.tree, self.sources, path) is Entry.FILE}

    @cached_property
    def _candidates(self) -> list[str]:
        scope = self._scope
        mounts = [mount for mount in scope.mounts.all if not mount.holds_sources]
        built = [each.folder for each in mounts if not is_inside(self.sources, each.folder)] + self.builds.outputs
        checked = {
            mount.path_of(url)
            for url in self._crawled.pages
            if (mount := scope.mounts.find(url)) and not mount.holds_sources
        }
        return sorted(path for path in self._listing - checked if not any(is_inside(path, each) for each in built))

    @cached_property
    def _guess(self) -> Guess:
        return Guess(self._crawled, self._scope, [each for each in self._candidates if not self.builds.owns(each)])


def _note(places: list[Place], found: dict[int, Written | None]) -> None:
    for place in places:
        place.written = found.get(place.index)
        place.traced = place.written is not None
