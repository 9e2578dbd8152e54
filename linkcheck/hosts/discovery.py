"""From path targets to the documents to read, each at the URL that gives its links their meaning."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from linkcheck.documents.formats import (
    format_of_a_pdf,
    format_of_file,
    is_page,
    is_prose,
    is_web_page,
    unread_format_of,
)
from linkcheck.files.pipes import real_path
from linkcheck.files.testdata import is_test_data
from linkcheck.files.tree import Entry, Tree, is_file, listing
from linkcheck.files.walk import PathTest, path_patterns, walk
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.registry import CONFIGS_TO_SEARCH_FOR
from linkcheck.generators.sources import Sources
from linkcheck.hosts.code import CodeHost, may_be_code
from linkcheck.hosts.generated import Claim, GeneratedHost
from linkcheck.hosts.github import CheckoutHost, GitHubHost
from linkcheck.hosts.host import Host, is_placeholder, placeholder_url
from linkcheck.hosts.lists import ListHost, RedirectMapHost
from linkcheck.hosts.mounts import Mounts
from linkcheck.hosts.packages import is_shown_on_pypi
from linkcheck.hosts.remotes import base_branch_urls, github_urls
from linkcheck.hosts.sites import WIKI, SiteFinder
from linkcheck.hosts.static import StaticHost, canonical_url, has_home_page
from linkcheck.hosts.wiki import WikiHost, wiki_around
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import ancestors, escape, is_glob, is_inside, join
from linkcheck.model.wording import count
from linkcheck.options.settings import Settings


@dataclass
class Files:
    """The part of a run that lies on disk."""

    mounts: Mounts
    documents: list[str]  # URLs.
    is_excluded: PathTest
    repository_url: str | None = None  # Where the targets' repository is on GitHub.
    unread: int = 0
    hints: list[str] = field(default_factory=list)
    package_readmes: set[str] = field(default_factory=set)  # URLs.
    unreadable: dict[str, str] = field(default_factory=dict)  # Why each config was given up on, by its URL.


def discover(
    tree: Tree, targets: list[str], settings: Settings, repository_url: str | None, branch_urls: Iterable[str]
) -> Files:
    """Find the documents. Links under `branch_urls` are looked up in the targets' repository.

    Without either of those two, the git remote says what they are.
    """
    paths = [path for target in targets for path in _expand(target)]
    discovery = _Discovery(tree, settings)
    is_excluded = path_patterns(settings.exclude_path, [os.getcwd(), *filter(os.path.isdir, paths)])
    for path in paths:
        if os.path.isdir(path):
            discovery.add_folder(path, is_excluded)
        elif not is_excluded(path):
            discovery.add_file(path)
    neighbours = discovery.add_what_links_to_sites(paths, is_excluded)
    for pattern in map(re.compile, settings.exclude_page):
        for path in [each for each in discovery.documents if pattern.search(os.path.relpath(each))]:
            del discovery.documents[path]
            discovery.unread["that --exclude-page matches"] += 1
    hosts = list(dict.fromkeys([*discovery.hosts.values(), *neighbours]))
    if repository := tree.repository(paths[0] if paths else os.getcwd()):
        if paths and not (repository_url or branch_urls):
            repository_url = next(iter(github_urls(repository).values()), None)
            branch_urls = base_branch_urls(repository)
        hosts += [CheckoutHost(tree, repository.root, url) for url in branch_urls]
    hints = discovery.hints() + [
        f"Could not ask git about {os.path.relpath(each.root)}, so ignored files were read too: {each.trouble}."
        for each in dict.fromkeys(map(tree.repository, paths))
        if each and each.trouble
    ]
    given_up = (
        each for host in discovery.hosts.values() for each in host.unreadable().items() if not is_excluded(each[0])
    )
    unreadable = {placeholder_url(len(hosts)) + escape(path[1:]): why for path, why in given_up}
    documents, unread = list(discovery.documents.values()), discovery.unread.total()
    return Files(
        Mounts(hosts), documents, is_excluded, repository_url, unread, hints, discovery.package_readmes(), unreadable
    )


def _expand(target: str) -> list[str]:
    if not is_glob(target):
        return [real_path(target)]
    matches = sorted(glob.glob(target, recursive=True))
    named = [each for each in matches if "node_modules" in target or "node_modules" not in each.split("/")]
    if "**" in target:  # It names what is inside its folders as well.
        named = [each for each in named if not os.path.isdir(each)]
    names_an_ending = not glob.has_magic(os.path.splitext(target)[1] or "*")
    if not (paths := [real_path(each) for each in named if os.path.isdir(each) or is_page(each) or names_an_ending]):
        raise UsageError(f"no document matches {target}.")
    return paths


class _Discovery:
    def __init__(self, tree: Tree, settings: Settings) -> None:
        self._tree, self._site_url = tree, settings.site_url
        self._redirect_map = settings.redirect_map and real_path(str(settings.redirect_map))
        self._sites = SiteFinder(tree, settings)
        self._wiki_at = cache(self._find_wiki)
        self._hints: list[str] = []
        self.hosts: dict[object, Host] = {}
        self.documents: dict[str, str] = {}  # By path, so that overlapping targets read a file once.
        self.unread: Counter[str] = Counter()

    def add_folder(self, folder: str, is_excluded: PathTest) -> None:
        root, has_home = self._top_of(folder), has_home_page(self._tree, folder)
        prose_only = folder == self._root_of(folder) and not has_home
        paths = list(walk(self._tree, folder, _is_wanted, is_excluded))
        is_built = has_home and (not any(map(is_prose, paths)) or self._sites.building(folder, root) is not None)
        may_hold_tests = folder == self._root_of(folder) or (not has_home and any(map(is_prose, paths)))
        sites = {} if is_built else dict.fromkeys(self._sites.with_pages_of_any_ending(folder, root))
        for path in paths:
            if path.endswith("/"):  # Asking for it gives the finding that says why it cannot be listed.
                self._add(path, self._site(folder))
            elif os.path.basename(path) in CONFIGS_TO_SEARCH_FOR:
                if not is_built and not is_test_data(path, folder):
                    sites |= dict.fromkeys(self._sites.with_pages_of_any_ending(os.path.dirname(path), root))
            elif (entry := self._entry(path)) is Entry.NOT_CHECKED_OUT:
                self.unread["outside the sparse checkout"] += 1
            elif unread_format := unread_format_of(path):
                self.unread[f"in {unread_format}, which linkcheck cannot read. Check the built site instead"] += 1
            elif may_hold_tests and is_test_data(path, folder) and not self._is_a_sites_page(path, folder, root):
                self.unread["of test data or vendored code. To check them, name their folder"] += 1
            elif not is_built and (claimed := self._sites.claim(path, root)):
                site, claim = claimed
                sites[site] = None
                if claim is Claim.PAGE:
                    self._add_to_site(path, site)
                else:
                    self.unread[
                        f"that {site.generator.name} does not build as pages, such as drafts, partials and templates"
                    ] += 1
            elif is_prose(path):
                # GitHub does not render a symbolic link. The file that it names is read in its own place.
                if entry is Entry.FILE:
                    self._add_prose(path, folder)
            elif prose_only:
                self.unread[
                    "of HTML in a repository, where it is mostly templates. Name a built folder to check it"
                ] += 1
            elif is_web_page(path) and (entry is Entry.FILE or is_file(self._tree, folder, path)):
                self._add(path, self._site(folder))
        for site in sites:
            if site.files.unreadable:
                self.hosts[site] = site
            for path in site.documents():
                if is_inside(path, folder) and not is_excluded(path):
                    self._add_to_site(path, site)

    def add_file(self, path: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        top = self._root_of(folder) or (here if is_inside(path, here) else folder)
        if path == self._redirect_map:
            self._add_list(path, RedirectMapHost, top)
            return
        if is_prose(path) and (claimed := self._sites.claim(path, top)):
            self._add_to_site(path, claimed[0])
            return
        if is_prose(path):
            real = self._tree.follow(path)
            self._add_prose(real if is_inside(real, top) else path, top)
            return
        for site in self._sites.with_pages_of_any_ending(folder, top):
            if site.claim(path) is Claim.PAGE:
                self._add_to_site(path, site)
                return
        if (found := format_of_file(path) or format_of_a_pdf(path)) is None or found.kind in (Kind.LIST, Kind.ANCHORS):
            real = self._tree.follow(path) if is_file(self._tree, top, self._tree.follow(path)) else path
            self._add_list(real, ListHost, top)
            return
        homes = [each for each in ancestors(folder, top) if has_home_page(self._tree, each)]
        if homes or self._site_url:
            self._add(path, self._site(homes[-1] if homes else folder))
        else:
            self._add(path, self._in_place(StaticHost, top, folder))

    def add_what_links_to_sites(self, targets: list[str], is_excluded: PathTest) -> list[GeneratedHost]:
        """Add the source code that names where the repository's sites are published. Return those sites."""
        root = self._root_of(targets[0]) if targets else None
        if root is None or not any(host.previews_own_sites for host in self.hosts.values()):
            return []
        checked = (host for host in self.hosts.values() if isinstance(host, GeneratedHost))
        nearby = (site for site in self._sites.around(root, root) if not is_test_data(join(site.files.home, "_"), root))
        sites = [site for site in dict.fromkeys([*checked, *nearby]) if site.published_at]
        folders = list(filter(os.path.isdir, targets))
        tops = [site.published_at or "" for site in sites]
        for path in self._tree.tracked_with(root, [each[:-1] for each in tops]) if sites and folders else ():
            is_wanted = any(is_inside(path, each) and not is_test_data(path, each) for each in folders)
            is_the_sites = any(path == site.files.config or site.has_built(path) for site in sites)
            if is_wanted and may_be_code(path) and not (path in self.documents or is_the_sites or is_excluded(path)):
                code = CodeHost(self._tree, root, placeholder_url(len(self.hosts), root), tops)
                self._add(path, self.hosts.setdefault(CodeHost, code))
        return sites

    def package_readmes(self) -> set[str]:
        readmes = ((path, self._top_of(os.path.dirname(path))) for path in self.documents if is_a_readme(path))
        return {self.documents[path] for path, root in readmes if is_shown_on_pypi(self._tree, path, root)}

    def hints(self) -> list[str]:
        return self._hints + [f"Did not read {count(number, 'file')} {why}." for why, number in self.unread.items()]

    def _add(self, path: str, host: Host) -> None:
        self.documents.setdefault(path, host.url_of(path))

    def _add_list(self, path: str, kind: type[ListHost], top: str) -> None:
        host = self._in_place(kind, top, top)
        assert isinstance(host, ListHost)
        host.completed_by = self._site_url
        self._add(path, host)

    def _add_to_site(self, path: str, site: GeneratedHost) -> None:
        self.hosts[site] = site
        self._add(path, site)

    def _add_prose(self, path: str, target_folder: str) -> None:
        repository = self._tree.repository(os.path.dirname(path))
        root = repository.root if repository else target_folder
        if wiki := self._wiki_at(os.path.dirname(path), root):
            self._add(path, self._in_place(WikiHost, wiki, wiki))
        else:
            is_for_github = repository and not (self._tree.ignored_below(root) and repository.ignores(path))
            kind = CheckoutHost if is_for_github else GitHubHost
            self._add(path, self._in_place(kind, root, root))

    def _find_wiki(self, folder: str, root: str) -> str | None:
        if chosen := self._sites.chosen_for(folder):
            return chosen[0] if chosen[1] == WIKI else None
        return wiki_around(self._tree, folder, root)

    def _is_a_sites_page(self, path: str, folder: str, root: str) -> bool:
        """A site may have a chapter on tests. A whole site among test data is a fixture."""
        homes = (each for each in ancestors(os.path.dirname(path), root) if not is_test_data(join(each, "_"), folder))
        claims = (
            site.claim(path)
            for site in self._sites.around(next(homes, root), root)
            if not is_test_data(join(site.files.home, "_"), folder)
        )
        return Claim.PAGE in claims

    def _in_place(self, kind: type[Host], folder: str, top: str) -> Host:
        if (key := (kind, folder, top)) not in self.hosts:
            self.hosts[key] = kind(self._tree, folder, placeholder_url(len(self.hosts), folder), top)
        return self.hosts[key]

    def _site(self, folder: str) -> Host:
        """Host a folder as the root of a static site."""
        if folder not in self.hosts:
            url, shown_by = self._site_url, None
            if url is None:
                url, shown_by = self._published_at(folder)
            if url and any(host.url == url for host in self.hosts.values()):
                raise UsageError(f"two folders would be published at {url}. Check them one at a time.")
            if url and shown_by:
                where = urls.split(url).path if is_placeholder(url) else url
                self._hints.append(
                    f"Checked {os.path.relpath(folder)} as published at {where}, which {shown_by} shows. "
                    "If that is wrong, set --site-url."
                )
            files = Sources(self._tree, self._top_of(folder), folder, None)
            files.built = folder
            self.hosts[folder] = StaticHost(self._tree, folder, url or placeholder_url(len(self.hosts)), files=files)
        return self.hosts[folder]

    def _published_at(self, folder: str) -> tuple[str | None, str | None]:
        """Return where a built folder is published, and what says so."""
        if url := canonical_url(self._tree, folder):
            return url, "its canonical link"
        site = self._sites.building(folder, self._top_of(folder))
        if site and site.files.config and ((model := site.generator.model).origin or model.base != "/"):
            origin = model.origin or urls.origin(placeholder_url(len(self.hosts)))
            return origin + escape(model.base), os.path.relpath(site.files.config)
        return None, None

    def _top_of(self, folder: str) -> str:
        """Return how far up a generator's config may lie."""
        return self._root_of(folder) or (os.getcwd() if is_inside(folder, os.getcwd()) else folder)

    def _root_of(self, folder: str) -> str | None:
        repository = self._tree.repository(folder)
        return repository.root if repository else None

    def _entry(self, path: str) -> Entry | None:
        folder, name = os.path.split(path)
        return listing(self._tree, folder).get(name)


def _is_wanted(name: str) -> bool:
    return is_page(name) or unread_format_of(name) is not None or name in CONFIGS_TO_SEARCH_FOR
