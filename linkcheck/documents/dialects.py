"""Markdown that is not GitHub's, rewritten so that a CommonMark parser reads it as its own tool would.

Every rewrite keeps the length of the text, so offsets still hold in the file.
"""

import re
from typing import NamedTuple

from linkcheck.documents.slugs import Slugger

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=\s*(?:#.*\n\s*)*[^\s:][^\n:]*:(?:\s|$))(?s:.*?)\n(?:---|\.\.\.)[ \t]*$"
    r"|\+\+\+[ \t]*\n(?s:.*?)\n\+\+\+[ \t]*$",
    re.MULTILINE,
)
_ADMONITION = re.compile(r"^([ \t]*)(?:!!![ \w]|\?\?\?[+ \w]|===[+! ](?=[ !]*\"))(?=.*\w)", re.MULTILINE)
_MDX_CODE = re.compile(r"^(?:import|export) .*(?:\n[ \t]*\S.*)*|\{/\*(?! #)(?s:.{0,10000}?)\*/\}", re.MULTILINE)
_FENCED = re.compile(r"^[ \t>]*(`{3,}|~{3,}).*\n(?s:.*?)(?:^[ \t>]*\1|\Z)", re.MULTILINE)
_JSX_LINE = re.compile(r"^[ \t]*</?(?:[A-Z][\w.]*|div|details)(?:\s[^<>]*)?>", re.MULTILINE)


class Dialect(NamedTuple):
    slugger: Slugger | None = None  # For heading anchors besides GitHub's.
    admonitions: bool = False
    mdx: bool = False


def as_commonmark(text: str, dialect: Dialect) -> str:
    if "\r" in text:
        text = re.sub(r"\r(?!\n)", "\n", text)
    if front_matter := _FRONT_MATTER.match(text.replace("\r", " ")):
        text = _blank(front_matter) + text[front_matter.end() :]
    if dialect.admonitions:
        # As a list item, "!!! note" owns the indented lines below it, which would otherwise be code.
        text = _ADMONITION.sub(r"\1-   ", text)
    return _outside_fences(text, _MDX_CODE) if dialect.mdx else text


def without_jsx_lines(text: str) -> str:
    """Blank the tags that open lines. In MDX what follows them is Markdown, not a block of HTML."""
    return _outside_fences(text, _JSX_LINE)


def unindented(text: str, blocks: list[tuple[int, int]]) -> str:
    """Turn blocks of indented code into quotations. MDX has no indented code."""
    pieces, copied = [], 0
    for start, end in blocks:
        start = max(text.rfind("\n", 0, start) + 1, copied)
        pieces += [text[copied:start], re.sub(r"(?m)^([> ]*?)(?:    |\t)", _quote_marks, text[start:end])]
        copied = end
    return "".join(pieces) + text[copied:]


def _quote_marks(indent: re.Match[str]) -> str:
    return indent[1] + (">" if indent[0].endswith("\t") else "> > ")


def _outside_fences(text: str, unwanted: re.Pattern[str]) -> str:
    prose = _FENCED.sub(_blank, text)
    pieces, copied = [], 0
    for match in unwanted.finditer(prose):
        pieces += [text[copied : match.start()], _blank(match)]
        copied = match.end()
    return "".join(pieces) + text[copied:]


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])
