"""The docstrings that autodoc's directives put into a page. The code is parsed, and never imported."""

import ast
import os
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from linkcheck.configs.python_file import syntax_tree
from linkcheck.configs.values import table
from linkcheck.documents.rst.outline import Directive
from linkcheck.generators.page_source import PageSource, Piece
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError

_DIRECTIVE = re.compile(r"auto(?:module|class|exception|function|decorator|method|property)")
_ROLE = re.compile(r":(?:doc|ref|numref|term):`")
_OPENING_QUOTES = re.compile(r"[rRuU]?(\"\"\"|'''|\"|')")
_MAX_IMPORTS = 10
Named = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    path: str
    node: ast.Module | Named


Modules = Callable[[str], Definition | str]  # As `parse_module`, for the files of one project.


class Docstrings:
    """Those of one page."""

    def __init__(self, source: PageSource, modules: Modules, settings: dict[str, Any]) -> None:
        sources = source.sources
        self._source, self._modules = source, modules
        self._members_by_default = table(settings, "autodoc_default_options").get("members") is True
        above = dict.fromkeys((os.path.dirname(sources.home), os.path.dirname(sources.content), sources.root))
        self._import_path = [os.path.join(each, name) for each in above for name in ("", "src", "lib")]

    def with_roles(self, directives: list[Directive]) -> Iterator[Piece]:
        """Yield those of a page's docstrings that refer to its site."""
        module, found = "", dict[Definition, None]()
        for directive in directives:
            name = directive.argument.text.partition("(")[0].strip().replace("::", ".")
            if _DIRECTIVE.fullmatch(directive.name) and (named := self._find(f"{module}.{name}") or self._find(name)):
                found |= dict.fromkeys([named, *self._members(named, directive)])
            if directive.name.removeprefix("py:") in ("module", "currentmodule", "automodule"):
                module = name
        for path, node in found:
            if _ROLE.search(ast.get_docstring(node, clean=False) or "") and (whole := self._source.read([path])):
                yield _inside_the_quotes(whole, node.body[0])

    def _find(self, name: str, hops: int = 0) -> Definition | None:
        parts = name.split(".")
        if not all(map(str.isidentifier, parts)):
            return None
        packages = (self._module_at(os.path.join(each, parts[0])) for each in self._import_path)
        return self._below(next(filter(None, packages), None), parts[1:], hops)

    def _below(self, found: Definition | None, names: list[str], hops: int) -> Definition | None:
        for name in names:
            found = found and self._attribute(found, name, hops)
        return found

    def _attribute(self, owner: Definition, name: str, hops: int) -> Definition | None:
        folder, file_name = os.path.split(owner.path)
        is_a_package = isinstance(owner.node, ast.Module) and file_name == "__init__.py"
        if is_a_package and (module := self._module_at(os.path.join(folder, name))):
            return module
        for node in reversed(owner.node.body):
            if isinstance(node, Named) and node.name == name:
                return Definition(owner.path, node)
            if isinstance(node, ast.ImportFrom) and hops < _MAX_IMPORTS:
                for alias in (each for each in node.names if (each.asname or each.name) == name):
                    return self._imported(node, alias.name, folder, hops + 1)
        return None

    def _imported(self, statement: ast.ImportFrom, name: str, folder: str, hops: int) -> Definition | None:
        names = [*(statement.module.split(".") if statement.module else ()), name]
        if not statement.level:
            return self._find(".".join(names), hops)
        return self._below(self._module_at(os.path.normpath(folder + "/.." * (statement.level - 1))), names, hops)

    def _members(self, owner: Definition, directive: Directive) -> Iterator[Definition]:
        wanted = "members" in directive.options or (self._members_by_default and "no-members" not in directive.options)
        if not (wanted and isinstance(owner.node, ast.Module | ast.ClassDef)):
            return
        listed, excluded = (re.findall(r"\w+", directive.option(each)) for each in ("members", "exclude-members"))
        for name in listed or _public_names(owner.node):
            member = None if name in excluded else self._attribute(owner, name, 0)
            if member and not isinstance(member.node, ast.Module):
                yield member
                if isinstance(owner.node, ast.Module) and isinstance(member.node, ast.ClassDef):
                    names = (each for each in _public_names(member.node) if each not in excluded)
                    yield from filter(None, (self._attribute(member, each, 0) for each in names))

    def _module_at(self, stem: str) -> Definition | None:
        sources = self._source.sources
        path = sources.first_file([f"{stem}/__init__.py", f"{stem}.py"])
        if path is None:
            return None
        module = self._modules(path)
        if isinstance(module, Definition):
            return module
        if _ROLE.search(sources.text(path)):
            self._source.unreadable = f"the docstrings of {os.path.relpath(path)} were left out, since {module}"
        return None


def parse_module(sources: Sources, path: str) -> Definition | str:
    """Return the module, or why it cannot be parsed. It may be in a newer Python."""
    try:
        return Definition(path, syntax_tree(sources.text(path)))
    except UnreadableError as error:
        return str(error)


def _public_names(owner: ast.Module | ast.ClassDef) -> list[str]:
    for node in owner.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return [str(each.value) for each in ast.walk(node.value) if isinstance(each, ast.Constant)]
    definitions = (each for each in owner.body if isinstance(each, Named))
    return [each.name for each in definitions if not each.name.startswith("_")]


def _inside_the_quotes(whole: Piece, docstring: ast.stmt) -> Piece:
    starts = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", whole.text))]

    def offset(line: int | None, column: int | None) -> int:  # Columns count bytes.
        start = starts[(line or 1) - 1]
        return start + len(whole.text[start : start + (column or 0)].encode()[:column].decode())

    start, end = offset(docstring.lineno, docstring.col_offset), offset(docstring.end_lineno, docstring.end_col_offset)
    quotes = _OPENING_QUOTES.match(whole.text, start)
    return whole.cut(quotes.end(), end - len(quotes[1])) if quotes else whole.cut(start, end)
