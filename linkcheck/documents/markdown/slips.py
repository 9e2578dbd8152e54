"""Markdown that was meant as a link and is shown as text. Ordinary prose has brackets too, so these rules are shy."""

import re
from collections.abc import Iterator

from linkcheck.model.links import MAX_TEXT, Link, Role, Span, Syntax

_IN_PARENTHESES = re.compile(r'(?<!\\)\]\( *+((?:[^()\n"]|\([^()\n]*+\))++)(?:(?<= )"[^"\n]*+" *)?\)')
_REFERENCE = re.compile(r"!?\[(.*)\]\[([^\[\]]*)\]", re.DOTALL)
_NOT_A_LABEL = re.compile(r"^[\^$.:-]|[\\|=*+{}<>,]|^\w-\w(?:\w-\w)*_?$|\.\.")
_NAMESPACED_TAG = re.compile(r"\w+:\w+")
_LINE_OPENING = re.compile(r"(?:\A|\n)[\W\d]*\Z")
_LOOK_BACK = 40


def addresses_with_spaces(written: str) -> Iterator[tuple[str, Span]]:
    """Yield the address of each [text](my file.md)."""
    for match in _IN_PARENTHESES.finditer(written):
        if " " in (href := match[1].rstrip()):
            yield href, (match.start(1), match.start(1) + len(href))


def undefined_label(text: str, span: Span) -> Link | None:
    """Return the link for a [text][label] that has no definition, unless it looks like something else."""
    if text.startswith("[]", span[1]):  # The parser's span of a [label][] stops short.
        span = span[0], span[1] + 2
    if not (match := _REFERENCE.fullmatch(text, *span)):
        return None
    before, after = text[max(span[0] - _LOOK_BACK, 0) : span[0]], text[span[1] : span[1] + 2]
    shown, label = match[1], match[2] or match[1]
    has_words = len(shown) > 1 and re.search(r"[^\W\d]", shown)
    if not has_words or _NOT_A_LABEL.search(label) or _are_subscripts(before, shown, match[2], after):
        return None
    if match[2] and _are_tags(before, shown, label, after):
        return None
    role = Role.ASSET if match[0].startswith("!") else Role.PAGE
    label_span = match.span(2 if match[2] else 1)
    return Link(label, role, label_span, text=shown[:MAX_TEXT], syntax=Syntax.UNDEFINED_REFERENCE)


def _are_subscripts(before: str, first: str, second: str, after: str) -> bool:
    """As in grid[row][col], f(x)[i][j] or [a][b][c]. A script without spaces touches real links too."""
    if re.search(r"""[a-zA-Z0-9\])_>'"\\.]\Z""", before) or re.match(r"[a-zA-Z0-9\[]", after):
        return True
    return first == second and before[-1:].isalpha()


def _are_tags(before: str, first: str, second: str, after: str) -> bool:
    """As in a changelog's "[Core][Fix] ...", a test's "[Slow][Feature:Quota]" or a usage line's "[FILE][DIR]"."""
    if (first.isupper() and second.isupper()) or any(map(_NAMESPACED_TAG.fullmatch, (first, second))):
        return True
    opens_a_line = _LINE_OPENING.search(before) is not None and after.startswith(" ")
    is_one_word = " " not in first and "`" not in first
    return opens_a_line and (is_one_word or (second[0].isupper() and after[1:].isupper()))
