"""What the lists among the targets say about the run: which site is the own, and which of their rows were left out."""

from collections.abc import Iterator

from linkcheck.crawl.scope import Scope
from linkcheck.model import urls
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Kind, Outcome, Reply
from linkcheck.parsing.resolver import resolve_in
from linkcheck.publishers.lists import ListFile, RedirectMap


def lists_among_the_files(scope: Scope) -> list[str]:
    return [url for url in scope.layout.documents if isinstance(scope.mounts.find(url), ListFile)]


def own_origins_of(url: str, outcome: Outcome, scope: Scope, site_url: str | None) -> Iterator[str]:
    """Yield the origin of each address that --remap moves, that lies on --site-url, or that a map calls old."""
    if not (isinstance(outcome, Reply) and outcome.kind is Kind.LIST and outcome.links):
        return
    mount, (addresses, _, roles, written) = scope.mounts.find(url), outcome.links
    for address, role, href in zip(addresses, roles, written.hrefs(), strict=True):
        if not isinstance(address, str) or not urls.is_web(address):
            continue
        if scope.mounts.holds(address) or scope.on_preview_server(address):
            continue
        was_moved = urls.without_fragment(resolve_in(mount, href, url) or "") != address
        was_completed = not urls.is_absolute(href) and href.startswith("/")
        is_on_the_site = site_url is not None and address.startswith(site_url)
        if was_moved or was_completed or is_on_the_site or role == Role.OLD_ADDRESS:
            yield urls.origin(address)


def with_its_gaps_as_a_hint(url: str, outcome: Outcome, scope: Scope) -> Outcome:
    """An export has totals and empty cells. Only in a redirect map is a row without an address a warning."""
    if not (isinstance(outcome, Reply) and outcome.content and outcome.content.unreadable):
        return outcome
    if isinstance(scope.mounts.find(url), RedirectMap) or outcome.format not in ("spreadsheet", "plain_text"):
        return outcome
    scope.hints.append(f"In {scope.mounts.name(url)}, {outcome.content.unreadable}.")
    return outcome._replace(content=outcome.content._replace(unreadable=None))
