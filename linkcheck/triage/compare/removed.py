"""The addresses that a change takes away from readers who come from outside."""

import posixpath

from linkcheck.generators.site_model import SourcePage
from linkcheck.judge.verdicts import Fault
from linkcheck.model.paths import escape
from linkcheck.model.reasons import Reason
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.survey import Survey


def add_removed_pages(survey: Survey, earlier: Earlier) -> None:
    checked = earlier.survey.workspace.pages
    for then in dict.fromkeys(page.publisher for page in checked):
        if not (
            isinstance(then, GeneratedSite) and then.model.has_routes and (now := _successor(then, survey, earlier))
        ):
            continue
        for page in (each for each in then.model.pages.values() if File(then, each.path) in checked):
            path = then.model.base + page.route[1:]
            address, route = (now.model.origin or "") + escape(path), now.model.below_the_base(path)
            is_served = (route and now.serves(route)) or survey.layout.file_at(address)
            if not is_served and not survey.workspace.filters.exclude(address):
                new_path = earlier.renames.get(page.path, page.path)
                _add(address, SourcePage(page.path, route) if route else None, new_path, now, survey)


def _successor(then: GeneratedSite, survey: Survey, earlier: Earlier) -> GeneratedSite | None:
    """A site is the same one if it has the same config, wherever that has moved, or is published at the same place."""
    config, layout = earlier.renames.get(then.sources.config or "", then.sources.config), survey.layout
    same = (
        each for each in layout.sites if each.identity == then.identity or (config and each.sources.config == config)
    )
    replacing = (each for each in layout.published if each.published_at == then.published_at)
    return next((each for each in (*same, *replacing) if each.model.has_routes), None)


def _add(address: str, old: SourcePage | None, path: str, site: GeneratedSite, survey: Survey) -> None:
    """`old` is None if the address lies outside the site as it is now, where no redirect of its own can be."""
    model, new = site.model, site.model.pages.get(path)
    if new:
        what = f"The page is now at {model.base}{new.route[1:]}"
    else:
        what = f"The page is not published now, as {why}" if (why := model.left_out.get(path)) else "The page is gone"
    message = f"{what}, and nothing redirects its old URL."
    redirect = None
    if old:
        if doubts := site.preview.missing_route(old.route).doubts:
            message = f"{message[:-1]}, unless {doubts[0].by.rstrip(',')} does."
        heir = new or _section_above(old.route, site)
        redirect = heir and site.redirect_for(old, heir)
    fault = Fault(Reason.REMOVED_PAGE, message, own=True)
    file = File(site, path if site.sources.has_file(path) else site.sources.config or site.content)
    survey.judgement.add(file, 0, None, address, address, fault).redirect = redirect


def _section_above(route: str, site: GeneratedSite) -> SourcePage | None:
    while route != "/":
        route = posixpath.dirname(route.rstrip("/"))
        if page := site.page_at_route(route):
            return page
    return None
