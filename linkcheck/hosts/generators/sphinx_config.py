"""Sphinx's conf.py, parsed and never run, and what its extensions are known to do."""

import ast
import re
import warnings
from typing import Any

from linkcheck.hosts.values import Unknown, items
from linkcheck.model.errors import UnreadableError

# A conf.py without any of these belongs to another tool.
TELLTALE = re.compile(
    r"^[ \t]*(?:extensions|master_doc|root_doc|html_theme|source_suffix|exclude_patterns|project)\b[^\n=]*=", re.M
)
# Extensions that add no document and no label, or whose work is followed here. Each name has "_" for "-" and ".".
_KNOWN_EXTENSIONS = re.compile(
    r"sphinx_ext_\w+|myst_(?:parser|nb)|nbsphinx\w*|recommonmark|m2r2?|sphinx_mdinclude|numpydoc\w*|breathe|exhale"
    r"|\w*theme\w*|pygments\w*|alabaster|furo|autoapi\w*|autodoc2|notfound\w*|hoverxref\w*|matplotlib_\w+|ipython_\w+|jupyter_sphinx"
    r"|sphinxext_\w+|sphinx_(?:autodoc\w*|automodapi\w*|click\w*|copybutton|design|favicon|gallery\w*|inline_tabs|issues"
    r"|lint|multiversion|panels|paramlinks|prompt|removed_in|remove_toctrees|reredirects|search\w*|sitemap|tabs\w*"
    r"|substitution_extensions|togglebutton|toolbox\w*|codeautolink|external_toc|last_updated_by_git|markdown_tables)"
    r"|sphinxcontrib_(?:apidoc|asyncio|autoprogram|bibtex|httpdomain|jquery|katex|log_cabinet|mermaid|napoleon|plantuml"
    r"|programoutput|spelling|towncrier\w*|trio|video|youtube|\w*converter|\w+diag)|sphinxarg_ext|jaraco_\w+|rst_linker"
)
_MOST_CHARACTERS = 100_000  # A few lines that double a value would fill the memory.


def is_known(extension: str) -> bool:
    return _KNOWN_EXTENSIONS.fullmatch(re.sub(r"[.-]", "_", extension.lower())) is not None


def read_config(text: str) -> dict[str, Any]:
    """Return the module's variables. The key "*" says that it takes more from elsewhere. Raises UnreadableError."""
    settings: dict[str, Any] = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            _follow(ast.parse(text).body, settings, is_sure=True)
    except SyntaxError as error:
        raise UnreadableError(f"it is not valid Python at line {error.lineno or 1}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UnreadableError("it is not valid Python") from None
    return settings


def is_literal(value: object) -> bool:
    within = value.values() if isinstance(value, dict) else items(value)
    return not any(isinstance(each, Unknown) for each in within)


def _follow(statements: list[Any], settings: dict[str, Any], *, is_sure: bool) -> None:
    """What may or may not run is taken to run, except that it excludes no page."""
    for statement in statements:
        before = settings.get("exclude_patterns")
        match statement:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    _assign(target, _value(value, settings), settings, is_sure)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                _assign(target, _value(value, settings), settings, is_sure)
            case ast.AugAssign(target=ast.Name(id=name), value=value):
                settings[name] = _sum(settings.get(name, []), _value(value, settings))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=name), "append" | "insert"), [*_, value])):
                settings[name] = _sum(settings.get(name, []), [_value(value, settings)])
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=name), "extend" | "update"), [value])):
                settings[name] = _sum(settings.get(name, []), _value(value, settings))
            case ast.Expr(ast.Call(ast.Name("exec") | ast.Attribute(ast.Call(ast.Name("globals"))))):
                settings["*"] = True
            case ast.ImportFrom(names=names):
                settings |= {each.asname or each.name: Unknown(each.name) for each in names}
            case ast.If() | ast.Try() | ast.With() | ast.For() | ast.ExceptHandler():
                for part in ("body", "handlers", "orelse", "finalbody"):
                    _follow(getattr(statement, part, []), settings, is_sure=False)
        if not is_sure:
            settings["exclude_patterns"] = before or []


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
            return settings.get(name, Unknown(name))
        case ast.List(elts=elements) | ast.Tuple(elts=elements) | ast.Set(elts=elements):
            values: Any = []
            for each in elements:
                is_spread = isinstance(each, ast.Starred)
                values = _sum(values, _value(each.value, settings) if is_spread else [_value(each, settings)])  # type: ignore[attr-defined]
            return values
        case ast.Dict(keys=keys, values=values):
            return _table(keys, [_value(each, settings) for each in values], settings)
        case ast.Call(ast.Name("dict"), [], keywords):
            return {each.arg or "": _value(each.value, settings) for each in keywords}
        case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
            return _sum(_value(left, settings), _value(right, settings))
        case ast.JoinedStr(values=parts):
            text: Any = ""
            for part in parts:
                text = _sum(text, _value(part.value if isinstance(part, ast.FormattedValue) else part, settings))
            return text
    return Unknown(ast.unparse(node))


def _table(keys: list[Any], values: list[Any], settings: dict[str, Any]) -> dict[str, Any]:
    names = (key and _value(key, settings) for key in keys)
    pairs = zip(names, values, strict=True)
    return dict((name, value) if isinstance(name, str) else ("", Unknown("a key")) for name, value in pairs)


def _sum(left: Any, right: Any) -> Any:
    if isinstance(left, dict) or isinstance(right, dict):
        one, other = (each if isinstance(each, dict) else {"": Unknown("more")} for each in (left or {}, right))
        return one | other
    if isinstance(left, list) or isinstance(right, list):
        return (items(left) + items(right))[:_MOST_CHARACTERS]
    if isinstance(left, str) and isinstance(right, str):
        return (left + right)[:_MOST_CHARACTERS]
    return Unknown(" ".join(each.source if isinstance(each, Unknown) else str(each) for each in (left, right))[:1000])
