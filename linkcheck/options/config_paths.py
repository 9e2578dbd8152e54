"""The paths that a config file names. It can come from a stranger's pull request, so they pass the door."""

import glob
import os
from pathlib import Path

from linkcheck.files.disk import Disk
from linkcheck.files.door import why_private
from linkcheck.files.outputs import is_an_earlier_output
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import ancestors, is_glob, is_inside, join, repository_of
from linkcheck.options.targets import as_url

PATH_KEYS = ("targets", "sources", "redirect-map", "output", "baseline", "store")
_WRITTEN_BY_US = ("output", "baseline", "store")  # So git usually ignores them.


def admitted(key: str, written: str, config: Path) -> str:
    """Return a path of the config file's as a path from the working directory."""
    path = os.path.normpath(config.parent / written)
    if key == "targets" and not os.path.lexists(path) and as_url(written):
        return written
    climbs_from_a_glob = "*" in written and ".." in written.partition("*")[2].split("/")
    if climbs_from_a_glob or not _is_in_the_repository(path):
        raise UsageError(f"{config}: {key} '{written}' is outside the repository. Give it as a flag instead.")
    if key in ("output", "store") and _is_somebodys_file(path):
        raise UsageError(f"{config}: {key} '{written}' would replace a file that linkcheck did not write.")
    if key not in _WRITTEN_BY_US:
        disk = Disk()
        for each in glob.iglob(path, recursive=True) if is_glob(path) else [path]:
            if why := _why_closed(disk, each):
                raise UsageError(f"{config}: {key} may not name {each}, because {why}. Give it as a flag instead.")
    return path


def refuse_a_link_to_a_secret(config: Path) -> None:
    """A config that is found by its name may be a symbolic link, and a complaint about it would quote its target."""
    if config.is_symlink() and (why := _why_closed(Disk(), str(config))):
        raise UsageError(f"{config} is a symbolic link to a file that is not read, because {why}. Replace the link.")


def _why_closed(disk: Disk, path: str) -> str | None:
    if not _is_in_the_repository(path):
        return "it is outside the repository"
    real = os.path.realpath(path)
    if not os.path.exists(real) or _is_in_a_built_site(disk, real):
        return None
    return why_private(disk, join(real, "") if os.path.isdir(real) else real, _root())


def _is_in_a_built_site(disk: Disk, path: str) -> bool:
    """git ignores a built site, which is there to be published. No pull request can add an ignored home page."""
    repository = disk.repository(_root())
    if repository is None or not (os.path.isdir(path) or path.endswith((".html", ".xml"))):
        return False
    home_pages = (join(folder, "index.html") for folder in ancestors(path, repository.root)[:-1])
    return any(os.path.isfile(each) and repository.ignores(each) for each in home_pages)


def _is_somebodys_file(path: str) -> bool:
    if not os.path.isfile(path) or is_an_earlier_output(Path(path)):
        return False
    repository = Disk().repository(_root())
    return os.path.getsize(path) > 0 or (repository is not None and os.path.realpath(path) in repository.tracked)


def _is_in_the_repository(path: str) -> bool:
    real, root = os.path.realpath(path), _root()
    return is_inside(real, root) and ".git" not in real[len(root) :].lower().split("/")


def _root() -> str:
    return repository_of(os.getcwd()) or os.getcwd()
