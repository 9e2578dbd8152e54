"""docutils, made to note what it meets and where. No directive or role is run, so nothing is read but the text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList

from linkcheck.documents import html
from linkcheck.documents.rst_outline import (
    IMAGES,
    PROSE_AT_ONCE,
    VERBATIM,
    Directive,
    Excerpt,
    Interpreted,
    Outline,
    as_name,
    split_title,
)
from linkcheck.documents.rst_positions import Block, SourceLines
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import MAX_TEXT, Link, Role, Syntax

_LONGEST_LINE = 10_000  # As in docutils, whose patterns take too long on more.
_MAY_HOLD_LINKS = re.compile(r"`|_(?!\w)|:/|@|mailto:")
_DIRECTIVE = re.compile(r"\.\. +(\w+(?:[-.+:]\w+)*) ?::(?: +|$)")
_OPTION = re.compile(r" *:([^\s:`][^:`]*):(?: +|$)")
_BEFORE_THE_ADDRESS = re.compile(
    r"__\s*|\.\. +_(?:_|`[^`]*`|(?:\\.|[^\\])*?)(?<!\s)(?<!(?<!\\):) ?:(?:\s+|$)", re.DOTALL
)
_REFERENCE = re.compile(r"`([^`]+)`_|([\w.+:-]+)_")


def parse_rst(text: str, start: int = 0) -> Outline:
    """`start` is the offset of `text` in its file."""
    reader, document = _Reader(SourceLines(text, start)), utils.new_document("", _settings())
    if any(len(line) > _LONGEST_LINE for line in reader.source.lines):
        raise UnreadableError(f"It has a line of more than {_LONGEST_LINE:,} characters, which docutils refuses.")
    inliner: Any = states.Inliner()
    inliner.reader, inliner.interpreted = reader, _as_a_node
    try:
        states.RSTStateMachine(_STATES, "Body").run(reader.source.lines, document, inliner=inliner)
    except RecursionError:
        _Noting.nested_sm_cache.clear()
        raise UnreadableError("It is nested too deeply.") from None
    outline = reader.outline
    outline.names.update(document.nameids, map(as_name, outline.headings + outline.labels))
    notes: list[Any] = [*document.footnotes, *document.autofootnotes, *document.symbol_footnotes, *document.citations]
    outline.ids += [each for note in notes for each in note["ids"]]
    shown = {link.href: link.text for link in reversed(outline.references)}
    outline.links += [link._replace(text=shown.get(name)) for name, link in reader.targets]
    return outline


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    return settings


def _as_a_node(written: str, text: str, role: str, _line: int) -> tuple[list[nodes.Node], list[nodes.Node]]:
    return [nodes.inline(written, text, role=role or "")], []


class _Reader:
    def __init__(self, source: SourceLines) -> None:
        self.source, self.outline = source, Outline()
        self.levels: dict[object, int] = {}  # By the lines that adorn a heading.
        self.targets: list[tuple[str, Link]] = []  # Each is a link, whether or not a reference uses it.

    @contextmanager
    def without_room(self) -> Iterator[None]:
        had_room, self.source.has_room = self.source.has_room, False
        yield
        self.source.has_room = had_room

    def read_inline(self, block: Block, found: list[Any]) -> None:
        end = 0
        for node in found:
            written = str(node).replace("\0", "\\") if isinstance(node, nodes.Text) else node.rawsource
            is_embedded_target = isinstance(node, nodes.target) and not node.children
            if is_embedded_target or (start := block.text.find(written, end)) < 0:
                continue
            end = start + len(written)
            if isinstance(node, nodes.reference):
                self._add_reference(node, block, start, end)
            elif isinstance(node, nodes.target):
                self.outline.labels += node["names"]
            elif isinstance(node, nodes.inline) and node["role"]:
                start += written.index("`") + 1
                closing = block.text.rindex("`", start, end)
                title, target = split_title(Excerpt(block.text[start:closing], (start, closing)))
                target = block.excerpt(*target.span or (start, closing))
                self.outline.interpreted.append(Interpreted(node["role"].lower(), title, target))

    def _add_reference(self, node: nodes.reference, block: Block, start: int, end: int) -> None:
        written, text = block.text[start:end], node.astext()[:MAX_TEXT]
        is_phrase = written.startswith("`") and written.endswith("_")
        if is_phrase and written.rstrip("_").endswith(">`") and "<" in written:
            start, end = start + written.rindex("<") + 1, start + written.rindex(">")
        elif "refname" in node:
            start, end = start + len(written) - len(written.lstrip("`|")), start + len(written.rstrip("_`|"))
        span = block.excerpt(start, end).span
        if "refuri" in node:
            self.outline.links.append(Link(node["refuri"], Role.PAGE, span, None, text))
        elif "refname" in node:
            self.outline.references.append(
                Link(node["refname"], Role.PAGE, span, None, text, Syntax.UNDEFINED_REFERENCE)
            )

    def read_target(self, node: nodes.target, block: Block) -> None:
        before = _BEFORE_THE_ADDRESS.match(block.text)
        span = block.excerpt(before.end(), len(block.text.rstrip())).span if before else None
        names = node["names"] or node["dupnames"]
        if "refuri" in node:
            self.targets.append((next(iter(names), ""), Link(node["refuri"], Role.PAGE, span)))
            return
        self.outline.labels += names
        if "refname" in node:
            self.outline.references.append(Link(node["refname"], Role.PAGE, span, syntax=Syntax.UNDEFINED_REFERENCE))

    def read_directive(self, name: str, lines: list[str], first: int) -> tuple[int, int]:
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
            margin = min((len(line) - len(line.lstrip()) for line in lines[head:] if line), default=0)
            content = [
                self.source.block([line], first + index).whole()
                for index, line in enumerate(lines[head:], head)
                if line and not (name == "glossary" and line[margin] == " ")
            ]
        self._add_directive(Directive(name, argument, options, content))
        if name == "raw" and "html" in argument.text.lower().split():
            self._read_html(self.source.block(lines[head:], first + head))
        return argument_end, head

    def _add_directive(self, directive: Directive) -> None:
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
        embedded = html.FORMAT.parse(block.text)
        self.outline.ids += embedded.anchors
        for link in embedded.links:
            role = Role.RAW_PAGE if link.role is Role.PAGE else link.role
            span = link.span and block.excerpt(*link.span).span
            self.outline.links.append(link._replace(role=role, span=span, syntax=Syntax.HTML))


def _address(written: str) -> str:
    """White space is dropped, unless it is escaped."""
    return re.sub(r"\\(.)|\s+", r"\1", written, flags=re.DOTALL)


class _Noting(states.RSTState):
    """Goes before each of the parser's states."""

    nested_sm_cache: list[Any] = []  # noqa: RUF012 - As in docutils, which keeps its idle machines there.
    inliner: Any

    def __init__(self, state_machine: Any, debug: bool = False) -> None:
        super().__init__(state_machine, debug)
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    def inline_text(self, text: str, lineno: int) -> Any:
        if not _MAY_HOLD_LINKS.search(text):
            return [nodes.Text(text)], []
        block = self.inliner.reader.source.block(text.split("\n"), lineno - 1)
        found, _ = super().inline_text(block.text, lineno)
        self.inliner.reader.read_inline(block, found)
        return found, []

    def section(self, title: str, source: str, style: Any, lineno: int, messages: Any) -> None:
        reader = self.inliner.reader
        with reader.without_room():
            block = reader.source.block([title], lineno - 1)
            found, _ = super().inline_text(block.text, lineno)
            reader.read_inline(block, found)
        reader.outline.headings.append("".join(each.astext() for each in found))
        reader.outline.levels.append(reader.levels.setdefault(style, len(reader.levels) + 1))

    def table(self, *arguments: Any) -> Any:
        with self.inliner.reader.without_room():
            return super().table(*arguments)  # type: ignore[misc]

    def make_target(self, block: Any, block_text: str, lineno: int, target_name: str) -> Any:
        target = super().make_target(block, block_text, lineno, target_name)  # type: ignore[misc]
        self.inliner.reader.read_target(target, self.inliner.reader.source.block(block_text.split("\n"), lineno - 1))
        return target

    def explicit_construct(self, match: re.Match[str]) -> Any:
        directive = _DIRECTIVE.match(match.string)
        return self.directive(directive) if directive else super().explicit_construct(match)  # type: ignore[misc]

    def directive(self, match: re.Match[str], **_presets: str) -> Any:
        machine: Any = self.state_machine
        name, reader = match[1].lower(), self.inliner.reader
        block, _, first, blank_finish = machine.get_first_known_indented(match.end(), strip_top=False)
        argument_end, content_start = reader.read_directive(name, list(block), first)
        if name == "csv-table":
            for index, line in enumerate(block[content_start:], first + content_start + 1):
                for cell in re.findall(r'"([^"]*)"|([^,"]+)', line):
                    self.inline_text("".join(cell).strip(), index)
        elif PROSE_AT_ONCE.fullmatch(name) and argument_end == content_start:
            self._read_prose(block, first)
        elif PROSE_AT_ONCE.fullmatch(name) or not VERBATIM.fullmatch(name):
            if PROSE_AT_ONCE.fullmatch(name):
                self._read_prose(block[:argument_end], first)
            self._read_prose(block[content_start:], first + content_start)
        return [], blank_finish

    def _read_prose(self, block: StringList, first: int) -> None:
        if any(block):
            self.nested_parse(block, first, nodes.section(), match_titles=True)


_STATES: Any = [type(each.__name__, (_Noting, each), {}) for each in states.state_classes]
