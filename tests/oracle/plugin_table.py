"""Holding plugins.toml to the sites that the oracle builds."""

import re
import tomllib

from linkcheck.generators.plugins import ANYTHING
from tests.helpers import ROOT
from tests.oracle.generators import GENERATORS

# Each table, and the generators whose sites may use its entries.
_TABLES = {
    "mkdocs": ["mkdocs"],
    "python-markdown": ["mkdocs"],
    "sphinx": ["sphinx"],
    "jekyll": ["jekyll"],
    "mdbook": ["mdbook"],
    "hugo-shortcodes": ["hugo"],
    "hugo-modules": ["hugo"],
    "npm": ["astro", "docusaurus", "vitepress"],
    "components": ["astro", "docusaurus", "vitepress"],
}
# How a page uses an entry of these tables. Those of the others are named in a config.
_IN_A_PAGE = {"hugo-shortcodes": r"\{\{[<%] NAME ", "components": r"from 'NAME['/]"}
_IN_A_CONFIG = r"(?:(?<![\w.-])|preprocessor\.)NAME(?![\w.-])"


def claims():
    """Return the table and the name of each entry that rules out an effect."""
    tables = tomllib.loads((ROOT / "linkcheck/generators/plugins.toml").read_text(encoding="utf-8"))
    return [(each, name) for each in tables for name, effects in tables[each].items() if set(ANYTHING) - {*effects}]


def unconfirmed(built_sites):
    """Yield each claim about something that no built site uses."""
    for table, name in claims():
        own_name = name.rpartition("/")[2] if table == "hugo-shortcodes" else name
        use = _IN_A_PAGE.get(table, _IN_A_CONFIG).replace("NAME", re.escape(own_name))
        texts = (
            text
            for site in built_sites
            if site.generator in _TABLES[table]
            for path, text in site.files.items()
            if table in _IN_A_PAGE or re.search(GENERATORS[site.generator].config, path)
        )
        if not any(re.search(use, each) for each in texts):
            yield table, name
