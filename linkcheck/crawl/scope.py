"""What belongs to the site, which of its pages are read, and what is settled without a request."""

import re
from dataclasses import dataclass, field

from linkcheck.crawl.robots import Robots
from linkcheck.fetch.access import is_this_machine
from linkcheck.model import urls
from linkcheck.model.actions import UNWRITTEN_MESSAGE, offers_to_write_a_missing_article
from linkcheck.model.destinations import Address
from linkcheck.model.doubts import ON_PURPOSE
from linkcheck.model.known_hosts import is_for_examples
from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.outcomes import Failure, Job, Kind, Likeness, Outcome, Reply, Want
from linkcheck.model.reasons import Reason, Skip
from linkcheck.options.settings import Settings
from linkcheck.publishers.filters import Filters
from linkcheck.publishers.layout import Layout


@dataclass
class Origin:
    """One origin of the site."""

    robots: Robots
    is_local: bool  # It was typed as localhost, or as a loopback address.
    folders: list[str] = field(default_factory=list)  # Pages under these URLs are read for links.
    of_a_list: bool = False  # Only the addresses of a list are checked there.
    not_found_page: Likeness | None = None
    not_found_landing: str | None = None  # Where it redirects an address that cannot exist.


class Scope:
    def __init__(self, settings: Settings, layout: Layout, filters: Filters) -> None:
        self._settings, self._filters = settings, filters
        self.layout, self.mounts = layout, layout.mounts
        self.documents: dict[Address, str] = {url: url for url in layout.documents}
        self.origins: dict[str, Origin] = {}
        self.start_pages: list[str] = []
        self.dead_targets: list[str] = []
        self.hints: list[str] = []  # What the crawl wants the report to say.
        self._unread_pages = list(map(re.compile, settings.exclude_page))
        self._site_names = {
            urls.split(each).hostname
            for each in (settings.site_url, *(mount.site_url for mount in self.mounts.all))
            if each
        }
        self.sitemaps: dict[str, bool] = {}  # True if robots.txt declares it, and it is not just a guess.

    def add_origin(self, typed: str, final: str, robots: Robots) -> Origin:
        self._site_names.add(urls.split(typed).hostname)
        return self.origins.setdefault(urls.origin(final), Origin(robots, is_this_machine(urls.split(typed).hostname)))

    def add_origin_of_a_list(self, name: str) -> None:
        """Its addresses were named one by one, which is no crawl, so robots.txt has no say."""
        is_local = is_this_machine(urls.split(name).hostname)
        self.origins.setdefault(name, Origin(Robots(), is_local, of_a_list=True))

    @property
    def crawled_origins(self) -> dict[str, Origin]:
        return {name: origin for name, origin in self.origins.items() if not origin.of_a_list}

    def add_start_page(self, typed: str, final: str, robots: Robots) -> None:
        origin = self.add_origin(typed, final, robots)
        folder = urls.origin(final) + start_folder(urls.split(typed).path, urls.split(final).path)
        if folder not in origin.folders:
            origin.folders.append(folder)
        self.start_pages.append(final)

    def origin_of(self, url: str) -> Origin | None:
        return self.origins.get(urls.origin(url)) if self.origins and urls.is_web(url) else None

    def is_own(self, url: str) -> bool:
        """The own site is the files, the origins at which the URL targets end, and those a list is checked on."""
        return self.origin_of(url) is not None or self.mounts.holds(url)

    def is_on_a_lists_site(self, url: str) -> bool:
        origin = self.origin_of(url)
        return origin is not None and origin.of_a_list

    def job(self, url: str, want: Want) -> Job:
        return Job(url, want, own=self.origin_of(url) is not None, of_a_list=self.is_on_a_lists_site(url))

    def is_readable(self, url: str) -> bool:
        """Say whether a page at this address is to be read for more links."""
        return url in self.documents or (self.is_in_the_start_folder(url) and not self.is_an_excluded_page(url))

    def is_an_excluded_page(self, url: str) -> bool:
        return any(pattern.search(url) for pattern in self._unread_pages)

    def checks_fragments(self, url: str) -> bool:
        return self._settings.for_host(url).fragments

    def is_excluded(self, url: str) -> bool:
        return self._filters.exclude(url)

    def remap(self, url: str) -> str | None:
        return self._filters.remap(url)

    def is_included(self, url: str) -> bool:
        return self._filters.include(url)

    def is_in_the_start_folder(self, url: str) -> bool:
        origin = self.origin_of(url)
        return origin is not None and url.startswith(tuple(origin.folders)) and self.mounts.find(url) is None

    def reads_as_a_part(self, url: str) -> bool:
        """Say whether a file that a page links to, such as a style sheet, has links that count."""
        mount = self.mounts.find(url)
        found = mount and mount.format_of(url)
        return bool(mount and found and found.kind is Kind.PART and not self.layout.is_excluded(mount.path_of(url)))

    def is_a_pdf_to_read(self, url: str) -> bool:
        mount = self.mounts.find(url)
        return bool(mount and url.lower().endswith(".pdf") and not self.layout.is_excluded(mount.path_of(url)))

    def is_homepage(self, url: str) -> bool:
        """Say whether a site that answers everything with one page may rightly show that page here."""
        folder, _, name = urls.without_query(url).rpartition("/")
        at_the_top = any(f"{folder}/" in (*each.folders, f"{key}/") for key, each in self.origins.items())
        return url in self.start_pages or (at_the_top and (not name or name.startswith("index.")))

    def without_a_request(self, url: str) -> Outcome | None:
        """Return the outcome of an address that is not to be fetched. It is asked afresh at every hop."""
        if url in self.documents:
            return None
        if not urls.is_web(url):
            return Skip.SCHEME
        if self._filters.exclude(url):
            return Skip.EXCLUDED
        if self.mounts.holds(url):
            return None if self.mounts.find(url) else Skip.OUTSIDE_ROOT
        if len(url) > MAX_URL_LENGTH:
            return Failure(Reason.TOO_LONG, f"It redirects to a URL of over {MAX_URL_LENGTH:,} characters.")
        if origin := self.origin_of(url):
            if urls.is_trap(url) and not self.is_included(url):
                return Skip.TRAP
            if offers_to_write_a_missing_article(url):
                return Failure(Reason.NOT_FOUND, UNWRITTEN_MESSAGE, doubts=(ON_PURPOSE,))
            return None if origin.robots.allows(url) else Skip.ROBOTS
        if previewed := self.on_preview_server(url):
            return Reply(location=previewed)
        if is_for_examples(url) and urls.split(url).hostname not in self._site_names and not self.is_included(url):
            return Skip.EXAMPLE
        return None if self._settings.external else Skip.EXTERNAL

    def on_preview_server(self, url: str) -> str | None:
        published = self._settings.site_url
        if not (published and f"{url}/".startswith(published) and self.crawled_origins):
            return None
        name, origin = next(iter(self.crawled_origins.items()))
        folder, published_folder = next(iter(origin.folders), f"{name}/"), name + urls.split(published).path
        # A preview that has the published path keeps it, even if the crawl starts further down.
        root = published_folder if folder.startswith(published_folder) and published_folder != f"{name}/" else folder
        return root + url[len(published) :]


def start_folder(typed: str, final: str) -> str:
    """Return the folder to keep to, given the start URL's path as typed and after its redirects."""
    for folder in (f"{typed}/", typed.rpartition("/")[0] + "/"):
        if final.startswith(folder):
            return folder
    return final.rpartition("/")[0] + "/"
