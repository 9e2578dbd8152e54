"""Gathering the evidence for a doubt, once for each site, from all its pages whichever of them are being checked."""

import os
from functools import cache
from typing import TYPE_CHECKING

from linkcheck.generators.kit.readmes import is_for_github
from linkcheck.judge.evidence import Census, Target, anchor_of, target_of
from linkcheck.model.anchors import has_anchor, letters_of
from linkcheck.model.destinations import Local, Miss
from linkcheck.model.doubts import Doubt, May, weigh
from linkcheck.model.paths import join
from linkcheck.model.reasons import Reason
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File

if TYPE_CHECKING:
    from linkcheck.publishers.evidence import SiteCode
    from linkcheck.workspace.workspace import Workspace


class SiteEvidence:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._censuses: dict[GeneratedSite, Census] = {}
        self._code_of = cache(_code_of)
        self._names_in = cache(_names_of_pages)
        self.before: Workspace | None = None  # Its links are counted instead, so new ones do not excuse each other.

    def forget_the_pages(self) -> None:
        self._censuses.clear()

    def census_of(self, site: GeneratedSite) -> Census:
        if site not in self._censuses:
            sites_before = self.before.layout.sites if self.before else ()
            same = next((each for each in sites_before if each.identity == site.identity), None)
            self._censuses[site] = _count(self.before, same) if self.before and same else _count(self._workspace, site)
        return self._censuses[site]

    def sign_of(self, site: GeneratedSite, target: Target) -> str | None:
        code = self._code_of(site)
        if target.kind is May.ROUTES:
            stem = join(target.part, target.name).removeprefix(site.content)
            if not stem:
                return "it is the site's home page"
            if not (site.sources.has_folder(target.part) or _has_routes_in(site, os.path.dirname(stem))):
                return "its whole folder is not in the sources"
            if not site.model.has_routes and target.name in self._names_in(site):
                return "a page of that name is in the sources, and the generator's rules for URLs are not known"
            spelled_in = code.with_page(stem.lstrip("/"))
            if not (spelled_in or site.model.has_routes):
                spelled_in = code.with_route_in_front_matter(stem)
            return spelled_in and f"{spelled_in} names it"
        if target.kind is May.ANCHORS:
            if letters_of(target.name) in map(letters_of, self._workspace.content_of(File(site, target.part)).anchors):
                return "a heading differs from it only in letter case or punctuation"
            if sign := code.sign_on_page(target.part, target.name):
                return sign
        spelled_in = code.with_name(target.name)
        return spelled_in and f"{spelled_in} names it"

    def steps_that_write(self, site: GeneratedSite, path: str) -> list[Doubt]:
        return self._code_of(site).doubts_about(path)

    def script_that_copies(self, page: File) -> str | None:
        """A README is read where it lies, even if a site has a copy."""
        site = next((each for each in self._workspace.layout.sites if each.folder == page.publisher.folder), None)
        if site is None or is_for_github(page.path):
            return None
        script = self._code_of(site).steps.that_copies(page.path)
        return script and os.path.relpath(script)


def _code_of(site: GeneratedSite) -> "SiteCode":
    from linkcheck.publishers.evidence import SiteCode

    return SiteCode(site)


def _count(workspace: "Workspace", site: GeneratedSite) -> Census:
    """A target that something known may make counts neither way."""
    working: list[Target | None] = []
    missing: list[Target | None] = []
    for resolved in workspace.links_on_all([File(site, path) for path in (*site.model.pages, *site.model.menus)]):
        destination, end = resolved.destination, resolved.end
        if resolved.publisher is not site or not isinstance(resolved.named, Local):
            continue
        if isinstance(destination, Miss):
            if destination.reason is Reason.NOT_FOUND and site.possibilities.issuperset(destination.doubts):
                missing.append(target_of(resolved))
        elif end and end.path in site.model.pages:
            working.append(target_of(resolved))
            if anchor := resolved.anchor:
                content = workspace.content_of(end)
                if has_anchor(anchor, "", content):
                    working.append(anchor_of(resolved))
                elif site.possibilities.issuperset(weigh(content.doubts, May.ANCHORS, anchor)):
                    missing.append(anchor_of(resolved))
    return Census(filter(None, working), filter(None, missing))


def _names_of_pages(site: GeneratedSite) -> set[str]:
    routes = (each.route.rstrip("/") for each in site.model.pages.values())
    return {os.path.splitext(os.path.basename(each))[0] for each in (*site.model.pages, *routes)}


def _has_routes_in(site: GeneratedSite, folder: str) -> bool:
    return any(each.route.startswith(join(folder, "")) for each in site.model.pages.values())
