"""Holding plugins.toml to the sites that the oracle builds."""

import re
import tomllib

from linkcheck.generators.plugins import ANYTHING
from tests.helpers import ROOT
from tests.oracle.generators import GENERATORS

# The tables of packages, and the generators whose configs may name them.
_TABLES = {
    "mkdocs": ["mkdocs"],
    "python-markdown": ["mkdocs"],
    "sphinx": ["sphinx"],
    "jekyll": ["jekyll"],
    "mdbook": ["mdbook"],
    "npm": ["astro", "docusaurus", "vitepress"],
}


def claims():
    """Return the table and the name of each entry that rules out an effect."""
    tables = tomllib.loads((ROOT / "linkcheck/generators/plugins.toml").read_text(encoding="utf-8"))
    return [(each, name) for each in _TABLES for name, effects in tables[each].items() if set(ANYTHING) - {*effects}]


def unconfirmed(built_sites):
    """Yield each claim about a package that the config of no built site names."""
    for table, name in claims():
        sites = (each for each in built_sites if each.generator in _TABLES[table])
        configs = (
            text
            for site in sites
            for path, text in site.files.items()
            if re.search(GENERATORS[site.generator].config, path)
        )
        if not any(re.search(rf"(?:(?<![\w.-])|preprocessor\.){re.escape(name)}(?![\w.-])", each) for each in configs):
            yield table, name
