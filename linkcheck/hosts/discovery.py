"""From path targets to the documents to read, each at the URL that gives its links their meaning."""

import glob
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from linkcheck.documents.formats import format_of_file, is_page, is_prose, is_web_page
from linkcheck.files.tree import Entry, Tree, is_file
from linkcheck.files.walk import PathTest, path_patterns, walk
from linkcheck.hosts.building.generator import Claim, Generator
from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.host import Host, placeholder_url
from linkcheck.hosts.mounts import Mounts
from linkcheck.hosts.sites import Sites
from linkcheck.hosts.static import StaticHost, canonical_url, has_home_page
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import ancestors, is_glob, is_inside, join
from linkcheck.model.wording import count
from linkcheck.options.settings import Settings


@dataclass
class Files:
    """The part of a run that lies on disk."""

    mounts: Mounts
    documents: list[str]  # URLs.
    is_excluded: PathTest
    unread: int = 0
    hints: list[str] = field(default_factory=list)


def discover(tree: Tree, targets: list[str], settings: Settings, repository_urls: Iterable[str] = ()) -> Files:
    """Find the documents. Links under `repository_urls` are looked up in the targets' repository."""
    paths = [path for target in targets for path in _expand(target)]
    discovery = _Discovery(tree, settings)
    is_excluded = path_patterns(settings.exclude_path, [os.getcwd(), *filter(os.path.isdir, paths)])
    for path in paths:
        if os.path.isdir(path):
            discovery.add_folder(path, is_excluded)
        elif not is_excluded(path):
            discovery.add_file(path)
    hosts = list(discovery.hosts.values())
    if repository := tree.repository(paths[0] if paths else os.getcwd()):
        hosts += [GitHubHost(tree, repository.root, url) for url in repository_urls]
    hints = discovery.hints() + [
        f"Could not ask git about {os.path.relpath(each.root)}, so ignored files were read too: {each.trouble}."
        for each in dict.fromkeys(map(tree.repository, paths))
        if each and each.trouble
    ]
    return Files(Mounts(hosts), list(discovery.documents.values()), is_excluded, discovery.unread.total(), hints)


def _expand(target: str) -> list[str]:
    if not is_glob(target):
        found = format_of_file(target)
        if not os.path.isdir(target) and (found is None or found.kind is Kind.ANCHORS):
            raise UsageError(f"{target} is not an HTML, Markdown or CSS file. Name one, or a folder.")
        return [_real(target)]
    matches = sorted(glob.glob(target, recursive=True))
    named = [each for each in matches if "node_modules" in target or "node_modules" not in each.split("/")]
    if "**" in target:  # It names what is inside its folders as well.
        named = [each for each in named if not os.path.isdir(each)]
    if not (paths := [_real(each) for each in named if os.path.isdir(each) or is_page(each)]):
        raise UsageError(f"no HTML or Markdown file matches {target}.")
    return paths


def _real(path: str) -> str:
    """Make the path absolute. A file keeps its own name, so a symbolic link is still known for one."""
    if os.path.isdir(path):
        return os.path.realpath(path)
    return join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


