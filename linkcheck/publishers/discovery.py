"""From path targets to the documents to read, each with the publisher that gives its links their meaning."""

import glob
import os
import re
from collections import defaultdict
from functools import cache

from linkcheck.documents.formats import (
    format_of_a_pdf,
    format_of_file,
    is_page,
    is_prose,
    is_web_page,
    unread_format_of,
)
from linkcheck.files.git import Repository
from linkcheck.files.outputs import Outputs
from linkcheck.files.pipes import real_path
from linkcheck.files.testdata import is_test_data
from linkcheck.files.tree import Entry, Tree, is_file, listing
from linkcheck.files.walk import PathTest, path_patterns, walk
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.registry import CONFIGS_TO_SEARCH_FOR
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import ancestors, escape, is_glob, is_inside, join
from linkcheck.model.wording import count
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.publishers.code import SourceCode, may_be_code
from linkcheck.publishers.elsewhere import linked_readmes
from linkcheck.publishers.generated import Claim, GeneratedSite
from linkcheck.publishers.github import Branch, Checkout, GitHub
from linkcheck.publishers.layout import Layout
from linkcheck.publishers.mounts import Mount, Mounts, is_placeholder, placeholder_url
from linkcheck.publishers.packages import is_shown_on_pypi
from linkcheck.publishers.publisher import File, Publisher
from linkcheck.publishers.remotes import base_branch_urls, github_urls
from linkcheck.publishers.sites import WIKI, SiteFinder
from linkcheck.publishers.static import StaticFolder, canonical_url, has_home_page
from linkcheck.publishers.wiki import Wiki, wiki_around


def discover(tree: Tree, targets: list[str], settings: Settings, invocation: Invocation) -> Layout:
    # Where targets overlap, the one that comes first decides. So their order is ours, and not the caller's.
    paths = sorted({path for target in targets for path in _expand(target)})
    is_excluded = path_patterns(settings.exclude_path, [os.getcwd(), *filter(os.path.isdir, paths)])
    discovery = _Discovery(tree, settings, is_excluded)
    for path in paths:
        if os.path.isdir(path):
            discovery.add_folder(path)
        elif not is_excluded(path):
            discovery.add_file(path)
    repositories = [each for each in dict.fromkeys(map(tree.repository, paths)) if each]
    neighbours = [site for each in repositories for site in discovery.add_what_links_to_sites(each.root, paths)]
    for repository in repositories:
        discovery.add_a_linked_readme(repository.root)
    discovery.leave_out(settings.exclude_page, Outputs(invocation.outputs).earlier)

    publishers, documents = list(discovery.publishers.values()), discovery.documents.values()
    repository_url, branches = _on_github(tree, repositories, invocation)
    given_up = {File(each, path): why for each in publishers for path, why in each.unreadable().items()}
    hints = [
        f"Could not ask git about {os.path.relpath(each.root)}, so ignored files were read too: {each.trouble}."
        for each in repositories
        if each.trouble
    ]
    return Layout(
        sources=[each for each in documents if not isinstance(each.publisher, Mount)],
        sites=[each for each in dict.fromkeys([*publishers, *neighbours]) if isinstance(each, GeneratedSite)],
        mounts=Mounts([*(each for each in publishers if isinstance(each, Mount)), *branches]),
        documents=[publisher.url_of(path) for publisher, path in documents if isinstance(publisher, Mount)],
        is_excluded=is_excluded,
        exports=discovery.sites.exports,
        repository_url=repository_url,
        unread=discovery.unread,
        hints=discovery.hints() + hints,
        package_readmes=discovery.package_readmes(),
        unreadable={file: why for file, why in given_up.items() if not is_excluded(file.path)},
    )


