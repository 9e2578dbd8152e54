"""A directive's argument, options and content. None is run, so nothing is read but the text."""

import re

from docutils import nodes
from docutils.utils import escape2null

from linkcheck.documents.rst.inline import address_in
from linkcheck.documents.rst.outline import IMAGES, PROSE_AT_ONCE, VERBATIM, Directive, Excerpt, Outline, as_name
from linkcheck.documents.rst.positions import Block, SourceLines, without_margin
from linkcheck.model.links import MAX_TEXT, Link, Role, Syntax

_OPTION = re.compile(r" *:([^\s:`][^:`]*):(?: +|$)")
_REFERENCE = re.compile(r"`([^`]+)`_|([\w.+:-]+)_")


class Directives:
    def __init__(self, source: SourceLines, outline: Outline) -> None:
        self.source, self.outline = source, outline

    def read(self, name: str, lines: list[str], first: int) -> tuple[int, int]:
        """Return where its argument ends, and where its content begins."""
        head = next((index for index, line in enumerate(lines) if index and not line), len(lines))
        starts = [index for index in range(head) if _OPTION.match(lines[index])]
        argument_end = starts[0] if starts else head
        options = {}
        for start, end in zip(starts, [*starts[1:], head], strict=False):
            option = _OPTION.match(lines[start])
            assert option
            value = [lines[start][option.end() :], *lines[start + 1 : end]]
            options[option[1].lower()] = self.source.block(value, first + start).whole()
        if not starts and not lines[0] and name not in IMAGES:
            argument_end = head = 0
        argument = Excerpt("", None)
        if not PROSE_AT_ONCE.fullmatch(name):
            argument = self.source.block(lines[:argument_end], first).whole()
        content = []
        if name == "glossary" or VERBATIM.fullmatch(name):
            content = [
                self.source.block([line], first + index).whole()
                for index, line in enumerate(without_margin(lines[head:]), head)
                if line and not (name == "glossary" and line[0] == " ")
            ]
        self._add(Directive(name, argument, options, content))
        if name == "raw" and "html" in argument.text.lower().split():
            self._read_html(self.source.block(lines[head:], first + head))
        return argument_end, head

    def _add(self, directive: Directive) -> None:
        outline, (name, argument, options, _) = self.outline, directive
        outline.directives.append(directive)
        outline.labels += filter(None, [as_name(directive.option("name"))])
        if name == "contents":
            outline.names.add(title := as_name(argument.text or "contents"))
            outline.ids.append(nodes.make_id(title))
        if name not in IMAGES:
            return
        alt = directive.option("alt")[:MAX_TEXT] or None
        if argument.text:
            outline.links.append(Link(_address(argument.text), Role.ASSET, argument.span, None, alt, Syntax.IMAGE))
        target = options.get("target", Excerpt("", None))
        if named := _REFERENCE.fullmatch(target.text):
            outline.references.append(
                Link(as_name(named[1] or named[2]), Role.PAGE, target.span, None, alt, Syntax.UNDEFINED_REFERENCE)
            )
        elif target.text:
            outline.links.append(Link(_address(target.text), Role.PAGE, target.span, None, alt))

    def _read_html(self, block: Block) -> None:
        from linkcheck.documents import html

        embedded = html.FORMAT.parse(block.text)
        self.outline.ids += embedded.anchors
        for link in embedded.links:
            role = Role.RAW_PAGE if link.role is Role.PAGE else link.role
            span = link.span and block.excerpt(*link.span).span
            self.outline.links.append(link._replace(role=role, span=span, syntax=Syntax.HTML))


def _address(written: str) -> str:
    return address_in(escape2null(written))
