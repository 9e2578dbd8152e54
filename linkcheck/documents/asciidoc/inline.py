"""The links and the anchors within a line of AsciiDoc, and the id that a section gets from its title."""

import re
from collections.abc import Iterator, Mapping

from linkcheck.model import urls
from linkcheck.model.links import Link, Role, Span, Syntax

_MAX_GROWTH = 20_000  # Characters that attributes may add to a line. A few that repeat each other would be endless.
_ATTRIBUTE = re.compile(r"(?<!\\)\{(\w[\w-]{0,200})\}")
_BUILT_IN = {"empty": "", "blank": "", "sp": " ", "nbsp": "\xa0", "zwsp": "\u200b", "wj": "\u2060", "amp": "&"}
_BUILT_IN |= {"plus": "+", "pp": "++", "cpp": "C++", "tilde": "~", "caret": "^", "asterisk": "*", "vbar": "|"}
_PASSTHROUGH = re.compile(
    r"(?<!link:)(?:\+\+\+.{0,2000}?\+\+\+|(?<![\w+])\+\+.{1,2000}?\+\+|\$\$.{1,2000}?\$\$)"
    r"|(?<![\w;:+\\])\+(?=[^\s+`]).{1,2000}?(?<=\S)\+(?![\w+])"
    r"|\b(?:pass:(?![a-z,]{0,50}\b(?:m|n|macros|normal)\b)[a-z,]*|stem:|latexmath:)\[.{0,2000}?(?<!\\)\]"
)
_MACRO = re.compile(
    r"(?P<escaped>\\)?(?:"
    r"link:(?:\+{2,3}|\$\$|pass:\[)(?P<kept>\S{1,8000}?)(?:\+{2,3}|\$\$|\])\["
    r"|link:(?P<link>[^:\s\[][^\s\[]{0,8000}+)\["
    r"|xref:(?P<xref>[\w#/.:{][^\[\n]{0,1000}+)\["
    r"|<<(?P<short>[\w#/.:{][^,<>]{0,500}?)(?:\s*,|>>|$)"
    r"|(?:image:{1,2}|^(?:audio|video)::(?=[^\s\[]*\.))(?P<image>[^:\s\[](?:[^\[\n]{0,1000}[^\s\[])?)\["
    r"|(?<![^\s<>()\[\];\"'`*_#|\\])(?P<url>https?://[^\s\[\]<>|`*][^\s\[\]<>|]*))"
)
_IMAGES_LINK = re.compile(r"""(?:[^\]]{0,500}?,)?\s*(?P<key>link|xref)=["']?(?P<link>[^\s,"'\]]+)""")
_SECOND_IMAGE = re.compile(r"""(?:[^\]]{0,500}?,)?\s*(?:poster|fallback)=["']?([^\s,"'\]]+\.\w+)""")
_RAW_HTML = re.compile(r"\+\+\+<.{0,2000}?\+\+\+|\bpass:\[<.{0,2000}?(?<!\\)\]")
_ANCHOR = re.compile(
    r"\[\[\[?(?P<id>[\w:][\w:.-]*)(?:,[^\]]{1,500})?\]\]|anchor:(?P<macro>[\w:][\w:.-]*)\["
    r"|\[[\w.%-]{0,200}#(?P<short>[^\s.%,\]]+)|\b(?:id|name)=[\"']?(?P<named>[^\s,\"'\]>]+)"
)
_REFERENCE_TEXT = re.compile(r"(?:\[\[[\w:.-]{1,200},\s*|reftext=\"?)([^\"\]]{1,500})")
_NOT_IN_AN_ID = re.compile(
    r"&(?:[a-z]{2,}\d{0,2}|#\d+|#x[\da-f]+);|\((?:c|r|tm)\)|[-=]>|<[-=]|\.{3}| -- |(?<=\w)--(?=\w)"
)
_TITLES_MACRO = re.compile(
    r"(?:link:|xref:|https?://)[^\s\[]{1,2000}+\[([^\]]{1,500})\]|<<[^,<>]{1,500},([^<>]{1,500})>>"
)
_TITLES_MARKUP = re.compile(
    r"\[\[[^\]]{1,500}\]\]|(?:image|icon|anchor|footnote):[^\s\[]{0,500}+\[[^\]]{0,500}+\]|\[[.#]?[\w.-]{1,99}\](?=[#*_`])"
)
_EMPHASIS = re.compile(r"__(.{1,500}?)__|(?<![\w;:`])_(\S|\S.{0,500}?\S)_(?!\w)")


