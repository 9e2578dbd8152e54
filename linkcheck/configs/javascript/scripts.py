"""The value of a JavaScript, TypeScript or JSON file, as far as it can be worked out without running the file.

What cannot be worked out is Unknown:
- A call is Unknown(source, arguments). The source is the package that the callee comes from, or else the callee's text.
- What a package exports is Unknown(package).
- A list has an Unknown where something unknown is spread into it. A table lists such things under the key SPREAD.

The environment is taken to be a production build's, with no other variable set.
"""

import os
from collections.abc import Callable
from typing import Any

from linkcheck.configs.javascript.evaluator import Evaluator
from linkcheck.configs.javascript.operations import Budget, Function, merge
from linkcheck.configs.javascript.syntax import SyntaxTree
from linkcheck.configs.values import Placed, Unknown, items
from linkcheck.model.errors import UnreadableError

ENDINGS = (".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx", ".json")
_CHOICES = ("?:", "&&", "||", "??")  # The source of an Unknown that is one of its two arguments.
_MOST_WRAPPERS = 5


def unwrapped(config: Any, depth: int = 0) -> dict[str, Any] | None:
    """Return the settings within calls such as defineConfig({...}), or None if there are none to be seen."""
    if not isinstance(config, Unknown) or config.source in _CHOICES or depth > _MOST_WRAPPERS:
        return config if isinstance(config, dict) else None
    settings: dict[str, Any] = {}
    for each in items(config.argument):
        merge(settings, unwrapped(each.call([]) if isinstance(each, Function) else each, depth + 1))
    return settings or None


def alternatives(value: object) -> list[Any]:
    """Return the items of a list, such as one of plugins. Where code chooses between items, each of them counts."""
    found = []
    for each in items(value):
        is_a_choice = isinstance(each, Unknown) and each.source in (*_CHOICES, "filter")
        found += alternatives(items(each.argument)[each.source == "&&" :]) if is_a_choice else [each]
    return found


class Scripts:
    """Reads files that import each other. Until `plain` has been through them, its values hold Functions."""

    def __init__(
        self, text_of: Callable[[str], str | None], packages: dict[str, Any] | None, unreadable: dict[str, str]
    ) -> None:
        """`packages` has what some packages export. `unreadable` is told why an imported file was given up on."""
        self._text_of, self._packages, self._unreadable = text_of, packages or {}, unreadable
        self._budget = Budget()
        self._exports: dict[str, Any] = {}

    def value_of(self, path: str) -> Any:
        """Return a file's default export, or what that returns if it is a function. Raises UnreadableError."""
        exports = self._read(path)
        value = exports.get("default", exports) if isinstance(exports, dict) else exports
        return value.call([]) if isinstance(value, Function) else value

    def plain(self, value: Any) -> Any:
        """Return a copy that can be pickled, in which a function is Unknown("function", its Placed text)."""
        with self._budget.step() as is_too_deep:
            if is_too_deep:
                return Unknown("a value that is nested too deeply")
            self._budget.pay_for(value)
            if isinstance(value, Function):
                return Unknown("function", Placed.at(value.text, value.path, (0, 0)))
            if isinstance(value, Unknown):
                return value._replace(argument=self.plain(value.argument))
            if isinstance(value, dict):
                return {key: self.plain(each) for key, each in value.items()}
            return [self.plain(each) for each in value] if isinstance(value, list) else value

    def _read(self, path: str) -> Any:
        if path not in self._exports:
            self._exports[path] = Unknown(path)  # For a file that imports itself, or that cannot be read.
            if (text := self._text_of(path)) is None:
                raise UnreadableError("it is empty, or is no text that git tracks")
            evaluator = Evaluator(SyntaxTree(path, text), self._budget, lambda name: self._imported(name, path))
            self._exports[path] = evaluator.exports()
        return self._exports[path]

    def _imported(self, name: str, by: str) -> Any:
        if not name.startswith((".", "/")):
            return self._packages.get(name, Unknown(name))
        named = os.path.normpath(os.path.join(os.path.dirname(by), name))
        # TypeScript imports x.ts as x.js.
        stems = (named, os.path.splitext(named)[0] if named.endswith("js") else named, os.path.join(named, "index"))
        for path in (named, *(stem + ending for stem in stems for ending in ENDINGS)):
            if path.endswith(ENDINGS) and (path in self._exports or self._text_of(path) is not None):
                try:
                    return self._read(path)
                except UnreadableError as error:
                    self._unreadable[path] = str(error)
                    break
        return Unknown(name)
