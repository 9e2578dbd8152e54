"""The variables of a Python module, as far as they can be worked out without running it."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator
from typing import Any

from linkcheck.configs.values import MAX_DEPTH, SPREAD, Placed, Unknown, children, items
from linkcheck.model.errors import UnreadableError

_BRANCHES = (ast.If, ast.Try, ast.With, ast.For, ast.ExceptHandler)
_MOST_WEIGHT = 1_000_000  # A few lines that double a value would fill the memory.


def parse_python(text: str, path: str, must_be_sure: Collection[str] = ()) -> dict[str, Any]:
    """What may or may not run is taken to run, except that it makes the lists of `must_be_sure` partly Unknown.

    Raises UnreadableError.
    """
    settings: dict[str, Any] = {}
    try:
        for statement in _with_places(syntax_tree(text), text, path).body:
            before, is_sure = {name: settings.get(name) for name in must_be_sure}, not isinstance(statement, _BRANCHES)
            for each in unbranched([statement]):
                _follow(each, settings, is_sure)
            for name, value in before.items():
                if not is_sure and settings.get(name) is not value:
                    settings[name] = [*items(value), Unknown(name)]
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None
    return settings


def syntax_tree(text: str) -> ast.Module:
    """Raises UnreadableError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise UnreadableError(f"it is not valid Python at line {error.lineno or 1}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UnreadableError("it is not valid Python") from None


def unbranched(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements, with those of all its branches in the place of an if, a try or the like."""
    for statement in statements:
        if isinstance(statement, _BRANCHES):
            for part in ("body", "handlers", "orelse", "finalbody"):
                yield from unbranched(getattr(statement, part, []))
        else:
            yield statement


def _with_places(module: ast.Module, text: str, path: str) -> ast.Module:
    """Place each string that is a value in a table, and is written plainly on a line of ASCII."""
    starts = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", text))]
    for node in (value for each in ast.walk(module) if isinstance(each, ast.Dict) for value in each.values):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            start = starts[node.lineno - 1] + node.col_offset + 1
            if text.startswith(node.value, start):
                node.value = Placed.at(node.value, path, (start, start + len(node.value)))
    return module


def _follow(statement: ast.stmt, settings: dict[str, Any], is_sure: bool) -> None:
    match statement:
        case ast.Assign(targets=targets, value=value):
            for target in targets:
                _assign(target, _value(value, settings), settings, is_sure)
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            _assign(target, _value(value, settings), settings, is_sure)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "insert"), [*_, value])):
            settings[name] = _sum(settings.get(name, []), [_value(value, settings)])
        case ast.AugAssign(target=ast.Name(name), value=value):
            settings[name] = _sum(settings.get(name, []), _value(value, settings))
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "extend" | "update"), [value])):
            settings[name] = _sum(settings.get(name, []), _value(value, settings))
        case ast.Expr(ast.Call(ast.Name("exec") | ast.Attribute(ast.Call(ast.Name("globals"))))):
            settings[SPREAD] = True
        case ast.ImportFrom(names=names):
            settings |= {(each.asname or each.name).replace("*", SPREAD): Unknown(each.name) for each in names}


def _assign(target: ast.expr, value: Any, settings: dict[str, Any], is_sure: bool) -> None:
    match target:
        case ast.Name(id=name) if not is_sure and isinstance(value, list | dict) and name in settings:
            settings[name] = _sum(settings[name], value)
        case ast.Name(id=name):
            settings[name] = value
        case ast.Subscript(ast.Name(id=name), key):
            settings[name] = _sum(settings.get(name, {}), _table([key], [value], settings))


def _value(node: ast.expr, settings: dict[str, Any]) -> Any:
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return _unless_enormous(settings.get(name, Unknown(name)))
        case ast.List(elts=elements) | ast.Tuple(elts=elements) | ast.Set(elts=elements):
            parts = (
                items(_value(e.value, settings)) if isinstance(e, ast.Starred) else [_value(e, settings)]
                for e in elements
            )
            return [each for part in parts for each in part]
        case ast.Dict(keys=keys, values=values):
            return _table(keys, [_value(each, settings) for each in values], settings)
        case ast.Call(ast.Name("dict"), [], keywords):
            return {each.arg or SPREAD: _value(each.value, settings) for each in keywords}
        case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
            return _sum(_value(left, settings), _value(right, settings))
        case ast.JoinedStr(values=parts):
            text: Any = ""
            for part in parts:
                text = _sum(text, _value(part.value if isinstance(part, ast.FormattedValue) else part, settings))
            return text
    return Unknown(ast.unparse(node))


def _unless_enormous(value: Any) -> Any:
    waiting, weight = [(value, 0)], 0
    while waiting:
        part, depth = waiting.pop()
        weight += len(part) if isinstance(part, str) else 50
        if weight > _MOST_WEIGHT or depth > MAX_DEPTH:
            raise UnreadableError(f"one of its values is past the limit of {_MOST_WEIGHT:,} characters")
        waiting += [(each, depth + 1) for each in children(part)]
    return value


def _table(keys: list[Any], values: list[Any], settings: dict[str, Any]) -> dict[str, Any]:
    names = (key and _value(key, settings) for key in keys)
    pairs = zip(names, values, strict=True)
    return dict((name, value) if isinstance(name, str) else (SPREAD, Unknown("a key")) for name, value in pairs)


def _sum(left: Any, right: Any) -> Any:
    if isinstance(left, dict) or isinstance(right, dict):
        one, other = (each if isinstance(each, dict) else {SPREAD: Unknown("more")} for each in (left or {}, right))
        return one | other
    if isinstance(left, list) or isinstance(right, list):
        return _unless_enormous(items(left) + items(right))
    if isinstance(left, str) and isinstance(right, str):
        return _unless_enormous(left + right)
    return Unknown(" ".join(each.source if isinstance(each, Unknown) else str(each) for each in (left, right))[:1000])
