"""The blocks of a page, found by docutils' rules. Its own parser builds a tree, and is several times slower."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from docutils.nodes import make_id
from docutils.utils import column_width, escape2null, unescape

from linkcheck.documents.rst.directives import Directives
from linkcheck.documents.rst.inline import NAME, Paragraph, address_in, with_mailto
from linkcheck.documents.rst.outline import PROSE_AT_ONCE, VERBATIM, Outline, as_name
from linkcheck.documents.rst.positions import Block, SourceLines, without_margin
from linkcheck.documents.rst.tables import GRID_BORDER, SIMPLE_TOP, cells_of, table_at
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Syntax

_LONGEST_LINE = 10_000  # As in docutils, whose patterns take too long on more.
_SHORTEST_RULE = 4  # Fewer marks adorn only a title that is no longer than they are.
_MAY_HOLD_LINKS = re.compile(r"`|_(?!\w)|:/|@|mailto:")
_PUNCTUATION = r"[!-/:-@[-`{-~]"
_RULE = re.compile(rf"(?P<mark>{_PUNCTUATION})(?P=mark)*$")
_NUMBER = r"(?:[0-9]+|[a-zA-Z#]|[ivx]+|[IVX]+)"
_VALUE = r"(?:[a-zA-Z][a-zA-Z0-9_-]*|<[^<>]+>)"
_OPTION = rf"(?:[-+][a-zA-Z0-9](?: ?{_VALUE})?|(?:--|/)[a-zA-Z0-9][a-zA-Z0-9_-]*(?:[ =]{_VALUE})?)"
# How each kind of block begins. The first that matches counts.
_BLOCK = re.compile(
    rf"(?P<quote> )|(?P<bullet>[-+*\u2022\u2023\u2043](?: +|$))|(?P<number>(?:\({_NUMBER}\)|{_NUMBER}[.)])(?: +|$))"
    r"|(?P<field>:(?![: ])(?:[^:\\]|\\.|:(?![ `]|$))*(?<! ):(?: +|$))"
    rf"|(?P<option>{_OPTION}(?:, {_OPTION})*(?:  +|$))|(?P<doctest>>>>(?: |$))|(?P<line>\|(?: +|$))"
    rf"|(?P<table>{GRID_BORDER}|{SIMPLE_TOP})|(?P<explicit>\.\.(?: +|$))|(?P<anonymous>__(?: +|$))"
    rf"|(?P<rule>{_RULE.pattern})"
)
_ATTRIBUTION = re.compile(r"(?:---?(?!-)|—) *(?=[^ ])")
_LITERAL_NEXT = re.compile(r"(?<!\\)(?:\\\\)*::$")
_DIRECTIVE = re.compile(r"\.\. +(\w+(?:[-.+:]\w+)*) ?::(?: +|$)")
_SUBSTITUTION = re.compile(rf"\|(?! )(?:[^|]|\|(?!\s))+(?<![\s\\])\|\s+({NAME})::(?: +|$)", re.MULTILINE)
_NOTE = re.compile(rf"\[(#|#?{NAME}|\*)\](?: +|$)")
_TARGET = re.compile(
    r"(?:__|\.\.\s+_(?:_|(?!_)(`?)(?![\s`])(.+?)(?<![\s\0])\1)(?<!(?<!\0):) ?:)(?:[ \t\n]+|$)", re.DOTALL
)
_ALIAS = re.compile(rf"({NAME})_|`(?! )(.+?)(?<![\s\0])`_")


def parse_rst(text: str, start: int = 0) -> Outline:
    """`start` is the offset of `text` in its file."""
    source = SourceLines(text, start)
    if max(map(len, source.lines), default=0) > _LONGEST_LINE:
        raise UnreadableError(f"It has a line of more than {_LONGEST_LINE:,} characters, which docutils refuses.")
    try:
        return _Reader(source).read()
    except RecursionError:
        raise UnreadableError("It is nested too deeply.") from None


def title_of(line: str) -> str:
    """Return a heading's text without its markup."""
    has_markup = re.search(r"[*`|_\\]", line) and len(line) <= _LONGEST_LINE
    return Paragraph(Block([(0, line.strip())], has_room=False), Outline()).read() if has_markup else line


