"""Noticing credentials that go nowhere. A run would check only what a guest sees, and pass."""

from collections.abc import Iterator

from linkcheck.crawl.scope import Scope
from linkcheck.fetch.access import Access, may_be_sent
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.model.errors import UsageError
from linkcheck.options.settings import Settings

_DOMAINS_SHOWN = 3


def refuse_cookies_for_others(access: Access, scope: Scope, settings: Settings) -> None:
    """It is the end of a target's redirects that counts, so this has to wait for them."""
    sites = list(map(urls.split, scope.crawled_origins or scope.origins))
    if not (access.cookies and sites) or any(may_be_sent(each, site) for each in access.cookies for site in sites):
        return
    if any(each.is_for(sites[0].hostname) for each in access.cookies):
        advice = "Those for its host are only for https, so name the site with https://."
    else:
        domains = ", ".join(sorted({each.domain for each in access.cookies})[:_DOMAINS_SHOWN])
        advice = f"It has some for {domains}. Name the site as you did when you logged in, or log in again."
    raise UsageError(f"--cookies: {settings.cookies} has no valid cookie for {sites[0].origin}. {advice}")


def hints_on_unsent_credentials(access: Access, site: Crawled, scope: Scope, settings: Settings) -> Iterator[str]:
    if scope.crawled_origins or not scope.layout.documents:
        return
    has_a_taker = any(access.is_named_for_lists(urls.split(name)) for name in scope.origins)
    if not has_a_taker and any(each.host is None for each in settings.headers):
        yield (
            "A --header without a host goes only to a URL target, or to the site that --site-url or --remap names for "
            "a list. For other links in files, write 'host=Name: value'."
        )
    linked = map(urls.split, filter(urls.is_web, site.outcomes))
    if access.cookies and not any(may_be_sent(each, parts) for parts in linked for each in access.cookies):
        yield f"No cookie in {settings.cookies} is for any of the links, so none was sent."
