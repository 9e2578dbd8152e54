"""Eleventy. Its routes are made by code, so only its folders and its base path are known."""

from typing import Any

from linkcheck.hosts.building.script_file import Scripts
from linkcheck.hosts.building.script_values import SPREAD, Function
from linkcheck.hosts.generators.approximate import Approximate
from linkcheck.hosts.values import Unknown, table
from linkcheck.model.errors import UnreadableError

_SETTERS = {"setInputDirectory": "input", "setOutputDirectory": "output"}


class Eleventy(Approximate):
    name = "Eleventy"
    usual_output = "_site"

    def configure(self) -> None:
        try:
            settings = self._read_config(self.config) if self.config else {}
        except UnreadableError:
            settings = {}  # The whole folder is then taken for the site's, where a miss is in doubt anyway.
        self.content = self.path_from_home(settings.get("input"))
        self.built = self.path_from_home(settings.get("output"), "_site")
        self.publish_at(settings.get("pathPrefix"))

    def _read_config(self, path: str) -> dict[str, Any]:
        """The settings are exported as `config`, returned by the default export, or set on that function's argument."""
        found: dict[str, Any] = {}

        def setter(key: str) -> Function:
            return Function(key, lambda values: found.update(dict.fromkeys([key], *values[:1])))

        argument = {method: setter(key) for method, key in _SETTERS.items()} | {SPREAD: [Unknown("eleventyConfig")]}
        # The reader gives only a default export, so both exports are fetched by a script that imports them.
        importer = f"{path}.importer.js"
        script = f'import run, {{config}} from "./{path.rpartition("/")[2]}"; export default () => [run, config]'
        scripts = Scripts(lambda name: script if name == importer else self.text_of(name))
        run, exported = scripts.value_of(importer)
        returned = run.call([argument]) if isinstance(run, Function) else run
        for settings in (table(exported), table(returned)):
            found |= table(settings, "dir") | {key: settings[key] for key in settings.keys() & {"pathPrefix"}}
        return found


GENERATOR = Eleventy
