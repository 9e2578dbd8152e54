"""A repository's files, as a site's generator may see them. Whatever cannot be read reaches the report."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from linkcheck.configs.front_matter import front_matter_end, read_front_matter
from linkcheck.configs.values import Unknown, string
from linkcheck.files.door import read_file
from linkcheck.files.traces import Traces
from linkcheck.files.tree import Entry, Tree, listing, look_up
from linkcheck.generators.freezable import Freezable
from linkcheck.generators.plugins import Plugins
from linkcheck.model.destinations import Found
from linkcheck.model.doubts import BY_A_SCRIPT, Doubt, May
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import ancestors, is_inside, join, path_in, unescape
from linkcheck.model.patterns import gitignore_test
from linkcheck.model.text import source_text

if TYPE_CHECKING:
    from linkcheck.configs.javascript.scripts import Scripts

_UNDECLARED = Plugins({})
_Result = TypeVar("_Result")


class Searches:
    """What searches of a whole repository have found. Its sites share them, or each would repeat every search."""

    def __init__(self, tree: Tree) -> None:
        self.traces = cache(partial(Traces, tree))
        self.results: dict[object, Any] = {}
        self.paths_read: dict[str, set[str]] = defaultdict(set)  # By the folder of the site that has read them.
        self.real_path = cache(tree.follow)


class Sources(Freezable):
    def __init__(
        self,
        tree: Tree,
        root: str,
        home: str,
        config: str | None,
        plugins: Plugins = _UNDECLARED,
        searches: Searches | None = None,
    ) -> None:
        """`home` is the site's folder. Without a `config`, as with --generator, it is the folder of the pages."""
        self.tree, self.root, self.home, self.config = tree, root, home, config
        self.plugins, self._searches = plugins, searches or Searches(tree)
        self.content = home  # Reports name a missing route as if it lay in this.
        self.other_folders: list[str] = []  # That also hold sources of the site.
        self.built: str | None = None  # The folder that its build writes.
        self.unreadable: dict[str, str] = {}  # Why each file was given up on.
        self.doubts: list[Doubt] = []  # What those files may do.

    @property
    def traces(self) -> Traces:
        return self._searches.traces(self.root)

    def search_once(self, search: Callable[["Sources"], _Result]) -> _Result:
        """Return what a function finds in the whole repository. It is run once for all the sites there."""
        repository = self.tree.repository(self.home)
        # A site that git ignores may read files that are closed to the others.
        home = self.home if repository and repository.ignores(join(self.home, "")) else self.root
        results, key = self._searches.results, (search, self.root, home)
        if key not in results:
            results[key] = search(Sources(self.tree, self.root, home, None, searches=self._searches))
        return cast(_Result, results[key])

    def path(self, relative: object, default: str = ".") -> str:
        """Return the path that a setting names, from the site's folder."""
        return path_in(self.home, string(relative, default))

    def beside(self, href: str, path: str, top: str | None = None) -> Found:
        """Read an address as a path from a file, or from `top` if it begins with a slash. It need not exist."""
        written, _, fragment = href.strip().partition("#")
        written = unescape(written.partition("?")[0])
        start = (top or self.content) if written.startswith("/") else os.path.dirname(path)
        return Found(path_in(start, written.lstrip("/")) if written else path, fragment)

    def has_file(self, path: str) -> bool:
        """A tracked file that a sparse checkout lacks counts too."""
        return self._entry(path) in (Entry.FILE, Entry.NOT_CHECKED_OUT)

    def has_folder(self, path: str) -> bool:
        return self._entry(path) is Entry.FOLDER

    def first_file(self, paths: Iterable[str]) -> str | None:
        return next(filter(self.has_file, paths), None)

    def names_in(self, folder: str) -> list[str]:
        return sorted(listing(self.tree, folder)) if self.has_folder(folder) else []

    def files_in(self, folder: str, skip: Callable[[str], bool] | None = None) -> Iterator[str]:
        """Yield the files below a folder, whether git ignores them or not. `skip` is asked about each subfolder."""
        folders = [(folder, folder)] if self.has_folder(folder) else []
        while folders:
            here, real = folders.pop()
            for name, entry in sorted(listing(self.tree, real).items()):
                path, target = join(here, name), join(real, name)
                if entry is Entry.SYMLINK:
                    target = self.tree.follow(target)
                    is_endless = here != real or is_inside(real, target)  # As a link to a folder above itself is.
                    if not (self.has_file(target) or (self.has_folder(target) and not is_endless)):
                        continue
                if name.startswith(".") or name == "node_modules" or path == self.built:
                    continue
                if entry is Entry.FOLDER or (entry is Entry.SYMLINK and self.has_folder(target)):
                    folders += [] if skip and skip(path) else [(path, target)]
                else:
                    yield path

    def is_written_by_a_script(self, path: str) -> bool:
        """A file that is missing, and that git would ignore, is taken for one that the build makes first."""
        repository = self.tree.repository(self.root)
        is_a_source = is_inside(path, self.root) and not (self.built and is_inside(path, self.built))
        return bool(repository and is_a_source and repository.would_ignore(path))

    def doubt_about_an_ignored(self, path: str) -> Doubt:
        """Name the outermost folder of the path that git ignores."""
        folders = (join(each, "") for each in reversed(ancestors(os.path.dirname(path), self.root)[:-1]))
        ignored = next(filter(self.is_written_by_a_script, folders), path)
        return Doubt(BY_A_SCRIPT, ignored=os.path.relpath(ignored) + "/" * ignored.endswith("/"))

    def is_gone(self, path: str) -> bool:
        """Say whether git shows a file as moved or deleted."""
        repository = self.tree.repository(self.root)
        return bool(repository and self._entry(path) is None and repository.history.shows_as_gone(path))

    def read(self, path: str, *, as_a_page: bool = False) -> bytes:
        """Raises UnreadableError."""
        self._searches.paths_read[self.home].add(path)
        return read_file(self.tree, self.root, path, self.home, as_a_page=as_a_page)

    def has_read(self, path: str) -> bool:
        """Say whether this site, or a search of its repository, has looked at a file's text in this process."""
        paths = self._searches.paths_read[self.home] | self._searches.paths_read[self.root]
        return path in paths or path in map(self._searches.real_path, paths)

    def text(self, path: str | None, *, as_a_page: bool = False) -> str:
        """Return the text of a file that is only searched, so that one which cannot be read is as good as empty."""
        with suppress(UnreadableError):
            return source_text(self.read(path, as_a_page=as_a_page)) if path else ""
        return ""

    def parse(self, path: str) -> Any:
        """Return the value of a YAML, TOML, JSON or JavaScript file. Raises UnreadableError."""
        if path.endswith((".yml", ".yaml")):
            from linkcheck.configs.yaml_file import parse_yaml

            return parse_yaml(source_text(self.read(path)), path)
        if path.endswith(".toml"):  # Places cost time, and only a redirect needs them here.
            from linkcheck.configs.toml_file import parse_placed_toml, parse_toml

            text = source_text(self.read(path))
            return parse_placed_toml(text, path) if "redirect" in text else parse_toml(text)
        scripts = self.scripts()
        return scripts.plain(scripts.value_of(path))

    def value(self, path: str | None, reach: str | None = "") -> Any:
        """Like `parse`, but a file that cannot be read is given up on, and is Unknown."""
        if path is not None:
            with self.reading(path, reach):
                return self.parse(path)
        return path and Unknown(path)

    def scripts(self, packages: dict[str, Any] | None = None, made_up: dict[str, str] | None = None) -> "Scripts":
        """`made_up` has the text of scripts that no file holds."""
        from linkcheck.configs.javascript.scripts import Scripts

        texts = made_up or {}
        return Scripts(lambda path: texts.get(path) or self.text(path) or None, packages, self.unreadable)

    def front_matter(self, path: str, *keys: str, text: str | None = None) -> dict[str, Any]:
        """Return a page's front matter. With `keys`, it is parsed only if it mentions one of them."""
        text = self.text(path, as_a_page=True) if text is None else text
        try:
            return read_front_matter(text, path, keys)
        except UnreadableError as error:
            # Whatever route it gives the page, or keeps as a redirect, ends in one of its own words.
            words = "|".join(sorted(set(re.findall(r"\w+", text[: front_matter_end(text)]))))
            self.give_up(path, f"in its front matter, {error}", rf"(?i).*\b(?:{words})(?:/|\.html)?$")
            return {}

    @contextmanager
    def reading(self, path: str | None, reach: str | None = "") -> Iterator[None]:
        """Give a file up if the block raises UnreadableError."""
        try:
            yield
        except UnreadableError as error:
            self.give_up(path or self.home, str(error), reach)

    def give_up(self, path: str, why: str, reach: str | None = "") -> None:
        """`reach` is a pattern for the routes that the file may add, or None if it can add none."""
        self.unreadable[path] = why
        if reach is not None:
            self.doubts.append(Doubt(f"{os.path.relpath(path)}, which could not be read,", May.ROUTES, reach))

    def ignore_test(self, path: str | None, lines: Iterable[str]) -> Callable[[str], bool]:
        """Return a test of relative paths against the lines, which are written in `path` as in a .gitignore."""
        try:
            return gitignore_test(lines)
        except ValueError as error:
            self.give_up(path or self.home, f"it has a pattern that git would refuse: {error}", None)
            return gitignore_test([])

    def _entry(self, path: str) -> Entry | None:
        with suppress(OSError):
            return look_up(self.tree, self.root, path) if is_inside(path, self.root) else None
        return None