class _Reader:
    """A method that reads a block gets the lines around it, the number of their first, and the block's index there.

    It returns the index after the block.
    """

    def __init__(self, source: SourceLines) -> None:
        self._source, self._outline = source, Outline()
        self._directives = Directives(source, self._outline)
        self._levels: dict[str, int] = {}  # By the marks that adorn a heading.
        self._targets: list[tuple[str, Link]] = []  # Each is a link, whether or not a reference uses it.
        self._numbered: Counter[str] = Counter()

    def read(self) -> Outline:
        outline = self._outline
        self._body(self._source.lines, 0, has_titles=True)
        outline.names.update(map(as_name, outline.headings + outline.labels))
        shown = {link.href: link.text for link in reversed(outline.references)}
        outline.links += [link._replace(text=shown.get(name)) for name, link in self._targets]
        return outline

    def _body(self, lines: list[str], first: int, *, has_titles: bool = False, is_quoted: bool = False) -> None:
        at = 0
        while at < len(lines):
            if not lines[at]:
                at += 1
            elif is_quoted and (end := self._attribution(lines, first, at)):
                at = end
            else:
                start = _BLOCK.match(lines[at])
                end = start and self._marked(start, lines, first, at, has_titles)
                at = end or self._text(lines, first, at, has_titles)

    def _marked(self, start: re.Match[str], lines: list[str], first: int, at: int, has_titles: bool) -> int | None:
        """Return None if the block is plain text after all."""
        kind, column = start.lastgroup, start.end()
        match kind:
            case "quote":
                block = _indented(lines, at)
                self._body(block, first + at, is_quoted=True)
            case "bullet" | "number":
                if kind == "number" and not _is_an_item(lines, at):
                    return None
                block = _item(lines, at, column) if lines[at][column:] else _hanging(lines, at, column)
                self._body(block, first + at)
            case "field" | "option":
                block = _hanging(lines, at, column)
                if kind == "field":
                    self._inline(start[0].rstrip()[1:-1], first + at)
                elif not any(block):
                    return None
                self._body(block, first + at)
            case "line":
                block = _hanging(lines, at, column, until_blank=True)
                self._inline("\n".join(block), first + at)
            case "anonymous":
                block = _hanging(lines, at, 0, until_blank=True)
                self._target(block, first + at)
            case "doctest":
                return _next_blank(lines, at)
            case "table":
                return self._table(lines, first, at)
            case "explicit":
                return self._explicit(lines, first, at, column)
            case _:
                return self._overlined(lines, first, at, has_titles)
        return at + len(block)

    def _text(self, lines: list[str], first: int, at: int, has_titles: bool) -> int:
        end = at + 1
        below = lines[end] if end < len(lines) else ""
        if below.startswith(" "):
            self._inline(lines[at], first + at)
            self._body(definition := _indented(lines, end), first + end)
            return end + len(definition)
        if _RULE.match(below) and _adorns(below, lines[at]):
            if has_titles:
                self._heading(lines[at], first + at, below[0])
            return end + 1
        while end < len(lines) and lines[end][:1] not in ("", " "):
            end += 1
        text = "\n".join(lines[at:end])
        if not (text.endswith("::") and _LITERAL_NEXT.search(text)):
            self._inline(text, first + at)
            return end
        self._inline(text[:-2].rstrip() if text[-3:-2].isspace() else text[:-1], first + at)
        return _end_of_literal(lines, end)

    def _overlined(self, lines: list[str], first: int, at: int, has_titles: bool) -> int | None:
        """What is amiss with a long rule is shown as code."""
        rule, title, below = [*lines[at : at + 3], "", ""][:3]
        if not (has_titles and title):
            length = 1
        elif _RULE.match(title):
            length = 2
        elif below == rule and _adorns(rule, title):
            self._heading(title, first + at + 1, rule[0] * 2)
            return at + 3
        else:
            length = 3
        return at + length if len(rule) >= _SHORTEST_RULE else None

    def _attribution(self, lines: list[str], first: int, at: int) -> int | None:
        if not (at and not lines[at - 1] and (dash := _ATTRIBUTION.match(lines[at]))):
            return None
        rest = lines[at + 1 : (end := _next_blank(lines, at))]
        if len({len(line) - len(line.lstrip()) for line in rest}) > 1:
            return None
        self._inline("\n".join([lines[at][dash.end() :], *rest]), first + at)
        return end

    def _table(self, lines: list[str], first: int, at: int) -> int:
        table, end = table_at(lines, at)
        if any(".." in line or "__" in line or _MAY_HOLD_LINKS.search(line) for line in table):
            with self._without_room():
                for row, cell in cells_of(table):
                    self._body(cell, first + at + row)
        return end

    def _explicit(self, lines: list[str], first: int, at: int, column: int) -> int:
        line = lines[at]
        if line == ".." and not any(lines[at + 1 : at + 2]):
            return at + 1  # An empty comment takes nothing that follows it.
        if directive := _DIRECTIVE.match(line):
            self._directive(directive[1].lower(), block := _hanging(lines, at, directive.end()), first + at)
        elif note := _NOTE.match(line, column):
            self._note(note[1].lower())
            self._body(block := _hanging(lines, at, note.end()), first + at)
        elif line.startswith("_", column) and self._target(
            block := _hanging(lines, at, 0, until_blank=True), first + at
        ):
            pass
        elif defined := _SUBSTITUTION.match("\n".join(block := _hanging(lines, at, column))):
            row = defined[0].count("\n")
            argument = defined.string[defined.end() :].partition("\n")[0]
            self._directive(defined[1].lower(), [argument, *_indented(lines, at + row + 1)], first + at + row)
        return at + len(block)

    def _directive(self, name: str, block: list[str], first: int) -> None:
        argument_end, content_start = self._directives.read(name, block, first)
        if name == "csv-table":
            for index, line in enumerate(block[content_start:], first + content_start):
                for cell in re.findall(r'"([^"]*)"|([^,"]+)', line):
                    self._inline("".join(cell).strip(), index)
        elif PROSE_AT_ONCE.fullmatch(name) and argument_end == content_start:
            self._body(block, first, has_titles=True)
        elif PROSE_AT_ONCE.fullmatch(name) or not VERBATIM.fullmatch(name):
            if PROSE_AT_ONCE.fullmatch(name):
                self._body(block[:argument_end], first, has_titles=True)
            self._body(block[content_start:], first + content_start, has_titles=True)

    def _note(self, label: str) -> None:
        """A footnote or a citation is numbered if its name makes no id, or is taken."""
        name = label.lstrip("#*")
        if not (given := make_id(name)) or name in self._outline.names:
            stem = given or ("footnote" if label[0] in "#*" or label.isdigit() else "citation")
            self._numbered[stem] += 1
            given = f"{stem}-{self._numbered[stem]}"
        self._outline.ids.append(given)
        self._outline.names.update(filter(None, [name]))

    def _target(self, lines: list[str], first: int) -> bool:
        """Say whether the lines are a target."""
        outline, block = self._outline, self._source.block(lines, first)
        if not (target := _TARGET.match(escape2null(block.text))):
            return False
        name, span = as_name(unescape(target[2] or "")), block.excerpt(target.end(), len(block.text)).span
        escaped = target.string[target.end() :]
        if alias := _ALIAS.fullmatch(" ".join(escaped.split())):
            href = as_name(unescape(alias[1] or alias[2]))
            outline.references.append(Link(href, Role.PAGE, span, syntax=Syntax.UNDEFINED_REFERENCE))
        elif href := address_in(escaped):
            self._targets.append((name, Link(with_mailto(href) if name else href, Role.PAGE, span)))
        if name:
            outline.names.add(name)
            outline.labels += [name] if alias or not href else []
        return True

    def _heading(self, title: str, number: int, style: str) -> None:
        with self._without_room():
            self._outline.headings.append(Paragraph(self._source.block([title], number), self._outline).read())
        self._outline.levels.append(self._levels.setdefault(style, len(self._levels) + 1))

    def _inline(self, text: str, first: int) -> None:
        if _MAY_HOLD_LINKS.search(text):
            Paragraph(self._source.block(text.split("\n"), first), self._outline).read()

    @contextmanager
    def _without_room(self) -> Iterator[None]:
        """In a table or a heading, an address of another length would break the markup, so no fix may go there."""
        had_room, self._source.has_room = self._source.has_room, False
        yield
        self._source.has_room = had_room


