"""The anchors of an API block of mkdocstrings, such as "::: package.Class". Each is the dotted name of an object."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from textwrap import dedent
from typing import Any

from linkcheck.configs.values import strings, table
from linkcheck.configs.yaml_file import parse_yaml
from linkcheck.generators.kit.python_code import Definition, PythonCode
from linkcheck.generators.page_source import PageSource, outside_code
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError
from linkcheck.model.patterns import matches

_BLOCK = re.compile(
    r"^(?P<indent>[ \t]*)(?:#{1,6} *)?::: ?(?P<name>[\w.-]+).*(?P<settings>(?:\n(?P=indent)[ \t]+\S.*)*)", re.MULTILINE
)
_DEFAULT_FILTERS = ["!^_[^_]"]
_MAX_DEPTH = 4
_MAX_ANCHORS = 20_000  # Of one block. The rest stay in doubt.


class ApiBlocks:
    def __init__(self, sources: Sources, settings: dict[str, Any]) -> None:
        """`settings` are the plugin's."""
        python = table(settings, "handlers", "python")
        self._handler, self._options = settings.get("default_handler", "python"), table(python, "options")
        self._code = PythonCode(sources, map(sources.path, [*strings(python.get("paths")), ".", "src"]))

    def anchors(self, source: PageSource, text: str) -> Iterator[str]:
        """Yield those that the code shows for certain. Any other that begins with a block's name is in doubt."""
        for block in outside_code(_BLOCK, text):
            name, settings = block["name"], {}
            with suppress(UnreadableError):  # It stops the build.
                settings = table(parse_yaml(dedent(block["settings"]), source.path, 0))
            is_python = settings.get("handler", self._handler) == "python"
            found = self._code.find(name) if is_python else None
            plugin = name if name.startswith("mkdocs-") else "mkdocstrings"  # Others have taken over its syntax.
            source.uses(f"the block for {name} of the plugin", plugin, [f"#{name}*" if found else "anchors"])
            options = self._options | table(settings, "options")
            if found and (options.get("show_root_heading") or options.get("show_root_toc_entry") is not False):
                yield name
            if found:
                yield from islice(self._members(name, found, options, 0), _MAX_ANCHORS)

    def _members(self, name: str, owner: Definition, options: dict[str, Any], depth: int) -> Iterator[str]:
        listed = None if depth else options.get("members")
        for each, holder in self._holders(owner, options.get("inherited_members") is True).items():
            is_listed = listed is True or each in strings(listed)
            is_chosen = self._passes(holder, each, options) if listed is None else is_listed
            member = self._code.member(holder, each) if is_chosen and depth < _MAX_DEPTH else None
            is_merged = each == "__init__" and options.get("merge_init_into_class")
            if member and not is_merged and not isinstance(member.node, ast.Module):
                below = list(islice(self._members(f"{name}.{each}", member, options, depth + 1), _MAX_ANCHORS))
                if listed or member.docstring or below or options.get("show_if_no_docstring"):
                    yield from (f"{name}.{each}", *below)

    def _holders(self, owner: Definition, with_inherited: bool) -> dict[str, Definition]:
        """Return the module or the class that has each of an object's members."""
        lineage = [owner]
        for each in lineage if with_inherited else ():
            lineage += [base for base in self._code.bases(each) if base not in lineage]
        return {name: each for each in reversed(lineage) for name in self._code.scope(each)}

    def _passes(self, holder: Definition, name: str, options: dict[str, Any]) -> bool:
        exported, filters = self._code.exported(holder), options.get("filters", _DEFAULT_FILTERS)
        if isinstance(self._code.scope(holder)[name].node, ast.ImportFrom) and name not in (exported or ()):
            return False
        if filters == "public":
            return name in exported if exported else not name.startswith("_") or name.endswith("__")
        # The last filter that matches decides. If none does, a name is dropped only where all of them select.
        patterns = strings(filters)
        matching = [each for each in patterns if matches(f".*(?:{each.removeprefix('!')})", name)]
        if matching:
            return not matching[-1].startswith("!")
        return not patterns or any(each.startswith("!") for each in patterns)
