"""The hosts of a run, by the URLs at which their folders are mounted."""

import os
from collections.abc import Iterable
from functools import cache

from linkcheck.files.disk import Disk
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.hosts.host import Host, is_placeholder
from linkcheck.model import urls
from linkcheck.model.paths import is_inside, unescape


class Mounts:
    def __init__(self, hosts: Iterable[Host] = ()) -> None:
        self.hosts = sorted(hosts, key=lambda host: -len(host.url))
        self._by_origin: dict[str, list[Host]] = {}
        for host in self.hosts:
            self._by_origin.setdefault(urls.origin(host.url), []).append(host)
        self.sites = [host for host in self.hosts if isinstance(host, GeneratedHost)]
        published = (host for host in self.sites if host.published_at)
        self.published = sorted(published, key=lambda host: -len(host.published_at or ""))
        # A revision is read through one pipe to git, which processes cannot share.
        self.are_on_the_disk = all(isinstance(host.tree, Disk) for host in self.hosts)
        self._working_directory = os.getcwd()

    def find(self, url: str) -> Host | None:
        for host in self._by_origin.get(url[: url.find("/", len("https://"))], ()):
            if url.startswith(host.url) or urls.without_query(url) == host.url[:-1]:
                return host
        return None

    def holds(self, url: str) -> bool:
        """Say whether the address names something on disk, even above the root of its host."""
        return self.find(url) is not None or is_placeholder(url)

    def is_in_sources(self, url: str) -> bool:
        return isinstance(self.find(url), GeneratedHost)

    def previewed(self, url: str) -> str | None:
        """Return the address on disk of what one of the repository's sites will serve at a whole URL."""
        return next(filter(None, (host.address_for(url) for host in self.published)), None)

    def site_at(self, url: str) -> tuple[GeneratedHost, str] | None:
        """Return the repository's site under which a whole URL lies, and the route there."""
        return next(((host, route) for host in self.published if (route := host.route_at(url))), None)

    def urls_of(self, path: str) -> set[str]:
        return {host.url_of(path) for host in self.hosts if is_inside(path, host.folder)}

    def name(self, url: str) -> str:
        """Return what reports call an address: for a file, its path from the working directory."""
        if host := self.find(url):
            below = unescape(urls.without_query(url)[len(host.url) :])
            folder = _relative(host.folder, self._working_directory)
            return (below or "./") if folder == "." else f"{folder}/{below}"
        if is_placeholder(url):
            return _relative(unescape(urls.split(url).path), self._working_directory)
        return url


@cache
def _relative(path: str, start: str) -> str:
    return os.path.relpath(path, start)
