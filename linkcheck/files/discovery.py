"""From path targets to the documents to read, each at the URL that gives its links their meaning."""

import glob
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from linkcheck import urls
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.parsing import kind_of_file, parse
from linkcheck.documents.text import decode
from linkcheck.errors import UnreadableError, UsageError
from linkcheck.files.generators import Owner, Owners
from linkcheck.files.git import Repository
from linkcheck.files.mounts import PLACEHOLDER_DOMAIN, Mount, Mounts, escape
from linkcheck.files.tree import (
    Disk,
    Entry,
    Tree,
    ancestors,
    is_inside,
    join,
    listing,
    look_up,
    read_whole,
    repository_of,
)
from linkcheck.files.walk import PathTest, path_patterns, walk
from linkcheck.model import PAGE_KINDS, Kind
from linkcheck.wording import count


@dataclass
class Files:
    """The part of a run that lies on disk."""

    mounts: Mounts
    documents: list[str]  # URLs.
    is_excluded: PathTest
    owners: Owners
    unread: int = 0
    hints: list[str] = field(default_factory=list)

    def url_of(self, path: str) -> str | None:
        """Return the URL under which a file is read for links, if it is."""
        spellings = {mount.url_of(path) for mount in self.mounts.all if is_inside(path, mount.folder)}
        return next((url for url in self.documents if url in spellings), None)


def discover(
    tree: Tree, targets: list[str], exclude_paths: list[str], site_url: str | None, repository_urls: tuple[str, ...]
) -> Files:
    """Find the documents. Links under `repository_urls` are looked up in the targets' repository."""
    paths = [path for target in targets for path in _expand(target)]
    discovery = _Discovery(tree, site_url)
    is_excluded = path_patterns(exclude_paths, [os.getcwd(), *filter(os.path.isdir, paths)])
    for path in paths:
        if os.path.isdir(path):
            discovery.add_folder(path, is_excluded)
        elif not is_excluded(path):
            discovery.add_file(path)
    mounts = list(discovery.mounts.values())
    if repository_urls and (root := repository_of(paths[0] if paths else os.getcwd())):
        mounts += [Mount(url, root, as_on_github=True) for url in repository_urls]
    documents = list(discovery.documents.values())
    unread = discovery.unread.total() + discovery.not_checked_out
    hints = discovery.hints() + [
        f"Could not ask git about {os.path.relpath(each.root)}, so ignored files were read too: {each.trouble}."
        for each in _repositories(paths)
        if each.trouble
    ]
    return Files(Mounts(mounts), documents, is_excluded, discovery.owners, unread, hints)


def disk_for(targets: list[str]) -> Disk:
    """Return the disk, with the tracked files that a sparse checkout of the targets' repositories lacks."""
    repositories = _repositories(os.path.realpath(each) for each in targets)
    return Disk(path for each in repositories for path in each.outside_sparse_checkout)


def _repositories(paths: Iterable[str]) -> list[Repository]:
    return [Repository(root) for root in dict.fromkeys(map(repository_of, paths)) if root]


def is_glob(target: str) -> bool:
    return glob.has_magic(target) and not os.path.lexists(target)


def _expand(target: str) -> list[str]:
    if not is_glob(target):
        if not os.path.isdir(target) and kind_of_file(target) not in PAGE_KINDS | {Kind.CSS}:
            raise UsageError(f"{target} is not an HTML, Markdown or CSS file. Name one, or a folder.")
        return [_real(target)]
    matches = sorted(glob.glob(target, recursive=True))
    named = [each for each in matches if "node_modules" in target or "node_modules" not in each.split("/")]
    if "**" in target:  # It names what is inside its folders as well.
        named = [each for each in named if not os.path.isdir(each)]
    found = [_real(each) for each in named if os.path.isdir(each) or kind_of_file(each) in PAGE_KINDS]
    if not found:
        raise UsageError(f"no HTML or Markdown file matches {target}.")
    return found


def _real(path: str) -> str:
    """Make the path absolute. A file keeps its own name, so a symbolic link is still known for one."""
    if os.path.isdir(path):
        return os.path.realpath(path)
    return join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


