"""Markdown that is not GitHub's, rewritten so that a CommonMark parser reads it as its own tool would.

Every rewrite keeps the length of the text, so offsets still hold in the file.
"""

import re
from typing import NamedTuple

_FRONT_MATTER = re.compile(
    r"---[ \t\r]*\n(?=\s*(?:#.*\n\s*)*[^\s:][^\n:]*:(?:\s|$))(?s:.*?)\n(?:---|\.\.\.)[ \t\r]*$"
    r"|\+\+\+[ \t\r]*\n(?s:.*?)\n\+\+\+[ \t\r]*$",
    re.MULTILINE,
)
_ADMONITION = re.compile(r"^([ \t]*)(?:!!![ \w]|\?\?\?[+ \w]|===[+! ](?=[ !]*\"))(?=.*\w)", re.MULTILINE)

_TAB_AFTER_A_FENCE = re.compile(r"(?:```|~~~) *+\t[ \t]*+(?=\r?$)", re.MULTILINE)
_LOOSE_HEADING = re.compile(r"\n#{2,6}(?=[^\s#])")

_STRING = r""""[^"]*"|'[^'\n]*'"""
_EXPRESSION = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
# Each branch opens with a literal, which lets the search skip ahead instead of trying every character.
# Marks that follow a word open no fence.
CODE = (
    r"`(?<![^\W\d] `)(?P<ticks>``+)[^`\n]*(?=\n)(?:\n.*+)*?(?:\n[ \t>]*`(?P=ticks)|\Z)"
    r"|~(?<![^\W\d] ~)(?<!\w~)(?P<tildes>~~++).*+(?:\n.*+)*?(?:\n[ \t>]*~(?P=tildes)|\Z)"
    r"|`(?P<run>`*)(?:(?:[^`\n]{1,1000}+|[^`](?:[^\n]|\n(?![ \t\r]*\n)){0,1000}?(?<!`))`(?P=run)(?!`))?"
)
# A sentence may wrap so that a line begins with one of these words.
_MODULE = (
    r"""(?:import +(?:[{*"']|type\b|[\w$]+\s*(?:,|from\s*["']))"""
    r"|export +(?:[{*]|(?:const|let|var|default|function|async|class)\b))"
)
_MDX = re.compile(
    rf"{CODE}|\n(?P<module>{_MODULE}.*(?:\n[ \t]*\S.*)*)|\{{/\*(?! #[^\s#])"
    r"(?P<comment>(?s:(?!\{/\*).){0,10000}?)\*/\}"
    rf"|<(?P<tag>/?(?!pre\b|script\b|style\b)[A-Za-z][\w.-]*(?:\s(?:[^<>{{}}\"']|{_STRING}|{_EXPRESSION})*)?/?>)",
    re.MULTILINE,
)
_DEFINITION = re.compile(rf"{CODE}|\n {{0,3}}\[(?P<label>[^\]\n^][^\]\n]*)\]:")
_PRIVATE_USE = 0xF0000
_WRAPPED_LINK = re.compile(r"[^\n]{0,500}\[[^\]\n]{0,500}\n")
_FAR_FENCE = re.compile(r" {4,}[`~]+")
_PROPERTY = re.compile(rf"{_STRING}|{_EXPRESSION}")
_STRING_EXPRESSION = re.compile(r"""\{\s*["'`]([^"'`{}]*)["'`]\s*\}""")


class Dialect(NamedTuple):
    admonitions: bool = False  # "!!! note" and its kin own the indented lines below them.
    loose_headings: bool = False  # "#Title" is a heading too.
    mdx: bool = False
    components: bool = False  # A tag with a capital is a component, as it is in MDX.
    indented_code: bool = True  # MDX has none either.
    smart_punctuation: bool = False  # "--" is a dash, which matters to the anchors of headings.
    math: bool = False
    html_headings: bool = False  # An <h2> gets an anchor as "##" does.
    spaces_in_addresses: bool = False  # [text](my file.md) is a link.
    wiki_links: bool = False
    last_definition_counts: bool = False  # Of two with one label. In CommonMark it is the first.


