"""Works out the values in one script from its syntax tree. It has no loops, and no access to anything outside."""

import os
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from linkcheck.configs.javascript import operations
from linkcheck.configs.javascript.operations import Budget, Function, NotKnownError, Watched, truth
from linkcheck.configs.javascript.syntax import SyntaxTree, name_in, parts
from linkcheck.configs.values import SPREAD, Placed, Unknown

if TYPE_CHECKING:
    from tree_sitter import Node

Scope = ChainMap[str, Any]
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_MAX_SOURCE = 80  # Of the text that names an Unknown.


class _Imported(NamedTuple):
    """A file is read only if something uses it."""

    value: Callable[[], Any]


class _Returned(NamedTuple):
    value: Any


class Evaluator:
    def __init__(self, source: SyntaxTree, budget: Budget, require: Callable[[str], Any]) -> None:
        self._source, self._budget, self._require = source, budget, require
        self._module: dict[str, Any] = {"exports": {}}
        self._is_unsure = False  # Whether the present statement may never run, or run many times.

    def exports(self) -> Any:
        scope = Scope()
        if self._source.is_json:
            return self._value(parts(parts(self._source.root)[0])[0], scope)
        folder, environment = os.path.dirname(self._source.path), {"NODE_ENV": "production"}
        scope.update(self._module, module=self._module, __dirname=folder)
        scope["process"] = {"env": environment, SPREAD: [Unknown("process")]}
        scope["import.meta"] = {"dirname": folder, "env": environment, SPREAD: [Unknown("import.meta")]}
        self._block(self._source.root, scope)
        return self._module["exports"]

    def _block(self, block: "Node", scope: Scope) -> _Returned | None:
        statements = parts(block)
        for each in statements:  # Functions and imports can be used above the place where they are written.
            declared = each.child_by_field_name("declaration") or each
            if declared.type == "function_declaration":
                scope[self._text(declared, "name")] = self._function(declared, scope)
            elif each.type == "import_statement":
                self._import(each, scope)
        return next(filter(None, (self._statement(each, scope) for each in statements)), None)

    def _statement(self, node: "Node | None", scope: Scope) -> _Returned | None:
        with self._budget.step() as is_too_deep:
            if node is None or is_too_deep:
                return None
            field = node.child_by_field_name
            match node.type:
                case "lexical_declaration" | "variable_declaration":
                    for each in parts(node):
                        value = self._value(each.child_by_field_name("value"), scope)
                        self._bind(each.child_by_field_name("name"), value, scope)
                case "expression_statement":
                    self._value(parts(node)[0], scope)
                case "return_statement":
                    return _Returned(self._value(next(iter(parts(node)), None), scope))
                case "export_statement":
                    self._export(node, scope)
                case "statement_block":
                    return self._block(node, scope.new_child())
                case "if_statement" if (holds := truth(self._value(field("condition"), scope))) is not None:
                    otherwise = next(iter(parts(field("alternative"))), None)
                    return self._statement(field("consequence") if holds else otherwise, scope)
                case kind if kind.startswith(("if", "else", "for_", "while", "do", "try", "catch", "switch")):
                    inner = scope.new_child()
                    with self._unsure():
                        self._bind(field("left"), self._unknown(node), inner)
                        returns = [self._statement(each, inner) for each in parts(node)]
                    return _Returned(self._unknown(node)) if any(returns) else None
            return None

    @contextmanager
    def _unsure(self) -> Iterator[None]:
        before, self._is_unsure = self._is_unsure, True
        try:
            yield
        finally:
            self._is_unsure = before

    def _import(self, node: "Node", scope: Scope) -> None:
        def imported(name: str | None) -> _Imported:
            return _Imported(cache(lambda: _exported(self._require(self._text(node, "source")[1:-1]), name)))

        for each in (each for clause in parts(node) if clause.type == "import_clause" for each in parts(clause)):
            if each.type == "identifier":
                scope[self._source.text(each)] = imported("default")
            elif each.type == "namespace_import":
                scope[self._source.text(parts(each)[0])] = imported(None)
            else:
                scope.update({alias: imported(name) for name, alias in self._specifiers(each)})

    def _export(self, node: "Node", scope: Scope) -> None:
        exports, declared = self._module["exports"], node.child_by_field_name("declaration")
        if not isinstance(exports, dict):
            return
        clause = next((each for each in parts(node) if each.type == "export_clause"), None)
        if any(each.type in ("default", "=") for each in node.children):
            exports["default"] = self._value(parts(node)[-1], scope)
        elif declared:
            self._statement(declared, scope)
            names = (self._text(each, "name") for each in (declared, *parts(declared)))
            exports |= {name: self._look_up(name, scope) for name in names if name in scope}
        elif origin := self._text(node, "source")[1:-1]:
            other = self._require(origin)
            renamed = {alias: _exported(other, name) for name, alias in self._specifiers(clause)}
            operations.merge(exports, renamed if clause else other)
        else:
            exports |= {alias: self._look_up(name, scope) for name, alias in self._specifiers(clause)}

    def _specifiers(self, clause: "Node | None") -> list[tuple[str, str]]:
        return [(name := self._text(each, "name"), self._text(each, "alias") or name) for each in parts(clause)]

    def _bind(self, pattern: "Node | None", value: Any, scope: Scope) -> None:
        with self._budget.step() as is_too_deep:
            if pattern is None or is_too_deep:
                return
            field = pattern.child_by_field_name
            if pattern.type.endswith(("identifier", "identifier_pattern")):
                scope[self._source.text(pattern)] = value
            elif pattern.type.endswith(("_parameter", "assignment_pattern")):
                value = self._value(field("value") or field("right"), scope) if value is None else value
                self._bind(field("pattern") or field("left"), value, scope)
            elif pattern.type == "rest_pattern":
                self._bind(parts(pattern)[0], self._unknown(pattern), scope)
            elif pattern.type == "array_pattern":
                commas = 0
                for each in pattern.children:
                    commas += 1 if each.type == "," else 0
                    self._bind(each, self._member(value, commas, each), scope)
            elif pattern.type == "object_pattern":
                for each in parts(pattern):
                    member = self._member(value, self._source.text(name_in(each)).strip("'\""), each)
                    self._bind(each.child_by_field_name("value") or each, member, scope)

    def _value(self, node: "Node | None", scope: Scope) -> Any:
        if node is None:
            return None
        with self._budget.step() as is_too_deep, suppress(NotKnownError, ValueError):
            if not is_too_deep:
                self._budget.pay_for(value := self._expression(node, scope))
                return self._source.placed(value, node) if type(value) is str else value
        return self._unknown(node)

    def _expression(self, node: "Node", scope: Scope) -> Any:
        field = node.child_by_field_name
        match node.type:
            case "string" | "template_string":
                return "".join(self._part_of_a_string(each, scope) for each in parts(node))
            case "object":
                return self._object(node, scope)
            case "array":
                return self._items(node, scope)
            case "identifier" | "shorthand_property_identifier" | "meta_property":
                return _shared(self._look_up(self._source.text(node), scope))
            case "regex":
                return Unknown("RegExp", [self._text(node, "pattern"), self._text(node, "flags")])
            case "number":
                return float(text) if "." in (text := self._source.text(node)) else int(text, 0)
            case "member_expression" | "subscript_expression":
                return _shared(self._member(self._value(field("object"), scope), self._key_of(node, scope), node))
            case "call_expression" | "new_expression":
                return self._call(node, scope)
            case "ternary_expression":
                if (holds := truth(self._value(field("condition"), scope))) is not None:
                    return self._value(field("consequence" if holds else "alternative"), scope)
                with self._unsure():
                    return Unknown("?:", [self._value(field(each), scope) for each in ("consequence", "alternative")])
            case "binary_expression":
                return self._binary(node, scope)
            case "unary_expression" if self._text(node, "operator") == "!":
                if (holds := truth(self._value(field("argument"), scope))) is not None:
                    return not holds
            case "assignment_expression" | "augmented_assignment_expression" | "update_expression":
                return self._assign(node, scope)
            case kind if kind in _WRAPPERS or kind == "await_expression":
                return self._value(parts(node)[0], scope)
            case kind if kind in _FUNCTIONS:
                return self._function(node, scope)
            case kind if kind in _CONSTANTS:
                return _CONSTANTS[kind]
        raise NotKnownError

    def _part_of_a_string(self, part: "Node", scope: Scope) -> str:
        is_code = part.type == "template_substitution"
        return operations.as_text(self._value(parts(part)[0], scope)) if is_code else self._source.characters(part)

    def _object(self, node: "Node", scope: Scope) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for each in parts(node):
            if each.type == "spread_element":
                operations.merge(table, self._value(parts(each)[0], scope))
                continue
            name = name_in(each)
            if name.type in ("string", "computed_property_name"):
                key = self._value(name if name.type == "string" else parts(name)[0], scope)
            else:
                key = self._source.placed(self._source.text(name), name)
            if isinstance(key, str):
                table[key] = self._value(each.child_by_field_name("value") or each, scope)
            else:
                operations.merge(table, self._unknown(each))
        return table

    def _items(self, node: "Node | None", scope: Scope) -> list[Any]:
        found: list[Any] = []
        for each in parts(node):
            is_spread = each.type == "spread_element"
            value = self._value(parts(each)[0] if is_spread else each, scope)
            found += value if is_spread and isinstance(value, list) else [value]
        return found

    def _binary(self, node: "Node", scope: Scope) -> Any:
        operator, right = self._text(node, "operator"), node.child_by_field_name("right")
        left = self._value(node.child_by_field_name("left"), scope)
        if operator not in ("&&", "||", "??"):
            return operations.operate(operator, left, self._value(right, scope))
        if isinstance(left, Unknown):
            with self._unsure():
                return Unknown(operator, [left, self._value(right, scope)])
        takes_the_right = left is None if operator == "??" else truth(left) == (operator == "&&")
        return self._value(right, scope) if takes_the_right else left

    def _assign(self, node: "Node", scope: Scope) -> Any:
        target = node.child_by_field_name("left") or parts(node)[0]
        value = self._value(node.child_by_field_name("right"), scope)
        if self._is_unsure or node.type != "assignment_expression":
            value = self._unknown(node)
        if target.type == "identifier":
            name = self._source.text(target)
            next((each for each in scope.maps if name in each), scope)[name] = value
        elif isinstance(owner := self._value(target.child_by_field_name("object"), scope), dict):
            key = self._key_of(target, scope)
            operations.merge(owner, {key: value} if isinstance(key, str) else self._unknown(node))
        return value

    def _call(self, node: "Node", scope: Scope) -> Any:
        callee = node.child_by_field_name("function") or parts(node)[0]
        written = self._source.text(callee)
        arguments = self._items(node.child_by_field_name("arguments"), scope)
        match written, arguments:
            case "require" | "import", [str(name), *_]:
                return self._require(str(name))
            case "require.resolve", [Placed() as name]:
                return os.path.normpath(f"{self._source.path}/../{name}") if name.startswith(".") else name
        if callee.type != "member_expression":
            function = self._value(callee, scope)
        else:
            owner, method = self._value(callee.child_by_field_name("object"), scope), self._text(callee, "property")
            if isinstance(owner, list) and method in ("push", "unshift"):
                owner += [Unknown(written, arguments)] if self._is_unsure else arguments
                return self._unknown(node)
            with suppress(NotKnownError):
                return operations.call_method(owner, method, arguments)
            function = self._member(owner, method, callee)
        if arguments and isinstance(arguments[0], Watched):
            arguments[0].given_to.append(function)
        if isinstance(function, Function):
            return function.call(arguments)
        return Unknown(function.source if isinstance(function, Unknown) else written[:_MAX_SOURCE], arguments)

    def _function(self, node: "Node", scope: Scope) -> Function:
        return Function(self._source.text(node), partial(self._apply, node, scope), self._source.path)

    def _apply(self, function: "Node", outer: Scope, arguments: list[Any]) -> Any:
        scope, field = outer.new_child(), function.child_by_field_name
        parameters = [only] if (only := field("parameter")) else parts(field("parameters"))
        for index, each in enumerate(parameters):
            self._bind(each, arguments[index] if index < len(arguments) else None, scope)
        if (body := field("body")) is None or body.type != "statement_block":
            return self._value(body, scope)
        returned = self._block(body, scope)
        return returned.value if returned else None

    def _look_up(self, name: str, scope: Scope) -> Any:
        value = scope.get(name, Unknown(name))
        return value.value() if isinstance(value, _Imported) else value

    def _key_of(self, access: "Node", scope: Scope) -> Any:
        return self._text(access, "property") or self._value(access.child_by_field_name("index"), scope)

    def _member(self, owner: Any, key: Any, node: "Node") -> Any:
        if isinstance(owner, Unknown) and owner.argument is None:
            return owner  # It comes from the same package.
        with suppress(NotKnownError):
            return operations.member(owner, key)
        return self._unknown(node)

    def _unknown(self, node: "Node") -> Unknown:
        return Unknown(self._source.text(node)[:_MAX_SOURCE])

    def _text(self, node: "Node", field: str) -> str:
        child = node.child_by_field_name(field)
        return self._source.text(child) if child else ""


def _shared(value: Any) -> Any:
    """A string that is reached by a name may have other uses, so a fix must leave it alone."""
    return Placed.at(value, value.path, (value.span[0], value.span[0])) if isinstance(value, Placed) else value


def _exported(exports: Any, name: str | None) -> Any:
    """A file that has no default export, such as JSON, is its own."""
    if name is None or not isinstance(exports, dict):
        return exports
    return exports.get(name, exports if name == "default" else Unknown(name))
