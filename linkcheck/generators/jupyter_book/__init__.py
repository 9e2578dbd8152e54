"""Jupyter Book 1, which is Sphinx with a config in YAML."""

from linkcheck.configs.values import string, strings, table
from linkcheck.generators.sphinx import Sphinx

_EXTENSIONS = ["myst_nb", "sphinx_external_toc", "sphinx_design", "sphinx.ext.intersphinx"]
_ALWAYS_EXCLUDED = ["_build", "**.ipynb_checkpoints"]


class JupyterBook(Sphinx):
    name = "Jupyter Book"

    def configure(self) -> bool:
        sources = self.sources
        if sources.config and (sources.has_file(sources.path("conf.py")) or not self._has_a_root()):
            return False
        config = table(sources.value(sources.first_file([sources.path("_config.yml")])))
        sphinx = table(config, "sphinx")
        added = [*strings(sphinx.get("extra_extensions")), *table(sphinx, "local_extensions")]
        self._settings = {
            "extensions": _EXTENSIONS + added,
            "exclude_patterns": _ALWAYS_EXCLUDED + strings(config.get("exclude_patterns")),
            "html_static_path": ["_static"],
            "html_logo": config.get("logo"),
            **table(config, "parse"),
            **table(sphinx, "config"),
        }
        sources.built = sources.path("_build/html")
        self.model.publish_at(string(table(config, "html").get("baseurl")) or self._settings.get("html_baseurl"))
        return True

    def build(self) -> None:
        super().build()
        self.model.add_made(self.name, "/index.html")  # It leads to the first page.

    def _has_a_root(self) -> bool:
        """Other tools have a _toc.yml too."""
        return any(line.startswith("root:") for line in self.sources.text(self.sources.config).splitlines())


GENERATOR = JupyterBook