def as_commonmark(text: str, dialect: Dialect) -> tuple[str, list[tuple[int, str]]]:
    """Return the text to parse, and the tags that were taken out of it, each with its offset."""
    if "\r" in text:
        text = re.sub(r"\r(?!\n)", "\n", text)
    if "\t" in text:  # It closes its block on GitHub, but our parser would take the rest of the file for code.
        text = _TAB_AFTER_A_FENCE.sub(lambda fence: fence[0].replace("\t", " "), text)
    if front_matter := _FRONT_MATTER.match(text):
        text = blank(front_matter[0]) + text[front_matter.end() :]
    if dialect.admonitions:
        # As a list item, "!!! note" owns the indented lines below it, which would otherwise be code.
        text = _ADMONITION.sub(r"\1-   ", text)
    if dialect.loose_headings:
        text = _LOOSE_HEADING.sub(_with_a_space, text)
    if dialect.last_definition_counts and "]:" in text:
        text = _with_overruled_labels_changed(text)
    return _without_jsx(text) if dialect.mdx else (text, [])


def _with_a_space(heading: re.Match[str]) -> str:
    """A lower level makes room for the space. A lone "#" has none to give, and is left as it is."""
    return f"{heading[0][:-1]} "


def _with_overruled_labels_changed(text: str) -> str:
    definitions = [each for each in _DEFINITION.finditer(f"\n{text}") if each["label"]]
    last = {each["label"].lower(): each for each in definitions}
    characters = list(text) if len(last) < len(definitions) else []
    for number, each in enumerate(definitions):
        if last[each["label"].lower()] is not each:
            characters[each.start("label") - 1] = chr(_PRIVATE_USE + number % 2**16)
    return "".join(characters) or text


def blank(text: str) -> str:
    return "\n".join([" " * len(line) for line in text.split("\n")])


def _without_jsx(text: str) -> tuple[str, list[tuple[int, str]]]:
    """In MDX, what follows a tag is Markdown and not a block of HTML. Imports and comments are not shown at all."""
    pieces, tags, copied = [], [], 0
    for match in _MDX.finditer(f"\n{text}"):
        start, end = max(match.start() - 1, 0), match.end() - 1
        if match.lastgroup in ("ticks", "tildes"):
            opening = start - text.rfind("\n", 0, start) - 1
            line = text.rfind("\n", 0, end) + 1
            if line > start and _FAR_FENCE.fullmatch(text, line + opening, end):
                # MDX has no indented code, so a fence closes its block however far it is indented.
                pieces += [
                    text[copied : line + opening],
                    text[line + opening : end].lstrip().ljust(end - line - opening),
                ]
                copied = end
        if match.lastgroup not in ("module", "comment", "tag"):
            continue
        shown = blank(text[start:end])
        if match.lastgroup == "tag":
            before = text[max(text.rfind("\n", copied, start) + 1, copied) : start]
            if (is_in_text := before.strip(" \t>-*.0123456789")) and "{" not in match[0]:
                continue  # The parser reads this one as inline HTML by itself.
            tags.append((start, _PROPERTY.sub(_as_attribute, match[0])))
            # Spaces alone would make a block of this line, and cut it off from the rest of its paragraph.
            if not is_in_text and text[start - 1 : start] in "\n " and _WRAPPED_LINK.match(text, end):
                shown = "." + shown[1:]
        pieces += [text[copied:start], shown]
        copied = end
    return "".join(pieces) + text[copied:], tags


def _as_attribute(value: re.Match[str]) -> str:
    """Turn {"a"} into "a". Of any other expression only the code knows the value, so it becomes "{}"."""
    if not value[0].startswith("{"):
        return value[0]
    literal = _STRING_EXPRESSION.fullmatch(value[0])
    return (" " * (literal.start(1) - 1) + f'"{literal[1]}"' if literal else "{}").ljust(len(value[0]))