class Expanded:
    """A line with the values of its attributes put in, and the way back to how it is written."""

    def __init__(self, line: str, attributes: Mapping[str, str | None]) -> None:
        self._values: list[tuple[Span, Span]] = []  # Where each stands now, and where its name is written.
        self._growth, self._attributes = 0, attributes
        self.text = _ATTRIBUTE.sub(self._value_of, line) if "{" in line else line

    def written(self, span: Span) -> Span:
        """A span that begins or ends within a value takes in the whole reference to it."""
        start, end = span
        for (first, last), (name_start, name_end) in self._values:
            if span[0] >= first:
                start = name_start if span[0] < last else span[0] + name_end - last
            if span[1] > first:
                end = name_end if span[1] <= last else span[1] + name_end - last
        return start, end

    def _value_of(self, reference: re.Match[str]) -> str:
        value = self._attributes.get(reference[1].lower(), _BUILT_IN.get(reference[1]))
        if value is None or self._growth + len(value) > _MAX_GROWTH or len(self._values) > _MAX_GROWTH // 100:
            return reference[0]
        start = reference.start() + self._growth
        self._values.append(((start, start + len(value)), reference.span()))
        self._growth += len(value) - len(reference[0])
        return value


def has_an_attribute(text: str) -> bool:
    return _ATTRIBUTE.search(text) is not None


def without_passthroughs(line: str) -> str:
    return _PASSTHROUGH.sub(lambda kept: " " * len(kept[0]), line)


def links_in(line: str, following: str, images: str) -> Iterator[Link]:
    """`following` is the text after the line, where a reference may end. `images` is the folder of the images."""
    end_of_its_text = 0
    for match in _MACRO.finditer(line):
        kind = match.lastgroup
        if match["escaped"] or not kind or (kind == "url" and match.start() < end_of_its_text):
            continue
        written, start = match[kind].replace("\\", ""), match.start(kind)
        if line.startswith("[", match.end(kind)):
            end_of_its_text = line.find("]", match.end(kind), match.end(kind) + 500)
        if kind == "url" and not line.startswith("[", match.end()):
            written = _bare(match[kind], line[start - 1 : start])
            yield Link(written.replace("\\", ""), Role.PAGE, (start, start + len(written)), syntax=Syntax.BARE)
        elif kind in ("url", "link", "kept"):
            yield Link(written, Role.PAGE, match.span(kind))
        elif kind == "image":
            yield _image(written, match.span(kind), images)
            if second := _SECOND_IMAGE.match(line, match.end()):
                yield _image(second[1], second.span(1), images)
            if (target := _IMAGES_LINK.match(line, match.end())) and target["link"] != "self":
                yield _target_of_an_image(target)
        elif kind == "xref" or ">>" in line[start : start + 1000] + re.split(r"(?m)^\s*$", following, maxsplit=1)[0]:
            yield Link(reference(written, kind == "xref"), Role.PAGE, match.span(kind), syntax=Syntax.TARGET)
    is_above_an_image = line.startswith("[") and following.startswith("image::")
    if is_above_an_image and (target := _IMAGES_LINK.match(line, 1)) and target["link"] != "self":
        yield _target_of_an_image(target)


def raw_html_in(line: str) -> Iterator[tuple[int, str]]:
    return ((each.start(), each[0]) for each in _RAW_HTML.finditer(line))


def _image(written: str, span: Span, images: str) -> Link:
    folder = "" if urls.is_absolute(written) or written.startswith("/") else images
    href = f"{folder.rstrip('/')}/{written}" if folder else written
    return Link(href, Role.ASSET, span, syntax=Syntax.IMAGE, base=folder)


def _target_of_an_image(target: re.Match[str]) -> Link:
    if target["key"] == "xref":
        return Link(reference(target["link"], is_a_macro=True), Role.PAGE, target.span("link"), syntax=Syntax.TARGET)
    return Link(target["link"], Role.PAGE, target.span("link"))


def anchors_in(line: str) -> Iterator[str]:
    return (name for match in _ANCHOR.finditer(line) for name in match.groups() if name)


def reference_texts_in(line: str) -> list[str]:
    return _REFERENCE_TEXT.findall(line)


def section_id(title: str, prefix: str, separator: str) -> str:
    shown = _TITLES_MACRO.sub(lambda macro: macro[1] or macro[2], _TITLES_MARKUP.sub("", title))
    shown = _EMPHASIS.sub(lambda words: words[1] or words[2], shown).lower()
    name = prefix + re.sub(r"[^ \w.-]", "", _NOT_IN_AN_ID.sub("", shown))
    if not (separator := separator[:1]):
        return name.replace(" ", "")
    name = re.sub(f"[ .{re.escape(separator)}-]+", lambda _: separator, name).removesuffix(separator)
    return name if prefix else name.removeprefix(separator)


def _bare(address: str, before: str) -> str:
    if before and before in "`*_#\"'":  # The same mark ends it.
        address = re.split(rf"{re.escape(before)}+(?![\w/])", address)[0]
    return address.rstrip(",.?!);:")


def reference(written: str, is_a_macro: bool) -> str:
    """Return the address that a cross reference stands for. Without a #, only xref: can name another document."""
    document, mark, name = written.partition("#")
    has_an_ending = "." in document.rpartition("/")[2]
    if not mark:
        return written if (is_a_macro and has_an_ending) or has_an_attribute(written) else f"#{written}"
    keeps_its_name = not document or document.endswith((".adoc", ".asciidoc")) or (is_a_macro and has_an_ending)
    return f"{document}{'' if keeps_its_name else '.adoc'}{mark if name else ''}{name}"
