"""MyST, the Markdown of Sphinx, read into the outline that the same page in reStructuredText would have."""

import re
from typing import NamedTuple

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.documents import slugs
from linkcheck.documents.markdown import parse_markdown
from linkcheck.documents.markdown.dialects import CODE, Dialect
from linkcheck.documents.rst.outline import (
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
from linkcheck.generators.page_source import blanked
from linkcheck.model.links import Link, Role, Syntax

_FENCE = re.compile(
    r"(?:[ \t>]|[-*+:] |\d+[.)] )*(?P<marks>`{3,}(?=[^`]*$|\{)|~{3,}|:{3,})[ \t]*(?:\{(?P<name>[\w:.+-]+)\})?"
)
_OPTION = re.compile(r"[ \t>]*:([\w-]+):(?:[ \t]+|$)")
_YAML_OPTION = re.compile(r"[ \t>]*([\w-]+):(?:[ \t]+|$)")
_LABEL = re.compile(r"[ \t>]*\((.+)\)=\s*$")
_ROLE_OR_CODE = re.compile(rf"\{{(?P<role>[\w:+-]+)\}}(?P<quote>`+)(?P<body>[^`]+)(?P=quote)|{CODE}", re.MULTILINE)
_ROLE_NAME = re.compile(r"\{[\w:+-]+\}")
_DIALECT = Dialect(math=True, indented_code=False)  # Blanking a fence leaves what follows it indented.


class _Line(NamedTuple):
    start: int
    text: str  # Without its end.

    def excerpt(self, column: int = 0) -> Excerpt:
        return Excerpt(self.text, (self.start, self.start + len(self.text))).cut(column).strip()


def parse_myst(text: str, heading_anchors: int, *, html_images: bool) -> Outline:
    """`heading_anchors` is the deepest level of heading that a link may name by its slug."""
    blocks = _Blocks(text)
    outline, prose = blocks.outline, blanked(text, blocks.hidden)
    for match in _ROLE_OR_CODE.finditer(prose) if "}`" in prose else ():
        if match["role"]:
            title, target = split_title(Excerpt(match["body"], match.span("body")))
            outline.interpreted.append(Interpreted(match["role"].lower(), title, target))
    parsed = parse_markdown(prose, _DIALECT)
    for link in parsed.document.links:
        syntax = Syntax.IMAGE if link.role is Role.ASSET else Syntax.TARGET
        # Raw HTML keeps its syntax, and so does a slip such as an empty link.
        is_left_alone = link.syntax and not (link.syntax is Syntax.HTML and html_images and syntax is Syntax.IMAGE)
        outline.links.append(link if is_left_alone else link._replace(syntax=syntax))
    titles = [(each.level, _ROLE_NAME.sub("", each.text)) for each in parsed.headings]
    outline.headings += [title for _, title in titles]
    outline.slugs += slugs.github(title for level, title in titles if level <= heading_anchors)
    outline.labels += map(as_name, parsed.explicit_ids)
    outline.ids += [*parsed.document.anchors, *parsed.footnotes]
    return outline


class _Blocks:
    """Notes the directives and labels, and the spans of all that is not prose."""

    def __init__(self, text: str) -> None:
        self._text, self.outline = text, Outline()
        start = front_matter_end(text)
        lines = re.compile(r"([^\r\n]*)(?:\r\n?|\n|(?<=.)$)").finditer(text, start)
        self._lines = [_Line(line.start(), line[1]) for line in lines]
        self.hidden = [(0, start)]
        self._read()

    def _read(self) -> None:
        index = 0
        around: list[str] = []  # The marks of the open directives that hold prose.
        while index < len(self._lines):
            line, index = self._lines[index], index + 1
            fence = _FENCE.match(line.text)
            if fence is None:
                if label := _LABEL.match(line.text):
                    self.outline.labels.append(as_name(label[1]))
                if label or line.text.startswith("%"):
                    self._hide([line])
            elif around and _closes(line, around[-1]):
                around.pop()
                self._hide([line])
            elif (name := (fence["name"] or "").lower()) == "eval-rst" or self._is_verbatim(name, fence["marks"]):
                end = self._end_of(fence["marks"], index)
                self._read_verbatim(name, line.excerpt(fence.end()), self._lines[index:end])
                self._hide([line, *self._lines[index : end + 1]])
                index = end + 1
            else:
                around.append(fence["marks"])
                index = self._read_opening(name, line, fence.end(), index)

    def _is_verbatim(self, name: str, marks: str) -> bool:
        return VERBATIM.fullmatch(name) is not None if name else not marks.startswith(":")

    def _end_of(self, marks: str, first: int) -> int:
        return next((at for at in range(first, len(self._lines)) if _closes(self._lines[at], marks)), len(self._lines))

    def _read_verbatim(self, name: str, argument: Excerpt, lines: list[_Line]) -> None:
        if name == "eval-rst" and lines:
            from linkcheck.documents.rst.parser import parse_rst

            start, end = lines[0].start, lines[-1].start + len(lines[-1].text)
            self.outline.add(parse_rst(self._text[start:end], start))
        elif name:
            options, count = _options(lines, 0)
            content = [each.excerpt() for each in lines[count:] if each.text.strip()]
            self._add(Directive(name, argument, options, content))

    def _read_opening(self, name: str, line: _Line, column: int, first: int) -> int:
        """Return the index of the first line of the directive's content."""
        options, content = _options(self._lines, first)
        terms = []
        if name == "glossary":
            marks = re.sub(r"[^`~:]", "", line.text[:column])
            lines = self._lines[content : self._end_of(marks, content)]
            terms = [each.excerpt() for each in lines if each.text[:1] not in ("", " ", "\t", ":")]
        if name:
            self._add(Directive(name, line.excerpt(column), options, terms))
        if PROSE_AT_ONCE.fullmatch(name):  # Its first line stays, as a paragraph that begins with its name.
            self.hidden.append((line.start, line.start + line.text.index("{")))
        else:
            self._hide([line])
        self._hide(self._lines[first:content])
        return content

    def _add(self, directive: Directive) -> None:
        self.outline.directives.append(directive)
        self.outline.labels += filter(None, [as_name(directive.option("name"))])
        alt, argument = directive.option("alt") or None, directive.argument
        if directive.name == "figure-md":
            self.outline.labels.append(as_name(argument.text))
        if directive.name in IMAGES and argument.text:
            self.outline.links.append(Link(argument.text, Role.ASSET, argument.span, None, alt, Syntax.IMAGE))
            if target := directive.options.get("target"):
                self.outline.links.append(Link(target.text, Role.PAGE, target.span, None, alt))

    def _hide(self, lines: list[_Line]) -> None:
        if lines:
            self.hidden.append((lines[0].start, lines[-1].start + len(lines[-1].text)))


def _closes(line: _Line, marks: str) -> bool:
    written = line.text.strip(" \t>")
    return written.startswith(marks) and not written.strip(marks[0])


def _options(lines: list[_Line], index: int) -> tuple[dict[str, Excerpt], int]:
    """Read ":key: value" lines, or a block between two "---". Return the index of the line after them too."""
    options = {}
    is_yaml = index < len(lines) and lines[index].text.strip() == "---"
    for at in range(index + 1 if is_yaml else index, len(lines)):
        if option := (_YAML_OPTION if is_yaml else _OPTION).match(lines[at].text):
            value = lines[at].excerpt(option.end())
            options[option[1]] = value.cut(1, -1) if re.fullmatch(r"""(["']).*\1""", value.text) else value
        elif not is_yaml:
            return options, at
        elif lines[at].text.strip() == "---":
            return options, at + 1
    return options, len(lines)