def _on_github(tree: Tree, repositories: list[Repository], invocation: Invocation) -> tuple[str | None, list[Branch]]:
    """Return the main repository's address, and each checkout at the addresses of its base branch.

    The runner knows them for the working directory's repository. For any other, its remotes tell.
    """
    here = tree.repository(os.getcwd())
    main = here if here in repositories or not repositories else repositories[0]
    repository_url, branches = invocation.repository_url, []
    if main and (repository_url or invocation.repository_urls):
        branches += [Branch(tree, main.root, url) for url in invocation.repository_urls]
        repositories = [each for each in repositories if each is not main]
    elif main and repositories:
        repository_url = next(iter(github_urls(main).values()), None)
    branches += [Branch(tree, each.root, url) for each in repositories for url in base_branch_urls(each)]
    return repository_url, branches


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
    def __init__(self, tree: Tree, settings: Settings, is_excluded: PathTest) -> None:
        self._tree, self._site_url, self._is_excluded = tree, settings.site_url, is_excluded
        self._redirect_map = settings.redirect_map and real_path(str(settings.redirect_map))
        self.sites = SiteFinder(tree, settings)
        self._wiki_at = cache(self._find_wiki)
        self._hints: list[str] = []
        self._hidden: set[str] = set()
        self.publishers: dict[object, Publisher] = {}
        self.documents: dict[str, File] = {}  # By path, so that overlapping targets read a file once.
        self.unread: defaultdict[str, set[str]] = defaultdict(set)

    def add_folder(self, folder: str) -> None:
        hidden: list[str] = []
        root, has_home = self._top_of(folder), has_home_page(self._tree, folder)
        prose_only = folder == self._root_of(folder) and not has_home
        paths = list(walk(self._tree, folder, _is_wanted, self._is_excluded, hidden))
        is_built = has_home and (not any(map(is_prose, paths)) or self.sites.building(folder, root) is not None)
        may_hold_tests = folder == self._root_of(folder) or (not has_home and any(map(is_prose, paths)))
        sites = {} if is_built else dict.fromkeys(self.sites.with_pages_of_any_ending(folder, root))
        for path in paths:
            if path.endswith("/"):  # Asking for it gives the finding that says why it cannot be listed.
                self._add(path, self._static(folder))
            elif os.path.basename(path) in CONFIGS_TO_SEARCH_FOR:
                if not is_built and not is_test_data(path, folder):
                    sites |= dict.fromkeys(self.sites.with_pages_of_any_ending(os.path.dirname(path), root))
            elif (entry := self._entry(path)) is Entry.NOT_CHECKED_OUT:
                self.unread["outside the sparse checkout"].add(path)
            elif unread_format := unread_format_of(path):
                self.unread[f"in {unread_format}, which linkcheck cannot read. Check the built site instead"].add(path)
            elif may_hold_tests and is_test_data(path, folder) and not self._is_a_sites_page(path, folder, root):
                self.unread["of test data or vendored code. To check them, name their folder"].add(path)
            elif not is_built and (claimed := self.sites.claim(path, root)):
                site, claim = claimed
                sites[site] = None
                if claim is Claim.PAGE:
                    self._add_to_site(path, site)
                else:
                    self.unread[
                        f"that {site.generator.name} does not build as pages, such as drafts, partials and templates"
                    ].add(path)
            elif is_prose(path):
                # The file that a symbolic link names is read in its own place.
                if entry is Entry.FILE:
                    self._add_prose(path, folder)
            elif prose_only:
                self.unread["of HTML, since those may be templates. To check built pages, name their folder"].add(path)
            elif is_web_page(path) and (entry is Entry.FILE or is_file(self._tree, folder, path)):
                self._add(path, self._static(folder))
        in_hidden_folders = self._tracked_pages_in(hidden)
        for path in in_hidden_folders if not is_built else ():
            if claimed := self.sites.claim_by_a_config(path, root):
                sites[claimed[0]] = None
        for site in sites:
            if site.sources.unreadable:
                self.publishers[site] = site
            for path in site.documents():
                if is_inside(path, folder) and not self._is_excluded(path):
                    self._add_to_site(path, site)
        self._hidden.update(in_hidden_folders)

    def add_file(self, path: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        top = self._root_of(folder) or (here if is_inside(path, here) else folder)
        if path == self._redirect_map:
            self._add_list(path, top)
            return
        if is_prose(path) and (claimed := self.sites.claim(path, top)):
            self._add_to_site(path, claimed[0])
            return
        if is_prose(path):
            real = self._tree.follow(path)
            self._add_prose(real if is_inside(real, top) else path, top)
            return
        for site in self.sites.with_pages_of_any_ending(folder, top):
            if site.claim(path) is Claim.PAGE:
                self._add_to_site(path, site)
                return
        if (found := format_of_file(path) or format_of_a_pdf(path)) is None or found.kind in (Kind.LIST, Kind.ANCHORS):
            real = self._tree.follow(path) if is_file(self._tree, top, self._tree.follow(path)) else path
            self._add_list(real, top)
            return
        homes = [each for each in ancestors(folder, top) if has_home_page(self._tree, each)]
        if homes or self._site_url:
            self._add(path, self._static(homes[-1] if homes else folder))
        else:
            self._add(path, self._mounted_in_place(StaticFolder, top, folder))

    def add_what_links_to_sites(self, root: str, targets: list[str]) -> list[GeneratedSite]:
        """Add the source code that names where a repository's sites are published. Return those sites."""
        own = [each for each in self.publishers.values() if each.folder == root and not isinstance(each, Mount)]
        if not own:
            return []
        checked = (each for each in own if isinstance(each, GeneratedSite))
        nearby = (
            site for site in self.sites.around(root, root) if not is_test_data(join(site.sources.home, "_"), root)
        )
        sites = [site for site in dict.fromkeys([*checked, *nearby]) if site.published_at]
        folders = list(filter(os.path.isdir, targets))
        tops = [site.published_at or "" for site in sites]
        code = SourceCode(self._tree, root, tops)
        for path in self._tree.tracked_with(root, [each[:-1] for each in tops]) if sites and folders else ():
            is_wanted = any(is_inside(path, each) and not is_test_data(path, each) for each in folders)
            is_the_sites = any(path == site.sources.config or site.has_built(path) for site in sites)
            if is_wanted and may_be_code(path) and not (is_the_sites or self._is_excluded(path)):
                self._add(path, code)
        return sites

    def add_a_linked_readme(self, root: str) -> None:
        for readme, real in linked_readmes(self._tree, root).items():
            if real in self.documents and os.path.dirname(real) != root:
                self._add_prose(readme, root)

    def leave_out(self, patterns: list[str], earlier_reports: set[str]) -> None:
        for path in earlier_reports:
            self.documents.pop(path, None)
        if hidden := self._hidden - self.documents.keys():
            self.unread["in hidden folders. To check them, name their folder"] |= hidden
        for pattern in map(re.compile, patterns):
            for path in [each for each in self.documents if pattern.search(os.path.relpath(each))]:
                del self.documents[path]
                self.unread["that --exclude-page matches"].add(path)

    def package_readmes(self) -> set[File]:
        readmes = ((path, self._top_of(os.path.dirname(path))) for path in self.documents if is_a_readme(path))
        return {self.documents[path] for path, root in readmes if is_shown_on_pypi(self._tree, path, root)}

    def hints(self) -> list[str]:
        return self._hints + [f"Did not read {count(len(paths), 'file')} {why}." for why, paths in self.unread.items()]

    def _add(self, path: str, publisher: Publisher) -> None:
        self.documents.setdefault(path, File(publisher, path))

    def _add_list(self, path: str, top: str) -> None:
        from linkcheck.publishers.lists import ListFile, RedirectMap

        mount = self._mounted_in_place(RedirectMap if path == self._redirect_map else ListFile, top, top)
        assert isinstance(mount, ListFile)
        mount.completed_by = self._site_url
        self._add(path, mount)

    def _add_to_site(self, path: str, site: GeneratedSite) -> None:
        self.publishers[site] = site
        self._add(path, site)

    def _add_prose(self, path: str, target_folder: str) -> None:
        repository = self._tree.repository(os.path.dirname(path))
        root = repository.root if repository else target_folder
        wiki = self._wiki_at(os.path.dirname(path), root)
        is_for_github = repository and not (self._tree.ignored_below(root) and repository.ignores(path))
        kind, folder = (Wiki, wiki) if wiki else (Checkout if is_for_github else GitHub, root)
        if (kind, folder) not in self.publishers:
            self.publishers[kind, folder] = kind(self._tree, folder)
        self._add(path, self.publishers[kind, folder])

    def _tracked_pages_in(self, folders: list[str]) -> list[str]:
        repository = self._tree.repository(folders[0]) if folders else None
        tracked = repository.tracked_in(folders) if repository else []
        return [each for each in tracked if is_page(each) and self._entry(each) and not self._is_excluded(each)]

    def _find_wiki(self, folder: str, root: str) -> str | None:
        if chosen := self.sites.chosen_for(folder):
            return chosen[0] if chosen[1] == WIKI else None
        return wiki_around(self._tree, folder, root)

    def _is_a_sites_page(self, path: str, folder: str, root: str) -> bool:
        """A site may have a chapter on tests. A whole site among test data is a fixture."""
        homes = (each for each in ancestors(os.path.dirname(path), root) if not is_test_data(join(each, "_"), folder))
        claims = (
            site.claim(path)
            for site in self.sites.around(next(homes, root), root)
            if not is_test_data(join(site.sources.home, "_"), folder)
        )
        return Claim.PAGE in claims

    def _mounted_in_place(self, kind: type[Mount], folder: str, top: str) -> Publisher:
        if (key := (kind, folder, top)) not in self.publishers:
            self.publishers[key] = kind(self._tree, folder, placeholder_url(len(self.publishers), folder), top)
        return self.publishers[key]

    def _static(self, folder: str) -> Publisher:
        """Mount a folder as the root of a static site."""
        if folder not in self.publishers:
            url, shown_by = self._site_url, None
            if url is None:
                url, shown_by = self._published_at(folder)
            if url and any(isinstance(each, Mount) and each.url == url for each in self.publishers.values()):
                raise UsageError(f"two folders would be published at {url}. Check them one at a time.")
            if url and shown_by:
                where = urls.split(url).path if is_placeholder(url) else url
                self._hints.append(
                    f"Checked {os.path.relpath(folder)} as published at {where}, which {shown_by} shows. "
                    "If that is wrong, set --site-url."
                )
            sources = Sources(self._tree, self._top_of(folder), folder, None)
            sources.built = folder
            self.publishers[folder] = StaticFolder(
                self._tree, folder, url or placeholder_url(len(self.publishers)), sources=sources
            )
        return self.publishers[folder]

    def _published_at(self, folder: str) -> tuple[str | None, str | None]:
        """Return where a built folder is published, and what says so."""
        if url := canonical_url(self._tree, folder):
            return url, "its canonical link"
        site = self.sites.building(folder, self._top_of(folder))
        if site and site.sources.config and ((model := site.generator.model).origin or model.base != "/"):
            origin = model.origin or urls.origin(placeholder_url(len(self.publishers)))
            return origin + escape(model.base), os.path.relpath(site.sources.config)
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
