"""Answering for an address from the disk, as a static host or GitHub would."""

from linkcheck import urls
from linkcheck.files.mounts import Mount
from linkcheck.files.tree import Entry, Tree, join, look_up
from linkcheck.model import Failure, Outcome, Reply
from linkcheck.reasons import Reason, Skip

_INDEX_PAGES = ("index.html", "index.htm", "index.xhtml")


def find_file(tree: Tree, mount: Mount, url: str) -> Outcome | None:
    """Return the outcome, or None if `url` is a file's own address, so that the file is to be read.

    A file's other addresses, such as "dir/" and "page?v=2", redirect to its own, so it is read once.
    """
    path = mount.path_of(url)
    try:
        for candidate in _candidates(tree, mount, path):
            entry = look_up(tree, mount.folder, candidate)
            if entry is Entry.OUTSIDE:
                return Skip.OUTSIDE_ROOT
            if entry is Entry.NOT_CHECKED_OUT:
                return Reply()
            if entry is Entry.FILE and not candidate.endswith("/"):
                own_address = mount.url_of(candidate)
                return None if own_address == url else Reply(location=own_address)
        is_folder = look_up(tree, mount.folder, path) is Entry.FOLDER
    except OSError as error:
        return Failure(Reason.UNREADABLE, f"Its folder cannot be read: {error.strerror}.")
    if is_folder:
        return Reply() if mount.as_on_github else Failure(Reason.NOT_FOUND, "The folder has no index.html.")
    return Failure(Reason.NOT_FOUND, "No such folder." if urls.without_query(url).endswith("/") else "No such file.")


def _candidates(tree: Tree, mount: Mount, path: str) -> list[str]:
    while "//" in path:
        path = path.replace("//", "/")
    if not mount.as_on_github:
        return [path, *([] if path.endswith("/") else [f"{path}.html"]), *(join(path, each) for each in _INDEX_PAGES)]
    if look_up(tree, mount.folder, path) is not Entry.FOLDER:
        return [path.rstrip("/")]
    # GitHub shows a folder with its README, whose anchors a link to the folder may name.
    names = sorted(tree.entries(path.rstrip("/") or "/"))
    return [join(path, name) for name in names if name.lower() in ("readme.md", "readme.markdown")]
