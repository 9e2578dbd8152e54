"""Mending a link whose page, or whose target, has moved."""

import os
from collections import defaultdict
from functools import cached_property

from linkcheck.files.tree import look_up
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.problems import Place
from linkcheck.model import urls
from linkcheck.model.links import ASSET_ROLES, Link
from linkcheck.model.paths import escape, is_inside, unescape
from linkcheck.model.site import Site
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.mend.nearby import Nearby, tail_of
from linkcheck.triage.mend.spelling import with_anchor


class Moves:
    def __init__(self, site: Site, mounts: Mounts, nearby: Nearby, earlier: Earlier | None) -> None:
        self._site, self._mounts, self._nearby, self._earlier = site, mounts, nearby, earlier

    def to_its_old_target(self, place: Place, link: Link) -> str | None:
        """Return the link that leads to the same file as this one did before the move."""
        page = self._mounts.name(place.page)
        known = self._earlier and self._earlier.file_behind(page, link.href, whatever_its_anchor=True)
        path = known or self._from_the_pages_old_place(place, link) or self._behind_a_whole_address(place)
        end = self._site.trail(place.address).hops[-1]
        leads_there = (
            (host := self._mounts.find(end))
            and place.anchor
            and path in (host.path_of(end), host.path_of(place.address))
        )
        return self._spell(path, place, link) if path and not leads_there else None

    def past_the_redirect(self, place: Place, link: Link) -> str | None:
        end = self._site.trail(place.address).hops[-1]
        spelled = (host := self._mounts.find(end)) and self._spell(host.path_of(end), place, link)
        has_its_own_anchor = place.anchor and place.anchor != unescape(link.href.partition("#")[2])
        return with_anchor(spelled, place.anchor) if spelled and has_its_own_anchor else spelled or None

    def to_the_headings_new_page(self, place: Place, link: Link) -> str | None:
        """Return a link to the one page that has gained the anchor since the revision."""
        if not (self._earlier and self._earlier.file_behind(self._mounts.name(place.page), link.href)):
            return None
        pages = self._gained_anchors.get(unescape(link.href.partition("#")[2]), set())
        if len(pages) != 1:
            return None
        # A link within its page shows no style of address, so it gets that of a file beside it.
        like = link._replace(href=os.path.basename(min(pages)) + link.href) if link.href.startswith("#") else link
        return self._spell(min(pages), place, like, unless=link.href)

    def on_github(self, place: Place, link: Link, repository_url: str | None) -> str | None:
        """Return the whole address of what a relative link names. An image needs the file itself, not its page."""
        host = self._mounts.find(place.address)
        if not (repository_url and host and (repository := host.tree.repository(host.folder))):
            return None
        views = (each.url for each in self._mounts.hosts if each.url.startswith(f"{repository_url}/blob/"))
        branch = next(views, "HEAD/").removeprefix(f"{repository_url}/blob/")
        path = escape(host.path_of(place.address).removeprefix(repository.root)[1:])
        view = "raw" if link.role in ASSET_ROLES else "blob"
        return f"{repository_url}/{view}/{branch}{path}{''.join(link.href.partition('#')[1:])}"

    def _from_the_pages_old_place(self, place: Place, link: Link) -> str | None:
        host = self._mounts.find(place.page)
        if not (host and tail_of(link.href, html_is_a_route=host.holds_sources)):
            return None
        if (old := self._nearby.moved_from(link.path or host.path_of(place.page))) is None:
            return None
        path = os.path.normpath(os.path.join(os.path.dirname(old), unescape(urls.without_query(link.href))))
        return self._nearby.moved_to(path) or path

    def _behind_a_whole_address(self, place: Place) -> str | None:
        if (found := self._mounts.site_at(place.address)) is None:
            return None
        host, route = found
        return next(
            filter(None, map(self._nearby.moved_to, host.files_behind(host.preview.name_of(route))[::-1])), None
        )

    def _spell(self, path: str, place: Place, link: Link, unless: str | None = None) -> str | None:
        host, href = self._mounts.find(place.page), link.href.strip()
        if not (host and is_inside(path, host.folder) and look_up(host.tree, host.folder, path)):
            return None
        if urls.is_absolute(href):
            found = self._mounts.site_at(urls.resolve(href) or "")
            spelled, site = None, found[0] if found else None
        else:
            spelled = host.spell(host.url_of(path), link, self._site.base_of(place.page))
            site = host if isinstance(host, GeneratedHost) and href.startswith("/") else None
        if site and not spelled:
            beside = (each for each in self._mounts.published if each.model.origin == site.model.origin)
            spelled = next(filter(None, (each.spell_whole(path, href) for each in beside)), None)
        return spelled if spelled != (unless or href) else None

    @cached_property
    def _gained_anchors(self) -> dict[str, set[str]]:
        """The files that have each anchor now, and did not have it in the revision."""
        assert self._earlier
        gained = defaultdict(set)
        for url in self._site.pages:
            if host := self._mounts.find(url):
                then = self._earlier.site.content_of(self._earlier.urls.get(self._mounts.name(url), ""))
                for anchor in set(self._site.content_of(url).anchors).difference(then.anchors):
                    gained[anchor].add(host.path_of(url))
        return gained
