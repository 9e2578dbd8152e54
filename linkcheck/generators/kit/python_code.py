"""Finding what a dotted name means in a repository's Python. The code is parsed, and never imported."""

import ast
import os
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from linkcheck.configs.python_file import syntax_tree
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError

_MAX_IMPORTS = 10
Named = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    path: str
    node: ast.Module | ast.stmt
    docstring: ast.Expr | None


class PythonCode:
    def __init__(self, sources: Sources, folders: Iterable[str] = ()) -> None:
        """Packages are looked for in `folders`, and then in the usual places."""
        above = (os.path.dirname(sources.home), os.path.dirname(sources.content), sources.root)
        usual = (os.path.join(each, name) for each in above for name in ("", "src", "lib"))
        self._sources, self._import_path = sources, list(dict.fromkeys([*folders, *usual]))
        self._modules: dict[str, Definition] = {}
        self._scopes: dict[ast.AST, dict[str, Definition]] = {}
        self.unparsed: dict[str, str] = {}  # Why, by path. A module may be in a newer Python.

    def find(self, name: str, hops: int = 0) -> Definition | None:
        """A module that cannot be parsed is returned as an empty one, whichever of its members is asked for."""
        parts = name.split(".")
        if not all(map(str.isidentifier, parts)):
            return None
        packages = (self._module_at(os.path.join(each, parts[0])) for each in self._import_path)
        return self._below(next(filter(None, packages), None), parts[1:], hops)

    def member(self, owner: Definition, name: str, hops: int = 0) -> Definition | None:
        folder, file_name = os.path.split(owner.path)
        is_a_package = isinstance(owner.node, ast.Module) and file_name == "__init__.py"
        found = self.scope(owner).get(name)
        if found and not isinstance(found.node, ast.ImportFrom):
            return found
        imported = self._imported(found, name, hops + 1) if found and hops < _MAX_IMPORTS else None
        module = self._module_at(os.path.join(folder, name)) if is_a_package and not imported else None
        return imported or module or (owner if owner.path in self.unparsed else None)

    def scope(self, owner: Definition) -> dict[str, Definition]:
        """Return the statement that binds each name in a module or a class."""
        if owner.node not in self._scopes:
            body = owner.node.body if isinstance(owner.node, ast.Module | ast.ClassDef) else []
            self._scopes[owner.node] = dict(_bindings(owner.path, body))
        return self._scopes[owner.node]

    def exported(self, owner: Definition) -> list[str] | None:
        """Return the names in a module's __all__, if it has one."""
        listed = self.scope(owner).get("__all__")
        return listed and [str(each.value) for each in ast.walk(listed.node) if isinstance(each, ast.Constant)]

    def bases(self, of: Definition) -> Iterator[Definition]:
        """Yield those of a class that the repository defines."""
        for base in of.node.bases if isinstance(of.node, ast.ClassDef) else ():
            name = ast.unparse(base.value if isinstance(base, ast.Subscript) else base)
            if found := self._below(self._modules[of.path], name.split("."), 0):
                yield found

    def _below(self, found: Definition | None, names: list[str], hops: int) -> Definition | None:
        for name in names:
            found = found and self.member(found, name, hops)
        return found

    def _imported(self, binding: Definition, name: str, hops: int) -> Definition | None:
        statement = binding.node
        assert isinstance(statement, ast.ImportFrom)
        original = next(each.name for each in statement.names if (each.asname or each.name) == name)
        names = [*(statement.module.split(".") if statement.module else ()), original]
        if not statement.level:
            return self.find(".".join(names), hops)
        package = os.path.normpath(binding.path + "/.." * statement.level)
        return self._below(self._module_at(package), names, hops)

    def _module_at(self, stem: str) -> Definition | None:
        path = self._sources.first_file([f"{stem}/__init__.py", f"{stem}.py", f"{stem}.pyi"])
        if path and path not in self._modules:
            try:
                module = syntax_tree(self._sources.text(path))
            except UnreadableError as error:
                module, self.unparsed[path] = ast.Module([], []), str(error)
            self._modules[path] = Definition(path, module, _docstring(module.body))
        return self._modules[path] if path else None


def _bindings(path: str, body: list[ast.stmt]) -> Iterator[tuple[str, Definition]]:
    for node, after in pairwise([*body, ast.Pass()]):
        match node:
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                if not any(isinstance(each, ast.Attribute) and each.attr == "setter" for each in node.decorator_list):
                    yield node.name, Definition(path, node, _docstring(node.body))
                if node.name == "__init__":
                    yield from _attributes_set_in(path, node)
            case ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)):
                yield name, Definition(path, node, _docstring([after]))
            case ast.ImportFrom():
                yield from ((each.asname or each.name, Definition(path, node, None)) for each in node.names)
            case ast.If() | ast.Try():
                yield from _bindings(path, [*node.body, *node.orelse])


def _attributes_set_in(path: str, method: Named) -> Iterator[tuple[str, Definition]]:
    for node, after in pairwise([*method.body, ast.Pass()]):
        match node:
            case ast.Assign([ast.Attribute(ast.Name("self"), name)]) | ast.AnnAssign(
                ast.Attribute(ast.Name("self"), name)
            ):
                if docstring := _docstring([after]):
                    yield name, Definition(path, node, docstring)


def _docstring(body: list[ast.stmt]) -> ast.Expr | None:
    match body:
        case [ast.Expr(ast.Constant(str())) as docstring, *_]:
            return docstring
    return None
