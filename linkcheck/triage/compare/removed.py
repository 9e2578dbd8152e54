"""The addresses that a change takes away from readers who come from outside."""

import posixpath
from collections.abc import Iterator

from linkcheck.crawl.scope import Scope
from linkcheck.generators.site_model import SourcePage
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.hosts.mounts import Mounts
from linkcheck.judge.problems import Place, Problem, severity_of
from linkcheck.judge.verdicts import Fault
from linkcheck.model.links import Link
from linkcheck.model.paths import escape
from linkcheck.model.reasons import Reason
from linkcheck.options.settings import Settings
from linkcheck.triage.compare.revision import Earlier


def removed_pages(scope: Scope, earlier: Earlier, settings: Settings) -> Iterator[Problem]:
    for then in earlier.mounts.sites:
        was_checked = any(url.startswith(then.url) for url in earlier.site.pages)
        if not (was_checked and then.model.has_routes and (now := _successor(then, scope.mounts, earlier))):
            continue
        for page in then.model.pages.values():
            path = then.model.base + page.route[1:]
            address, route = (now.model.origin or "") + escape(path), now.model.below_the_base(path)
            is_served = (route and now.serves(route)) or scope.mounts.previewed(address)
            if not is_served and then.url_of(page.path) in earlier.site.pages and not scope.is_excluded(address):
                new_path = earlier.renames.get(page.path, page.path)
                yield from _problem(address, SourcePage(page.path, route) if route else None, new_path, now, settings)


def _successor(then: GeneratedHost, mounts: Mounts, earlier: Earlier) -> GeneratedHost | None:
    """A site is the same one if it has the same config, wherever that has moved, or is published at the same place."""
    config = earlier.renames.get(then.files.config or "", then.files.config)
    same = (each for each in mounts.sites if each.url == then.url or (config and each.files.config == config))
    replacing = (each for each in mounts.published if each.published_at == then.published_at)
    return next((each for each in (*same, *replacing) if each.model.has_routes), None)


def _problem(
    address: str, old: SourcePage | None, path: str, host: GeneratedHost, settings: Settings
) -> Iterator[Problem]:
    """`old` is None if the address lies outside the site as it is now, where no redirect of its own can be."""
    model, new = host.model, host.model.pages.get(path)
    if new:
        what = f"The page is now at {model.base}{new.route[1:]}"
    else:
        what = f"The page is not published now, as {why}" if (why := model.left_out.get(path)) else "The page is gone"
    message = f"{what}, and nothing redirects its old address."
    redirect = None
    if old:
        if doubts := host.preview.missing_route(old.route).doubts:
            message = f"{message[:-1]}, unless {doubts[0].by.rstrip(',')} does."
        heir = new or _section_above(old.route, host)
        redirect = heir and host.redirect_for(old, heir)
    fault = Fault(Reason.REMOVED_PAGE, message, own=True)
    if severity := severity_of(fault, settings.severity):
        file = path if host.files.has_file(path) else host.files.config or host.content
        place = Place(host.url_of(file), 0, Link(address), address)
        problem = Problem(address, False, fault, severity, [], [place], redirect=redirect)
        problem.group = (model.origin or "") + model.base
        problem.count_places()
        yield problem


def _section_above(route: str, host: GeneratedHost) -> SourcePage | None:
    while route != "/":
        route = posixpath.dirname(route.rstrip("/"))
        if page := host.page_at_route(route):
            return page
    return None
