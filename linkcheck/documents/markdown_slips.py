"""Markdown that was meant as a link and is shown as text. Ordinary prose has brackets too, so these rules are shy."""

import re
from collections.abc import Iterator

from linkcheck.model.links import MAX_TEXT, Link, Role, Span
from linkcheck.model.reasons import Reason

_WITH_A_SPACE = re.compile(
    r"""(?<!\\)\]\( *((?:[^()\n"]|\([^()\n]*\))*?[^\s()"] +(?:[^()\n"]|\([^()\n]*\))*?[^\s("])(?: +"[^"\n]*")? *\)"""
)
_REFERENCE = re.compile(r"\[(.*)\]\[([^\[\]]*)\]", re.DOTALL)
_NOT_A_LABEL = re.compile(r"^[\^$.:-]|[\\|=*+{}<>,]|^\w-\w(?:\w-\w)*_?$|\.\.")


def addresses_with_spaces(written: str) -> Iterator[tuple[str, Span]]:
    """Yield the address of each [text](my file.md)."""
    return ((match[1], match.span(1)) for match in _WITH_A_SPACE.finditer(written[:5000]))


def undefined_label(text: str, span: Span) -> Link | None:
    """Return the link for a [text][label] that has no definition, unless it looks like something else."""
    if not (match := _REFERENCE.fullmatch(text, *span)):
        return None
    before, after = text[max(span[0] - 1, 0) : span[0]], text[span[1] : span[1] + 1]
    shown, label = match[1], match[2] or match[1]
    # As in grid[row][col], f(x)[0][1] or [a][b][c].
    if (
        (before.isascii() and before.isalnum())
        or (before and before in "])_>'\"\\.")
        or after == "["
        or (after.isascii() and after.isalnum())
    ):
        return None
    if _NOT_A_LABEL.search(label) or not re.search(r"[^\W\d]", shown) or len(shown) < 2:
        return None
    # As in the tags that open a changelog's entry, "[Core][Fix] ...", and the options of a usage line.
    line = text[text.rfind("\n", 0, span[0]) + 1 : span[0]]
    are_tags = " " not in shown and "`" not in shown and match[2] and not re.search(r"[^\W\d]", line) and after == " "
    if are_tags or (shown.isupper() and label.isupper() and match[2]):
        return None
    is_image = before == "!" or match[0].startswith("!")
    return Link(
        label,
        Role.ASSET if is_image else Role.PAGE,
        match.span(2 if match[2] else 1),
        None,
        shown[:MAX_TEXT],
        Reason.UNDEFINED_REFERENCE.value,
    )
