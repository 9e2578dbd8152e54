"""What to write in the source of a built link, by the rules of the generator that reads it."""

from linkcheck.documents.document import Document
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.judge.problems import Place, Written
from linkcheck.model import urls
from linkcheck.model.destinations import Miss
from linkcheck.model.links import Syntax
from linkcheck.model.paths import unescape
from linkcheck.triage.locate.builds import Builds
from linkcheck.triage.mend.nearby import Clue, Nearby, tail_of


class TracedLinks:
    def __init__(self, builds: Builds, nearby: Nearby) -> None:
        self._builds, self._nearby = builds, nearby

    def respell(self, place: Place, written: Written) -> tuple[str, bool, Clue | None] | None:
        """Return what a link that misses should be, whether that is certain, and the clue that gave it."""
        if (reader := self._reader_of(place, written)) is None:
            return None
        (generator, page), link = reader, written.link
        (address,) = generator.rewrite(Document().with_links([link]), page) or [link.href]
        if not isinstance(address, Miss):
            return None  # It is another site's, or has been mended since the build.
        if by_its_rules := generator.suggest(link, page):
            return *by_its_rules, None
        if not address.url.startswith(generator.url):
            return None
        tail = tail_of(link.href.strip(), html_is_a_route=True)
        clues = (self._nearby.find(generator.folder, path, tail) for path in generator.files_behind(address.url))
        found = min(filter(None, clues), key=lambda each: each[1].value, default=None)
        spelled = found and generator.spell(generator.url_of(found[0]), link, page)
        return (spelled, found[1].is_certain, found[1]) if found and spelled else None

    def may_be_rewritten(self, place: Place, written: Written) -> bool:
        """Say whether an address that would suit the built page may mean something else in its source."""
        href = written.link.href.strip()
        is_relative = not (href.startswith("/") or urls.is_absolute(href))
        return is_relative and self._reader_of(place, written) is not None

    def names_the_anchor(self, place: Place, written: Written) -> bool:
        """A label or a template may have given the anchor, and a page that joins others has all of theirs."""
        build = self._builds.around(place.page)
        is_joined = build is not None and place.address == place.page and build.is_made_up(place.page)
        return not is_joined and f"#{unescape(place.anchor)}" in unescape(written.link.href)

    def _reader_of(self, place: Place, written: Written) -> tuple[GeneratedHost, str] | None:
        """Return the generator that reads a link, and the URL of the page or the menu that it is a part of."""
        if written.link.syntax is Syntax.LITERAL or (build := self._builds.around(place.page)) is None:
            return None
        path = build.source_of(place.page) if written.link.path else written.path
        routes = build.generator.model
        is_read = path in routes.pages or path in routes.menus
        return (build.generator, build.generator.url_of(path)) if path and is_read else None
