"""From path targets to the documents to read, each at the URL that gives its links their meaning."""

import glob
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from linkcheck.documents.formats import format_of_file, is_page, is_prose, is_web_page
from linkcheck.files.tree import Entry, Tree, is_file
from linkcheck.files.walk import PathTest, path_patterns, walk
from linkcheck.hosts.generators import Generators
from linkcheck.hosts.generators.generator import Generator
from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.host import Host, placeholder_url
from linkcheck.hosts.mounts import Mounts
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
    discovery = _Discovery(tree, settings.site_url)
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
    def __init__(self, tree: Tree, site_url: str | None) -> None:
        self._tree, self._site_url = tree, site_url
        self._generators = Generators(tree)
        self._generated: Counter[Generator] = Counter()
        self._hints: list[str] = []
        self.hosts: dict[object, Host] = {}
        self.documents: dict[str, str] = {}  # By path, so that overlapping targets read a file once.
        self.unread: Counter[str] = Counter()

    def add_folder(self, folder: str, is_excluded: PathTest) -> None:
        prose_only = folder == self._root_of(folder) and not has_home_page(self._tree, folder)
        for path in walk(self._tree, folder, _is_document, is_excluded):
            if path.endswith("/"):  # Asking for it gives the finding that says why it cannot be listed.
                self._add(path, self._site(folder))
            elif (entry := self._entry(path)) is Entry.NOT_CHECKED_OUT:
                self.unread["outside the sparse checkout"] += 1
            elif is_prose(path):
                # GitHub does not render a symbolic link. The file that it names is read in its own place.
                if entry is Entry.FILE:
                    self._add_prose(path, folder)
            elif prose_only:
                self.unread["of a repository that are not Markdown. Name a built folder to check its HTML"] += 1
            elif is_web_page(path) and (entry is Entry.FILE or is_file(self._tree, folder, path)):
                self._add(path, self._site(folder))

    def add_file(self, path: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        top = self._root_of(folder) or (here if is_inside(path, here) else folder)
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
        # Only the largest site is named, since the others are mostly fixtures.
        return hints + [generator.hint() for generator, _ in self._generated.most_common(1)]

    def _add(self, path: str, host: Host) -> None:
        self.documents.setdefault(path, host.url_of(path))

    def _add_prose(self, path: str, target_folder: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        repository = self._root_of(folder)
        root = repository or target_folder
        if generator := self._generators.of(folder, repository or (here if is_inside(folder, here) else root), root):
            self._generated[generator] += 1
            self._add(path, self.hosts.setdefault(generator, generator))
        else:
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

    def _root_of(self, folder: str) -> str | None:
        repository = self._tree.repository(folder)
        return repository.root if repository else None

    def _entry(self, path: str) -> Entry:
        folder, name = os.path.split(path)
        return self._tree.entries(folder)[name]


def _is_document(name: str) -> bool:
    return is_page(name) or name.lower().endswith(".rst")
