"""The web, as far as it is known without a request."""

from linkcheck.judge.verdicts import Verdict
from linkcheck.model import urls
from linkcheck.model.known_hosts import is_for_examples
from linkcheck.model.links import Link
from linkcheck.model.reasons import Skip
from linkcheck.publishers.filters import Filters


class Offline:
    def __init__(self, filters: Filters, site_url: str | None, why: Skip = Skip.EXTERNAL) -> None:
        self._filters, self._why = filters, why
        self._own_name = site_url and urls.split(site_url).hostname

    def verdict_on(self, url: str, anchor: str, link: Link) -> Verdict:
        is_an_example = is_for_examples(url) and urls.split(url).hostname != self._own_name
        return Skip.EXAMPLE if is_an_example and not self._filters.include(url) else self._why

    def last_hop(self, url: str) -> tuple[str, bool]:
        return url, False

    def name_of(self, url: str, anchor: str, verdict: Verdict) -> str:
        return url
