"""The docstrings that autodoc's directives put into a page."""

import ast
import os
import re
from collections.abc import Iterator
from typing import Any

from linkcheck.configs.values import table
from linkcheck.documents.rst.outline import Directive
from linkcheck.generators.kit.python_code import Definition, Named, PythonCode
from linkcheck.generators.page_source import PageSource, Piece

_DIRECTIVE = re.compile(r"auto(?:module|class|exception|function|decorator|method|property)")
_ROLE = re.compile(r":(?:doc|ref|numref|term):`")
_OPENING_QUOTES = re.compile(r"[rRuU]?(\"\"\"|'''|\"|')")


class Docstrings:
    """Those of one page."""

    def __init__(self, source: PageSource, code: PythonCode, settings: dict[str, Any]) -> None:
        self._source, self._code = source, code
        self._members_by_default = table(settings, "autodoc_default_options").get("members") is True

    def with_roles(self, directives: list[Directive]) -> Iterator[Piece]:
        """Yield those of a page's docstrings that refer to its site."""
        code, source, module, found = self._code, self._source, "", dict[Definition, None]()
        for directive in directives:
            name = directive.argument.text.partition("(")[0].strip().replace("::", ".")
            if _DIRECTIVE.fullmatch(directive.name) and (named := code.find(f"{module}.{name}") or code.find(name)):
                found |= dict.fromkeys([named, *self._members(named, directive)])
            if directive.name.removeprefix("py:") in ("module", "currentmodule", "automodule"):
                module = name
        for path, _, docstring in found:
            if path in code.unparsed and _ROLE.search(source.sources.text(path)):
                why = code.unparsed[path]
                source.unreadable = f"the docstrings of {os.path.relpath(path)} were left out, since {why}"
            if docstring and _ROLE.search(ast.literal_eval(docstring.value)) and (whole := source.read([path])):
                yield _inside_the_quotes(whole, docstring)

    def _members(self, owner: Definition, directive: Directive) -> Iterator[Definition]:
        wanted = "members" in directive.options or (self._members_by_default and "no-members" not in directive.options)
        if not wanted:
            return
        listed, excluded = (re.findall(r"\w+", directive.option(each)) for each in ("members", "exclude-members"))
        for name in listed or self._public_names(owner):
            member = None if name in excluded else self._code.member(owner, name)
            if member and (member.path in self._code.unparsed or not isinstance(member.node, ast.Module)):
                yield member
                if isinstance(owner.node, ast.Module):
                    names = (each for each in self._public_names(member) if each not in excluded)
                    yield from filter(None, (self._code.member(member, each) for each in names))

    def _public_names(self, owner: Definition) -> list[str]:
        defined = (name for name, each in self._code.scope(owner).items() if isinstance(each.node, Named))
        exported = self._code.exported(owner)
        return [name for name in defined if not name.startswith("_")] if exported is None else exported


def _inside_the_quotes(whole: Piece, docstring: ast.stmt) -> Piece:
    starts = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", whole.text))]

    def offset(line: int | None, column: int | None) -> int:  # Columns count bytes.
        start = starts[(line or 1) - 1]
        return start + len(whole.text[start : start + (column or 0)].encode()[:column].decode())

    start, end = offset(docstring.lineno, docstring.col_offset), offset(docstring.end_lineno, docstring.end_col_offset)
    quotes = _OPENING_QUOTES.match(whole.text, start)
    return whole.cut(quotes.end(), end - len(quotes[1])) if quotes else whole.cut(start, end)