class _Discovery:
    def __init__(self, tree: Tree, site_url: str | None) -> None:
        self._tree, self._site_url = tree, site_url
        self.owners = Owners(tree)
        self._generated: Counter[Owner] = Counter()
        self._inferred: list[Mount] = []
        self.mounts: dict[tuple[str, bool, str | None, Owner | None], Mount] = {}
        self.documents: dict[str, str] = {}  # By path, so that overlapping targets read a file once.
        self.unread: Counter[str] = Counter()
        self.not_checked_out = 0

    def add_folder(self, folder: str, is_excluded: PathTest) -> None:
        repository = repository_of(folder)
        markdown_only = folder == repository and "index.html" not in listing(self._tree, folder)
        for path in walk(self._tree, folder, _is_document_or_rst, is_excluded):
            kind = kind_of_file(path)
            if path.endswith("/"):  # Asking for it gives the finding that says why it cannot be listed.
                self._add(path, self._site(folder))
            elif self._entry(path) is Entry.NOT_CHECKED_OUT:
                self.not_checked_out += 1
            elif kind is Kind.MARKDOWN:
                # GitHub does not render a symbolic link. The file that it names is read in its own place.
                if self._entry(path) is Entry.FILE:
                    self._add_markdown(path, folder)
            elif markdown_only:
                self.unread["HTML" if kind is Kind.HTML else ".rst"] += 1
            elif kind is Kind.HTML and self._is_file(path, folder):
                self._add(path, self._site(folder))

    def add_file(self, path: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        top = here if is_inside(path, here) else folder
        if kind_of_file(path) is Kind.MARKDOWN:
            real = self._tree.follow(path)
            self._add_markdown(real if is_inside(real, repository_of(folder) or top) else path, top)
            return
        top = repository_of(folder) or top
        homes = [each for each in ancestors(folder, top) if "index.html" in listing(self._tree, each)]
        root = homes[-1] if homes else folder
        self._add(path, self._site(root) if homes or self._site_url else self._in_place(top, False, root))

    def hints(self) -> list[str]:
        hints = [
            f"Checked {os.path.relpath(mount.folder)} as published at {mount.url}, which its canonical link "
            "shows. If that is wrong, set --site-url."
            for mount in self._inferred
        ]
        if self.unread:
            left = " and ".join(count(number, f"{name} file") for name, number in sorted(self.unread.items()))
            hints.append(f"Left {left} unread: a repository is read for Markdown. Name a built folder to check it.")
        if self.not_checked_out:
            hints.append(f"Left {count(self.not_checked_out, 'file')} outside the sparse checkout unread.")
        for (generator, home, content), _ in self._generated.most_common(1):  # The others are mostly fixtures.
            built = os.path.relpath(join(home, generator.built))
            hints.append(
                f"{generator.name} builds {os.path.relpath(content)}/, and only the build knows its routes and "
                f"anchors. To check them all, build it and run: linkcheck {built}"
            )
        return hints

    def _add(self, path: str, mount: Mount) -> None:
        self.documents.setdefault(path, mount.url_of(path))

    def _add_markdown(self, path: str, target_folder: str) -> None:
        folder, here = os.path.dirname(path), os.getcwd()
        repository = repository_of(folder)
        root = repository or target_folder
        if owner := self.owners.of(folder, repository or (here if is_inside(folder, here) else root)):
            self._generated[owner] += 1
            top = owner.content if is_inside(owner.content, root) else root
            self._add(path, self._in_place(root, True, top, owner))
        else:
            self._add(path, self._in_place(root, True, root))

    def _in_place(self, folder: str, as_on_github: bool, top: str, owner: Owner | None = None) -> Mount:
        """Mount a folder at its own path, so that a link which climbs out of it is seen to do so."""
        key = (folder, as_on_github, top, owner)
        if key not in self.mounts:
            mount = Mount(self._placeholder() + escape(join(folder, "")), folder, as_on_github, None, owner)
            self.mounts[key] = mount._replace(top=mount.url_of(join(top, "")))
        return self.mounts[key]

    def _site(self, folder: str) -> Mount:
        """Mount a folder as the root of a static site."""
        key = (folder, False, None, None)
        if key not in self.mounts:
            url = self._site_url or self._canonical_url(folder)
            if any(mount.url == url for mount in self.mounts.values()):
                raise UsageError(f"two folders would be published at {url}. Check them one at a time.")
            self.mounts[key] = Mount(url or f"{self._placeholder()}/", folder)
            if url and not self._site_url:
                self._inferred.append(self.mounts[key])
        return self.mounts[key]

    def _canonical_url(self, folder: str) -> str | None:
        index = join(folder, "index.html")
        if "index.html" not in listing(self._tree, folder) or not self._is_file(index, folder):
            return None
        try:
            page = parse(decode(read_whole(self._tree, index), Kind.HTML)[0], Kind.HTML, Dialect(), locate=False)
        except UnreadableError:
            return None
        url = urls.resolve(page.canonical or "")
        # The canonical link of a page that only forwards names the page that it forwards to.
        if url is None or not urls.is_web(url) or page.forward:
            return None
        url = urls.without_query(urls.without_credentials(url))
        return urls.folder(url) if kind_of_file(url) is Kind.HTML or url.endswith("/index") else join(url, "")

    def _placeholder(self) -> str:
        return f"https://folder{len(self.mounts)}{PLACEHOLDER_DOMAIN}"

    def _entry(self, path: str) -> Entry:
        folder, name = os.path.split(path)
        return self._tree.entries(folder)[name]

    def _is_file(self, path: str, root: str) -> bool:
        return self._entry(path) is Entry.FILE or look_up(self._tree, root, path) is Entry.FILE


def _is_document_or_rst(name: str) -> bool:
    return kind_of_file(name) in PAGE_KINDS or name.lower().endswith(".rst")
