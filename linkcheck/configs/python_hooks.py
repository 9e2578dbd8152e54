"""The points at which a Python module hooks into a generator. None means that they cannot all be seen."""

import ast
from collections.abc import Iterator

from linkcheck.configs.python_file import BRANCHES, syntax_tree


def top_level_names(text: str) -> list[str] | None:
    """Return all that a module defines or imports. Raises UnreadableError."""
    names = list(_bound_by(syntax_tree(text).body))
    return None if "*" in names else names


def calls_in_setup(text: str) -> list[str] | None:
    """Return the methods that setup(app) calls on its argument, with the event's name for each connect.

    Raises UnreadableError.
    """
    module = syntax_tree(text)
    setups = [each for each in module.body if isinstance(each, ast.FunctionDef) and each.name == "setup"]
    if not setups or not setups[-1].args.args:
        return None if "setup" in _bound_by(module.body) else []
    app, nodes = setups[-1].args.args[0].arg, list(ast.walk(setups[-1]))
    hooks, events = [], {}
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="connect") as method, [ast.Constant(str(event)), *_]):
                events[method] = event
            case ast.Attribute(ast.Name(name), member) if name == app:
                hooks.append(events.get(node, member))
    is_handed_on = sum(isinstance(each, ast.Name) and each.id == app for each in nodes) > len(hooks)
    return None if is_handed_on else hooks


def _bound_by(statements: list[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name):
                yield name
            case ast.ImportFrom(names=names):
                yield from (each.asname or each.name for each in names)
            case ast.Assign(targets=targets):
                yield from (each.id for each in targets if isinstance(each, ast.Name))
            case _ if isinstance(statement, BRANCHES):
                for part in ("body", "handlers", "orelse", "finalbody"):
                    yield from _bound_by(getattr(statement, part, []))