def _indented(lines: list[str], start: int, *, until_blank: bool = False) -> list[str]:
    """Return the indented and blank lines from an index on, without their common margin."""
    end = start
    while end < len(lines) and (lines[end][0] == " " if lines[end] else not until_blank):
        end += 1
    return without_margin(lines[start:end])


def _hanging(lines: list[str], at: int, column: int, *, until_blank: bool = False) -> list[str]:
    """Return what follows a marker, with the lines that are indented below it."""
    return [lines[at][column:], *_indented(lines, at + 1, until_blank=until_blank)]


def _item(lines: list[str], at: int, column: int) -> list[str]:
    """The lines of a list's item are indented as far as its first word."""
    end = at + 1
    while end < len(lines) and not lines[end][:column].strip():
        end += 1
    return [line[column:] for line in lines[at:end]]


def _is_an_item(lines: list[str], at: int) -> bool:
    """A sentence may begin with "1." too, but then its second line is neither indented nor the next item."""
    below, marker = "".join(lines[at + 1 : at + 2]), lines[at].partition(" ")[0]
    number = marker.strip("().")
    following = (
        str(int(number) + 1) if number.isdigit() and len(number) < 100 else "[a-zA-Z]+" if number != "#" else "#"
    )
    before, _, after = map(re.escape, marker.partition(number))
    return not below[:1].strip() or re.match(f"{before}(?:{following}|#){after} ", below) is not None


def _adorns(rule: str, title: str) -> bool:
    return len(rule) >= _SHORTEST_RULE or len(rule) >= column_width(title)


def _next_blank(lines: list[str], start: int) -> int:
    return next((at for at in range(start, len(lines)) if not lines[at]), len(lines))


def _end_of_literal(lines: list[str], start: int) -> int:
    """Code is indented, or else each of its lines begins with the same mark."""
    end = start + len(block := _indented(lines, start))
    if not any(block) and end < len(lines) and re.match(_PUNCTUATION, mark := lines[end][0]):
        return next((at for at in range(end, len(lines)) if not lines[at].startswith(mark)), len(lines))
    return end
