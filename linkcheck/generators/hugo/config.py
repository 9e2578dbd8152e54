"""Hugo's config, in one file or in many, and the folders that it mounts. Keys are in lower case, as Hugo has them."""

import os
import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from linkcheck.configs.toml_file import parse_placed_toml
from linkcheck.configs.values import items, merged, strings, table
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, join, path_in
from linkcheck.model.text import source_text

_ENDINGS = (".toml", ".yaml", ".yml", ".json")
_MAIN_NAMES = ("hugo", "config")
_ENVIRONMENTS = ("_default", "production")
_FOLDER_KEYS = {"content": "contentdir", "static": "staticdir", "layouts": "layoutdir", "assets": "assetdir"}
_MOST_MODULES = 50
VARIANTS = ("role", "version")


class Mount(NamedTuple):
    source: str  # A folder or a file.
    target: str  # Its place within the component, such as "/docs", or "" for the top.
    languages: list[str]
    excluded: list[str]  # Globs.


class Module(NamedTuple):
    """The site itself, or a theme or a module that lies in the repository."""

    home: str
    settings: dict[str, Any]
    imported_mounts: list[Any]  # Those that its importer gives it, in place of its own.

    def mounts(self, component: str) -> list[Mount]:
        """A mount for a component replaces that component's usual folder."""
        written = map(table, self.imported_mounts or items(table(self.settings, "module").get("mounts")))
        wanted = (each for each in written if _target_of(each).split("/")[1] == component)
        mounts = [self._mount(each, component) for each in wanted if isinstance(each.get("source"), str)]
        if mounts or self.imported_mounts:
            return mounts
        own = [
            Mount(path_in(self.home, folder), "", [code], [])
            for code, language in table(self.settings, "languages").items()
            for folder in _folders(table(language), component)
        ]
        if component == "content" and any(each.languages == [default_language(self.settings)] for each in own):
            return own
        usual = _folders(self.settings, component) or [component]
        return own + [Mount(path_in(self.home, each), "", [], []) for each in usual]

    def imports(self) -> Iterator[tuple[str, list[Any]]]:
        """Yield the name of each theme and module, with the mounts that it is given."""
        for each in map(table, items(table(self.settings, "module").get("imports"))):
            if isinstance(each.get("path"), str) and each.get("disable") is not True:
                yield each["path"], items(each.get("mounts"))
        yield from ((name, []) for name in strings(self.settings.get("theme")) if name)

    def variants(self, kind: str) -> list[str]:
        """Return the roles, or the versions, that are published under their own names."""
        names = table(self.settings, f"{kind}s")
        default = str(self.settings.get(f"defaultcontent{kind}", next(iter(names), ""))).lower()
        return [each for each in names if each != default or self.settings.get(f"defaultcontent{kind}insubdir") is True]

    def _mount(self, written: dict[str, Any], component: str) -> Mount:
        matrix, folder = table(written, "sites", "matrix"), ""
        for kind in VARIANTS:  # A mount that is not for the default role or version has a folder.
            named = [each.lower() for each in strings(matrix.get(f"{kind}s"))]
            folder += f"/{named[0]}" if named and set(named) <= set(self.variants(kind)) else ""
        source, target = path_in(self.home, written["source"]), folder + _target_of(written)[len(component) + 1 :]
        languages = [each.lower() for each in strings(written.get("lang") or matrix.get("languages"))]
        negated = [each[2:] for each in strings(written.get("files")) if each.startswith("! ")]
        return Mount(source, target, languages, strings(written.get("excludefiles")) + negated)


class Modules:
    """A site and all that it imports. The first to have a file wins."""

    def __init__(self, sources: Sources, project: Module) -> None:
        self.present = [project]
        self.absent: dict[str, list[str]] = {}  # By name, the targets of the mounts that each is given.
        for importer in self.present:
            for name, mounts in importer.imports():
                if (home := _home_of(name, sources, project)) is None:
                    self.absent[name] = [_target_of(table(each)) for each in mounts]
                    continue
                if any((each.home, each.imported_mounts) == (home, mounts) for each in self.present):
                    continue
                if len(self.present) == _MOST_MODULES:
                    sources.give_up(
                        sources.config or home, f"It imports more than the limit of {_MOST_MODULES} modules."
                    )
                    return
                self.present.append(Module(home, read_settings(sources, home), mounts))

    def mounts(self, component: str) -> list[Mount]:
        return [mount for module in self.present for mount in module.mounts(component)]


def read_settings(sources: Sources, home: str) -> dict[str, Any]:
    """Later files override earlier ones."""
    paths = [sources.first_file(join(home, name + ending) for name in _MAIN_NAMES for ending in _ENDINGS)]
    for folder in (join(home, f"config/{each}") for each in _ENVIRONMENTS):
        paths += (join(folder, name) for name in sources.names_in(folder) if name.endswith(_ENDINGS))
    settings: dict[str, Any] = {}
    for path in filter(None, paths):
        with sources.reading(path):
            settings = merged(settings, _read(sources, path))
    return settings


def default_language(settings: dict[str, Any]) -> str:
    return str(settings.get("defaultcontentlanguage") or "en").lower()


def with_lower_case_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key).lower(): with_lower_case_keys(each) for key, each in value.items()}
    return list(map(with_lower_case_keys, value)) if isinstance(value, list) else value


def _read(sources: Sources, path: str) -> dict[str, Any]:
    """A file such as menus.fr.toml holds one key's value, for one language."""
    key, _, language = os.path.splitext(os.path.basename(path))[0].lower().partition(".")
    parsed = parse_placed_toml(source_text(sources.read(path)), path) if path.endswith(".toml") else sources.parse(path)
    values = with_lower_case_keys(parsed)
    is_one_key = key in ("menu", "menus", "params") if language else key not in _MAIN_NAMES
    if is_one_key and list(table(values)) != [key]:
        values = {key: values}
    return {"languages": {language: table(values)}} if language else table(values)


def _folders(settings: dict[str, Any], component: str) -> list[str]:
    """staticDir1 and so on add to staticDir."""
    wanted = _FOLDER_KEYS[component]
    return [each for key, value in settings.items() if key.rstrip("0123456789") == wanted for each in strings(value)]


def _target_of(mount: dict[str, Any]) -> str:
    return posixpath.normpath("/" + str(mount.get("target", "")).lstrip("/"))


def _home_of(name: str, sources: Sources, project: Module) -> str | None:
    """A submodule that is not checked out is an empty folder."""
    themes = sources.path(project.settings.get("themesdir"), "themes")
    rules = ",".join(strings(table(project.settings, "module").get("replacements"))).split(",")
    replaced = [new.strip() for old, _, new in (each.partition("->") for each in rules) if old.strip() == name]
    usual = [os.path.join(themes, each) for each in (*replaced, name)] + [join(sources.home, f"_vendor/{name}")]
    # A theme's own repository has its example site inside or beside it, and says where on the command line.
    nearby = [
        *ancestors(sources.home, sources.root)[1:],
        *(join(sources.root, name.split("/", depth)[-1]) for depth in range(1, name.count("/") + 1)),
    ]
    nearby = nearby if name == next(project.imports(), [None])[0] else []
    homes = (*map(os.path.normpath, usual), *(each for each in nearby if sources.has_file(join(each, "theme.toml"))))
    return next((each for each in homes if sources.names_in(each)), None)
