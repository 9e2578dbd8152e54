"""Where a Sphinx project's pages lie and how they are built, which conf.py tells only in part."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from linkcheck.files.tree import listing
from linkcheck.hosts.building.generator import Generator
from linkcheck.hosts.values import strings, table
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import is_inside, join

_GLOB = {"**": ".*", "*": "[^/]*", "?": "[^/]"}


def find_sources(site: Generator, settings: dict[str, Any]) -> str:
    """The sources lie beside conf.py, unless the build names its folder with -c. The root document shows which."""
    root = next(iter(strings(settings.get("root_doc")) + strings(settings.get("master_doc"))), "index")
    folders = (site.path_from_home(each) for each in (".", "source", "src", "docs", "doc", ".."))
    with_root = (
        folder
        for folder in folders
        if is_inside(folder, site.folder)
        and any(site.has_file(join(folder, root + each)) for each in (".rst", ".md", ".txt"))
    )
    return next(with_root, site.home)


def builds_folders(site: Generator) -> bool:
    """Say whether the builder is dirhtml. A Makefile says nothing, since it usually offers every builder."""
    for name in (".readthedocs.yaml", ".readthedocs.yml", "readthedocs.yaml", "readthedocs.yml"):
        for path in (join(site.home, name), join(site.folder, name)):
            if text := site.text_of(path):
                from linkcheck.hosts.building.yaml_file import parse_yaml

                with suppress(UnreadableError):
                    config = parse_yaml(text, path)
                    return table(config, "sphinx").get("builder") in ("dirhtml", "htmldir") or "dirhtml" in str(
                        table(config, "build")
                    )
    workflows = join(site.folder, ".github/workflows")
    names = listing(site.tree, workflows) if site.has_folder(workflows) else ()
    return any("dirhtml" in (site.text_of(join(workflows, name)) or "") for name in names)


def matcher(patterns: list[str]) -> Callable[[str], bool]:
    """Match Sphinx's patterns against a path from the top of the sources, and against the folders that it is in."""
    parts = (re.sub(r"\*\*|\[!?\w[\w]*\]|\[!?(?:\w-\w)+\]|.", _as_regex, os.path.normpath(each)) for each in patterns)
    try:
        regex = re.compile(f"(?:{'|'.join(parts)})(?:/|$)")
    except re.error:
        return lambda _: False
    return lambda name: regex.match(name) is not None


def _as_regex(part: re.Match[str]) -> str:
    is_a_set = len(part[0]) > 2
    return part[0].replace("[!", "[^/") if is_a_set else _GLOB.get(part[0], re.escape(part[0]))
