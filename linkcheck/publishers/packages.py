"""The READMEs that PyPI shows, where a relative link has nothing to start from."""

import os
from contextlib import suppress

from linkcheck.configs.values import string, strings, table
from linkcheck.files.tree import Tree
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import ancestors


def is_shown_on_pypi(tree: Tree, path: str, root: str) -> bool:
    for folder in ancestors(os.path.dirname(path), root):
        sources = Sources(tree, root, folder, None)
        if sources.has_file(config := sources.path("pyproject.toml")):
            with suppress(UnreadableError):  # Then nothing is published either.
                return path in map(sources.path, _readmes(table(sources.parse(config))))
    return False


def _readmes(settings: dict[str, object]) -> list[str]:
    project, tools = table(settings, "project"), table(settings, "tool")
    poetry = table(tools, "poetry")
    is_private = any(each.startswith("Private ::") for each in strings(project.get("classifiers")))
    if is_private or poetry.get("package-mode") is False or table(tools, "uv").get("package") is False:
        return []
    return strings(string(table(project, "readme").get("file")) or project.get("readme") or poetry.get("readme"))
