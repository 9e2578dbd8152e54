"""docutils' own parser, made to note what it meets and where. linkcheck's quicker one is held to it."""

import re
from contextlib import contextmanager
from functools import cache

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from linkcheck.documents.rst.directives import Directives
from linkcheck.documents.rst.outline import PROSE_AT_ONCE, VERBATIM, Excerpt, Interpreted, Outline, as_name, split_title
from linkcheck.documents.rst.positions import SourceLines
from linkcheck.model.links import MAX_TEXT, Link, Role, Syntax

_MAY_HOLD_LINKS = re.compile(r"`|_(?!\w)|:/|@|mailto:")
_DIRECTIVE = re.compile(r"\.\. +(\w+(?:[-.+:]\w+)*) ?::(?: +|$)")
_BEFORE_THE_ADDRESS = re.compile(
    r"__\s*|\.\. +_(?:_|`[^`]*`|(?:\\.|[^\\])*?)(?<!\s)(?<!(?<!\\):) ?:(?:\s+|$)", re.DOTALL
)


def outline_by_docutils(text):
    reader, document = _Reader(SourceLines(text, 0)), utils.new_document("", _settings())
    inliner = states.Inliner()
    inliner.reader, inliner.interpreted = reader, _as_a_node
    states.RSTStateMachine(_STATES, "Body").run(reader.source.lines, document, inliner=inliner)
    outline = reader.outline
    outline.names.update(document.nameids, map(as_name, outline.headings + outline.labels))
    notes = [*document.footnotes, *document.autofootnotes, *document.symbol_footnotes, *document.citations]
    outline.ids += [each for note in notes for each in note["ids"]]
    shown = {link.href: link.text for link in reversed(outline.references)}
    outline.links += [link._replace(text=shown.get(name)) for name, link in reader.targets]
    return outline


@cache
def _settings():
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    return settings


def _as_a_node(written, text, role, _line):
    return [nodes.inline(written, text, role=role or "")], []


class _Reader:
    def __init__(self, source):
        self.source, self.outline = source, Outline()
        self.levels = {}  # By the lines that adorn a heading.
        self.targets = []  # Each is a link, whether or not a reference uses it.

    @contextmanager
    def without_room(self):
        had_room, self.source.has_room = self.source.has_room, False
        yield
        self.source.has_room = had_room

    def read_inline(self, block, found):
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

    def _add_reference(self, node, block, start, end):
        written, text = block.text[start:end], node.astext()[:MAX_TEXT]
        is_phrase = written.startswith("`") and written.endswith("_")
        if is_phrase and written.rstrip("_").endswith(">`") and "<" in written:
            start, end = start + written.rindex("<") + 1, start + written.rindex(">")
        elif "refname" in node:
            start, end = start + (written[0] in "`|"), start + len(written.rstrip("_`|"))
        span = block.excerpt(start, end).span
        if "refuri" in node:
            self.outline.links.append(Link(node["refuri"], Role.PAGE, span, None, text))
        elif "refname" in node:
            self.outline.references.append(
                Link(node["refname"], Role.PAGE, span, None, text, Syntax.UNDEFINED_REFERENCE)
            )

    def read_target(self, node, block):
        before = _BEFORE_THE_ADDRESS.match(block.text)
        span = block.excerpt(before.end(), len(block.text.rstrip())).span if before else None
        names = node["names"] or node["dupnames"]
        if "refuri" in node:
            self.targets.append((next(iter(names), ""), Link(node["refuri"], Role.PAGE, span)))
            return
        self.outline.labels += names
        if "refname" in node:
            self.outline.references.append(Link(node["refname"], Role.PAGE, span, syntax=Syntax.UNDEFINED_REFERENCE))


class _Noting(states.RSTState):
    """Goes before each of the parser's states."""

    nested_sm_cache = []  # noqa: RUF012 - As in docutils, which keeps its idle machines there.

    def __init__(self, state_machine, debug=False):
        super().__init__(state_machine, debug)
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    def inline_text(self, text, lineno):
        if not _MAY_HOLD_LINKS.search(text):
            return [nodes.Text(text)], []
        block = self.inliner.reader.source.block(text.split("\n"), lineno - 1)
        found, _ = super().inline_text(block.text, lineno)
        self.inliner.reader.read_inline(block, found)
        return found, []

    def section(self, title, source, style, lineno, messages):
        reader = self.inliner.reader
        with reader.without_room():
            block = reader.source.block([title], lineno - 1)
            found, _ = super().inline_text(block.text, lineno)
            reader.read_inline(block, found)
        reader.outline.headings.append("".join(each.astext() for each in found))
        reader.outline.levels.append(reader.levels.setdefault(style, len(reader.levels) + 1))

    def table(self, *arguments):
        with self.inliner.reader.without_room():
            return super().table(*arguments)

    def make_target(self, block, block_text, lineno, target_name):
        target = super().make_target(block, block_text, lineno, target_name)
        self.inliner.reader.read_target(target, self.inliner.reader.source.block(block_text.split("\n"), lineno - 1))
        return target

    def explicit_construct(self, match):
        directive = _DIRECTIVE.match(match.string)
        return self.directive(directive) if directive else super().explicit_construct(match)

    def directive(self, match, **_presets):
        machine = self.state_machine
        name, reader = match[1].lower(), self.inliner.reader
        block, _, first, blank_finish = machine.get_first_known_indented(match.end(), strip_top=False)
        argument_end, content_start = Directives(reader.source, reader.outline).read(name, list(block), first)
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

    def _read_prose(self, block, first):
        if any(block):
            self.nested_parse(block, first, nodes.section(), match_titles=True)


_STATES = [type(each.__name__, (_Noting, each), {}) for each in states.state_classes]
