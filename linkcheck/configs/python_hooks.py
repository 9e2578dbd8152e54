"""The points at which a Python module hooks into a generator. None means that they cannot all be seen."""

import ast
from collections.abc import Collection, Iterator
from typing import TypeGuard

from linkcheck.configs.python_file import syntax_tree, unbranched

_PLAIN_FILE_WORK = {
    *("open", "read", "write", "read_text", "write_text", "copy", "copyfile", "mkdir", "makedirs", "exists"),
    *("Path", "str", "join", "dirname", "replace", "sub", "find"),
}


def top_level_names(text: str) -> list[str] | None:
    """Return all that a module defines or imports. Raises UnreadableError."""
    names = list(_bound_by(syntax_tree(text).body))
    return None if "*" in names else names


def settings_used_by(text: str, function: str) -> list[str] | None:
    """Return the members that a function takes from its first argument. Raises UnreadableError."""
    found = _function_in(syntax_tree(text), function)
    return _members_used(found) if found else None


def calls_in_setup(text: str) -> list[str] | None:
    """Return the methods that setup(app) calls on its argument, with the event's name for each connect.

    Raises UnreadableError.
    """
    module = syntax_tree(text)
    if setup := _function_in(module, "setup"):
        return _members_used(setup, {each.name for each in module.body if _only_writes_files_that_it_names(each)})
    return None if "setup" in _bound_by(module.body) else []


def _function_in(module: ast.Module, name: str) -> ast.FunctionDef | None:
    functions = (each for each in reversed(module.body) if isinstance(each, ast.FunctionDef) and each.name == name)
    return next((each for each in functions if each.args.args), None)


def _only_writes_files_that_it_names(statement: ast.stmt) -> TypeGuard[ast.FunctionDef]:
    """Such a function can add no page whose name is not in its text."""
    nodes = list(ast.walk(statement)) if isinstance(statement, ast.FunctionDef) else []
    called = {ast.unparse(each.func).rpartition(".")[2] for each in nodes if isinstance(each, ast.Call)}
    names_a_page = any(isinstance(each, ast.Constant) and str(each.value).endswith((".rst", ".md")) for each in nodes)
    computes = any(isinstance(each, ast.For | ast.While | ast.comprehension | ast.JoinedStr) for each in nodes)
    return names_a_page and not computes and called <= _PLAIN_FILE_WORK


def _members_used(function: ast.FunctionDef, harmless: Collection[str] = ()) -> list[str] | None:
    """An event whose handler is `harmless` is given as such."""
    first, nodes = function.args.args[0].arg, list(ast.walk(function))
    members, events = [], dict[ast.AST, str]()
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="connect") as method, [ast.Constant(str(event)), *others]):
                is_harmless = event.endswith("-inited") and others and ast.unparse(others[0]) in harmless
                events[method] = "writes-named-files" if is_harmless else event
            case ast.Attribute(ast.Name(name), member) | ast.Subscript(ast.Name(name), ast.Constant(str(member))):
                members += [events.get(node, member)] if name == first else []
    returned = {each.value for each in nodes if isinstance(each, ast.Return)}
    uses = sum(isinstance(each, ast.Name) and each.id == first and each not in returned for each in nodes)
    return None if uses > len(members) else members  # It hands the argument on.


def _bound_by(statements: list[ast.stmt]) -> Iterator[str]:
    for statement in unbranched(statements):
        match statement:
            case ast.FunctionDef(name=name):
                yield name
            case ast.ImportFrom(names=names):
                yield from (each.asname or each.name for each in names)
            case ast.Assign(targets=targets):
                yield from (each.id for each in targets if isinstance(each, ast.Name))
