"""The registry of site generators, and which of them builds a folder. Each is imported when a run first meets it."""

import re
from importlib import import_module

from linkcheck.files.tree import Tree, listing
from linkcheck.hosts.generators.generator import Generator
from linkcheck.model.paths import ancestors, is_inside, join

# The module in this package, and a pattern for the name of its config. The module's GENERATOR is the Host.
REGISTRY = {
    "mkdocs": r"mkdocs\.ya?ml",
    "docusaurus": r"docusaurus\.config\.\w+",
    "hugo": r"hugo\.(toml|ya?ml|json)|config\.(toml|ya?ml)",
    "astro": r"astro\.config\.\w+",
    "vitepress": r"\.vitepress",
    "vuepress": r"\.vuepress",
    "mdbook": r"book\.toml",
    "sphinx": r"conf\.py",
    "eleventy": r"\.eleventy\.js|eleventy\.config\.\w+",
    "zola": r"(config|zola)\.toml",
    "jekyll": r"_config\.ya?ml",
}
_ANY_CONFIG = re.compile("|".join(REGISTRY.values()))
_SITE_FOLDER = "website"  # By custom, a config here builds the docs that lie beside it.


def generator_named(name: str) -> type[Generator]:
    found: type[Generator] = import_module(f"{__name__}.{name}").GENERATOR
    return found


class Generators:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._found: dict[tuple[str, str], list[Generator]] = {}

    def of(self, folder: str, top: str, root: str) -> Generator | None:
        """Return the generator whose content holds `folder`, looking for config files as far up as `top`."""
        above = ancestors(folder, top)
        beside = [join(each, _SITE_FOLDER) for each in above if _SITE_FOLDER in listing(self._tree, each)]
        found = (generator for home in above + beside for generator in self._at(home, root))
        return next((generator for generator in found if is_inside(folder, generator.content)), None)

    def _at(self, home: str, root: str) -> list[Generator]:
        if (home, root) not in self._found:
            configs = sorted(filter(_ANY_CONFIG.fullmatch, listing(self._tree, home)))
            self._found[home, root] = [
                generator
                for name, pattern in REGISTRY.items()
                for config in configs
                if re.fullmatch(pattern, config)
                for generator in generator_named(name).found_by(self._tree, join(home, config), root)
            ]
        return self._found[home, root]
