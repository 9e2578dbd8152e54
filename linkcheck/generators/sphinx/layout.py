"""Where a Sphinx project's pages lie and how they are built, which conf.py tells only in part."""

import os
from collections.abc import Callable
from typing import Any

from linkcheck.configs.values import strings, table
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import join
from linkcheck.model.patterns import glob_test


def find_sources(sources: Sources, settings: dict[str, Any]) -> str:
    """The sources lie beside conf.py, unless the build names its folder with -c. The root document shows which."""
    root = next(iter(strings(settings.get("root_doc")) + strings(settings.get("master_doc"))), "index")
    folders = (sources.path(each) for each in (".", "source", "src", "docs", "doc", ".."))
    with_root = (
        each for each in folders if sources.first_file(join(each, root + end) for end in (".rst", ".md", ".txt"))
    )
    return next(with_root, sources.home)


def builds_folders(sources: Sources) -> bool:
    """Say whether the builder is dirhtml. A Makefile says nothing, since it usually offers every builder."""
    names = (".readthedocs.yaml", ".readthedocs.yml", "readthedocs.yaml", "readthedocs.yml")
    if path := sources.first_file(join(folder, name) for name in names for folder in (sources.home, sources.root)):
        config = sources.value(path, reach=r".*/$")
        builder = table(config, "sphinx").get("builder")
        return builder in ("dirhtml", "htmldir") or "dirhtml" in str(table(config, "build"))
    workflows = join(sources.root, ".github/workflows")
    return any("dirhtml" in sources.text(join(workflows, name)) for name in sources.names_in(workflows))


def matcher(patterns: list[str]) -> Callable[[str], bool]:
    """Match Sphinx's patterns against a path from the top of the sources, and against the folders that it is in."""
    # To Sphinx, "**/" stands for at least one folder.
    return glob_test(os.path.normpath(each).replace("**/", "?**/") for each in patterns)
