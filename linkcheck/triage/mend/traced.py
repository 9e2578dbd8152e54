"""What to write in the source of a built link, by the rules of the generator that reads it."""

import os

from linkcheck.documents.formats import is_prose
from linkcheck.judge.problems import Place, Written
from linkcheck.model import urls
from linkcheck.model.destinations import Local, Miss
from linkcheck.model.links import Role, Syntax
from linkcheck.model.paths import is_inside, path_in, unescape
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import Publisher
from linkcheck.triage.locate.tracing import Tracer
from linkcheck.triage.mend.nearby import Better, Nearby, tail_of


class TracedLinks:
    def __init__(self, tracer: Tracer, nearby: Nearby) -> None:
        self._builds, self._sources, self._nearby = tracer.builds, Publisher(tracer.tree, tracer.sources), nearby

    def respell(self, place: Place, written: Written) -> Better | None:
        """Return what a link that misses should be."""
        if (reader := self._reader_of(place, written)) is None:
            return None
        (site, page), link = reader, written.link
        missed = site.follow(link, page)
        if not isinstance(missed, Miss):
            return None  # It is another site's, or has been mended since the build.
        if by_its_rules := site.suggest(link, page):
            return Better(*by_its_rules)
        if not isinstance(missed.target, Local):
            return None
        tail = tail_of(link.href.strip(), html_is_a_route=True)
        clues = (self._nearby.find(site.folder, path, tail) for path in site.files_behind(missed.target.path))
        found = min(filter(None, clues), key=lambda each: each[1].value, default=None)
        spelled = found and site.spell(found[0], link, page)
        return Better(spelled, found[1].is_certain, found[1]) if found and spelled else None

    def among_sources(self, written: Written) -> Better | None:
        href, root = written.link.href, self._sources.folder
        missing = path_in(os.path.dirname(written.path), unescape(urls.without_query(href)))
        if self._sources.has(missing) or not is_inside(missing, root):
            return None
        found = self._nearby.find(root, missing, tail_of(href, html_is_a_route=True))
        spelled = found and self._sources.spell(found[0], written.link, written.path)
        return Better(spelled, found[1].is_certain, found[1]) if found and spelled else None

    def names_a_source_file(self, written: Written) -> bool:
        """Say whether the generator looks the address up among the sources, and does not copy it as it is."""
        href, role = written.link.href, written.link.role
        has_ending = "." in os.path.basename(urls.without_query(href)).strip(".")
        return is_prose(written.path) and role is not Role.RAW_PAGE and _is_relative(href) and has_ending

    def may_be_rewritten(self, place: Place, written: Written) -> bool:
        """Say whether an address that would suit the built page may mean something else in its source."""
        return _is_relative(written.link.href.strip()) and self._reader_of(place, written) is not None

    def names_the_anchor(self, place: Place) -> bool:
        """A label or a template may have given the anchor, and a page that joins others has all of theirs."""
        build = self._builds.around(str(place.page))
        is_joined = build is not None and place.target == place.page and build.is_made_up(str(place.page))
        href = place.written.link.href if place.written else ""
        return not is_joined and f"#{unescape(place.anchor)}" in unescape(href)

    def _reader_of(self, place: Place, written: Written) -> tuple[GeneratedSite, str] | None:
        """Return the site that reads a link, and the path of the page or the menu that it is a part of."""
        build = self._builds.around(str(place.page))
        if written.link.syntax is Syntax.LITERAL or build is None:
            return None
        path = build.source_of(str(place.page)) if written.link.path else written.path
        routes = build.site.model
        return (build.site, path) if path and (path in routes.pages or path in routes.menus) else None


def _is_relative(href: str) -> bool:
    return not (href.startswith("/") or urls.is_absolute(href))
