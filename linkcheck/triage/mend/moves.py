"""Mending a link whose page, or whose target, has moved."""

import os
from collections import defaultdict
from functools import cached_property

from linkcheck.files.tree import look_up
from linkcheck.judge.problems import Place
from linkcheck.model import urls
from linkcheck.model.links import ASSET_ROLES, Link
from linkcheck.model.paths import escape, is_inside, unescape
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.mounts import Mount
from linkcheck.publishers.publisher import File, Publisher
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.mend.nearby import Nearby, tail_of
from linkcheck.triage.mend.spelling import with_anchor
from linkcheck.triage.survey import Survey


class Moves:
    def __init__(self, survey: Survey, nearby: Nearby, earlier: Earlier | None) -> None:
        self._survey, self._nearby, self._earlier = survey, nearby, earlier

    def to_its_old_target(self, place: Place, link: Link) -> str | None:
        """Return the link that leads to the same file as this one did before the move."""
        survey = self._survey
        known = self._earlier and self._earlier.file_behind(
            survey.name_of(place.page), link.href, whatever_its_anchor=True
        )
        path = known or self._from_the_pages_old_place(place, link) or self._behind_a_whole_address(place)
        reached = (survey.file_of(each) for each in (place.target, place.end or survey.end_of(place.target)))
        leads_there = place.anchor and path in [each.path for each in reached if each]
        if not path or leads_there:
            return None
        return self.spell(path, place, link) or (self.spell_a_coming_page(path, place, link) if known else None)

    def had_a_dead_anchor(self, place: Place, link: Link) -> bool:
        earlier, page = self._earlier, self._survey.name_of(place.page)
        had_its_page = earlier and earlier.file_behind(page, link.href, whatever_its_anchor=True)
        return bool(earlier and had_its_page and not earlier.file_behind(page, link.href))

    def past_the_redirect(self, place: Place, link: Link) -> str | None:
        spelled = self.spell(place.end.path, place, link) if place.end else None
        has_its_own_anchor = place.anchor and place.anchor != unescape(link.href.partition("#")[2])
        return with_anchor(spelled, place.anchor) if spelled and has_its_own_anchor else spelled

    def to_the_headings_new_page(self, place: Place, link: Link) -> str | None:
        """Return a link to the one page that has gained the anchor since the revision."""
        if not (self._earlier and self._earlier.file_behind(self._survey.name_of(place.page), link.href)):
            return None
        pages = self._gained_anchors.get(unescape(link.href.partition("#")[2]), set())
        if len(pages) != 1:
            return None
        # A link within its page shows no style of address, so it gets that of a file beside it.
        like = link._replace(href=os.path.basename(min(pages)) + link.href) if link.href.startswith("#") else link
        return self.spell(min(pages), place, like, unless=link.href)

    def on_github(self, place: Place, link: Link) -> str | None:
        """Return the whole address of what a relative link names. An image needs the file itself, not its page."""
        target, repository_url = self._survey.file_of(place.target), self._survey.layout.repository_url
        repository = self._survey.tree.repository(target.publisher.folder) if target else None
        if not (repository_url and target and repository):
            return None
        views = (each.url for each in self._survey.mounts.all if each.url.startswith(f"{repository_url}/blob/"))
        branch = next(views, "HEAD/").removeprefix(f"{repository_url}/blob/")
        path = escape(target.path.removeprefix(repository.root)[1:])
        view = "raw" if link.role in ASSET_ROLES else "blob"
        return f"{repository_url}/{view}/{branch}{path}{''.join(link.href.partition('#')[1:])}"

    def spell(self, path: str, place: Place, link: Link, unless: str | None = None) -> str | None:
        """Write a link to a file in the style of the one at a place."""
        survey, href = self._survey, link.href.strip()
        page, target = survey.file_of(place.page), survey.file_of(place.target)
        owner = target if target and urls.is_absolute(href) else page
        if not (
            owner and is_inside(path, owner.publisher.folder) and look_up(survey.tree, owner.publisher.folder, path)
        ):
            return None
        publisher, spelled, site = owner.publisher, None, None
        if isinstance(publisher, Mount):
            base = survey.crawled.base_of(place.page) if isinstance(place.page, str) else ""
            spelled = publisher.spell_url(publisher.url_of(path), link, base)
        elif urls.is_absolute(href):
            site, _ = survey.layout.site_at(urls.resolve_whole(href) or "") or (None, "")
        else:
            spelled = publisher.spell(path, link, owner.path)
            site = publisher if isinstance(publisher, GeneratedSite) and href.startswith("/") else None
        if site and not spelled:
            beside = (each for each in survey.layout.published if each.model.origin == site.model.origin)
            spelled = next(filter(None, (each.spell_whole(path, href) for each in beside)), None)
        return spelled if spelled != (unless or href) else None

    def spell_a_coming_page(self, path: str, place: Place, link: Link) -> str | None:
        """A site that builds only what its menu lists has the page once the menu is fixed too. The trial will tell."""
        page, written = place.page, urls.without_query(link.href.strip())
        if not isinstance(page, File) or urls.is_absolute(written) or written.startswith("/"):
            return None
        site = page.publisher
        if not (isinstance(site, GeneratedSite) and site.sources.has_file(path) and path not in site.model.pages):
            return None
        return Publisher.spell(site, os.path.splitext(path)[0] + os.path.splitext(written)[1], link, page.path)

    def _from_the_pages_old_place(self, place: Place, link: Link) -> str | None:
        page = self._survey.file_of(place.page)
        if not (page and tail_of(link.href, html_is_a_route=page.publisher.holds_sources)):
            return None
        if (old := self._nearby.moved_from(link.path or page.path)) is None:
            return None
        path = os.path.normpath(os.path.join(os.path.dirname(old), unescape(urls.without_query(link.href))))
        return self._nearby.moved_to(path) or path

    def _behind_a_whole_address(self, place: Place) -> str | None:
        found = self._survey.layout.site_at(place.target) if isinstance(place.target, str) else None
        if found is None:
            return None
        site, route = found
        return next(filter(None, map(self._nearby.moved_to, site.files_behind(site.content + route)[::-1])), None)

    @cached_property
    def _gained_anchors(self) -> dict[str, set[str]]:
        """The files that have each anchor now, and did not have it in the revision."""
        assert self._earlier
        survey, gained = self._survey, defaultdict(set)
        for page in survey.pages:
            file = survey.file_of(page)
            then = self._earlier.survey.content_of(self._earlier.pages.get(survey.name_of(page), ""))
            for anchor in set(survey.content_of(page).anchors).difference(then.anchors):
                gained[anchor].update([file.path] if file else [])
        return gained
