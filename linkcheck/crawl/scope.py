"""What belongs to the site, which of its pages are read, and what is settled without a request."""

from dataclasses import dataclass, field

from linkcheck.crawl.robots import Robots
from linkcheck.hosts.discovery import Files
from linkcheck.model import urls
from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.outcomes import Failure, Kind, Likeness, Outcome, Reply
from linkcheck.model.reasons import Reason, Skip
from linkcheck.options.settings import Settings
from linkcheck.read.resolver import Filters


@dataclass
class Origin:
    """One origin of the site."""

    robots: Robots
    folders: list[str] = field(default_factory=list)  # Pages under these URLs are read for links.
    not_found_page: Likeness | None = None
    not_found_landing: str | None = None  # Where it redirects an address that cannot exist.


class Scope:
    def __init__(self, settings: Settings, files: Files, filters: Filters) -> None:
        self._settings, self._filters = settings, filters
        self.files, self.mounts = files, files.mounts
        self._documents = set(files.documents)
        self.origins: dict[str, Origin] = {}
        self.start_pages: list[str] = []
        self.sitemaps: dict[str, bool] = {}  # True if robots.txt declares it, and it is not just a guess.

    def add_start_page(self, typed: str, final: str, robots: Robots) -> None:
        origin = self.origins.setdefault(urls.origin(final), Origin(robots))
        folder = urls.origin(final) + start_folder(urls.split(typed).path, urls.split(final).path)
        if folder not in origin.folders:
            origin.folders.append(folder)
        self.start_pages.append(final)

    def origin_of(self, url: str) -> Origin | None:
        return self.origins.get(urls.origin(url)) if self.origins and urls.is_web(url) else None

    def is_own(self, url: str) -> bool:
        return self.origin_of(url) is not None or self.mounts.holds(url)

    def is_readable(self, url: str) -> bool:
        """Say whether a page at this address is to be read for more links."""
        if url in self._documents:
            return True
        origin = self.origin_of(url)
        return origin is not None and url.startswith(tuple(origin.folders)) and self.mounts.find(url) is None

    def reads_as_a_part(self, url: str) -> bool:
        """Say whether a file that a page links to, such as a style sheet, has links that count."""
        host = self.mounts.find(url)
        found = host and host.format_of(url)
        return bool(host and found and found.kind is Kind.PART and not self.files.is_excluded(host.path_of(url)))

    def is_homepage(self, url: str) -> bool:
        """Say whether a site that answers everything with one page may rightly show that page here."""
        folder, _, name = urls.without_query(url).rpartition("/")
        at_the_top = any(f"{folder}/" in (*each.folders, f"{key}/") for key, each in self.origins.items())
        return url in self.start_pages or (at_the_top and (not name or name.startswith("index.")))

    def settle(self, url: str) -> Outcome | None:
        """Return the outcome of an address that is not to be fetched. It is asked afresh at every hop."""
        if url in self._documents:
            return None
        if not urls.is_web(url):
            return Skip.SCHEME
        if self._filters.exclude(url):
            return Skip.EXCLUDED
        if self.mounts.holds(url):
            return None if self.mounts.find(url) else Skip.OUTSIDE_ROOT
        if len(url) > MAX_URL_LENGTH:
            return Failure(Reason.TOO_LONG, f"It redirects to an address of over {MAX_URL_LENGTH:,} characters.")
        if origin := self.origin_of(url):
            return Skip.TRAP if urls.is_trap(url) else None if origin.robots.allows(url) else Skip.ROBOTS
        if previewed := self._on_preview_server(url):
            return Reply(location=previewed)
        return None if self._settings.external else Skip.EXTERNAL

    def _on_preview_server(self, url: str) -> str | None:
        published = self._settings.site_url
        if not (published and self.origins and (url.startswith(published) or f"{url}/" == published)):
            return None
        name, origin = next(iter(self.origins.items()))
        folder, published_folder = origin.folders[0], name + urls.split(published).path
        # A preview that has the published path keeps it, even if the crawl starts further down.
        root = published_folder if folder.startswith(published_folder) and published_folder != f"{name}/" else folder
        return root + url[len(published) :]


def start_folder(typed: str, final: str) -> str:
    """Return the folder to keep to, given the start URL's path as typed and after its redirects."""
    for folder in (f"{typed}/", typed.rpartition("/")[0] + "/"):
        if final.startswith(folder):
            return folder
    return final.rpartition("/")[0] + "/"
