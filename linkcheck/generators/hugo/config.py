"""Hugo's config, in one file or in many, and the folders that it mounts. Keys are in lower case, as Hugo has them."""

import os
import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from linkcheck.configs.json_file import parse_json
from linkcheck.configs.toml_file import parse_placed_toml, parse_toml
from linkcheck.configs.values import items, merged, strings, table
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, join, path_in
from linkcheck.model.text import decode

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


class Module:
    """The site itself, or a theme or a module that lies in the repository."""

    def __init__(self, files: Sources, home: str, *, has_config: bool = True) -> None:
        self.home = home
        self.settings: dict[str, Any] = {}
        self.imported_mounts: list[Any] = []  # Those that its importer gives it, in place of its own.
        for path in config_files(files, home) if has_config else ():
            with files.reading(path):
                self.settings = merged(self.settings, _read(decode(files.read(path)).text, path))

    def mounts(self, component: str) -> list[Mount]:
        """A mount for a component replaces that component's usual folder."""
        written = self.imported_mounts or items(table(self.settings, "module").get("mounts"))
        mounts = [
            Mount(
                self._path(each["source"]),
                self._variant(each) + target[len(component) + 1 :],
                _languages_of(each),
                _excluded_by(each),
            )
            for each in map(table, written)
            if isinstance(each.get("source"), str) and (target := _target_of(each)).split("/")[1] == component
        ]
        if mounts or self.imported_mounts:
            return mounts
        own = [
            Mount(self._path(folder), "", [code], [])
            for code, language in table(self.settings, "languages").items()
            for folder in _folders(table(language), component)
        ]
        usual = [Mount(self._path(each), "", [], []) for each in _folders(self.settings, component) or [component]]
        default = str(self.settings.get("defaultcontentlanguage", "en")).lower()
        return own if component == "content" and any(each.languages == [default] for each in own) else own + usual

    def imports(self) -> Iterator[tuple[str, list[Any]]]:
        """Yield the name of each theme and module, with the mounts that it is given."""
        for each in map(table, items(table(self.settings, "module").get("imports"))):
            if isinstance(each.get("path"), str) and each.get("disable") is not True:
                yield each["path"], items(each.get("mounts"))
        yield from ((name, []) for name in strings(self.settings.get("theme")) if name)

    def variants(self, kind: str) -> list[str]:
        """Return the roles, or the versions, that are published under their own names."""
        default = str(
            self.settings.get(f"defaultcontent{kind}", next(iter(table(self.settings, f"{kind}s")), ""))
        ).lower()
        has_a_folder = self.settings.get(f"defaultcontent{kind}insubdir") is True
        return [each for each in table(self.settings, f"{kind}s") if each != default or has_a_folder]

    def _variant(self, mount: dict[str, Any]) -> str:
        """Return the folder of a mount that is not for the default role and version."""
        folder = ""
        for kind in VARIANTS:
            named = [each.lower() for each in strings(table(mount, "sites", "matrix").get(f"{kind}s"))]
            folder += f"/{named[0]}" if named and set(named) <= set(self.variants(kind)) else ""
        return folder

    def _path(self, relative: str) -> str:
        return path_in(self.home, relative)


class Modules:
    """A site and all that it imports. The first to have a file wins."""

    def __init__(self, files: Sources, project: Module) -> None:
        self.present = [project]
        self.absent: dict[str, list[str]] = {}  # By name, the targets of the mounts that each is given.
        for importer in self.present:
            for name, mounts in importer.imports():
                if (home := _home_of(name, files, project)) is None:
                    self.absent[name] = [_target_of(table(each)) for each in mounts]
                elif all(each.home != home for each in self.present) and len(self.present) < _MOST_MODULES:
                    self.present.append(module := Module(files, home))
                    module.imported_mounts = mounts

    def mounts(self, component: str) -> list[Mount]:
        return [mount for module in self.present for mount in module.mounts(component)]


def config_files(files: Sources, home: str) -> Iterator[str]:
    """Later files override earlier ones."""
    at_the_top = (join(home, name + ending) for name in _MAIN_NAMES for ending in _ENDINGS)
    yield from list(filter(files.has_file, at_the_top))[:1]
    for folder in (join(home, f"config/{each}") for each in _ENVIRONMENTS):
        yield from (join(folder, name) for name in files.names_in(folder) if name.endswith(_ENDINGS))


def with_lower_case_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key).lower(): with_lower_case_keys(each) for key, each in value.items()}
    return list(map(with_lower_case_keys, value)) if isinstance(value, list) else value


def _read(text: str, path: str) -> dict[str, Any]:
    """A file such as menus.fr.toml holds one key's value, for one language."""
    key, _, language = os.path.splitext(os.path.basename(path))[0].lower().partition(".")
    values = with_lower_case_keys(_parse(text, path))
    is_one_key = key in ("menu", "menus", "params") if language else key not in _MAIN_NAMES
    if is_one_key and list(table(values)) != [key]:
        values = {key: values}
    return {"languages": {language: table(values)}} if language else table(values)


def _parse(text: str, path: str) -> Any:
    has_menus = "menu" in f"{os.path.basename(path)} {text}".lower()
    if path.endswith(".toml"):
        return parse_placed_toml(text, path) if has_menus else parse_toml(text)
    if path.endswith(".json") and not has_menus:
        return parse_json(text)[0]
    from linkcheck.configs.yaml_file import parse_yaml

    # JSON is YAML too, but for its tabs, and that parser places its strings.
    return parse_yaml(text.replace("\t", " ") if path.endswith(".json") else text, path)


def _folders(settings: dict[str, Any], component: str) -> list[str]:
    """staticDir1 and so on add to staticDir."""
    wanted = _FOLDER_KEYS[component]
    return [each for key, value in settings.items() if key.rstrip("0123456789") == wanted for each in strings(value)]


def _target_of(mount: dict[str, Any]) -> str:
    return posixpath.normpath("/" + str(mount.get("target", "")).lstrip("/"))


def _languages_of(mount: dict[str, Any]) -> list[str]:
    return [each.lower() for each in strings(mount.get("lang") or table(mount, "sites", "matrix").get("languages"))]


def _excluded_by(mount: dict[str, Any]) -> list[str]:
    negated = [each[2:] for each in strings(mount.get("files")) if each.startswith("! ")]
    return strings(mount.get("excludefiles")) + negated


def _home_of(name: str, files: Sources, project: Module) -> str | None:
    """A submodule that is not checked out is an empty folder."""
    themes = files.path(project.settings.get("themesdir"), "themes")
    rules = ",".join(strings(table(project.settings, "module").get("replacements"))).split(",")
    replaced = [new.strip() for old, _, new in (each.partition("->") for each in rules) if old.strip() == name]
    usual = [os.path.join(themes, each) for each in (*replaced, name)] + [join(files.home, f"_vendor/{name}")]
    # A theme's own repository has its example site inside or beside it, and says where on the command line.
    nearby = [
        *ancestors(files.home, files.root)[1:],
        *(join(files.root, name.split("/", depth)[-1]) for depth in range(1, name.count("/") + 1)),
    ]
    nearby = nearby if name == next(project.imports(), [None])[0] else []
    homes = (*map(os.path.normpath, usual), *(each for each in nearby if files.has_file(join(each, "theme.toml"))))
    return next((each for each in homes if files.names_in(each)), None)
