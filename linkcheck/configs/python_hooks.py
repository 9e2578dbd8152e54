"""The points at which a Python module hooks into a generator. None means that they cannot all be seen."""

import ast
from collections.abc import Iterator

from linkcheck.configs.python_file import syntax_tree, unbranched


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
        return _members_used(setup)
    return None if "setup" in _bound_by(module.body) else []


def _function_in(module: ast.Module, name: str) -> ast.FunctionDef | None:
    functions = (each for each in reversed(module.body) if isinstance(each, ast.FunctionDef) and each.name == name)
    return next((each for each in functions if each.args.args), None)


def _members_used(function: ast.FunctionDef) -> list[str] | None:
    first, nodes = function.args.args[0].arg, list(ast.walk(function))
    members, events = [], dict[ast.AST, str]()
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="connect") as method, [ast.Constant(str(event)), *_]):
                events[method] = event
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
