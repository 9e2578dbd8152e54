"""The one door through which a file is read on a repository's behalf.

A pull request chooses what its configs, includes and symbolic links name, and a checkout holds secrets too.
"""

import os

from linkcheck.files.tree import Entry, Tree, is_file, listing, read_whole
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import is_inside, join

_ENDINGS_OF_HIDDEN_CONFIGS = (".yml", ".yaml", ".js", "ignore")


def read_file(tree: Tree, root: str, path: str, home: str | None = None, *, as_a_page: bool = False) -> bytes:
    """Raises UnreadableError."""
    if why := why_closed(tree, root, path, home, as_a_page=as_a_page):
        raise UnreadableError(f"The file is not read, because {why}.")
    return read_whole(tree, path)


def why_closed(tree: Tree, root: str, path: str, home: str | None = None, *, as_a_page: bool = False) -> str | None:
    """Say why a file may not be read, if it may not. `home` is the folder of the site that wants it.

    A script may have written a page, so `as_a_page` admits one that git ignores, unless a symbolic link leads to it.
    """
    if not is_file(tree, root, path):
        return "the repository has no such file"
    real = root
    for name in filter(None, path.removeprefix(root).split("/")):
        is_a_link = listing(tree, real).get(name) is Entry.SYMLINK
        real = tree.follow(join(real, name)) if is_a_link else join(real, name)
    if "/.git/" in f"{real[len(root.rstrip('/')) :].lower()}/":
        return "it lies in git's own folder"
    if (as_a_page and real == path) or not tree.has_untracked_files:
        return None
    return why_private(tree, real, home or root)


def why_private(tree: Tree, path: str, home: str) -> str | None:
    """Say why a file may hold this machine's secrets, if it may. A folder's path ends in a slash."""
    folder, name = os.path.split(path)
    for repository in filter(None, {tree.repository(folder), tree.repository(home)}):
        # A site that is itself ignored was named on purpose, and no pull request has brought it.
        if not is_inside(path, repository.root) or repository.trouble or repository.ignores(join(home, "")):
            continue
        if repository.ignores(path):
            return "git ignores it"
        # A pull request could take .env out of .gitignore.
        if name.startswith(".") and not name.endswith(_ENDINGS_OF_HIDDEN_CONFIGS) and path not in repository.tracked:
            return "it is hidden, and git does not track it"
    return None
