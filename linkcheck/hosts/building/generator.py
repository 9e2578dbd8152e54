"""A site generator as a Host. It is mounted on the whole repository, since its sources may lie anywhere in that."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from typing import ClassVar, Self

from linkcheck.files.tree import Entry, Tree, look_up, read_text
from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.host import PLACEHOLDER_DOMAIN, placeholder_url
from linkcheck.model import urls
from linkcheck.model.paths import is_inside, join, unescape


class Claim(Enum):
    """What a file is to a generator."""

    PAGE = auto()
    NOT_BUILT = auto()  # A draft, a partial, a template or a static file. It is not read as a page of its own.


class Generator(GitHubHost):
    name: ClassVar[str]

    def __init__(self, tree: Tree, root: str, home: str, config: str | None) -> None:
        """`home` is the site's folder. Without a `config`, as with --generator, it is the content folder itself."""
        super().__init__(tree, root, placeholder_url(zlib.crc32(os.fsencode(f"{self.name} {home} {config}")), root))
        self.home, self.config = home, config
        self.content = home  # Reports name a missing route as if it lay in this.
        self.built: str | None = None  # The folder that its build writes.
        self.origin: str | None = None  # Where the site is published, such as https://example.com.
        self.base = "/"  # The path under which it is published, with a slash at each end.
        self.hints: list[str] = []
        self.configure()

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        """Return the sites that a file or folder with the name of a config stands for. It may be a namesake."""
        return [cls(tree, root, os.path.dirname(config), config)]

    def configure(self) -> None:
        """Read the config, and nothing else: this also happens for a site that the run has no business with."""
        raise NotImplementedError

    def claim(self, path: str) -> Claim | None:
        """Say what a file is to this site. None leaves it to another generator, or to GitHub."""
        raise NotImplementedError

    def documents(self) -> Iterable[str]:
        """Return the files to read for links that no search for documents would find, such as menus."""
        return ()

    def is_only_a_partial(self, path: str) -> bool:
        return False

    def publish_at(self, address: object) -> None:
        """Take the origin and the base path from a config's value, which is a URL or a path."""
        if isinstance(address, str) and (url := urls.resolve(address or "/", f"https://{PLACEHOLDER_DOMAIN[1:]}/")):
            self.origin = urls.origin(url) if urls.is_web(address) else self.origin
            self.base = join(unescape(urls.split(url).path), "") if urls.is_web(url) else self.base

    def path_from_home(self, relative: object, default: str = ".") -> str:
        return os.path.normpath(os.path.join(self.home, relative if isinstance(relative, str) else default))

    def text_of(self, path: str) -> str | None:
        return read_text(self.tree, self.folder, path)

    def has_file(self, path: str) -> bool:
        """A tracked file that a sparse checkout lacks counts too."""
        return self._entry(path) in (Entry.FILE, Entry.NOT_CHECKED_OUT)

    def has_folder(self, path: str) -> bool:
        return self._entry(path) is Entry.FOLDER

    def is_written_by_a_script(self, path: str) -> bool:
        """A file that is missing, and that git would ignore, is taken for one that the build makes first."""
        repository = self.tree.repository(self.folder)
        inside_the_build = self.built is not None and is_inside(path, self.built)
        return bool(
            repository and is_inside(path, self.folder) and not inside_the_build and repository.would_ignore(path)
        )

    def _entry(self, path: str) -> Entry | None:
        with suppress(OSError):
            return look_up(self.tree, self.folder, path) if is_inside(path, self.folder) else None
        return None
