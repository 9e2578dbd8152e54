"""Eleventy. Its routes are made by code, so only its folders and its base path are known."""

from typing import Any

from linkcheck.configs.javascript.operations import Function
from linkcheck.configs.values import SPREAD, Unknown, strings, table
from linkcheck.generators.learning.learned import Learned
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model.destinations import Destination, Found
from linkcheck.model.links import Link
from linkcheck.model.paths import join, path_in

_SETTERS = {"setInputDirectory": "input", "setOutputDirectory": "output"}


class Eleventy(Learned):
    name = "Eleventy"

    def configure(self) -> bool:
        sources, settings = self.sources, {}
        with sources.reading(sources.config):
            settings = self._read_config(sources.config) if sources.config else {}
        self._finds_sources = "InputPathToUrl" in sources.text(sources.config)
        sources.content, sources.built = (
            sources.path(settings.get("input")),
            sources.path(settings.get("output"), "_site"),
        )
        templates = strings([settings.get("includes"), settings.get("layouts")])
        sources.other_folders += (path_in(sources.content, each) for each in templates)
        self.model.publish_at(settings.get("pathPrefix"))
        return True

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        """The plugin that turns the path of a source into its URL looks in the input folder first."""
        path, fragment, _ = self.sources.beside(link.href, join(self.sources.content, "_"))
        if self._finds_sources and path in self.model.pages:
            return Found(path, fragment)
        return super().follow(link, page, preview)

    def _read_config(self, path: str) -> dict[str, Any]:
        """The settings are exported as `config`, returned by the default export, or set on that function's argument."""
        found: dict[str, Any] = {}

        def setter(key: str) -> Function:
            return Function(key, lambda values: found.update(dict.fromkeys([key], *values[:1])))

        argument = {method: setter(key) for method, key in _SETTERS.items()} | {SPREAD: [Unknown("eleventyConfig")]}
        # The reader gives only a default export, so both exports are fetched by a script that imports them.
        importer = f"{path}.importer.js"
        script = f'import run, {{config}} from "./{path.rpartition("/")[2]}"; export default () => [run, config]'
        run, exported = self.sources.scripts(made_up={importer: script}).value_of(importer)
        returned = run.call([argument]) if isinstance(run, Function) else run
        for settings in (table(exported), table(returned)):
            found |= table(settings, "dir") | {key: settings[key] for key in settings.keys() & {"pathPrefix"}}
        return found


GENERATOR = Eleventy
