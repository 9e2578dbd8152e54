"""The labels that a page in reStructuredText may define, found without parsing it."""

import re
from collections.abc import Iterator

from linkcheck.documents.rst.outline import as_name

# Each pattern begins with fixed text, which makes its search many times quicker.
_PLAIN_LABEL = re.compile(
    r"\n\.\.(?:[ \t]+_([^\s:`\\][^\n:`\\]*)|(?<=\n\n..) _`(\w[\w .-]*\w)`):[ \t\r]*$(?!\n[ \t]+\S)", re.MULTILINE
)
# If one of these matches without a name in its group, only parsing can tell what the page defines.
_DEFINITIONS = (
    re.compile(r"\.\.\s+(?:_(?:`?([^\n:`\\]{1,99})`?:\s)?|(?:\|[^|]*\|\s+)?(?i:(?:md)?include|glossary) ?::)"),
    re.compile(r":(?i:name):(?:[ \t]+([^\s:]+(?: [^\s:]+)*)\n(?=[ \t]*(?:\n|:[\w-]+:\s)))?"),
    re.compile(r"_`(?<!\w..)(?![\s`])(?:([^\n`\\]+)(?<!\s)`[\s.,:)])?"),
)
_UNDERLINE = re.compile(r"\n[ \t]*([!-/:-@[-`{-~])\1*[^\S\n]*(?=\n)")


def plain_labels(text: str) -> list[str]:
    """Return those that stand at the margin, where they are labels for certain."""
    return [as_name(bare or quoted) for bare, quoted in _PLAIN_LABEL.findall("\n\n" + text)]


def possible_labels(text: str) -> set[str] | None:
    """Return all of a page's labels and perhaps more, or None if it has an include, a glossary or an odd label."""
    text = _with_plain_line_ends(text)
    names = {name for pattern in _DEFINITIONS for name in pattern.findall(text)}
    return None if "" in names else set(map(as_name, names))


def possible_headings(text: str) -> Iterator[str]:
    from linkcheck.documents.rst.parser import title_of

    text = _with_plain_line_ends(text)
    for end in map(re.Match.start, _UNDERLINE.finditer(text)):
        yield title_of(text[text.rfind("\n", 0, end) + 1 : end])


def _with_plain_line_ends(text: str) -> str:
    return (re.sub(r"\r\n?", "\n", text) if "\r" in text else text) + "\n\n"
