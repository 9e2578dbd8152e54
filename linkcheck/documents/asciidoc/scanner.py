"""Reading AsciiDoc line by line, as Asciidoctor does, for nothing but its links and its anchors."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from linkcheck.documents.asciidoc import inline
from linkcheck.documents.formats import format_named
from linkcheck.documents.marks import with_marks
from linkcheck.documents.splice import Splice
from linkcheck.model.links import Link, Role, Span, Syntax

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_CONDITION = re.compile(r"(?P<word>ifdef|ifndef|ifeval|endif)::(?P<names>[^\s\[]*)\[(?P<text>.*)\]")
_INCLUDE = re.compile(r"include::(?P<target>[^\s\[][^\[]*)\[(?P<options>.*)\]")
_ENTRY = re.compile(r":(?P<unset>!)?(?P<name>\w[^:\s!]*)(?P<also_unset>!)?:(?:[ \t]+(?P<value>.*))?")
_VERBATIM_FENCE = re.compile(r"-{4,}$|\.{4,}$|/{4,}$|\+{4,}$|```(?!`)")
_OTHER_FENCE = re.compile(r"--|={4,}|\*{4,}|_{4,}|[|!,:]={3,}|\+")
_VERBATIM_STYLE = re.compile(r"\[(?:source|listing|literal|comment|pass|stem|latexmath)\b|\[,")
_KEEPS_ITS_LINKS = re.compile(r"""\bsubs=["']?[^"'\]]{0,100}?(?<![\w-])(?:macros|normal)\b""")
_CELL_OF_CODE = re.compile(r"\|\s*\[(?:source|listing|literal|,)[^\]]{0,200}\]$")
_OWN_ID = re.compile(r"\[\[|\[[\w.%-]*#|\[.*\bid=")
_TITLE = re.compile(r"(={1,6}|#{1,6})[ \t]+(\S.*)")
_MARKS_OF_A_TITLE = re.compile(r"^[=#]+[ \t]+|(?<![ \t])[ \t]++=++$")
_UNDERLINE = re.compile(r"([-=~^+])\1+[ \t]*(?:\r\n?|\n|\Z)")
_ITEM = re.compile(r"\s*(?:[*.•-]+|\w{1,9}[.)]|<\w+>)\s|.{0,500}?(?:::|;;)(?:\s|$)")
_MAX_DEPTH = 50
IdStyle = tuple[str, str]  # What stands before a section's id, and between its words.
# It is given the link, and what stands in the brackets. It may have the scanner read the file.
Includer = Callable[[Link, str], None]


class Scanner:
    def __init__(
        self, attributes: Mapping[str, str | None], id_styles: Iterable[IdStyle], includer: Includer | None = None
    ) -> None:
        """With an `includer`, a build is assumed, which may set attributes beyond those given. None is one unset."""
        self._attributes, self._id_styles, self._includer = dict(attributes), list(id_styles), includer
        self._conditions: list[bool | None] = []  # None if it cannot be told.
        self._fence: str | None = None  # That will end the present block of code, or "" if a blank line will.
        self._code_has_links = False
        self._html: list[list[tuple[int, str]]] = []  # The raw HTML of each text that is being read, with its offsets.
        self._above = ""  # The lines in brackets before the present block.
        self._open: list[str] = []  # The marks of the blocks around the present line.
        self._is_in_a_paragraph = False
        self._awaits_a_description = False  # The last text was a term. What describes it may be indented.
        self._repeats: Counter[tuple[IdStyle, str]] = Counter()
        self._given_ids: set[str] = set()
        self._own_text: str | None = None  # Of the page, and not of what it includes.
        self._set_at: dict[str, Span] = {}  # Where the page spells out the value of an attribute.
        self._spelled_at: dict[Span, Span] = {}  # Likewise for each of its links whose whole address is an attribute.
        self.links: list[Link] = []
        self.anchors: list[str] = []
        self.titles: list[str] = []
        self.reference_texts: list[str] = []
        self.unknown_title: str | None = None

    def scan(self, text: str, offset: int = 0, path: str | None = None, *, is_certain: bool = True) -> None:
        """`offset` is where the text begins in its file. The links of a text that may be left out are not checked."""
        found: list[Link] = []
        if self._own_text is None:
            self._own_text = text
        self._conditions.append(is_certain or None)
        self._html.append([])
        depth, position = len(self._conditions), 0
        while position < len(text):
            line = _LINE.match(text, position)
            assert line
            links, position = self._read_line(line[1].rstrip(), position, line.end(), text, path)
            found += links
        del self._conditions[depth - 1 :]
        found += _links_in_html(self._html.pop())
        for link in with_marks(text, found):
            assert link.span
            start, end = self._spelled_at.get(link.span, link.span) if text is self._own_text else link.span
            self.links.append(link._replace(span=(start + offset, end + offset), path=path))

    def _read_line(self, line: str, start: int, end: int, text: str, path: str | None) -> tuple[list[Link], int]:
        """Return the line's links, and where the next one starts."""
        is_a_comment = (self._fence or "").startswith("/")
        if not is_a_comment and (condition := _CONDITION.fullmatch(line)):
            if not self._applies(condition):
                return [], end
            line, start = condition["text"], start + condition.start("text")
        if False in self._conditions:
            return [], end
        if not is_a_comment and (include := _INCLUDE.fullmatch(line)):
            return self._include(include, start, path), end
        if self._fence == "" and (line.startswith("|") or _OTHER_FENCE.fullmatch(line) or _VERBATIM_FENCE.match(line)):
            self._fence = None  # A paragraph of code ends where its cell or its block does.
        if line in self._open:  # A block ends at its own mark, whatever is still open inside it.
            del self._open[self._open.index(line) :]
            self._fence, self._is_in_a_paragraph = None, False
            return [], end
        if self._fence is not None:
            return self._read_code(line, start, text, end), end
        if entry := _ENTRY.fullmatch(line):
            return [], self._set(entry, start, text, end)
        if (underline := self._underline_of(line, text, end)) or _TITLE.match(line):
            self._add_section(_MARKS_OF_A_TITLE.sub("", line), is_the_title=line.startswith(("= ", "# ")))
        elif not self._is_text(line):
            return [], end
        end = underline or end
        links = self._read_text(line, start, text, end)
        if underline:  # An address of another length would part the title from its underline, so no fix may go there.
            links = [each._replace(span=each.span and (each.span[0], each.span[0])) for each in links]
        return links, end

    def _applies(self, condition: re.Match[str]) -> bool:
        """Open or close a condition. Say whether it has a text of its own that is to be read."""
        word, names = condition["word"], re.split(r"[,+]", condition["names"].lower())
        if word == "endif":
            del self._conditions[max(len(self._conditions) - 1, 1) :]
            return False
        holds: bool | None = None
        if word != "ifeval" and (not self._includer or all(each in self._attributes for each in names)):
            are_set = (self._attributes.get(each) is not None for each in names)
            holds = (all if "+" in condition["names"] else any)(are_set) == (word == "ifdef")
        if word == "ifeval" or not condition["text"]:
            self._conditions.append(holds)
            return False
        return bool(holds)

    def _include(self, include: re.Match[str], start: int, path: str | None) -> list[Link]:
        target = inline.Expanded(include["target"], self._attributes).text
        span = (start + include.start("target"), start + include.end("target"))
        link = self._unless_unknown(Link(target, Role.PART, span, syntax=Syntax.INCLUDE))
        if self._includer:
            self._includer(link._replace(path=path), include["options"])
        return [] if "optional" in include["options"] else [link]

    def _read_code(self, line: str, start: int, text: str, end: int) -> list[Link]:
        if line == self._fence:
            self._fence, self._is_in_a_paragraph = None, False
        elif (self._fence or "").startswith("+"):
            self.anchors += inline.anchors_in(line)
            self._note_html([(start, f"{line}\n")])
        elif self._code_has_links:
            return self._read_text(line, start, text, end)
        return []

    def _note_html(self, pieces: Iterable[tuple[int, str]]) -> None:
        if None not in self._conditions:
            self._html[-1] += pieces

    @property
    def is_in_code(self) -> bool:
        return self._fence is not None or _VERBATIM_STYLE.search(self._above) is not None

    def _set(self, entry: re.Match[str], start: int, text: str, end: int) -> int:
        name, parts = entry["name"].lower(), [entry["value"] or ""]
        while parts[-1].endswith(" \\") and end < len(text) and (line := _LINE.match(text, end)):
            parts[-1:], end = [parts[-1][:-2], line[1].strip()], line.end()
        value = re.sub(r"^pass:[a-z,]*\[(.*)\]$", r"\1", inline.Expanded(" ".join(parts), self._attributes).text)
        self._set_at.pop(name, None)
        if value == entry["value"] and text is self._own_text:
            self._set_at[name] = start + entry.start("value"), start + entry.end("value")
        if None in self._conditions:  # Then nobody can tell its value.
            self._attributes[name] = f"{{{name}}}"
        else:
            self._attributes[name] = None if entry["unset"] or entry["also_unset"] else value
        return end

    def _underline_of(self, line: str, text: str, end: int) -> int | None:
        """Return where a title's second line ends, if it is written in two."""
        underline = line[:1].isalnum() and not self._is_in_a_paragraph and _UNDERLINE.match(text, end)
        return underline.end() if underline and abs(len(underline[0].rstrip()) - len(line)) < 2 else None

    def _is_text(self, line: str) -> bool:
        """Note what a line opens or ends, and say whether it may have links."""
        was_in_a_paragraph, above = self._is_in_a_paragraph, self._above
        if line.startswith("//") and not line.startswith("///"):
            return False
        if line.startswith("[") and line.endswith("]") and not re.search(r"\] |https?:|xref:", line):
            self._above, self._is_in_a_paragraph = above[-1000:] + line, False
            return True
        if self._is_in_a_table and _CELL_OF_CODE.search(line):
            self._above, self._is_in_a_paragraph = "[source]", False
            return True
        if not line or (re.match(r"\.[^\s.]", line) and not was_in_a_paragraph):  # That is a block's title.
            self._is_in_a_paragraph = False
            return bool(line)
        self._above, self._is_in_a_paragraph = "", not _OTHER_FENCE.fullmatch(line)
        goes_on = was_in_a_paragraph or self._awaits_a_description
        self._awaits_a_description = line.endswith(("::", ";;"))
        is_indented = line[0] in " \t" and not (goes_on or self._is_in_a_table or _ITEM.match(line))
        self._code_has_links = _KEEPS_ITS_LINKS.search(above) is not None and not line.startswith("/")
        if fence := _VERBATIM_FENCE.match(line):
            self._fence = fence[0]
        elif is_indented or _VERBATIM_STYLE.search(above):
            self._fence = "--" if line == "--" else ""
        elif line != "+" and _OTHER_FENCE.fullmatch(line) and len(self._open) < _MAX_DEPTH:
            self._open.append(line)
        return self._fence is None or (self._code_has_links and not self._fence)

    @property
    def _is_in_a_table(self) -> bool:
        return any(each.startswith("|") for each in self._open)

    def _add_section(self, written: str, *, is_the_title: bool) -> None:
        title = inline.Expanded(written, self._attributes).text
        has_its_own_id = _OWN_ID.search(self._above) or (title.endswith("]]") and "[[" in title)
        self._above, self._is_in_a_paragraph = "", False
        self._awaits_a_description = False
        self.titles.append(title)
        if has_its_own_id or (is_the_title and len(self.titles) == 1):
            return
        if inline.has_an_attribute(title):
            self.unknown_title = title
        chosen = [self._attributes.get(each) for each in ("idprefix", "idseparator")]
        styles = {
            (prefix if chosen[0] is None else chosen[0], gap if chosen[1] is None else chosen[1])
            for prefix, gap in self._id_styles
        }
        for style in sorted(styles):
            name = inline.section_id(title, *style)
            repeats = self._repeats[style, name] or int(name in self._given_ids)
            self._repeats[style, name] = repeats + 1
            # Asciidoctor numbers the first repeat 2, and GitHub has it number that 1.
            self.anchors.append(f"{name}{style[1][:1]}{repeats + bool(self._includer)}" if repeats else name)

    def _read_text(self, line: str, start: int, text: str, end: int) -> list[Link]:
        if "[" in line or "=" in line:
            expanded = inline.Expanded(line, self._attributes).text
            self.anchors += (given := list(inline.anchors_in(expanded)))
            self._given_ids.update(given)
            self.reference_texts += inline.reference_texts_in(expanded)
            self._note_html((start + offset, html) for offset, html in inline.raw_html_in(line))
        if not re.search(r":|<<|\{", line):
            return []
        shown, links = inline.Expanded(inline.without_passthroughs(line), self._attributes), []
        images = "" if self._includer else self._attributes.get("imagesdir") or ""
        for link in inline.links_in(shown.text, text[end : end + 1000], images):
            assert link.span
            first, last = shown.written(link.span)
            span, name = (start + first, start + last), line[first:last].lower()[1:-1]
            is_an_attribute = line.startswith("{", first) and name in self._set_at and text is self._own_text
            if is_an_attribute and self._attributes[name] == shown.text[slice(*link.span)]:
                self._spelled_at[span] = self._set_at[name]
            links.append(self._unless_unknown(link._replace(span=span)))
        return links

    def _unless_unknown(self, link: Link) -> Link:
        is_unknown = inline.has_an_attribute(link.href) or None in self._conditions
        return link._replace(role=Role.TEMPLATE) if is_unknown else link


def _links_in_html(pieces: list[tuple[int, str]]) -> Iterator[Link]:
    """Raw HTML is parsed as one text, since a tag or a comment may span lines. Attributes are not put into it."""
    if not pieces:
        return
    markup = Splice(pieces)
    for link in format_named("html").parse(markup.text).links:
        if link.span and not inline.has_an_attribute(link.href):
            role = Role.RAW_PAGE if link.role is Role.PAGE else link.role
            yield link._replace(role=role, span=markup.original(link.span), syntax=Syntax.HTML)