class _Discovery:
    def __init__(self, tree: Tree, settings: Settings) -> None:
        self._tree, self._site_url = tree, settings.site_url
        self._sites = Sites(tree, settings.generator)
        self._generators: dict[Generator, None] = {}  # Those that have a page in the run, in order.
        self._hints: list[str] = []
        self.hosts: dict[object, Host] = {}
        self.documents: dict[str, str] = {}  # By path, so that overlapping targets read a file once.
        self.unread: Counter[str] = Counter()

    def add_folder(self, folder: str, is_excluded: PathTest) -> None:
        root, has_home = self._top_of(folder), has_home_page(self._tree, folder)
        prose_only = folder == self._root_of(folder) and not has_home
        sites: dict[Generator, None] = {}
        paths = list(walk(self._tree, folder, _is_document, is_excluded))
        is_built = has_home and (not any(map(is_prose, paths)) or self._sites.building(folder, root) is not None)
        for path in paths:
            if path.endswith("/"):  # Asking for it gives the finding that says why it cannot be listed.
                self._add(path, self._site(folder))
            elif (entry := self._entry(path)) is Entry.NOT_CHECKED_OUT:
                self.unread["outside the sparse checkout"] += 1
            elif not is_built and (claimed := self._sites.claim(path, root)):
                site, claim = claimed
                sites[site] = None
                if claim is Claim.PAGE:
                    self._add_to_site(path, site)
                else:
                    self.unread[
                        f"that {site.name} does not build as pages, such as drafts, partials and templates"
                    ] += 1
            elif is_prose(path):
                # GitHub does not render a symbolic link. The file that it names is read in its own place.
                if entry is Entry.FILE:
                    self._add_prose(path, folder)
            elif prose_only:
                self.unread["of a repository that are not Markdown. Name a built folder to check its HTML"] += 1
            elif is_web_page(path) and (entry is Entry.FILE or is_file(self._tree, folder, path)):
                self._add(path, self._site(folder))
        for site in sites:
            for path in site.documents():
                if is_inside(path, folder) and not is_excluded(path):
                    self._add_to_site(path, site)

    def add_file(self, path: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        top = self._root_of(folder) or (here if is_inside(path, here) else folder)
        if is_prose(path) and (claimed := self._sites.claim(path, top)):
            self._add_to_site(path, claimed[0])
            return
        if is_prose(path):
            real = self._tree.follow(path)
            self._add_prose(real if is_inside(real, top) else path, top)
            return
        homes = [each for each in ancestors(folder, top) if has_home_page(self._tree, each)]
        if homes or self._site_url:
            self._add(path, self._site(homes[-1] if homes else folder))
        else:
            self._add(path, self._in_place(StaticHost, top, folder))

    def hints(self) -> list[str]:
        hints = self._hints + [f"Did not read {count(number, 'file')} {why}." for why, number in self.unread.items()]
        return hints + [hint for site in self._generators for hint in site.hints]

    def _add(self, path: str, host: Host) -> None:
        self.documents.setdefault(path, host.url_of(path))

    def _add_to_site(self, path: str, site: Generator) -> None:
        if site not in self._generators:
            self._generators[site], self.hosts[site] = None, site
            site.publish_at(self._site_url)
        self._add(path, site)

    def _add_prose(self, path: str, target_folder: str) -> None:
        root = self._root_of(os.path.dirname(path)) or target_folder
        self._add(path, self._in_place(GitHubHost, root, root))

    def _in_place(self, kind: type[Host], folder: str, top: str) -> Host:
        if (key := (kind, folder, top)) not in self.hosts:
            self.hosts[key] = kind(self._tree, folder, placeholder_url(len(self.hosts), folder), top)
        return self.hosts[key]

    def _site(self, folder: str) -> Host:
        """Host a folder as the root of a static site."""
        if folder not in self.hosts:
            url = self._site_url or canonical_url(self._tree, folder)
            if url and any(host.url == url for host in self.hosts.values()):
                raise UsageError(f"two folders would be published at {url}. Check them one at a time.")
            if url and not self._site_url:
                self._hints.append(
                    f"Checked {os.path.relpath(folder)} as published at {url}, which its canonical link shows. "
                    "If that is wrong, set --site-url."
                )
            self.hosts[folder] = StaticHost(self._tree, folder, url or placeholder_url(len(self.hosts)))
        return self.hosts[folder]

    def _top_of(self, folder: str) -> str:
        """Return how far up a generator's config may lie."""
        return self._root_of(folder) or (os.getcwd() if is_inside(folder, os.getcwd()) else folder)

    def _root_of(self, folder: str) -> str | None:
        repository = self._tree.repository(folder)
        return repository.root if repository else None

    def _entry(self, path: str) -> Entry:
        folder, name = os.path.split(path)
        return self._tree.entries(folder)[name]


def _is_document(name: str) -> bool:
    return is_page(name) or name.lower().endswith(".rst")
